"""How much one address may ask of the server."""

from collections import Counter
from typing import Final

from counterfire_protocol.errors import RequestError
from counterfire_server.bucket import Bucket
from counterfire_server.settings import Settings

_HOUR_S: Final = 3600
_REDIAL_S: Final = 30  # in which an address can open its whole allowance of connections again


class Hourly:
    """So many an hour for each key, all at once if need be. None is never counted."""

    def __init__(self, most: int, refusal: str) -> None:
        self._most = most
        self._refusal = refusal.format(most)
        self._buckets: dict[str, Bucket] = {}
        self._swept = 0

    def count(self, key: str | None) -> None:
        if key is None:
            return
        if len(self._buckets) > 2 * self._swept:
            self._buckets = {name: b for name, b in self._buckets.items() if not b.full()}
            self._swept = len(self._buckets)
        if not self._buckets.setdefault(key, Bucket(self._most / _HOUR_S, self._most)).take(1):
            raise RequestError("full", self._refusal)

    def give_back(self, key: str) -> None:
        if bucket := self._buckets.get(key):
            bucket.level += 1


class Addresses:
    """Counts by address. None stands for the server's own machine, where its bots run."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._connections: Counter[str] = Counter()
        self._dials: dict[str, Bucket] = {}
        self._creations = Hourly(
            settings.matches_per_address_hour,
            "One address can create {} matches an hour. Try later.",
        )
        self.accounts = Hourly(
            settings.accounts_per_address_hour,
            "One address can make {} accounts an hour. Try later.",
        )
        self.log_ins = Hourly(
            settings.log_ins_per_address_hour,
            "One address can try {} passwords an hour. Try later.",
        )

    def connect(self, address: str | None) -> bool:
        if address is None:
            return True
        self._connections[address] += 1
        most = self._settings.connections_per_address
        dials = self._dials.setdefault(address, Bucket(most / _REDIAL_S, 2 * most))
        return self._connections[address] <= most and dials.take(1)

    def refund_dial(self, address: str | None) -> None:
        if address is not None and (dials := self._dials.get(address)):
            dials.level += 1

    def disconnect(self, address: str | None) -> None:
        if address is None:
            return
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]

    def count_creation(self, address: str | None) -> None:
        self._creations.count(address)

    def refund_creation(self, address: str | None) -> None:
        if address is not None:
            self._creations.give_back(address)

    def forget_idle(self) -> None:
        self._dials = {name: b for name, b in self._dials.items() if not b.full()}
