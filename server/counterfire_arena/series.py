"""Many offline games, on every core."""

import os
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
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
    # Ctrl-C is for this process, which then cancels what has not begun.
    pool = ProcessPoolExecutor(
        jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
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
