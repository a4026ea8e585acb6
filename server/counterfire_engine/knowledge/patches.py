"""The changed parts of one unit or contact, as the protocol names them."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.knowledge.contact import (
    AGE,
    ERROR,
    FOUND,
    HELD,
    IDENTITY,
    ROUNDS,
    UNIDENTIFIED,
    WRECKED,
    Contact,
)
from counterfire_engine.knowledge.wire import Wire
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
from counterfire_protocol.codec import pack

_STANCES: Final = [pack(name) for name in ("mobile", "emplacing", "emplaced", "packing")]
_QUALITIES: Final = [pack(name) for name in ("heard", "blip", "seen", "identified")]
_NATURES: Final = [
    pack(name)
    for name in ("unknown", "person", "vehicle", "firing-position", "emitter", "minefield")
]
_ID: Final = pack("id")
_NAME: Final = pack("name")
_TYPE: Final = pack("type")
_SEAT: Final = pack("seat")
_VITAL: Final = pack("vital")
_ZONE: Final = pack("zone")
_X: Final = pack("x")
_Y: Final = pack("y")
_Z: Final = pack("z")
_STANCE: Final = pack("stance")
_STRUCTURE: Final = pack("structure")
_STAMINA: Final = pack("stamina")
_RECOVERS_TURN: Final = pack("recovers_turn")
_RADAR: Final = pack("radar")
_POWER: Final = pack("power")
_SCREEN: Final = pack("screen")
_PRONE: Final = pack("prone")
_CONDITIONS: Final = pack("conditions")
_REACTIONS: Final = pack("reactions")
_TOWED_BY: Final = pack("towed_by")
_CLIMBING_TO: Final = pack("climbing_to")
_MOUNTS: Final = pack("mounts")
_PLAN: Final = pack("plan")
_MOVE: Final = pack("move")
_FIRE: Final = pack("fire")
_EMPLACE: Final = pack("emplace")
_QUALITY: Final = pack("quality")
_ERROR: Final = pack("error")
_LAST_TURN: Final = pack("last_turn")
_NATURE: Final = pack("nature")
_SIDE: Final = pack("side")
_ROUNDS: Final = pack("rounds")
_WRECKED: Final = pack("wrecked")
_SIGNS: Final = pack("signs")
_HEADING: Final = pack("heading")
_SPEED: Final = pack("speed")
_TOP_SPEED: Final = pack("top_speed")
_FAULTS: Final = pack("faults")
_RUNNING: Final = pack("running")
_SCREEN_NAME: Final = pack("screen_name")
_IMAGE: Final = pack("image")
_DECOY: Final = pack("decoy")
_UNMASKED: Final = pack("unmasked")
_POSTURE: Final = pack("posture")
_DRILL: Final = pack("drill")
_FUSE: Final = pack("fuse")
_NONE: Final = pack([])


def write_unit(out: Wire, unit: Unit, parts: i64) -> None:
    out.count += 1
    at = out.open_map(parts & (NEW | STATE | GEAR | DRILL) != 0)
    out.key(at, _ID).number(unit.id)
    if parts & NEW:
        out.key(at, _NAME).packed(pack(unit.name()))
        out.key(at, _TYPE).packed(pack(unit.kind.name))
        out.key(at, _SEAT).number(unit.force.seat)
        out.key(at, _VITAL).flag(unit.force.vital)
        out.key(at, _ZONE).number(unit.force.zone.index)
        _write_place(out, at, unit.x, unit.y, unit.z)
    if parts & STANCE:
        out.key(at, _STANCE).packed(_STANCES[unit.stance])
    if parts & HEALTH:
        out.key(at, _STRUCTURE).number(unit.structure)
        out.key(at, _STAMINA).number(unit.stamina)
        out.key(at, _RECOVERS_TURN).number(unit.recovers_turn)
    if parts & RADAR:
        out.key(at, _RADAR).flag(unit.radar_on)
    if parts & POWER:
        out.key(at, _POWER).number(unit.power)
    if parts & MOUNTS:
        out.key(at, _MOUNTS).array(len(unit.mounts))
        for mount in unit.mounts:
            ammo: i64 = 0
            for rounds in mount.stock:
                ammo += rounds
            out.array(6).number(ammo).number(mount.loaded_turn)
            out.array(len(mount.stock))
            for rounds in mount.stock:
                out.number(rounds)
            _write_task(out, mount.mission)
            out.flag(mount.stowed).flag(mount.wrecked)
    if parts & DRIVE:
        out.key(at, _HEADING).number(unit.heading)
        out.key(at, _SPEED).number(unit.speed if unit.kind.driven else 0)
    if parts & DRILL:
        _write_drill(out, at, unit.drill)
    if parts & GEAR:
        _write_gear(out, at, unit)
    if parts & STATE:
        conditions = [(name, until) for name, until in zip(CONDITIONS, unit.conditions) if until]
        out.key(at, _SCREEN).flag(unit.screen_on).key(at, _PRONE).flag(unit.prone)
        out.key(at, _CONDITIONS).packed(pack(conditions))
        out.key(at, _REACTIONS).packed(pack(reaction_names(unit.reactions)))
        out.key(at, _TOWED_BY).number_or_nil(unit.towed_by, 0)
        out.key(at, _CLIMBING_TO).number(unit.climbing_to)
    if parts & PLAN:
        out.key(at, _PLAN).array(len(unit.plan))
        for task in unit.plan:
            _write_task(out, task)


def write_contact(out: Wire, setup: Setup, contact: Contact, parts: i64) -> None:
    out.count += 1
    at = out.open_map(False)
    out.key(at, _ID).number(contact.id)
    if parts & FOUND:
        _write_place(out, at, contact.x, contact.y, contact.z)
    if parts & ERROR:
        out.key(at, _QUALITY).packed(_QUALITIES[contact.quality])
        out.key(at, _ERROR).array(3).number(contact.major).number(contact.minor)
        out.number(contact.angle)
    if parts & AGE:
        out.key(at, _LAST_TURN).number_or_nil(contact.last_turn, HELD)
    if parts & IDENTITY:
        out.key(at, _NATURE).packed(_NATURES[contact.nature])
        out.key(at, _SIGNS).packed(pack(sign_names(contact.signs)) if contact.signs else _NONE)
        out.key(at, _SIDE).number_or_nil(contact.side, UNIDENTIFIED)
        if contact.type == UNIDENTIFIED:
            out.key(at, _TYPE).nil()
        else:
            out.key(at, _TYPE).packed(pack(setup.types[contact.type].name))
    if parts & ROUNDS:
        out.key(at, _ROUNDS).number(contact.rounds)
    if parts & WRECKED:
        out.key(at, _WRECKED).flag(contact.wrecked)


def _write_place(out: Wire, at: i64, x: i64, y: i64, z: i64) -> None:
    out.key(at, _X).number(x).key(at, _Y).number(y).key(at, _Z).number(z)


def _write_drill(out: Wire, at: i64, drill: Drill | None) -> None:
    if drill is None:
        out.key(at, _POSTURE).nil().key(at, _DRILL).nil()
        return
    reached = POSTURES[drill.posture], drill.sighted, drill.low_gas, drill.cocked, drill.aimed
    out.key(at, _POSTURE).packed(pack(POSTURES[drill.wanted]))
    out.key(at, _DRILL).packed(pack((*reached, drill.insert, drill.spares)))


def _write_gear(out: Wire, at: i64, unit: Unit) -> None:
    images = unit.kind.spec.protection.images
    image = images[unit.image] if unit.image >= 0 else None
    decoy = (images[unit.decoy], unit.decoy_dx, unit.decoy_dy) if unit.decoy >= 0 else None
    faults = [name for i, name in enumerate(FAULTS) if unit.faults >> i & 1]
    out.key(at, _TOP_SPEED).number(unit.top_speed)
    out.key(at, _FAULTS).packed(pack(faults))
    out.key(at, _RUNNING).packed(pack(device_names(unit.running)))
    out.key(at, _SCREEN_NAME).packed(pack(SCREENS[unit.screen] if unit.kind.has_screen else None))
    out.key(at, _IMAGE).packed(pack("camouflage" if unit.image == CAMOUFLAGE else image))
    fuse = SIZES[unit.fuse >> 3], unit.fuse & 7, unit.laid_by == 0
    out.key(at, _FUSE).packed(pack(fuse if unit.kind.ship and unit.kind.minefield else None))
    out.key(at, _DECOY).packed(pack(decoy))
    out.key(at, _UNMASKED).flag(any(m.fitting.spec.concealed and not m.stowed for m in unit.mounts))


def _write_task(out: Wire, task: Task | None) -> None:
    if task is None:
        out.nil()
    elif isinstance(task, Journey):
        out.array(3).packed(_MOVE).array(len(task.route) - task.leg)
        for i in range(task.leg, len(task.route)):
            out.number(task.route[i])
        out.flag(task.patrol)
    elif isinstance(task, Mission):
        target = task.target
        out.array(9).packed(_FIRE).number_or_nil(target.contact, NO_CONTACT)
        out.number(target.x).number(target.y).number(task.rounds).number(task.mount)
        out.number(task.munition).flag(task.direct).number_or_nil(task.impact_turn, IN_TURN)
    else:
        out.array(1).packed(_EMPLACE)
