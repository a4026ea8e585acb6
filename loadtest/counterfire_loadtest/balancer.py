"""Picks a node for each connection as a load balancer would, with no proxy to pay for."""

import asyncio
import hashlib
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Final
from urllib.parse import urlsplit

from counterfire_loadtest.processes import LoadError

_CHECK_S: Final = 0.5
_ANSWER_S: Final = 1
_STRAYS: Final = 0.1  # the share that go anywhere, so that some are always relayed
_START_S: Final = 60


class Balancer:
    """All that it knows of a node is what `/readyz` last answered."""

    def __init__(self, urls: list[str]) -> None:
        self._urls = urls
        self._dice = random.Random(0)
        self._ready = dict.fromkeys(urls, True)

    def pick(self, match: str | None = None) -> str:
        ready = [url for url in self._urls if self._ready[url]]
        if not ready:
            raise ConnectionError("No node is ready.")
        if match is None or self._dice.random() < _STRAYS:
            return self._dice.choice(ready)
        return max(ready, key=lambda url: hashlib.sha256(f"{url}/{match}".encode()).digest())

    @property
    def whole(self) -> bool:
        return all(self._ready.values())

    @asynccontextmanager
    async def checking(self) -> AsyncIterator[None]:
        """Begins once every node is ready."""
        self._ready = dict.fromkeys(self._urls, False)
        checks = [asyncio.create_task(self._check(url)) for url in self._urls]
        try:
            for _ in range(_START_S * 20):
                if self.whole:
                    break
                await asyncio.sleep(1 / 20)
            else:
                raise LoadError("A node did not become ready.")
            yield
        finally:
            for check in checks:
                check.cancel()

    async def _check(self, url: str) -> None:
        while True:
            self._ready[url] = await _is_ready(url)
            await asyncio.sleep(_CHECK_S)


async def _is_ready(url: str) -> bool:
    place = urlsplit(url)
    try:
        async with asyncio.timeout(_ANSWER_S):
            reader, writer = await asyncio.open_connection(place.hostname, place.port)
            with closing(writer):
                writer.write(f"GET /readyz HTTP/1.1\r\nHost: {place.netloc}\r\n\r\n".encode())
                return (await reader.readline()).startswith(b"HTTP/1.1 200")
    except OSError:
        return False
