"""After a restart every client comes back at once, and each welcome takes a snapshot."""

import asyncio
from typing import Final

AT_ONCE: Final = 8


class Turnstile:
    """Lets a few through on each turn of the loop, so that clocks, leases and play go on."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)

    async def wait(self) -> None:
        async with self._places:
            await asyncio.sleep(0)
