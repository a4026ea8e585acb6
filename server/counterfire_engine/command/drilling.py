"""A soldier spends its actions: first to reach its stance, then to cock, aim and fire."""

from mypy_extensions import i64

from counterfire_engine.command.aiming import Aim, take_aim
from counterfire_engine.command.refusal import RefusalError
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.weapons.firearms import (
    gunshot,
    is_repeater,
    stance_modifiers,
    take_recoil,
    useful_aim,
    wound_modifier,
)
from counterfire_engine.world.drill import AUTO, PRONE, SINGLE, Drill
from counterfire_engine.world.geometry import bearing, distance
from counterfire_engine.world.gunshot import Gunshot
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import LOW_GAS, ONE_HANDED, POOL, REPEATER, SIGHTS
from counterfire_engine.world.unit import DRILL, DRIVE, DUCKING, Mission, Mount, Unit


def take_stance(setup: Setup, unit: Unit, drill: Drill, turn: i64) -> None:
    """Before it moves. What actions are left over are for shooting."""
    before = drill.figures()
    held = turn < unit.recovers_turn or unit.has(DUCKING, turn) or unit.absent
    drill.actions = 0 if held else setup.rules.firearms.actions
    drill.recoil = 0
    drill.one_handed = unit.running & ONE_HANDED != 0
    drill.repeater = unit.running & REPEATER != 0
    while drill.posture != drill.wanted and _spend(drill):
        drill.posture += 1 if drill.wanted > drill.posture else -1
    unit.set_prone(drill.posture == PRONE)
    if drill.refitting and _spend(drill):
        drill.refitting = False
        drill.spares -= 1
        drill.insert = unit.kind.insert
    if drill.low_gas != (unit.running & LOW_GAS != 0) and (_smart_gas(unit) or _spend(drill)):
        drill.low_gas = not drill.low_gas
    if not (unit.running & SIGHTS or any(_needs_sights(setup, mount) for mount in unit.mounts)):
        drill.sighted = False
    elif not drill.sighted:
        drill.sighted = _spend(drill)
    if drill.figures() != before:
        drill.aimed = 0
        unit.news |= DRILL


def _needs_sights(setup: Setup, mount: Mount) -> bool:
    """It is to aim for longer than its sight allows from the hip."""
    mission = mount.mission
    if mission is None or mission.aim == 0:
        return False
    return mission.aim > setup.rules.firearms.sights[mount.fitting.spec.kit.sight].hip_aim


def shoot(side: Knowledge, unit: Unit, drill: Drill, turn: i64) -> list[Aim]:
    """With the first firearm that has a shot. Aim is lost by moving, or with the target."""
    before = drill.figures()
    aims: list[Aim] = []
    engaged = False
    for mount in unit.mounts:
        mission = mount.mission
        if mission is not None and mount.weapon.family == POOL and not engaged:
            try:
                aims = _pull(side, unit, drill, mount, mission, turn)
                engaged = True
            except RefusalError:
                continue
    if unit.moved or not engaged:
        drill.aimed = 0
    if drill.figures() != before:
        unit.news |= DRILL
    return aims


def _pull(
    side: Knowledge, unit: Unit, drill: Drill, mount: Mount, mission: Mission, turn: i64
) -> list[Aim]:
    rules = side.setup.rules.firearms
    kit = mount.fitting.spec.kit
    first = take_aim(side, unit, mission, turn)
    _face(side, unit, bearing(first.x - unit.x, first.y - unit.y))
    by_hand = is_repeater(kit, drill) and mission.mode == SINGLE
    cost: i64 = rules.actions if mission.mode == AUTO else 1
    wanted = 0 if unit.moved else useful_aim(rules, kit, drill, mission.aim)
    aims: list[Aim] = []
    while drill.actions > 0 and len(aims) < mission.rounds:
        if not drill.cocked and kit.silencing == "gas":
            drill.cocked = _spend(drill)
        elif drill.aimed < wanted:
            drill.aimed += 1
            drill.actions -= 1
        elif drill.actions < cost:
            break
        else:
            aim = take_aim(side, unit, mission, turn) if aims else first
            aim.sequence = len(aims)
            aim.actions = cost + wanted + (1 if by_hand else 0)
            if mission.mode == AUTO:  # it cannot start in the middle of a turn
                aim.actions += -aim.actions % cost
            drill.repeater = by_hand
            _loose(side.setup, unit, drill, mount, aim, aims[-1].gunshot if aims else None)
            aims.append(aim)
            drill.actions -= cost
            aim.actions_left = drill.actions
            drill.aimed = 0
            if by_hand:
                drill.cocked = False
    return aims


def _loose(
    setup: Setup, unit: Unit, drill: Drill, mount: Mount, aim: Aim, last: Gunshot | None
) -> None:
    rules = setup.rules.firearms
    weapon = mount.weapon
    kit = mount.fitting.spec.kit
    mission = aim.mission
    assert weapon.spec.firearm is not None
    if unit.moved:
        drill.aimed = 0
        walked = distance(unit.x - unit.last_x, unit.y - unit.last_y) <= setup.walk
        aim.modify("walking" if walked else "running", rules.walking if walked else rules.running)
    for name, value in stance_modifiers(rules, weapon.spec.firearm, kit, drill):
        aim.modify(name, value)
    aim.modify("wounds", wound_modifier(rules, unit.stamina, unit.kind.stamina))
    aim.modify("recoil", take_recoil(rules, kit, drill, mission.mode, mission.bullets))
    load = weapon.rounds[mission.munition].spec
    shot = gunshot(setup.rules, weapon.spec, load, kit, drill, mission.mode, mission.bullets)
    shot.repeats = last is not None and last.sound == shot.sound
    aim.gunshot = shot
    if kit.silencing == "insert":
        drill.insert = max(drill.insert - mission.bullets, 0)


def _face(side: Knowledge, unit: Unit, heading: i64) -> None:
    if heading != unit.heading:
        unit.heading = heading
        unit.news |= DRIVE
        side.eyes_changed = True


def _smart_gas(unit: Unit) -> bool:
    kits = [mount.fitting.spec.kit for mount in unit.mounts]
    return any(kit.silencing == "gas" and kit.sight == "smartlink" for kit in kits)


def _spend(drill: Drill) -> bool:
    if drill.actions == 0:
        return False
    drill.actions -= 1
    return True
