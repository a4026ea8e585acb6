"""How often a password may be tried."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from counterfire_protocol.errors import RequestError
from counterfire_server.accounts.account import Account
from counterfire_server.accounts.names import folded
from counterfire_server.gateway.limits import Hourly
from counterfire_server.matches.seats import fingerprint

GUESSES_A_NAME: Final = 60
GUESSES_A_NAME_AND_ADDRESS: Final = 10
_REFUSAL: Final = "Too many wrong passwords for that name. Try again in a few minutes."


def haunt(account: str, address: str) -> bytes:
    """Enough to know an address again, and too little to tell which it was."""
    return fingerprint(f"{account} {address}")[:2]


class Guesses:
    """One address cannot use up a name's guesses, and many cannot use up the owner's own."""

    def __init__(self) -> None:
        self._by_name = Hourly(GUESSES_A_NAME, _REFUSAL)
        self._by_pair = Hourly(GUESSES_A_NAME_AND_ADDRESS, _REFUSAL)

    @contextmanager
    def one(self, name: str, owner: Account | None, address: str | None) -> Iterator[None]:
        """It is counted at once, so that guesses cannot race, and given back unless it is wrong."""
        limits = [] if address is None else [(self._by_pair, f"{address} {folded(name)}")]
        if not (owner and address and haunt(owner.id, address) in owner.haunts):
            limits.append((self._by_name, folded(name)))
        counted = []
        try:
            for limit, key in limits:
                limit.count(key)
                counted.append((limit, key))
            yield
        except RequestError as error:
            if error.code == "bad_password":
                counted.clear()
            raise
        finally:
            for limit, key in counted:
                limit.give_back(key)
