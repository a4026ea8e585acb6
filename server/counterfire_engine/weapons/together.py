"""Time on target: rounds fired one after another that land on one turn."""

from mypy_extensions import i64

from counterfire_engine.command.refusal import RefusalError, metres
from counterfire_engine.weapons.crews import reload_turns
from counterfire_engine.world.geometry import distance, turns_later
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import Weapon
from counterfire_engine.world.unit import EARLIEST, PLAN, Mission, Unit


def check_together(weapon: Weapon, rounds: i64, length: i64) -> None:
    title = weapon.title
    if weapon.together == 0:
        raise RefusalError("cannot_together", f"The {title} cannot time its rounds. Fire in turn.")
    if rounds > weapon.together:
        raise RefusalError(
            "cannot_together",
            f"The {title} can land at most {weapon.together} rounds together. Ask for fewer.",
        )
    if length <= weapon.together_beyond:
        raise RefusalError(
            "cannot_together",
            f"Rounds can land together only beyond {metres(weapon.together_beyond)}. Fire in turn.",
        )


def last_shot_turn(reload: i64, rounds: i64) -> i64:
    """Counting the mission's first turn as 1. Every shot is laid afresh, even in a loaded gun."""
    return rounds * reload


def flight_turns(setup: Setup, gun: Unit, x: i64, y: i64) -> i64:
    return turns_later(distance(x - gun.x, y - gun.y), setup.figures.shell_speed)


def schedule(setup: Setup, gun: Unit, mission: Mission, turn: i64) -> None:
    """On a mission's first turn, settle when its rounds land and when the first one leaves."""
    reload = reload_turns(gun, gun.mounts[mission.mount].weapon)
    spread = mission.spread
    leaves = turn - 1 + last_shot_turn(reload, mission.rounds)
    # An early round with much farther to fly can be the last to arrive.
    earliest = leaves - reload * (len(spread) // 2)
    earliest += flight_turns(setup, gun, mission.target.x, mission.target.y)
    for i in range(0, len(spread), 2):
        earliest = max(earliest, leaves + flight_turns(setup, gun, spread[i], spread[i + 1]))
        leaves -= reload
    if mission.impact_turn == EARLIEST:
        mission.impact_turn = earliest
    # A mission that is already late comes due at once, and is then given up.
    wait = mission.impact_turn - earliest
    mission.next_turn = turn - 1 + reload + wait if wait >= 0 else -earliest
    gun.news |= PLAN
