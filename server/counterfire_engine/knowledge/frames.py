"""A side's knowledge as the protocol's snapshots and frames. Nothing else reaches its players."""

from typing import Any, Final

from mypy_extensions import i32, i64

from counterfire_engine.knowledge.contact import SHIFTED, WHOLE
from counterfire_engine.knowledge.events import Events
from counterfire_engine.knowledge.patches import write_contact, write_unit
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.knowledge.wire import Places, Wire
from counterfire_engine.world.geometry import place_order
from counterfire_engine.world.scar import FOR_GOOD, Scar
from counterfire_engine.world.traits import SCARS
from counterfire_engine.world.unit import (
    DRILL,
    EVERYTHING,
    GEAR,
    MOUNTS,
    PLACE,
    PLAN,
    RADAR,
    STANCE,
    STATE,
    UNTOLD,
    Unit,
)
from counterfire_engine.world.words import packed_word
from counterfire_protocol.codec import Raw, pack, unpack
from counterfire_protocol.longhand import read_frame, read_units
from counterfire_protocol.shorthand import STEP_BITS, STEP_GAP_BITS

_SCAR_NAMES: Final = [packed_word(name) for name in SCARS]
_LOST: Final = pack("lost")
_FORGOTTEN: Final = pack("forgotten")
_SCORE: Final = pack("score")
_DEFEATED: Final = pack("defeated")
_TYPES: Final = pack("types")
_NO_STEP: Final = 1 << STEP_BITS - 1

# Scratch space, shared so that it need not be allocated and grown on every turn.
_PATCHES: Final = Wire()
_STEPS: Final = Wire()


def snapshot(side: Knowledge) -> Any:
    """It is written as one frame that tells everything, and read back."""
    flying = Events(Places(0, 0))
    places = flying.places
    for flight in side.flying:
        flight.report(flying, side.turn)
    out = _begin_frame(Wire(), side.turn, flying)
    _write_scars(out, places, side.turn, [scar for scar in side.scars if not scar.gone(side.turn)])
    patches = Wire()
    for unit in side.units:
        write_unit(patches, places, side.turn, unit, EVERYTHING)
    patches.flush(out)
    out.array(0)
    for contact in side.contacts:
        write_contact(patches, places, side.turn, side.setup, contact, WHOLE)
    patches.flush(out)
    frame = read_frame(unpack(out.array(0).nil().take()))
    whole = {
        "turn": side.turn,
        "units": frame.get("units", []),
        "contacts": frame.get("contacts", []),
        "scars": frame.get("scars", []),
        "flying": frame.get("events", []),
        "score": side.score,
        "defeated": side.defeated,
    }
    if side.types:
        whole["types"] = unpack(side.types)
    return whole


def packed_snapshots(sides: list[Knowledge]) -> list[object]:
    """Each is packed before the next is made, which spares a pass of the garbage collector."""
    return [Raw(pack(snapshot(side))) for side in sides]


def standing(unit: Unit) -> Any:
    """The parts of a unit that an order changes at once."""
    out = Wire()
    write_unit(out, Places(0, 0), 0, unit, STANCE | RADAR | MOUNTS | PLAN | STATE | GEAR | DRILL)
    changes = Wire()
    out.flush(changes)
    (fields,) = read_units(unpack(changes.take()))
    return {**fields, "x": unit.x, "y": unit.y, "heading": unit.heading}


def note_places(side: Knowledge) -> None:
    """Before a turn, so that its frame can tell steps from where every client has its units."""
    for unit in side.units:
        unit.told_x = i32(unit.x)
        unit.told_y = i32(unit.y)
        # If an order has moved it, only some clients have been shown that.
        unit.told_z = i32(UNTOLD) if unit.news & PLACE else i32(unit.z)


def write_frame(out: Wire, side: Knowledge) -> None:
    """What has changed since the last frame was written."""
    turn = side.turn
    places = side.events.places
    _begin_frame(out, turn, side.events)
    _write_scars(out, places, turn, side.new_scars)
    side.new_scars.clear()
    patches = _PATCHES.clear()
    steps = _STEPS.clear()
    for unit in side.units:
        news = unit.news
        if news:
            unit.unsaved |= news
            unit.news = 0
            if news & PLACE and unit.z == i64(unit.told_z):
                dx = unit.x - i64(unit.told_x)
                if _step(steps, unit.id, dx, unit.y - i64(unit.told_y)):
                    news &= ~PLACE
            if news:
                write_unit(patches, places, turn, unit, news)
    patches.flush(out)
    steps.flush(out)
    for contact in side.contacts:
        news = contact.news
        if news:
            contact.unsaved |= news
            if news & SHIFTED and contact.z == i64(contact.told_z):
                dx = contact.x - i64(contact.told_x)
                if _step(steps, contact.id, dx, contact.y - i64(contact.told_y)):
                    news &= ~SHIFTED
            if news:
                write_contact(patches, places, turn, side.setup, contact, news)
            contact.told()
    patches.flush(out)
    steps.flush(out)
    places.clear()
    _write_more(out, side)


def _begin_frame(out: Wire, turn: i64, events: Events) -> Wire:
    out.array(10).number(turn).number(events.places.east).number(events.places.north)
    events.flush(out)
    return out


def _step(steps: Wire, thing: i64, dx: i64, dy: i64) -> bool:
    """Write it, unless it is too long."""
    dx += _NO_STEP
    dy += _NO_STEP
    if (dx | dy) >> STEP_BITS:
        return False
    steps.item((steps.gap(thing, STEP_GAP_BITS) << STEP_BITS | dx) << STEP_BITS | dy)
    return True


def _write_more(out: Wire, side: Knowledge) -> None:
    more = _PATCHES
    if side.new_types or (side.turn == 0 and len(side.types) > 0):
        side.new_types = False
        more.counted(1).packed(_TYPES).packed(side.types)
    if side.lost.count:
        side.lost.flush(more.counted(1).packed(_LOST))
    if side.forgotten.count:
        side.forgotten.flush(more.counted(1).packed(_FORGOTTEN))
    if side.score != side.told_score:
        side.told_score = side.score
        more.counted(1).packed(_SCORE).number(side.score)
    if side.defeated != side.told_defeated:
        side.told_defeated = side.defeated
        more.counted(1).packed(_DEFEATED).flag(side.defeated)
    if more.count:
        out.short_map(more.count).packed(more.take())
    else:
        out.nil()


def _write_scars(out: Wire, places: Places, turn: i64, scars: list[Scar]) -> None:
    if len(scars) > 1:
        scars.sort(key=_by_place)
    out.array(3 * len(scars))
    for scar in scars:
        out.packed(_SCAR_NAMES[scar.what])
        places.write(out, scar.x, scar.y).turn_or_nil(scar.until, FOR_GOOD, turn)


def _by_place(scar: Scar) -> int:
    """Which says nothing of when it was made or found."""
    key: i64 = place_order(scar.x, scar.y) << 16 | (scar.until & 0xFFF) << 4 | scar.what
    return key
