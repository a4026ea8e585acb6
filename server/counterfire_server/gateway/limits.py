"""How much one address may ask of the server. None stands for the server's own machine."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Final

from counterfire_protocol.errors import RequestError
from counterfire_server.bucket import Bucket
from counterfire_server.settings import Settings
from counterfire_server.store.interface import Ledger
from counterfire_server.store.tallies import Charge, Tallies

_REDIAL_S: Final = 30  # in which an address can open its whole allowance of connections again


class Quotas:
    """The hourly limits, which hold across all nodes."""

    def __init__(self, ledger: Ledger, settings: Settings) -> None:
        self._settings = settings
        self._tallies = Tallies(ledger)
        self.give_back = self._tallies.give_back
        self.sweep = self._tallies.sweep

    async def count(self, charges: Sequence[Charge]) -> None:
        if used_up := await self._tallies.count(charges):
            raise RequestError("full", used_up.refusal)

    def account(self, address: str | None) -> list[Charge]:
        most = self._settings.accounts_per_address_hour
        refusal = f"One address can make {most} accounts an hour. Try later."
        return [] if address is None else [Charge(f"accounts {address}", most, refusal)]

    def log_in(self, address: str | None) -> list[Charge]:
        most = self._settings.log_ins_per_address_hour
        refusal = f"One address can try {most} passwords an hour. Try later."
        return [] if address is None else [Charge(f"log-ins {address}", most, refusal)]


class Addresses:
    """Counts this node's connections."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._connections: Counter[str] = Counter()
        self._dials: dict[str, Bucket] = {}
        # Tells sibling workers of a change, and returns how many the address has with them.
        self.elsewhere: Callable[[str, int], int] = lambda _address, _change: 0

    def connect(self, address: str | None) -> bool:
        if address is None:
            return True
        self._connections[address] += 1
        most = self._settings.connections_per_address
        dials = self._dials.setdefault(address, Bucket(most / _REDIAL_S, 2 * most))
        return self._connections[address] + self.elsewhere(address, 1) <= most and dials.take(1)

    def refund_dial(self, address: str | None) -> None:
        if address is not None and (dials := self._dials.get(address)):
            dials.level += 1

    def disconnect(self, address: str | None) -> None:
        if address is None:
            return
        self._connections[address] -= 1
        self.elsewhere(address, -1)
        if not self._connections[address]:
            del self._connections[address]

    def forget_idle(self) -> None:
        self._dials = {name: b for name, b in self._dials.items() if not b.full()}
