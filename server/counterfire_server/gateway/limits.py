"""How much one socket, or one address, may ask of the server."""

import ipaddress
from collections import Counter
from time import monotonic
from typing import Final

from counterfire_protocol.errors import RequestError
from counterfire_server.settings import Settings

_HOUR_S: Final = 3600


class Bucket:
    """Holds up to `burst`, and refills at `rate` a second."""

    __slots__ = ("_burst", "_filled", "_rate", "level")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._filled = monotonic()
        self.level = burst

    def take(self, amount: float) -> bool:
        """Anything is let through while the level is above 0; the debt is then paid off in time."""
        now = monotonic()
        level = self.level + (now - self._filled) * self._rate
        self.level = level if level < self._burst else self._burst
        self._filled = now
        if self.level < 1:
            return False
        self.level -= amount
        return True

    def full(self) -> bool:
        return self.level + (monotonic() - self._filled) * self._rate >= self._burst


class Addresses:
    """Counts by address. None stands for the server's own machine, where its bots run."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._connections: Counter[str | None] = Counter()
        self._creations: dict[str, Bucket] = {}

    def name(self, peer: str, own: str) -> str | None:
        address = ipaddress.ip_address(peer)
        if (address.is_loopback or peer == own) and not self._settings.limit_own_machine:
            return None
        # One IPv6 customer has a whole /64.
        return peer if address.version == 4 else str(ipaddress.ip_network((address, 64), False))

    def connect(self, address: str | None) -> bool:
        self._connections[address] += 1
        return (
            address is None or self._connections[address] <= self._settings.connections_per_address
        )

    def disconnect(self, address: str | None) -> None:
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    def count_creation(self, address: str | None) -> None:
        if address is None:
            return
        most = self._settings.matches_per_address_hour
        if not self._creations.setdefault(address, Bucket(most / _HOUR_S, most)).take(1):
            raise RequestError("full", f"One address can create {most} matches an hour. Try later.")

    def forget_idle(self) -> None:
        self._creations = {name: b for name, b in self._creations.items() if not b.full()}
