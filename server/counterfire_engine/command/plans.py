"""A unit carries out its plan for one turn."""

from mypy_extensions import i64

from counterfire_engine.movement.travel import travel
from counterfire_engine.weapons.indirect import lay
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.unit import (
    EMPLACED,
    EMPLACING,
    LAYING,
    MOBILE,
    MOUNTS,
    PACKING,
    PLAN,
    POWER,
    RADAR,
    STANCE,
    Emplacing,
    Journey,
    Mission,
    Unit,
)


def act(unit: Unit, setup: Setup, turn: i64) -> Mission | None:
    """Pack, move or emplace; or return the mission for which a round is ready to leave."""
    if turn < unit.recovers_turn:
        return None
    plan = unit.plan
    while plan and isinstance(plan[0], Emplacing) and unit.stance == EMPLACED:
        finish_task(unit)
    if plan:
        moving = isinstance(plan[0], Journey)
        if moving and unit.stance in (EMPLACED, EMPLACING):
            _begin(unit, PACKING, setup.rules.artillery.pack_turns)
        elif not moving and unit.stance in (MOBILE, PACKING):
            _begin(unit, EMPLACING, setup.rules.artillery.emplace_turns)
    if unit.busy > 0:
        unit.busy -= 1
        unit.news |= LAYING
        if unit.busy == 0:
            _begin(unit, EMPLACED if unit.stance == EMPLACING else MOBILE, 0)
            if plan and isinstance(plan[0], Emplacing):
                finish_task(unit)
        return None
    if not plan:
        return None
    task = plan[0]
    if not isinstance(task, Mission):
        travel(unit)
        return None
    lay(unit, task.target)
    return task if turn >= unit.mounts[task.mount].loaded_turn else None


def spend_round(unit: Unit, mission: Mission, turn: i64) -> None:
    mount = unit.mounts[mission.mount]
    mount.ammo -= 1
    mount.loaded_turn = turn + mount.weapon.reload_turns
    mission.rounds -= 1
    unit.fired = True
    unit.flashed = mount.weapon.flash
    unit.news |= MOUNTS | PLAN
    if mission.rounds == 0:
        finish_task(unit)


def finish_task(unit: Unit) -> None:
    unit.plan.pop(0)
    unit.news |= PLAN


def power_radar(unit: Unit) -> None:
    if unit.power < unit.kind.radar_draw:
        unit.radar_on = False
        unit.news |= RADAR
    else:
        unit.power -= unit.kind.radar_draw
        unit.news |= POWER


def _begin(unit: Unit, stance: i64, turns: i64) -> None:
    unit.stance = stance
    unit.busy = turns
    unit.news |= STANCE
