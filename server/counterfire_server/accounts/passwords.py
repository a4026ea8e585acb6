"""Hashing passwords, off the event loop."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Final, TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from counterfire_protocol.accounts import SHORTEST_PASSWORD
from counterfire_protocol.errors import RequestError

T = TypeVar("T")

# The library's default takes four threads and 64 MiB, which a small server's matches would feel.
_HASHER: Final = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_THREADS: Final = 1
MOST_WAITING: Final = 32


class Passwords:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(_THREADS, "passwords")
        self._waiting = 0

    async def hash(self, password: str) -> str:
        if len(password) < SHORTEST_PASSWORD:
            raise RequestError(
                "bad_password", f"A password needs at least {SHORTEST_PASSWORD} characters."
            )
        return await self._run(lambda: _HASHER.hash(_typed(password)))

    async def check(self, hashed: str | None, password: str) -> bool:
        """With no hash to check, it takes just as long to say no."""
        return await self._run(lambda: _matches(hashed, _typed(password)))

    async def _run(self, work: Callable[[], T]) -> T:
        if self._waiting >= MOST_WAITING:
            raise RequestError("unavailable", "Many people are logging in. Try again in a moment.")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, work)
        finally:
            self._waiting -= 1


def _typed(password: str) -> str:
    """Keyboards differ in how they write the same accented letter."""
    return unicodedata.normalize("NFKC", password)


def _matches(hashed: str | None, password: str) -> bool:
    if hashed is None:
        _HASHER.hash(password)
        return False
    try:
        return _HASHER.verify(hashed, password)
    except VerifyMismatchError:
        return False
