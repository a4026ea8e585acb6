"""Lines of fire, on the map as a side knows it."""

from mypy_extensions import i64

from counterfire_engine.command.refusal import RefusalError
from counterfire_engine.knowledge.contact import HELD, UNIDENTIFIED
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.world.geometry import near_line, within
from counterfire_engine.world.lookout import smoked
from counterfire_engine.world.terrain import Viewpoint
from counterfire_engine.world.unit import Target, Unit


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


def _blocked(gun: Unit, by: str) -> RefusalError:
    return RefusalError(
        "no_line", f"{by} blocks {gun.name()}'s line of fire. Move it, or fire indirectly."
    )
