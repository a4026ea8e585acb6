"""Hourly limits that all nodes share. Each is one entry of the ledger, which goes when it lapses.

A tally is the time at which its holder will have the whole allowance again.
"""

import asyncio
import hashlib
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Final, NamedTuple
from weakref import WeakValueDictionary

from counterfire_server.store.interface import Entries, Ledger, StoreError, refiled

HOUR_US: Final = 3600 * 10**6
_TALLY: Final = "tally/"
_LAPSING: Final = "tally-lapsing/"
_SWEPT_AT_ONCE: Final = 200


class Charge(NamedTuple):
    """One of the `most` an hour that `subject` may have, all at once if need be."""

    subject: str
    most: int
    refusal: str


def now_us() -> int:
    return time.time_ns() // 1000


def mark_of(subject: str) -> str:
    """What the ledger has in place of an address or a name."""
    return hashlib.sha256(subject.encode()).hexdigest()[:16]


def reminder(prefix: str, due: int, subject: str) -> Entries:
    return {f"{prefix}{due:018}/{subject}": subject.encode()}


async def reminders(ledger: Ledger, prefix: str, now: int) -> AsyncIterator[dict[str, str]]:
    """Those that are due, a page at a time, each as its key and its subject."""
    after = None
    while page := await ledger.scan(prefix, after, _SWEPT_AT_ONCE):
        due = {prefix + key: subject.decode() for key, subject in page if int(key[:18]) <= now}
        if due:
            yield due
        if len(due) < _SWEPT_AT_ONCE:
            return
        after = page[-1][0]


class Tallies:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def count(self, charges: Sequence[Charge]) -> Charge | None:
        """Count all of them; or none, and return the first that is used up."""
        return await self._add(charges, 1)

    async def give_back(self, charges: Sequence[Charge]) -> None:
        with suppress(StoreError):  # it lapses soon enough
            await self._add(charges, -1)

    async def sweep(self, now: int) -> None:
        async for due in reminders(self._ledger, _LAPSING, now):
            keys = [_TALLY + mark for mark in due.values()]
            stored = dict(zip(keys, await self._ledger.read(keys), strict=True))
            lapsed = {key: until for key, until in stored.items() if int(until or 0) <= now}
            await self._ledger.swap(lapsed, dict.fromkeys([*due, *lapsed]))

    async def _add(self, charges: Sequence[Charge], times: int) -> Charge | None:
        if not charges:
            return None
        marks = [mark_of(charge.subject) for charge in charges]
        keys = [_TALLY + mark for mark in marks]
        # In turn, or each of a crowd from one address would spoil the swaps of all the others.
        async with self._turns.setdefault(marks[0], asyncio.Lock()):
            while True:
                stored, now = await self._ledger.read(keys), now_us()
                changes: dict[str, bytes | None] = {}
                for charge, mark, old in zip(charges, marks, stored, strict=True):
                    until = max(int(old or 0), now) + times * (HOUR_US // charge.most)
                    if times > 0 and until > now + HOUR_US:
                        return charge
                    before = _entries(mark, int(old)) if old else {}
                    changes |= refiled(before, _entries(mark, until) if until > now else {})
                if await self._ledger.swap(dict(zip(keys, stored, strict=True)), changes):
                    return None


def _entries(mark: str, until: int) -> Entries:
    return {_TALLY + mark: b"%d" % until, **reminder(_LAPSING, until, mark)}
