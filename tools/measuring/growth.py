"""How the server's costs grow: with matches, with units and ground, with age and with workers."""

import asyncio
import tempfile
from pathlib import Path

from measuring.ageing import PLAY, READ, RESUME, time_ages
from measuring.figures import DETOURS, IN_SIGHT, MEMORY, ROWS, SERVER, SHOTS
from measuring.long_front import NAME, SECTORS, write_long_front
from measuring.report import Finding, Spread, Target, side_by_side
from measuring.runs import OWN_COUNTERFIRE, Figures, faults, in_turn, load_test

Runs = dict[str, list[Figures]]

# The last two stand equally far from a stored state, so that only age sets them apart.
AGES = 10, 200, 1000

_MOST_FOR_TEN_TIMES = 12
_MOST_FOR_TWO_WORKERS = 1.2
_MOST_FOR_AGE = 1.1
_AGED_MATCHES = 4  # of each age, in a round
_ALIKE = 0.25  # the ground's loads may differ by this share, for each unit
_MOVES = "moves_per_turn"


def matches(rounds: int, few: int = 100) -> Finding:
    many = 10 * few
    runs = _by_turns(
        rounds,
        {
            f"{few:,} matches": ["--matches", few, "--turns", 50],
            f"{many:,} matches": ["--matches", many, "--turns", 10],
        },
    )
    return judge_matches(runs)


def judge_matches(runs: Runs) -> Finding:
    def in_all(words: str, key: str, unit: int) -> Target:
        few, many = (Spread.of(r[key] * r["matches"] / unit for r in its) for its in runs.values())
        return Target(words, many, few, _MOST_FOR_TEN_TIMES)

    targets = [
        in_all("Server ms for a turn of every match", SERVER, 1000),
        in_all("MB for all matches", MEMORY, 1024),
    ]
    title = "Ten times the matches"
    return Finding("matches", title, side_by_side(runs, ROWS), targets, faults(runs), runs)


def ground(rounds: int, count: int = 80) -> Finding:
    with tempfile.TemporaryDirectory(prefix="counterfire-front-") as folder:
        write_long_front(Path(folder))
        front = ["--content", folder, "--scenario", NAME]
        runs = _by_turns(
            rounds,
            {
                "One sector": ["--matches", count, "--turns", 64],
                "Ten sectors": ["--matches", count, "--turns", 16, *front],
            },
        )
    return judge_ground(runs)


def judge_ground(runs: Runs) -> Finding:
    small, large = runs.values()
    rows = ROWS | {_MOVES: "Moves a turn", "units_per_side": "Units a side"}
    flags = faults(runs)
    for key in "units_per_side", IN_SIGHT, SHOTS, _MOVES, DETOURS:
        wanted = Spread.across(small, key).median * (1 if key == DETOURS else SECTORS)
        found = Spread.across(large, key).median
        if abs(found - wanted) > _ALIKE * wanted:
            flags.append(f"The loads are not alike. {rows[key]}: {found:g}, against {wanted:g}.")
    targets = [_growth(runs, ROWS[key], key, _MOST_FOR_TEN_TIMES) for key in (SERVER, MEMORY)]
    title = "Ten times the units on ten times the ground"
    return Finding("ground", title, side_by_side(runs, rows), targets, flags, runs)


def age(rounds: int, ages: tuple[int, ...] = AGES, count: int = _AGED_MATCHES) -> Finding:
    timed = [asyncio.run(time_ages(ages, range(n * count, (n + 1) * count))) for n in range(rounds)]
    runs = {f"Turn {turn:,}": [each[i] for each in timed] for i, turn in enumerate(ages)}
    rows = {PLAY: "µs to play a turn", RESUME: "µs to resume", READ: "KB read to resume"}
    targets = [_growth(runs, rows[key], key, _MOST_FOR_AGE) for key in (PLAY, RESUME)]
    title = f"Turn {ages[-1]:,} against turn {ages[0]:,}"
    return Finding("age", title, side_by_side(runs, rows), targets, [], runs)


def workers(rounds: int, count: int = 200) -> Finding:
    load = ["--matches", count, "--turns", 32, "--workers"]
    runs = _by_turns(rounds, {"One worker": [*load, 1], "Two workers": [*load, 2]})
    targets = [_growth(runs, ROWS[SERVER], SERVER, _MOST_FOR_TWO_WORKERS)]
    title = "Two workers against one"
    return Finding("workers", title, side_by_side(runs, ROWS), targets, faults(runs), runs)


def _by_turns(rounds: int, loads: dict[str, list[object]]) -> Runs:
    first, second = (load_test(OWN_COUNTERFIRE, *options) for options in loads.values())
    return dict(zip(loads, in_turn(first, second, rounds), strict=True))


def _growth(runs: Runs, words: str, key: str, most: float) -> Target:
    """Of the last column against the first."""
    first, *_, last = runs.values()
    return Target(words, Spread.across(last, key), Spread.across(first, key), most)
