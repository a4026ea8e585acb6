"""The changed parts of one unit or contact, in the protocol's shorthand."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.knowledge.contact import (
    AGE,
    ERROR,
    HELD,
    IDENTITY,
    ROUNDS,
    SHIFTED,
    UNIDENTIFIED,
    WRECKED,
    Contact,
)
from counterfire_engine.knowledge.wire import Places, Wire
from counterfire_engine.world.drill import POSTURES, Drill
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import SCREENS, SIZES, device_names, reaction_names, sign_names
from counterfire_engine.world.unit import (
    CAMOUFLAGE,
    CONDITIONS,
    DRILL,
    DRIVE,
    FAULTS,
    GEAR,
    HEALTH,
    IN_TURN,
    MOUNTS,
    NEW,
    NO_CONTACT,
    PLACE,
    PLAN,
    POWER,
    RADAR,
    STANCE,
    STATE,
    Journey,
    Mission,
    Task,
    Unit,
)
from counterfire_engine.world.words import packed_word
from counterfire_protocol import shorthand
from counterfire_protocol.codec import pack

_STANCES: Final = [packed_word(name) for name in ("mobile", "emplacing", "emplaced", "packing")]
_QUALITIES: Final = [packed_word(name) for name in ("heard", "blip", "seen", "identified")]
_NATURES: Final = [
    packed_word(name)
    for name in ("unknown", "person", "vehicle", "firing-position", "emitter", "minefield")
]
_FIRE: Final = pack("fire")
_EMPLACE: Final = pack("emplace")
_NONE: Final = pack([])


def write_unit(out: Wire, places: Places, turn: i64, unit: Unit, parts: i64) -> None:
    told: i64 = (
        (shorthand.UNIT_NAME if parts & NEW else 0)
        | (shorthand.UNIT_PLACE if parts & PLACE else 0)
        | (shorthand.UNIT_STANCE if parts & STANCE else 0)
        | (shorthand.UNIT_HEALTH if parts & HEALTH else 0)
        | (shorthand.UNIT_RADAR if parts & RADAR else 0)
        | (shorthand.UNIT_POWER if parts & POWER else 0)
        | (shorthand.UNIT_MOUNTS if parts & MOUNTS else 0)
        | (shorthand.UNIT_DRIVE if parts & DRIVE else 0)
        | (shorthand.UNIT_DRILL if parts & DRILL else 0)
        | (shorthand.UNIT_GEAR if parts & GEAR else 0)
        | (shorthand.UNIT_STATE if parts & STATE else 0)
        | (shorthand.UNIT_PLAN if parts & PLAN else 0)
    )
    if not told:
        return
    _write_head(out, unit.id, told)
    if parts & NEW:
        out.counted(5).packed(pack(unit.name())).packed(pack(unit.kind.name))
        out.number(unit.force.seat).flag(unit.force.vital).number(unit.force.zone.index)
    if parts & PLACE:
        places.write(out.counted(2), unit.x, unit.y).number(unit.z)
    if parts & STANCE:
        out.counted(1).packed(_STANCES[unit.stance])
    if parts & HEALTH:
        out.counted(3).number(unit.structure).number(unit.stamina).number(unit.recovers_turn)
    if parts & RADAR:
        out.counted(1).flag(unit.radar_on)
    if parts & POWER:
        out.item(unit.power)
    if parts & MOUNTS:
        _write_mounts(out, turn, unit)
    if parts & DRIVE:
        out.counted(2).number(unit.heading).number(unit.speed if unit.kind.driven else 0)
    if parts & DRILL:
        _write_drill(out, unit.drill)
    if parts & GEAR:
        _write_gear(out, unit)
    if parts & STATE:
        conditions = [(name, until) for name, until in zip(CONDITIONS, unit.conditions) if until]
        out.counted(6).flag(unit.screen_on).flag(unit.prone).packed(pack(conditions))
        out.packed(pack(reaction_names(unit.reactions)))
        out.number_or_nil(unit.towed_by, 0).number(unit.climbing_to)
    if parts & PLAN:
        _write_plan(out, places, unit.plan)


def write_contact(
    out: Wire, places: Places, turn: i64, setup: Setup, contact: Contact, parts: i64
) -> None:
    told: i64 = (
        (shorthand.CONTACT_PLACE if parts & SHIFTED else 0)
        | (shorthand.CONTACT_ERROR if parts & ERROR else 0)
        | (shorthand.CONTACT_AGE if parts & AGE else 0)
        | (shorthand.CONTACT_IDENTITY if parts & IDENTITY else 0)
        | (shorthand.CONTACT_ROUNDS if parts & ROUNDS else 0)
        | (shorthand.CONTACT_WRECKED if parts & WRECKED else 0)
    )
    _write_head(out, contact.id, told)
    if parts & SHIFTED:
        places.write(out.counted(2), contact.x, contact.y).number(contact.z)
    if parts & ERROR:
        out.counted(2).packed(_QUALITIES[contact.quality])
        if contact.major == contact.minor and contact.angle == 0:
            out.number(contact.major)
        else:
            out.array(3).number(contact.major).number(contact.minor).number(contact.angle)
    if parts & AGE:
        out.counted(1).turn_or_nil(contact.last_turn, HELD, turn)
    if parts & IDENTITY:
        out.counted(4).packed(_NATURES[contact.nature])
        out.packed(pack(sign_names(contact.signs)) if contact.signs else _NONE)
        out.number_or_nil(contact.side, UNIDENTIFIED)
        if contact.type == UNIDENTIFIED:
            out.nil()
        else:
            out.packed(pack(setup.types[contact.type].name))
    if parts & ROUNDS:
        out.item(contact.rounds)
    if parts & WRECKED:
        out.counted(1).flag(contact.wrecked)


def _write_head(out: Wire, thing: i64, told: i64) -> None:
    gap = out.gap(thing, shorthand.CHANGE_GAP_BITS)
    out.item(told << shorthand.CHANGE_GAP_BITS | gap)


def _write_mounts(out: Wire, turn: i64, unit: Unit) -> None:
    out.counted(1).array(len(unit.mounts))
    for mount in unit.mounts:
        plain = mount.mission is None and not mount.stowed and not mount.wrecked
        out.array(2 if plain else 5).number(mount.loaded_turn - turn).array(len(mount.stock))
        for rounds in mount.stock:
            out.number(rounds)
        if not plain:
            _write_task(out, mount.mission)
            out.flag(mount.stowed).flag(mount.wrecked)


def _write_drill(out: Wire, drill: Drill | None) -> None:
    out.counted(2)
    if drill is None:
        out.nil().nil()
        return
    reached = POSTURES[drill.posture], drill.sighted, drill.low_gas, drill.cocked, drill.aimed
    out.packed(pack(POSTURES[drill.wanted])).packed(pack((*reached, drill.insert, drill.spares)))


def _write_gear(out: Wire, unit: Unit) -> None:
    images = unit.kind.spec.protection.images
    image = images[unit.image] if unit.image >= 0 else None
    decoy = (images[unit.decoy], unit.decoy_dx, unit.decoy_dy) if unit.decoy >= 0 else None
    faults = [name for i, name in enumerate(FAULTS) if unit.faults >> i & 1]
    fuse = SIZES[unit.fuse >> 3], unit.fuse & 7, unit.laid_by == 0
    out.counted(8).number(unit.top_speed).packed(pack(faults))
    out.packed(pack(device_names(unit.running)))
    out.packed(pack(SCREENS[unit.screen] if unit.kind.has_screen else None))
    out.packed(pack("camouflage" if unit.image == CAMOUFLAGE else image))
    out.packed(pack(fuse if unit.kind.ship and unit.kind.minefield else None))
    out.packed(pack(decoy))
    out.flag(any(m.fitting.spec.concealed and not m.stowed for m in unit.mounts))


def _write_plan(out: Wire, places: Places, plan: list[Task]) -> None:
    values: i64 = len(plan)
    for task in plan:
        if isinstance(task, Journey):
            values += _corners(task)
    out.counted(1).array(values)
    for task in plan:
        if isinstance(task, Journey):
            out.number(_corners(task) << 1 | (1 if task.patrol else 0))
            for i in range(task.leg, len(task.route), 2):
                places.write(out, task.route[i], task.route[i + 1])
        else:
            _write_task(out, task)


def _corners(journey: Journey) -> i64:
    left: i64 = len(journey.route) - journey.leg
    return left >> 1


def _write_task(out: Wire, task: Task | None) -> None:
    if task is None:
        out.nil()
    elif isinstance(task, Mission):
        target = task.target
        out.array(9).packed(_FIRE).number_or_nil(target.contact, NO_CONTACT)
        out.number(target.x).number(target.y).number(task.rounds).number(task.mount)
        out.number(task.munition).flag(task.direct).number_or_nil(task.impact_turn, IN_TURN)
    else:
        out.array(1).packed(_EMPLACE)
