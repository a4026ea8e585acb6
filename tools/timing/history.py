"""What a long match costs beside a short one."""

import asyncio
from functools import partial
from typing import Final

import counterfire
from timing.bench import Bench, own_bench, play_window

_TIMED_WINDOWS: Final = 16  # one of which stores the whole state


async def history() -> None:
    """A turn on SQLite, resume, replay and review, at turn 10 and at turn 1,000."""
    async with own_bench() as bench:
        for turn in 10, 1000:
            bench.column(f"Turn {turn:,}")
            await _at_turn(bench, turn)
        bench.print("`reference`, idle but for patrols")


async def _at_turn(bench: Bench, turn: int) -> None:
    games = await bench.seated("reference")
    while games[0].view.turn < turn:
        await play_window(games)
    await bench.time("A turn, committed to SQLite", partial(play_window, games), _TIMED_WINDOWS)
    await bench.time("`resume` from memory", partial(bench.resume, games[0]))
    game = await bench.time_waking(games)
    await game.resign()
    replay = await bench.time("`replay`", game.replay)
    await bench.time("`review`", game.review, 1)
    reading = partial(asyncio.to_thread, counterfire.read_replay, replay)
    await bench.time("The SDK's `read_replay`", reading, 1)
