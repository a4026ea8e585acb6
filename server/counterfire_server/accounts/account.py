"""One account, and the ledger's entries for it."""

import hashlib
from typing import Final

import msgspec

from counterfire_server.accounts.names import folded
from counterfire_server.store.interface import Entries

FIRST_MU: Final = 1500.0
FIRST_SIGMA: Final = 350.0
LADDER: Final = "ladder/"

_ABOVE_ALL: Final = 100_000  # ratings


class Account(msgspec.Struct, frozen=True):
    """`password` is its argon2 hash, and `sessions` are their tokens' hashes, the oldest first.

    `mu` is the estimate of its skill, and `sigma` the doubt about that.
    """

    id: str
    name: str
    created: int
    password: str | None = None
    sessions: tuple[bytes, ...] = ()
    banned: bool = False
    mu: float = FIRST_MU
    sigma: float = FIRST_SIGMA
    games: int = 0
    wins: int = 0
    haunts: tuple[bytes, ...] = ()  # marks of the addresses from which it last logged in

    @property
    def member(self) -> bool:
        return self.password is not None

    @property
    def rating(self) -> int:
        return round(self.mu)

    def rung(self) -> tuple[str, bytes] | None:
        """Its key under `LADDER`, and what is shown there. Clients see the key, as a cursor."""
        if not self.member or not self.games or self.banned:
            return None
        mark = hashlib.sha256(self.id.encode()).hexdigest()[:16]
        row = msgspec.msgpack.encode((self.name, self.rating, self.games, self.wins))
        return f"{_ABOVE_ALL - self.mu:010.3f}/{mark}", row

    def entries(self) -> Entries:
        """Its record, and every index that leads to it."""
        entries = {account_key(self.id): msgspec.msgpack.encode(self)}
        if self.member:
            entries[name_key(self.name)] = self.id.encode()
        if rung := self.rung():
            entries[LADDER + rung[0]] = rung[1]
        return entries


def read_account(stored: bytes) -> Account:
    return msgspec.msgpack.decode(stored, type=Account)


def account_key(account: str) -> str:
    return f"account/{account}"


def name_key(name: str) -> str:
    return f"name/{folded(name)}"
