"""What a client can ask about accounts. Any of it but a new guest can safely be asked twice."""

from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from counterfire_protocol.accounts import (
    AccountRequest,
    BeGuest,
    ChangePassword,
    LogIn,
    LogOut,
    Register,
    SignedIn,
)
from counterfire_protocol.errors import RequestError
from counterfire_protocol.replies import Done
from counterfire_server.accounts.account import Account
from counterfire_server.accounts.book import Book, name_taken, new_account, unbanned, upheld
from counterfire_server.accounts.guesses import haunt, one_guess
from counterfire_server.accounts.names import legible
from counterfire_server.accounts.sentry import Sentry
from counterfire_server.accounts.tokens import new_session, warrant_of
from counterfire_server.gateway.limits import Quotas
from counterfire_server.matches.seats import fingerprint
from counterfire_server.store.interface import Store

SESSIONS_KEPT: Final = 20
_HAUNTS_KEPT: Final = 4


class AccountDesk:
    def __init__(self, book: Book, sentry: Sentry, quotas: Quotas, store: Store) -> None:
        self._book = book
        self._sentry = sentry
        self._quotas = quotas
        self._store = store

    async def answer(self, request: AccountRequest, address: str | None) -> SignedIn | Done:
        if request["type"] == "log_out":
            await self._log_out(request)
            return {"type": "done", "id": request["id"]}
        if request["type"] == "password":
            await self._change_password(request, address)
            return {"type": "done", "id": request["id"]}
        if request["type"] == "account":
            account, session = await self._holder(request["session"]), request["session"]
        elif request["type"] == "log_in":
            account, session = await self._log_in(request, address)
        elif self._sentry.closed:
            raise RequestError("members_only", "Only this server's host can add an account.")
        elif request["type"] == "guest":
            account, session = await self._guest(request, address)
        else:
            account, session = await self._register(request, address)
        return {
            "type": "account",
            "id": request["id"],
            "session": session,
            "name": account.name,
            "member": account.member,
            "rating": account.rating,
            "games": account.games,
        }

    async def _guest(self, request: BeGuest, address: str | None) -> tuple[Account, str]:
        name = legible(request["name"])
        if session := request.get("session"):
            renamed = await self._edit(session, lambda a: a if a.member else replace(a, name=name))
            return renamed, session
        await self._make_room(address)
        return await self._enrol(new_account(name), None)

    async def _register(self, request: Register, address: str | None) -> tuple[Account, str]:
        name, session = legible(request["name"]), request.get("session")
        guest = await self._holder(session) if session else None
        if owner := await self._book.named(name):
            # Its own, if the reply to the same request was lost.
            if guest and guest.id != owner.id:
                raise name_taken()
            try:
                if session:
                    return await self._prove(name, owner, request["password"], address), session
                return await self._log_in(request, address)
            except RequestError as error:
                raise name_taken() if error.code == "bad_password" else error from None
        await self._make_room(address)
        hashed = await self._book.passwords.hash(request["password"])
        if session is None:
            return await self._enrol(replace(new_account(name), password=hashed), address)

        def claim(account: Account) -> Account:
            if account.member:
                raise RequestError("forbidden", "This account has a name and a password already.")
            return _seen_at(replace(account, name=name, password=hashed), address)

        return await self._edit(session, claim), session

    async def _log_in(self, request: LogIn | Register, address: str | None) -> tuple[Account, str]:
        name = request["name"]
        member = await self._prove(name, await self._book.named(name), request["password"], address)
        session = new_session(member.id)

        def admit(account: Account | None) -> Account:
            return _seen_at(_with_session(unbanned(_still(member, account)), session), address)

        return await self._book.change(member.id, admit), session

    async def _log_out(self, request: LogOut) -> None:
        if request.get("everywhere"):
            await self._edit(request["session"], lambda account: replace(account, sessions=()))
            return
        warrant = warrant_of(request["session"])
        if found := await self._book.find(warrant.account):

            def end(account: Account | None) -> Account:
                account = account or found
                others = tuple(each for each in account.sessions if each != warrant.digest)
                return replace(account, sessions=others)

            await self._book.change(found.id, end)

    async def _change_password(self, request: ChangePassword, address: str | None) -> None:
        session = request["session"]
        member = await self._holder(session)
        if not member.member:
            raise RequestError("forbidden", "A guest has no password. Register to add one.")
        try:
            await self._prove(member.name, member, request["old"], address)
        except RequestError as error:
            if error.code != "bad_password":
                raise
            # It is the new one already if the reply to the same request was lost.
            await self._prove(member.name, member, request["new"], address)
        hashed = await self._book.passwords.hash(request["new"])
        only = (fingerprint(session),)
        await self._edit(
            session,
            lambda account: _seen_at(
                replace(_still(member, account), password=hashed, sessions=only, haunts=()), address
            ),
        )

    async def _prove(
        self, name: str, owner: Account | None, password: str, address: str | None
    ) -> Account:
        async with one_guess(self._quotas, name, owner, address):
            right = await self._book.passwords.check(owner.password if owner else None, password)
            if not (right and owner):
                raise _wrong_password()
        return owner

    async def _holder(self, session: str) -> Account:
        account = await self._book.holder(session)
        self._sentry.require_member(account)
        return account

    async def _edit(self, session: str, edit: Callable[[Account], Account]) -> Account:
        """The session is checked in the same swap, since it may end while a password is hashed."""
        warrant = warrant_of(session)
        return await self._book.change(warrant.account, lambda found: edit(upheld(found, warrant)))

    async def _make_room(self, address: str | None) -> None:
        await self._quotas.count(self._quotas.account(address))
        if await self._store.nearly_full():
            raise RequestError("full", "This server has no room to store a new account. Try later.")

    async def _enrol(self, account: Account, address: str | None) -> tuple[Account, str]:
        session = new_session(account.id)
        account = _seen_at(_with_session(account, session), address)
        return await self._book.change(account.id, lambda _: account), session


def _with_session(account: Account, session: str) -> Account:
    return replace(account, sessions=(*account.sessions, fingerprint(session))[-SESSIONS_KEPT:])


def _seen_at(account: Account, address: str | None) -> Account:
    if address is None:
        return account
    here = haunt(account.id, address)
    others = (each for each in account.haunts if each != here)
    return replace(account, haunts=(*others, here)[-_HAUNTS_KEPT:])


def _still(proved: Account, account: Account | None) -> Account:
    """A password that was replaced while it was being checked proves nothing."""
    if account is None or account.password != proved.password:
        raise _wrong_password()
    return account


def _wrong_password() -> RequestError:
    return RequestError("bad_password", "The name or the password is wrong.")
