"""Whether the server's memory stays flat while matches start and end."""

from measuring.report import Finding, Spread, Target
from measuring.runs import (
    OWN_COUNTERFIRE,
    PATIENCE_S,
    Figures,
    RunError,
    faults,
    figures_of,
    load_test,
)

MINUTES = 20

_QUARTERS = "First quarter", "Second", "Third", "Last"
_FLAT = 1.02
_LEAST_LIVES = 5  # of each match, between the quarters that are compared


def soak(minutes: float) -> Finding:
    """A tick bounds what Redis must keep: 20 matches end each second."""
    seconds = minutes * 60
    load = "--matches", 200, "--tick", 0.5, "--match-turns", 20, "--seconds", f"{seconds:g}"
    return judge_soak(figures_of(load_test(OWN_COUNTERFIRE, *load), seconds + PATIENCE_S))


def judge_soak(run: Figures) -> Finding:
    """The first quarter is left for caches and the heap to fill."""
    samples = [sample for sample in run["samples"] if sample["phase"] == "measuring"]
    if len(samples) < len(_QUARTERS):
        raise RunError(f"The soak was too short to judge. {run['first_error']}".strip())
    quarters = [samples[i * len(samples) // 4 : (i + 1) * len(samples) // 4] for i in range(4)]
    memory = [Spread.across(quarter, "rss_mb") for quarter in quarters]
    ended = [sum(sample["matches_ended"] for sample in quarter) for quarter in quarters]
    figures = {
        "Server MB": memory,
        "Matches ended": [Spread.of([count]) for count in ended],
        "Turns a second": [Spread.across(quarter, "turns_per_s") for quarter in quarters],
        "Server's share of a core": [Spread.across(quarter, "server_cpu") for quarter in quarters],
    }
    runs = {"The soak": [run]}
    flags = faults(runs)
    if sum(ended[2:]) < _LEAST_LIVES * run["matches"]:
        flags.append(f"Only {sum(ended[2:]):,} matches ended in its second half: too few to tell.")
    return Finding(
        "soak",
        f"{run['seconds'] / 60:.3g} minutes of matches starting and ending",
        {name: dict(zip(_QUARTERS, row, strict=True)) for name, row in figures.items()},
        [Target("Flat memory: MB in the last quarter and the second", memory[3], memory[1], _FLAT)],
        flags,
        runs,
    )
