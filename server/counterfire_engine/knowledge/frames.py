"""A side's knowledge as the protocol's snapshots and frames. Nothing else reaches its players."""

from typing import Any, Final

from mypy_extensions import i64

from counterfire_engine.knowledge.contact import FOUND, SHIFTED, WHOLE
from counterfire_engine.knowledge.events import Events
from counterfire_engine.knowledge.patches import write_contact, write_unit
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.knowledge.wire import Wire
from counterfire_engine.world.geometry import place_order
from counterfire_engine.world.scar import FOR_GOOD, Scar
from counterfire_engine.world.traits import SCARS
from counterfire_engine.world.unit import (
    DRILL,
    EVERYTHING,
    GEAR,
    LAYING,
    MOUNTS,
    NEW,
    PLACE,
    PLAN,
    RADAR,
    STANCE,
    STATE,
    Unit,
)
from counterfire_protocol.codec import pack, unpack

_SCAR_NAMES: Final = [pack(name) for name in SCARS]
_TURN: Final = pack("turn")
_UNITS: Final = pack("units")
_MOVES: Final = pack("moves")
_LOST: Final = pack("lost")
_CONTACTS: Final = pack("contacts")
_SHIFTS: Final = pack("shifts")
_FORGOTTEN: Final = pack("forgotten")
_SCARS: Final = pack("scars")
_FLYING: Final = pack("flying")
_EVENTS: Final = pack("events")
_SCORE: Final = pack("score")
_DEFEATED: Final = pack("defeated")
_TYPES: Final = pack("types")

# Scratch space, shared so that it need not be allocated and grown on every turn.
_PATCHES: Final = Wire()
_STEPS: Final = Wire()


def snapshot(side: Knowledge) -> Any:
    out = Wire()
    top = out.open_map(False)
    out.key(top, _TURN).number(side.turn)
    out.key(top, _UNITS).array(len(side.units))
    for unit in side.units:
        write_unit(out, unit, EVERYTHING)
    out.key(top, _CONTACTS).array(len(side.contacts))
    for contact in side.contacts:
        write_contact(out, side.setup, contact, WHOLE)
    _write_scars(out.key(top, _SCARS), [scar for scar in side.scars if not scar.gone(side.turn)])
    flying = Events()
    for flight in side.flying:
        flight.report(flying)
    out.key(top, _FLYING).array(flying.count).packed(flying.take())
    out.key(top, _SCORE).number(side.score)
    out.key(top, _DEFEATED).flag(side.defeated)
    if side.types:
        out.key(top, _TYPES).packed(side.types)
    return unpack(out.take())


def standing(unit: Unit) -> Any:
    """The parts of a unit that an order changes at once."""
    out = Wire()
    write_unit(out, unit, STANCE | RADAR | MOUNTS | PLAN | STATE | GEAR | DRILL)
    return {**unpack(out.take()), "x": unit.x, "y": unit.y, "heading": unit.heading}


def write_frame(out: Wire, side: Knowledge) -> None:
    """What has changed since the last frame was written."""
    top = out.open_map(False)
    out.key(top, _TURN).number(side.turn)
    if side.new_types or (side.turn == 0 and side.types):
        side.new_types = False
        out.key(top, _TYPES).packed(side.types)
    patches = _PATCHES.clear()
    steps = _STEPS.clear()
    for unit in side.units:
        if unit.news & ~(PLACE | LAYING):
            write_unit(patches, unit, unit.news)
        if unit.news & (NEW | PLACE) == PLACE:
            steps.row(4).number(unit.id).number(unit.x).number(unit.y).number(unit.z)
        unit.unsaved |= unit.news
        unit.news = 0
    patches.flush(out, top, _UNITS)
    steps.flush(out, top, _MOVES)
    for contact in side.contacts:
        if contact.news & ~SHIFTED:
            write_contact(patches, side.setup, contact, contact.news)
        if contact.news & (FOUND | SHIFTED) == SHIFTED:
            steps.row(4).number(contact.id).number(contact.x).number(contact.y).number(contact.z)
        contact.unsaved |= contact.news
        contact.news = 0
    patches.flush(out, top, _CONTACTS)
    steps.flush(out, top, _SHIFTS)

    side.lost.flush(out, top, _LOST)
    side.forgotten.flush(out, top, _FORGOTTEN)
    if side.new_scars:
        _write_scars(out.key(top, _SCARS), side.new_scars)
        side.new_scars = []
    side.events.flush(out, top, _EVENTS)
    if side.score != side.told_score:
        side.told_score = side.score
        out.key(top, _SCORE).number(side.score)
    if side.defeated != side.told_defeated:
        side.told_defeated = side.defeated
        out.key(top, _DEFEATED).flag(side.defeated)


def _write_scars(out: Wire, scars: list[Scar]) -> None:
    scars.sort(key=_by_place)
    out.array(len(scars))
    for scar in scars:
        out.array(4).packed(_SCAR_NAMES[scar.what]).number(scar.x).number(scar.y)
        out.number_or_nil(scar.until, FOR_GOOD)


def _by_place(scar: Scar) -> int:
    """Which says nothing of when it was made or found."""
    key: i64 = place_order(scar.x, scar.y) << 16 | (scar.until & 0xFFF) << 4 | scar.what
    return key
