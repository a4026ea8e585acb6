"""A unit carries out its plan for one turn."""

from mypy_extensions import i64

from counterfire_engine.movement.driving import coast, drive
from counterfire_engine.movement.flying import fly
from counterfire_engine.movement.travel import travel
from counterfire_engine.weapons.crews import reload_turns
from counterfire_engine.weapons.indirect import lay
from counterfire_engine.weapons.together import schedule
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import CHARGE, POOL
from counterfire_engine.world.unit import (
    DUCKING,
    EMPLACED,
    EMPLACING,
    FOAMED,
    GEAR,
    IN_TURN,
    LAYING,
    MOBILE,
    MOUNTS,
    PACKING,
    PLAN,
    SHORTED,
    SKIDDING,
    STANCE,
    TANGLED,
    Emplacing,
    Journey,
    Mission,
    Unit,
)


def act(unit: Unit, setup: Setup, turn: i64) -> Mission | None:
    """Pack, move or emplace; or return the mission for which a round is ready to leave."""
    if unit.kind.engages:
        unit.hand_over()
    held = turn < unit.recovers_turn or (unit.afflicted and _held_still(unit, turn))
    if unit.speed and unit.kind.driven:
        lost = turn < unit.recovers_turn or unit.has(SKIDDING, turn)
        if held or lost or not _can_go_on(unit, turn):
            coast(unit, not lost)
            if unit.moved:
                return None
    if held:
        return None
    plan = unit.plan
    while plan and isinstance(plan[0], Emplacing) and unit.stance == EMPLACED:
        finish_task(unit)
        unit.hand_over()
    if plan:
        first = plan[0]
        if unit.prone and unit.drill is None:
            unit.set_prone(False)
        if isinstance(first, Journey):
            if unit.stance in (EMPLACED, EMPLACING):
                begin_stance(unit, PACKING, setup.figures.pack_turns)
        elif unit.stance in (MOBILE, PACKING) and not (isinstance(first, Mission) and first.direct):
            begin_stance(unit, EMPLACING, setup.figures.emplace_turns)
    if unit.busy > 0:
        unit.busy -= 1
        unit.news |= LAYING
        if unit.busy == 0:
            begin_stance(unit, EMPLACED if unit.stance == EMPLACING else MOBILE, 0)
            if plan and isinstance(plan[0], Emplacing):
                finish_task(unit)
        return None
    if not plan:
        return None
    task = plan[0]
    if not isinstance(task, Mission):
        if not _can_go_on(unit, turn):
            return None
        if not unit.kind.driven:
            travel(unit, setup)
        elif unit.kind.cruise:
            fly(unit, setup, turn)
        else:
            drive(unit, setup, turn)
        return None
    if unit.has(FOAMED, turn):
        return None
    lay(unit, task.target)
    if task.impact_turn == IN_TURN:
        return task if turn >= unit.mounts[task.mount].loaded_turn else None
    if task.next_turn == 0:
        schedule(setup, unit, task, turn)
    return task if turn >= task.next_turn else None


def _can_go_on(unit: Unit, turn: i64) -> bool:
    if not unit.plan or not isinstance(unit.plan[0], Journey) or turn < unit.hitched_turn:
        return False
    return not (unit.has(TANGLED, turn) or unit.has(SKIDDING, turn))


def _held_still(unit: Unit, turn: i64) -> bool:
    if unit.has(DUCKING, turn) or (unit.kind.robot and unit.has(SHORTED, turn)):
        return True
    return not unit.kind.vehicle and unit.has(TANGLED, turn)


def spend_round(unit: Unit, mission: Mission, turn: i64, relay_turns: i64) -> None:
    """`relay_turns` is what it takes to lay a gun again that has no recoil mechanism."""
    mount = unit.mounts[mission.mount]
    if mount.weapon.counted:
        mount.stock[mission.munition] -= mission.bullets
    at_once = mount.fitting.salvo or mount.weapon.family == POOL
    reload = i64(1) if at_once else reload_turns(unit, mount.weapon)
    mount.loaded_turn = turn + reload + relay_turns
    if mission.impact_turn != IN_TURN:
        mission.next_turn = mount.loaded_turn
    mission.rounds -= 1
    if not mount.weapon.drops and mount.weapon.delivery != CHARGE:
        unit.fired = unit.exposed = True
        unit.flashed = unit.flashed or mount.weapon.flash
    unit.news |= MOUNTS | PLAN
    if mount.stowed:
        mount.stowed = False
        unit.news |= GEAR
    if mission.rounds == 0 and mission.engaged:
        mount.mission = None
    elif mission.rounds == 0:
        finish_task(unit)


def finish_task(unit: Unit) -> None:
    unit.plan.pop(0)
    unit.news |= PLAN


def begin_stance(unit: Unit, stance: i64, turns: i64) -> None:
    unit.stance = stance
    unit.busy = turns
    unit.news |= STANCE
