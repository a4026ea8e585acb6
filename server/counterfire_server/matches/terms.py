"""What is fixed when a match is created."""

import hashlib
import hmac
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from counterfire_engine.content.library import open_pinned
from counterfire_engine.knowledge.briefing import briefing
from counterfire_protocol.codec import pack
from counterfire_protocol.records import deflate, fields_of, inflate, versioned
from counterfire_server.matches.shop import Shop

# Buying a force takes longer than giving orders.
MUSTERING_MS: Final = 15 * 60 * 1000
HOUR_MS: Final = 3600 * 1000


class Content:
    """A pinned scenario, map and catalogue, shared by every match that uses them."""

    def __init__(self, pinned: bytes) -> None:
        self.digest = hashlib.sha256(pinned).hexdigest()
        self.setup = open_pinned(pinned)
        self.shop = Shop(self.setup.rules, self.setup.theatre)
        self._pinned = pinned

    @classmethod
    def from_stored(cls, stored: bytes) -> "Content":
        return cls(inflate(fields_of(stored)[0]))

    @cached_property
    def stored(self) -> bytes:
        return versioned(deflate(self._pinned))

    @cached_property
    def briefing(self) -> bytes:
        return pack(briefing(self.setup))


@dataclass(slots=True, frozen=True)
class Terms:
    """`rules` is the engine's at creation. `phase_ms` is where in each tick its slot falls."""

    content: str
    rules: int
    secret: bytes
    invite_key: bytes
    units: int | None
    clock_ms: int
    fixed_tick: bool
    phase_ms: int
    budget: int | None = None
    average_damage: bool = False
    created: int = 0
    open: bool = False
    rated: bool = False
    broadcast: int | None = None

    @property
    def secret_hash(self) -> str:
        return hashlib.sha256(self.secret).hexdigest()

    @property
    def share_key(self) -> str:
        return hmac.digest(self.invite_key, b"share", "sha256")[:12].hex()

    @property
    def waiting_ms(self) -> int:
        """How long it waits to fill. A live match in the public list soon goes stale."""
        if self.clock_ms < HOUR_MS:
            return HOUR_MS if self.open else 24 * HOUR_MS
        return max(7 * 24 * HOUR_MS, self.clock_ms)

    def first_due(self, now: int) -> int:
        if self.budget is None or self.fixed_tick:
            return self.next_due(now)
        return now + max(self.clock_ms, MUSTERING_MS)

    def next_due(self, now: int) -> int:
        if not self.fixed_tick:
            return now + self.clock_ms
        # A late tick does not push the next one back, unless it would leave under half the time.
        earliest = now + self.clock_ms // 2
        return earliest + (self.phase_ms - earliest) % self.clock_ms
