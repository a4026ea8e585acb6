"""An account's place in the quick-match queue, and the ledger's entries for it."""

from typing import Final

import msgspec

from counterfire_server.lobby.index import oldest_first
from counterfire_server.store.interface import Entries

EXPIRING: Final = "expiring/"  # every ticket, by when it lapses

_FIRST_REACH: Final = 100
_REACH_A_SECOND: Final = 20
_MIDDLE: Final = 500_000  # keeps every rating's key positive, whichever way it is counted


class Seeker(msgspec.Struct, frozen=True):
    """`rating` is what the table is shown, and `skill` what the queue goes by."""

    account: str
    name: str
    member: bool
    rating: int | None
    skill: int


class Pairing(msgspec.Struct, frozen=True):
    """All that is needed to make the match. `players` are in the order of their seats."""

    match: str
    players: list[Seeker]


class Ticket(msgspec.Struct, frozen=True):
    """It is `told` once its holder has been sent to the match."""

    seeker: Seeker
    scenario: str
    clock_ms: int
    since: int
    until: int
    pairing: Pairing | None = None
    told: bool = False

    def reach(self, now: int) -> int:
        return _FIRST_REACH + (now - self.since) * _REACH_A_SECOND // 1000

    def lines(self) -> list[tuple[str, str]]:
        """Its queue by rising skill and by falling skill, each with where it stands in that.

        The ledger is read only forwards, so it takes both to find the nearest on either side.
        """
        queue, skill = f"queue/{self.scenario.encode().hex()}/{self.clock_ms}", self.seeker.skill
        return [
            (f"{queue}/up/", f"{_MIDDLE + skill:06}"),
            (f"{queue}/down/", f"{_MIDDLE - skill:06}"),
        ]

    def entries(self) -> Entries:
        account = self.seeker.account
        keys = [f"{EXPIRING}{oldest_first(self.until)}"]
        if self.pairing is None:
            keys += [f"{line}{place}/{oldest_first(self.since)}" for line, place in self.lines()]
        indexes = {f"{key}/{account}": account.encode() for key in keys}
        return {ticket_key(account): msgspec.msgpack.encode(self), **indexes}


read_ticket: Final = msgspec.msgpack.Decoder(Ticket).decode


def ticket_key(account: str) -> str:
    return f"ticket/{account}"
