"""A side's knowledge as the protocol's snapshots and frames. Nothing else reaches its players."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.knowledge.contact import (
    AGE,
    ERROR,
    FOUND,
    HELD,
    IDENTITY,
    ROUNDS,
    SHIFTED,
    UNIDENTIFIED,
    WHOLE,
    WRECKED,
    Contact,
)
from counterfire_engine.knowledge.picture import Knowledge, Row
from counterfire_engine.world.scar import FOR_GOOD, SCARS, Scar
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.unit import (
    EVERYTHING,
    HEALTH,
    MOUNTS,
    NEW,
    NO_CONTACT,
    PLACE,
    PLAN,
    POWER,
    RADAR,
    STANCE,
    Journey,
    Mission,
    Task,
    Unit,
)

Fields = dict[str, object]

_STANCES: Final = ["mobile", "emplacing", "emplaced", "packing"]
_QUALITIES: Final = ["heard", "blip", "seen", "identified"]
_NATURES: Final = ["unknown", "person", "vehicle", "firing-position"]


def snapshot(side: Knowledge) -> Fields:
    return {
        "turn": side.turn,
        "units": [_unit(unit, EVERYTHING) for unit in side.units],
        "contacts": [_contact(side.setup, contact, WHOLE) for contact in side.contacts],
        "scars": _scars([scar for scar in side.scars if not scar.gone(side.turn)]),
        "flying": [flight.event() for flight in side.flying],
        "score": side.score,
        "defeated": side.defeated,
    }


def take_frame(side: Knowledge) -> Fields:
    """What has changed since the last frame was taken."""
    frame: Fields = {"turn": side.turn}
    units: list[Fields] = []
    moves: list[Row] = []
    for unit in side.units:
        if unit.news & ~PLACE:
            units.append(_unit(unit, unit.news))
        if unit.news & (NEW | PLACE) == PLACE:
            moves.append((unit.id, unit.x, unit.y, unit.z))
        unit.news = 0
    contacts: list[Fields] = []
    shifts: list[Row] = []
    for contact in side.contacts:
        if contact.news & ~SHIFTED:
            contacts.append(_contact(side.setup, contact, contact.news))
        if contact.news & (FOUND | SHIFTED) == SHIFTED:
            shifts.append((contact.id, contact.x, contact.y, contact.z))
        contact.news = 0

    if units:
        frame["units"] = units
    if moves:
        frame["moves"] = moves
    if side.lost:
        frame["lost"] = side.lost
        side.lost = []
    if contacts:
        frame["contacts"] = contacts
    if shifts:
        frame["shifts"] = shifts
    if side.forgotten:
        frame["forgotten"] = side.forgotten
        side.forgotten = []
    if side.new_scars:
        frame["scars"] = _scars(side.new_scars)
        side.new_scars = []
    if side.events:
        frame["events"] = side.events
        side.events = []
    if side.score != side.told_score:
        frame["score"] = side.told_score = side.score
    if side.defeated != side.told_defeated:
        frame["defeated"] = side.told_defeated = side.defeated
    return frame


def standing(unit: Unit) -> Fields:
    """The parts of a unit that an order changes at once."""
    fields = _unit(unit, RADAR | PLAN)
    fields["x"] = unit.x
    fields["y"] = unit.y
    return fields


def corners_ahead(journey: Journey) -> list[int]:
    return [journey.route[i] for i in range(journey.leg, len(journey.route))]


def _unit(unit: Unit, parts: i64) -> Fields:
    fields: Fields = {"id": unit.id}
    if parts & NEW:
        fields["name"] = unit.name()
        fields["type"] = unit.kind.name
        fields["seat"] = unit.force.seat
        fields["zone"] = unit.force.zone.index
        fields["x"] = unit.x
        fields["y"] = unit.y
        fields["z"] = unit.z
    if parts & STANCE:
        fields["stance"] = _STANCES[unit.stance]
    if parts & HEALTH:
        fields["structure"] = unit.structure
        fields["stamina"] = unit.stamina
        fields["recovers_turn"] = unit.recovers_turn
    if parts & RADAR:
        fields["radar"] = unit.radar_on
    if parts & POWER:
        fields["power"] = unit.power
    if parts & MOUNTS:
        fields["mounts"] = [(mount.ammo, mount.loaded_turn) for mount in unit.mounts]
    if parts & PLAN:
        fields["plan"] = [_task(task) for task in unit.plan]
    return fields


def _task(task: Task) -> Row:
    if isinstance(task, Journey):
        return ("move", corners_ahead(task), task.patrol)
    if isinstance(task, Mission):
        target = task.target
        contact: int | None = None if target.contact == NO_CONTACT else target.contact
        return ("fire", contact, target.x, target.y, task.rounds, task.mount)
    return ("emplace",)


def _contact(setup: Setup, contact: Contact, parts: i64) -> Fields:
    fields: Fields = {"id": contact.id}
    if parts & FOUND:
        fields["x"] = contact.x
        fields["y"] = contact.y
        fields["z"] = contact.z
    if parts & ERROR:
        fields["quality"] = _QUALITIES[contact.quality]
        fields["error"] = (contact.major, contact.minor, contact.angle)
    if parts & AGE:
        fields["last_turn"] = None if contact.last_turn == HELD else contact.last_turn
    if parts & IDENTITY:
        identified = contact.type != UNIDENTIFIED
        fields["nature"] = _NATURES[contact.nature]
        fields["type"] = setup.types[contact.type].name if identified else None
        fields["side"] = contact.side if identified else None
    if parts & ROUNDS:
        fields["rounds"] = contact.rounds
    if parts & WRECKED:
        fields["wrecked"] = contact.wrecked
    return fields


def _scars(scars: list[Scar]) -> list[Row]:
    """In order of place, which says nothing of when they were made or found."""
    rows = [(SCARS[s.what], s.x, s.y, None if s.until == FOR_GOOD else s.until) for s in scars]
    return sorted(rows)
