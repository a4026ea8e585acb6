"""A process that keeps matches between bots going flat out, until its input ends.

It prints `playing` once all have begun, and answers each line with the windows played so far.
"""

import asyncio
import gc
import itertools
import math
import os
import random
import sys
import threading
from contextlib import AsyncExitStack
from typing import Final

import counterfire
from counterfire import METRE, Bot, Game, Order, orders
from counterfire.geometry import at, step

SCENARIO: Final = "duel"

# Half keep the server's worker busy. The rest keep the server itself busy.
_PAIRINGS: Final[tuple[list[str | None], ...]] = ([None, "veteran"], [None, None])
_STROLL: Final = 500 * METRE
_JOINS_AT_ONCE: Final = 20
_GC_THRESHOLD: Final = 50_000
_NICENESS: Final = 10  # it stands for other machines, so it takes only time that is spare


class _Restless(Bot):
    """It hardly thinks, so that one process can play many."""

    windows = 0

    async def orders(self, game: Game) -> list[Order]:
        _Restless.windows += game.seat == 0
        return await game.allowed(
            orders.move(unit, step(at(unit), random.uniform(0, math.tau), _STROLL), near=True)
            for unit in game.units
        )


async def _play_on(
    url: str, bots: list[str | None], turnstile: asyncio.Semaphore, begun: asyncio.Event
) -> None:
    while True:
        async with AsyncExitStack() as stack:
            async with turnstile:
                games = [
                    await stack.enter_async_context(await counterfire.join(invitation, "load"))
                    for invitation in await counterfire.create(url, SCENARIO, bots=bots)
                ]
            begun.set()
            await asyncio.gather(*(counterfire.play(_Restless(), game) for game in games))


async def main(url: str, matches: int) -> None:
    turnstile = asyncio.Semaphore(_JOINS_AT_ONCE)
    begun = [asyncio.Event() for _ in range(matches)]
    async with asyncio.TaskGroup() as group:
        for event, bots in zip(begun, itertools.cycle(_PAIRINGS)):
            group.create_task(_play_on(url, bots, turnstile, event))
        for event in begun:
            await event.wait()
        print("playing", flush=True)
        await asyncio.Event().wait()  # even with no matches


def _report() -> None:
    while os.read(0, 1):
        print(_Restless.windows, flush=True)
    os._exit(0)  # the server is going too, so there is nobody to say goodbye to


if __name__ == "__main__":
    os.nice(_NICENESS)
    gc.set_threshold(_GC_THRESHOLD)
    threading.Thread(target=_report, daemon=True).start()
    asyncio.run(main(sys.argv[1], int(sys.argv[2])))
