"""Counterfire beside its peer: the loads, the targets, and what makes a run unfair."""

from dataclasses import dataclass
from pathlib import Path

from measuring.report import Finding, Spread, Target
from measuring.runs import Command, Figures, faults, in_turn, load_test

PEERS = Path(__file__).parents[2] / "loadtest" / "peers"
PEER = (str(PEERS / "run"), "colyseus")

SERVER, REDIS = "server_cpu_us_per_turn", "redis_cpu_us_per_turn"
MEMORY, BYTES = "rss_kb_per_match", "bytes_down_per_client_turn"
IN_SIGHT, SHOTS, DETOURS = "avg_visible_enemies", "shots_per_turn", "detour_share"

ROWS = {
    SERVER: "Server µs a turn",
    REDIS: "Redis µs a turn",
    MEMORY: "KB a match",
    BYTES: "Bytes a client turn",
    "p50_ms": "p50 ms",
    "p99_ms": "p99 ms",
    "turns_per_s": "Turns a second",
    IN_SIGHT: "Enemies in sight",
    SHOTS: "Shots a turn",
    DETOURS: "Share of moves with a detour",
}

_SIZES = {"matches": "Matches", "units_per_side": "Units a side", "match_turns": "Turns measured"}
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
    ours, theirs = zip(*in_turn(*commands, rounds), strict=True)
    return judge(name, load, list(ours), list(theirs))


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
    flags = flagged(runs)
    for number, (own, other) in enumerate(zip(ours, theirs, strict=True), 1):
        flags += [
            f"Counterfire, round {number}, had a lighter load. {words}: {own[key]:g} "
            f"against {other[key]:g}."
            for key, words in _WEIGHTS.items()
            if own[key] < other[key]
        ]
    return Finding(name, f"`{load.options}`", side_by_side(runs, ROWS), targets, flags, runs)


def side_by_side(
    runs: dict[str, list[Figures]], rows: dict[str, str]
) -> dict[str, dict[str, Spread]]:
    return {
        words: {who: Spread.across(its, key) for who, its in runs.items()}
        for key, words in rows.items()
    }


def flagged(runs: dict[str, list[Figures]]) -> list[str]:
    return [
        f"{who}, round {number}, had {fault}."
        for who, its in runs.items()
        for number, run in enumerate(its, 1)
        for fault in faults(run)
    ]
