"""Counterfire beside its peer: the loads, the targets, and what makes a run unfair."""

from dataclasses import dataclass
from pathlib import Path

from measuring.figures import BYTES, DETOURS, IN_SIGHT, MEMORY, REDIS, ROWS, SERVER, SHOTS
from measuring.report import Finding, Spread, Target, side_by_side
from measuring.runs import Command, Figures, faults, in_turn, load_test

PEERS = Path(__file__).parents[2] / "loadtest" / "peers"
PEER = (str(PEERS / "run"), "colyseus")

_SIZES = {"matches": "Matches", "units_per_side": "Units a side"}
_WEIGHTS = _SIZES | {key: ROWS[key] for key in (IN_SIGHT, SHOTS, DETOURS)}
_MOST_BYTES = 500


@dataclass(frozen=True)
class Load:
    options: str
    peers_own: str = ""


# Timers that fire together cost the peer less, and Counterfire groups its own.
LOADS = {
    "flat-out": Load("--matches 200 --turns 50"),
    "tick": Load("--matches 1000 --tick 1 --turns 10", "--slots 50"),
    "large": Load("--matches 200 --units 240 --turns 20"),
}


def compare(name: str, load: Load, counterfire: Command, peer: Command, rounds: int) -> Finding:
    options = load.options.split()
    commands = load_test(counterfire, *options), [*peer, *options, *load.peers_own.split()]
    return judge(name, load, *in_turn(*commands, rounds))


def judge(name: str, load: Load, ours: list[Figures], theirs: list[Figures]) -> Finding:
    theirs = [{DETOURS: 0} | run for run in theirs]  # its units drive straight over anything
    runs = {"Counterfire": ours, f"Colyseus {theirs[0]['version']}": theirs}

    def share(words: str, most: float, *keys: str) -> Target:
        return Target(words, Spread.across(ours, *keys), Spread.across(theirs, *keys), most)

    targets = [
        share("Server CPU", 0.5, SERVER),
        share("Server and Redis CPU", 0.55, SERVER, REDIS),
        share("Memory a match", 0.25, MEMORY),
        Target(ROWS[BYTES], Spread.across(ours, BYTES), Spread.of([_MOST_BYTES]), 1, strict=True),
    ]
    flags = faults(runs)
    for number, (own, other) in enumerate(zip(ours, theirs, strict=True), 1):
        flags += [
            f"Counterfire, round {number}, had a lighter load. {words}: {own[key]:g} "
            f"against {other[key]:g}."
            for key, words in _WEIGHTS.items()
            if own[key] < other[key]
        ]
    return Finding(name, f"`{load.options}`", side_by_side(runs, ROWS), targets, flags, runs)
