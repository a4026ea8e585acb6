"""When a unit will finish each step of its plan: a copy of it acts the plan out alone."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.command.drilling import take_stance
from counterfire_engine.command.plans import act, finish_task, spend_round
from counterfire_engine.command.upkeep import climb, put_off_scrubbing, slow
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.movement.routing import Budget
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.unit import Journey, Mission, Unit

TURNS_A_NODE: Final = 8  # this many turns, or lines of sight, cost about as much as a route node


def timetable(side: Knowledge, unit_id: i64, budget: Budget) -> list[int]:
    unit = side.unit(unit_id)
    if unit is None:
        return []
    copy = unit.understudy(side.setup.terrain)
    for task in copy.plan:
        if isinstance(task, Journey):
            task.patrol = False
    ends: list[int] = []
    turn = side.turn
    while copy.plan and afford(budget, turn + 1):
        turn += 1
        mission = rehearse_turn(side.setup, copy, turn)
        if mission is not None:
            rehearse_round(side.setup, copy, mission, turn)
        while len(ends) + len(copy.plan) < len(unit.plan):
            ends.append(turn)
    return ends


def rehearse_turn(setup: Setup, copy: Unit, turn: i64) -> Mission | None:
    copy.begin_turn()
    if copy.afflicted:
        copy.refocus(turn)
    if copy.failing:
        slow(copy, copy.failing, 0)
    if copy.drill is not None:
        take_stance(setup, copy, copy.drill, turn)
    if copy.z:
        climb(copy)
    mission = act(copy, setup, turn)
    put_off_scrubbing(setup, copy, turn)
    return mission


def afford(budget: Budget, turn: i64) -> bool:
    """Pay for acting out a turn."""
    if turn % TURNS_A_NODE == 0:
        budget.nodes -= 1
    return budget.nodes >= 0


def rehearse_round(setup: Setup, copy: Unit, mission: Mission, turn: i64) -> None:
    if mission.next_turn < 0:
        finish_task(copy)  # too late, as it will be when its time comes
    else:
        spend_round(copy, mission, turn, usual_relay(setup, copy))


def usual_relay(setup: Setup, gun: Unit) -> i64:
    """The average of the turns that it takes to lay the gun again after a shot."""
    relay = setup.rules.artillery.no_recoil
    turns: i64 = 0 if gun.kind.recoils else relay.dice * (relay.sides + 1) // 2 + relay.plus
    return turns
