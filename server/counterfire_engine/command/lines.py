"""Lines of fire, on the map as a side knows it."""

from mypy_extensions import i64

from counterfire_engine.command.refusal import RefusalError
from counterfire_engine.knowledge.contact import BLIP, HELD, MINEFIELD, UNIDENTIFIED, Contact
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.world.geometry import near_line, within
from counterfire_engine.world.lookout import smoke_between
from counterfire_engine.world.terrain import Viewpoint
from counterfire_engine.world.unit import Target, Unit


def require_line(side: Knowledge, gun: Unit, x: i64, y: i64, at: Target) -> None:
    """Refuse direct fire from `x`, `y` unless nothing that the side knows of is in the way."""
    setup = side.setup
    contact = side.contact(at.contact)
    height = setup.spotting_height
    if contact is not None:
        if not contact.in_sight() and not _on_radar(gun, contact):
            raise RefusalError("no_line", f"Contact {contact.id} is not in sight.{_advice(gun)}")
        if contact.type != UNIDENTIFIED:
            height = setup.types[contact.type].height
        height += contact.z
    muzzle = Viewpoint().stand(setup.terrain, x, y, gun.z + gun.kind.height)
    target = Viewpoint().stand(setup.terrain, at.x, at.y, height)
    if not setup.terrain.clear(muzzle, target, side.razed):
        raise _blocked(gun, "The ground")
    up = 0 if contact is None else contact.z
    by_eye = contact is None or not _on_radar(gun, contact)
    if by_eye and smoke_between(setup, side.clouds, (x, y, gun.z), (at.x, at.y, up)):
        raise _blocked(gun, "Smoke")
    if up > 0 or gun.z > 0:
        return
    width = setup.figures.line_width
    for unit in side.units:
        if (
            unit.id != gun.id
            and unit.z == 0
            and not (unit.absent or unit.kind.minefield)
            and in_the_way(x, y, at.x, at.y, unit.x, unit.y, width)
        ):
            raise _blocked(gun, unit.name())
    for other in side.contacts:
        standing = other is not contact and other.last_turn == HELD and other.z == 0
        if (
            standing
            and other.nature != MINEFIELD
            and in_the_way(x, y, at.x, at.y, other.x, other.y, width)
        ):
            raise _blocked(gun, f"Contact {other.id}")


def _on_radar(gun: Unit, contact: Contact) -> bool:
    """Any of the side's radars serves a ship, or a shot at an aircraft; else only its own."""
    held = contact.last_turn == HELD and contact.quality >= BLIP
    return held and (
        gun.radar_on or gun.kind.ship is not None or (contact.z > 0 and contact.quality == BLIP)
    )


def in_the_way(x0: i64, y0: i64, x1: i64, y1: i64, x: i64, y: i64, width: i64) -> bool:
    """Something beside the gun, or beside the target, is not between them."""
    if not near_line(x0, y0, x1, y1, x, y, width):
        return False
    return not (within(x - x0, y - y0, width) or within(x - x1, y - y1, width))


def _blocked(gun: Unit, by: str) -> RefusalError:
    return RefusalError("no_line", f"{by} blocks {gun.name()}'s line of fire.{_advice(gun)}")


def _advice(gun: Unit) -> str:
    return " Move it, or fire indirectly." if gun.kind.emplaces else " Move, or pick another."
