"""A scenario set up for more sides, or for teams. A match pins the result."""

from collections import Counter
from itertools import cycle
from typing import Final

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.library import Table
from counterfire_engine.content.scenario_spec import MOST_FORCES, ScenarioSpec, SideSpec
from counterfire_protocol.bounds import MAX_SEATS, MAX_SIDES
from counterfire_protocol.codec import pack, unpack
from counterfire_protocol.errors import RequestError

_LARGEST_TEAM: Final = MAX_SEATS // MAX_SIDES


def most_team(scenario: ScenarioSpec, rules: Catalogue) -> int:
    """Every seat must start with a unit that moves. A scenario's own teams are left as they are."""
    if any(side.seats > 1 for side in scenario.sides):
        return 1
    lots = min(len(_lots(side, rules)[0]) for side in scenario.sides)
    lines = max(len(side.forces) for side in scenario.sides)
    return max(1, min(_LARGEST_TEAM, lots, MOST_FORCES // lines))


def lined_up(pinned: bytes, sides: int | None, team: int) -> bytes:
    if sides is None and team == 1:
        return pinned
    content = unpack(pinned)
    table = content["scenario"]
    scenario = ScenarioSpec.model_validate(table)
    rules = Catalogue.model_validate(content["catalogue"])
    least, most = len(scenario.fielded().sides), len(scenario.sides)
    if sides is not None and not least <= sides <= most:
        allowed = least if least == most else f"{least} to {most}"
        raise RequestError("bad_setting", f"This scenario is for {allowed} sides, not {sides}.")
    if not 1 <= team <= (largest := most_team(scenario, rules)):
        raise RequestError("bad_setting", f"In this scenario, `team` can be {largest} at most.")
    if sides not in (None, least):
        table["least_sides"] = sides
    if team > 1:
        for side, spec in zip(table["sides"], scenario.sides, strict=True):
            side |= {"seats": team, "forces": _dealt(side["forces"], spec, rules, team)}
    return pack(content)


def _dealt(lines: list[Table], side: SideSpec, rules: Catalogue, team: int) -> list[Table]:
    """Units go round the seats in turn, so that each gets some of every kind."""
    active, others = _lots(side, rules)
    seats = cycle(range(team))
    counts = Counter((line, seat) for lot, seat in zip(active + others, seats) for line in lot)
    return [lines[line] | {"seat": seat, "count": n} for (line, seat), n in sorted(counts.items())]


def _lots(side: SideSpec, rules: Catalogue) -> tuple[list[list[int]], list[list[int]]]:
    """Each unit's line: first those that can move from the start, and then the rest.

    Towed guns and tractors make one lot, since a hitch needs both under one command.
    """
    active: list[list[int]] = []
    others: list[list[int]] = []
    hitched: list[int] = []
    for line, force in enumerate(side.forces):
        kind = rules.units[force.type]
        if kind.movement.tows or (kind.carriage is not None and not kind.carriage.powered):
            hitched += [line] * force.count
        else:
            moves = kind.movement.speed > 0 and not force.arrives_turn
            (active if moves else others).extend([[line]] * force.count)
    return active, [hitched, *others] if hitched else others
