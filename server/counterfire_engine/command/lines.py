"""Lines of fire and of sight, on the map as a side knows it."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.command.refusal import RefusalError
from counterfire_engine.knowledge.contact import HELD, UNIDENTIFIED
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.movement.routing import Budget
from counterfire_engine.world.geometry import clamp, near_line, square, within
from counterfire_engine.world.lookout import light_at, smoked
from counterfire_engine.world.terrain import Viewpoint
from counterfire_engine.world.unit import Target, Unit

_MOST_SQUARES: Final = 64  # from the middle of a look to its edge
_LINES_A_NODE: Final = 4


def require_line(side: Knowledge, gun: Unit, x: i64, y: i64, at: Target) -> None:
    """Refuse direct fire from `x`, `y` unless nothing that the side knows of is in the way."""
    setup = side.setup
    contact = side.contact(at.contact)
    height: i64 = setup.rules.artillery.spotting_height
    if contact is not None:
        if not contact.in_sight():
            raise RefusalError("no_line", f"Contact {contact.id} is not in sight. Fire indirectly.")
        if contact.type != UNIDENTIFIED:
            height = setup.types[contact.type].height
        height += contact.z
    muzzle = Viewpoint().stand(setup.terrain, x, y, gun.kind.height)
    target = Viewpoint().stand(setup.terrain, at.x, at.y, height)
    if not setup.terrain.clear(muzzle, target, side.razed):
        raise _blocked(gun, "The ground")
    if smoked(setup, side.clouds, x, y, at.x, at.y):
        raise _blocked(gun, "Smoke")
    if contact is not None and contact.z > 0:
        return
    width: i64 = setup.rules.direct.width
    for unit in side.units:
        if (
            unit.id != gun.id
            and unit.z == 0
            and in_the_way(x, y, at.x, at.y, unit.x, unit.y, width)
        ):
            raise _blocked(gun, unit.name())
    for other in side.contacts:
        standing = other is not contact and other.last_turn == HELD and other.z == 0
        if standing and in_the_way(x, y, at.x, at.y, other.x, other.y, width):
            raise _blocked(gun, f"Contact {other.id}")


def in_the_way(x0: i64, y0: i64, x1: i64, y1: i64, x: i64, y: i64, width: i64) -> bool:
    """Something beside the gun, or beside the target, is not between them."""
    at_an_end = within(x - x0, y - y0, width) or within(x - x1, y - y1, width)
    return not at_an_end and near_line(x0, y0, x1, y1, x, y, width)


def look(side: Knowledge, unit: Unit, x: i64, y: i64, budget: Budget) -> dict[str, object]:
    """The fields of a `Looked` reply."""
    setup = side.setup
    terrain = setup.terrain
    rules = setup.rules.artillery
    farthest: i64 = rules.spotting_range * unit.kind.optics // 100
    step = terrain.cell * (farthest // (terrain.cell * _MOST_SQUARES) + 1)
    around = farthest // step + 1
    width = 2 * around + 1
    west = (x // terrain.cell * terrain.cell) - around * step
    south = (y // terrain.cell * terrain.cell) - around * step
    eye = Viewpoint().stand(terrain, x, y, unit.z + unit.kind.height)
    up: i64 = 0 if unit.kind.orbits else unit.z
    point = Viewpoint()
    height: i64 = rules.spotting_height
    visible = bytearray(width * width)
    for at in range(width * width):
        to_x = west + at % width * step + terrain.cell // 2
        to_y = south + at // width * step + terrain.cell // 2
        if not terrain.holds(to_x, to_y):
            continue
        point.stand(terrain, to_x, to_y, height)
        hidden: i64 = terrain.concealment[terrain.ground[point.cell]]
        if side.razed and point.cell in side.razed:
            hidden = 100
        reach = (
            farthest * clamp(hidden, 0, 100) * light_at(setup, side.clouds, to_x, to_y) // 10_000
        )
        near = reach > 0 and square(to_x - x, to_y - y) + up * up <= reach * reach
        if near and terrain.clear(eye, point, side.razed):
            visible[at] = not smoked(setup, side.clouds, x, y, to_x, to_y)
    budget.nodes -= width * width // _LINES_A_NODE
    return {"west": west, "south": south, "step": step, "width": width, "visible": bytes(visible)}


def _blocked(gun: Unit, by: str) -> RefusalError:
    return RefusalError(
        "no_line", f"{by} blocks {gun.name()}'s line of fire. Move it, or fire indirectly."
    )
