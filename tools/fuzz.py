"""Plays `random` against itself in every scenario, and exits with 1 if anything breaks."""

import multiprocessing
import signal
import sys
from typing import Annotated, Final

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from fuzzing.bouts import OFFERED, Bout, bouts, fight
from fuzzing.repertoire import EVERYTHING

GAMES: Final = 2000
PATIENCE_S: Final = 600  # for one game
MOST_FAULTS: Final = 10
LOGGED_EVERY: Final = 100  # games, where there is no terminal for a bar


def main(
    games: Annotated[int, typer.Option(min=1, help="Of `random` against itself.")] = GAMES,
    seed: Annotated[int, typer.Option(min=0, help="The first game's.")] = 0,
    scenario: Annotated[str | None, typer.Option(help="Only this one.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="By default, one a core.")] = None,
) -> None:
    scenarios = sorted(OFFERED)
    if scenario is not None and scenario not in scenarios:
        raise typer.BadParameter(f"Choose from {', '.join(scenarios)}.", param_hint="--scenario")
    planned = list(bouts([scenario] if scenario else scenarios, range(seed, seed + games)))
    seen, faults = run(planned, jobs)
    if faults:
        sys.exit(f"Games that failed: {faults}.")
    print(f"Nothing broke in {games:,} games of random, and {len(planned) - games:,} of veteran.")
    if missing := sorted(EVERYTHING - seen):
        print(f"Never seen: {', '.join(missing)}.")
        sys.exit(games >= GAMES and scenario is None)  # a smaller run is bound to miss some
    print("They had every kind of order, every field of one, and every kind of event.")


def run(planned: list[Bout], jobs: int | None) -> tuple[set[str], int]:
    """What was seen, and how many games failed."""
    seen: set[str] = set()
    faults = 0
    terminal = Console().is_terminal
    bar = Progress(*Progress.get_default_columns(), MofNCompleteColumn(), disable=not terminal)
    # Unlike an executor, a pool can end a worker that is stuck. Ctrl-C is left to the parent.
    with multiprocessing.Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool, bar:
        reports = pool.imap(fight, planned)
        for done, bout in enumerate(bar.track(planned, description="Fuzzing"), 1):
            try:
                report = reports.next(PATIENCE_S)
            except multiprocessing.TimeoutError:
                tell(bout, f"{bout} is stuck, or has ended its process.\n")
                return seen, faults + 1
            seen |= report.seen
            if report.fault:
                tell(bout, report.fault)
                faults += 1
            if faults == MOST_FAULTS:
                break
            if not terminal and done % LOGGED_EVERY == 0:
                print(f"{done:,} of {len(planned):,} games", flush=True)
    return seen, faults


def tell(bout: Bout, fault: str) -> None:
    again = f"--scenario {bout.scenario} --seed {bout.seed} --games 1"
    print(f'{fault}To play it again: make fuzz ARGS="{again}"\n', flush=True)


if __name__ == "__main__":
    typer.run(main)
