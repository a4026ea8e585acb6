"""Scoring, defeat and the end of the match."""

from mypy_extensions import i64

from counterfire_engine.command.mounts import cease
from counterfire_engine.knowledge.contact import MINEFIELD
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.world.setup import Place
from counterfire_engine.world.unit import PLAN, Unit
from counterfire_protocol.replies import Ending


class Outcome:
    def __init__(self, winner: int | None, ending: Ending) -> None:
        self.winner = winner
        self.ending: Ending = ending


def score_objectives(side: Knowledge) -> None:
    side.score += points_held(side, side.units)


def points_held(side: Knowledge, units: list[Unit]) -> i64:
    """A point for each objective with a halted, conscious unit on the ground in it.

    An enemy in sight there denies the point. A hidden one does not: that would betray it.
    """
    points: i64 = 0
    if side.defeated:
        return points
    for objective in side.setup.objectives:
        if objective.side is not None and objective.side != side.side:
            continue
        holders: i64 = 0
        for unit in units:
            able = not unit.moved and not unit.kind.robot and side.turn >= unit.recovers_turn
            if able and objective.holds(unit.x, unit.y) and unit.z == 0 and not unit.absent:
                holders += i64(unit.force.vital or not objective.vital)
        if holders and not _contested(side, objective):
            points += holders if objective.vital else i64(1)
    return points


def _contested(side: Knowledge, objective: Place) -> bool:
    return any(
        c.in_sight() and c.z == 0 and c.nature != MINEFIELD and objective.holds(c.x, c.y)
        for c in side.contacts
    )


def destroyed(side: Knowledge, without: list[Unit]) -> bool:
    """Whether its vital units are all gone for good; or, where none is vital, all on the map."""
    has_vital = any(force.vital for force in side.setup.forces[side.side])
    for unit in side.units:
        counts = unit.force.vital == has_vital and not (unit.kind.orbits or unit.kind.minefield)
        if counts and unit not in without:
            return False
    return not any(awaited.force.vital == has_vital for awaited in side.awaited)


def defeat(side: Knowledge) -> None:
    side.defeated = True
    side.awaited = []
    for unit in side.units:
        unit.plan = []
        unit.news |= PLAN
        for mount in unit.mounts:
            cease(unit, mount)


def last_side_standing(sides: list[Knowledge], ending: Ending) -> Outcome | None:
    standing: Knowledge | None = None
    for side in sides:
        if not side.defeated:
            if standing is not None:
                return None
            standing = side
    return Outcome(None if standing is None else standing.side, ending)


def score_counts(side: Knowledge) -> bool:
    """Whether the match is about to be settled on points, as far as this side can tell."""
    setup = side.setup
    reached = setup.points_to_win is not None and side.score >= setup.points_to_win
    return reached or side.turn >= setup.turn_limit


def on_points(sides: list[Knowledge]) -> Outcome | None:
    setup = sides[0].setup
    best: i64 = 0
    for side in sides:
        if side.score > best and not side.defeated:
            best = side.score
    reached = setup.points_to_win is not None and best >= setup.points_to_win
    if not reached and sides[0].turn < setup.turn_limit:
        return None
    leaders = [side for side in sides if not side.defeated and side.score == best]
    winner: int | None = leaders[0].side if len(leaders) == 1 else None
    return Outcome(winner, "objectives" if reached else "turn_limit")
