"""The accounts in the store, and the sessions that prove them."""

import secrets
from collections.abc import Callable
from typing import Final

from counterfire_protocol.errors import RequestError
from counterfire_server.accounts.account import Account, account_key, name_key, read_account
from counterfire_server.matches.seats import Identity, fingerprint
from counterfire_server.store.interface import Ledger, refiled

# No seat's token has this in it, so a `resume` can take either.
_SEPARATOR: Final = "."


def new_session(account: str) -> str:
    return f"{account}{_SEPARATOR}{secrets.token_urlsafe(24)}"


def is_session(token: str) -> bool:
    return _SEPARATOR in token


class Book:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def find(self, account: str) -> Account | None:
        (stored,) = await self._ledger.read([account_key(account)])
        return None if stored is None else read_account(stored)

    async def named(self, name: str) -> Account | None:
        """The member who owns a name."""
        (owner,) = await self._ledger.read([name_key(name)])
        return None if owner is None else await self.find(owner.decode())

    async def holder(self, session: str) -> Account:
        account = await self.find(session.partition(_SEPARATOR)[0])
        if account is None or fingerprint(session) not in account.sessions:
            raise RequestError("bad_session", "That session has ended. Log in again.")
        if account.banned:
            raise RequestError("banned", "This server's host has banned that account.")
        return account

    async def identify(self, session: str) -> Identity:
        account = await self.holder(session)
        rating = account.rating if account.games else None
        return Identity(account.id, account.name, account.member, rating, session)

    async def change(self, account: str, edit: Callable[[Account | None], Account]) -> Account:
        """`edit` is called again if someone else changes the account meanwhile."""
        key = account_key(account)
        while True:
            (stored,) = await self._ledger.read([key])
            before = None if stored is None else read_account(stored)
            after = edit(before)
            expected = {key: stored}
            if after.member and not (before and name_key(after.name) in before.entries()):
                if await self.named(after.name):
                    raise RequestError("name_taken", "A member has that name. Choose another.")
                expected[name_key(after.name)] = None
            changes = refiled(before.entries() if before else {}, after.entries())
            if await self._ledger.swap(expected, changes):
                return after
