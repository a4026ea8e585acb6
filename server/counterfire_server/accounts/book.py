"""The accounts in the store, and the sessions that prove them."""

import secrets
from collections.abc import Callable, Iterable
from typing import Final

from msgspec.structs import replace

from counterfire_protocol.errors import RequestError
from counterfire_server.accounts.account import Account, account_key, name_key, read_account
from counterfire_server.accounts.names import folded, legible
from counterfire_server.accounts.passwords import Passwords
from counterfire_server.accounts.tokens import Warrant, warrant_of
from counterfire_server.matches.node import now_ms
from counterfire_server.store.interface import Ledger, refiled
from counterfire_server.store.notices import notice

REVOKED: Final = "revoked"  # the notice that some of an account's sessions no longer hold


def new_account(name: str) -> Account:
    return Account(secrets.token_hex(8), legible(name), now_ms())


def upheld(account: Account | None, warrant: Warrant) -> Account:
    if account is None or not any(each.startswith(warrant.digest) for each in account.sessions):
        raise RequestError("bad_session", "That session has ended. Log in again.")
    return unbanned(account)


def unbanned(account: Account) -> Account:
    if account.banned:
        raise RequestError("banned", "This server's host has banned that account.")
    return account


class Book:
    """Nobody can claim the name of one of the server's `bots`."""

    def __init__(self, ledger: Ledger, bots: Iterable[str] = ()) -> None:
        self._ledger = ledger
        self._reserved = {folded(name) for name in bots}
        self.passwords = Passwords()

    async def find(self, account: str) -> Account | None:
        (stored,) = await self._ledger.read([account_key(account)])
        return None if stored is None else read_account(stored)

    async def named(self, name: str) -> Account | None:
        """The member who owns a name."""
        (owner,) = await self._ledger.read([name_key(name)])
        return None if owner is None else await self.find(owner.decode())

    async def holder(self, session: str) -> Account:
        warrant = warrant_of(session)
        return upheld(await self.find(warrant.account), warrant)

    async def add_member(self, name: str, password: str) -> Account:
        member = replace(new_account(name), password=await self.passwords.hash(password))
        return await self.change(member.id, lambda _: member)

    async def reset_password(self, account: str, password: str) -> Account:
        """It ends every session."""
        return await self._amend(account, password=await self.passwords.hash(password), sessions=())

    async def ban(self, account: str, banned: bool = True) -> Account:
        """Its sessions are kept, so that they can be told why, and work again if it is lifted."""
        return await self._amend(account, banned=banned)

    async def change(self, account: str, edit: Callable[[Account | None], Account]) -> Account:
        """`edit` is called again if someone else changes the account meanwhile.

        Every node hears of a session that it ends, or a ban, and hangs up on their sockets.
        """
        key = account_key(account)
        while True:
            (stored,) = await self._ledger.read([key])
            before = None if stored is None else read_account(stored)
            after = edit(before)
            if after == before:
                return after
            expected = {key: stored}
            if after.member and not (before and name_key(after.name) in before.entries()):
                await self._require_free(after.name)
                expected[name_key(after.name)] = None
            changes = refiled(before.entries() if before else {}, after.entries())
            if before and (after.banned > before.banned or {*before.sessions} - {*after.sessions}):
                changes |= notice(REVOKED, account)
            if await self._ledger.swap(expected, changes):
                return after

    async def _require_free(self, name: str) -> None:
        if folded(name) in self._reserved:
            raise RequestError("name_taken", "One of the server's bots has that name.")
        if await self.named(name):
            raise name_taken()

    async def _amend(self, account: str, **fields: object) -> Account:
        def edit(found: Account | None) -> Account:
            if found is None:
                raise RequestError("bad_setting", "There is no such account.")
            return replace(found, **fields)

        return await self.change(account, edit)


def name_taken() -> RequestError:
    return RequestError("name_taken", "A member has that name. Choose another.")
