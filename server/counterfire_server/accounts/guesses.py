"""How often a password may be tried."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Final

from counterfire_protocol.errors import RequestError
from counterfire_server.accounts.account import Account
from counterfire_server.accounts.names import folded
from counterfire_server.gateway.limits import Quotas
from counterfire_server.matches.seats import fingerprint
from counterfire_server.store.tallies import Charge

GUESSES_A_NAME: Final = 60
GUESSES_A_NAME_AND_ADDRESS: Final = 10
_REFUSAL: Final = "Too many wrong passwords for that name. Try again in a few minutes."


def haunt(account: str, address: str) -> bytes:
    """Enough to know an address again, and too little to tell which it was."""
    return fingerprint(f"{account} {address}")[:2]


@asynccontextmanager
async def one_guess(
    quotas: Quotas, name: str, owner: Account | None, address: str | None
) -> AsyncIterator[None]:
    """One address cannot use up a name's guesses, and many cannot use up the owner's own.

    It is counted at once, so that guesses cannot race, and given back unless it is wrong.
    """
    name, charges = folded(name), []
    if address is not None:
        charges.append(Charge(f"guesses {address} {name}", GUESSES_A_NAME_AND_ADDRESS, _REFUSAL))
    if not (owner and address and haunt(owner.id, address) in owner.haunts):
        charges.append(Charge(f"guesses {name}", GUESSES_A_NAME, _REFUSAL))
    await quotas.count(quotas.log_in(address) + charges)
    try:
        yield
    except RequestError as error:
        if error.code != "bad_password":
            await quotas.give_back(charges)
        raise
    await quotas.give_back(charges)
