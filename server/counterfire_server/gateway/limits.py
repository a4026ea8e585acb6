"""How much one address may ask of the server."""

import ipaddress
from collections import Counter
from typing import Final

from counterfire_protocol.errors import RequestError
from counterfire_server.bucket import Bucket
from counterfire_server.settings import Settings

_HOUR_S: Final = 3600
_REDIAL_S: Final = 30  # in which an address can open its whole allowance of connections again


class Addresses:
    """Counts by address. None stands for the server's own machine, where its bots run."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._connections: Counter[str | None] = Counter()
        self._dials: dict[str, Bucket] = {}
        self._creations: dict[str, Bucket] = {}

    def name(self, peer: str, own: str) -> str | None:
        address = ipaddress.ip_address(peer)
        if (address.is_loopback or peer == own) and not self._settings.limit_own_machine:
            return None
        # One IPv6 customer has a whole /64.
        return peer if address.version == 4 else str(ipaddress.ip_network((address, 64), False))

    def connect(self, address: str | None) -> bool:
        self._connections[address] += 1
        if address is None:
            return True
        most = self._settings.connections_per_address
        dials = self._dials.setdefault(address, Bucket(most / _REDIAL_S, 2 * most))
        return self._connections[address] <= most and dials.take(1)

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
        self._dials = {name: b for name, b in self._dials.items() if not b.full()}
        self._creations = {name: b for name, b in self._creations.items() if not b.full()}
