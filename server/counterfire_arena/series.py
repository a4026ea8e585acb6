"""Many offline games, on every core."""

import os
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import parent_process
from threading import Thread
from typing import Final

from counterfire import Bot
from counterfire_arena.fixture import Fixture
from counterfire_arena.games import Played, play_game

_QUEUED_A_JOB: Final = 4


def play_series(
    fixture: Fixture,
    bots: Sequence[type[Bot]],
    seeds: range,
    *,
    swap: bool = False,
    jobs: int | None = None,
    keep_first: bool = False,
) -> Iterator[Played]:
    """A game for each seed, in order, with a bot for each seat.

    With `swap`, the seed also says how many sides along the bots move.
    """
    sides = len(fixture.sides)
    shifts = ((seed, seed % sides * len(bots) // sides if swap else 0) for seed in seeds)
    games = (
        (fixture, [*bots[shift:], *bots[:shift]], seed, keep_first and seed == seeds[0])
        for seed, shift in shifts
    )
    jobs = min(jobs or os.cpu_count() or 1, len(seeds))
    if jobs <= 1:
        yield from (play_game(*game) for game in games)
        return
    pool = ProcessPoolExecutor(jobs, initializer=_end_with_parent)
    queued: deque[Future[Played]] = deque()
    try:
        for game in games:
            queued.append(pool.submit(play_game, *game))
            if len(queued) >= jobs * _QUEUED_A_JOB:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    """Quietly on Ctrl-C, even if a bot is stuck; and when the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()
