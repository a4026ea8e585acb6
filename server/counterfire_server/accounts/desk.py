"""What a client can ask about accounts."""

import secrets

from msgspec.structs import replace

from counterfire_protocol.accounts import AccountRequest, BeGuest, SignedIn
from counterfire_protocol.errors import RequestError
from counterfire_protocol.replies import Done
from counterfire_server.accounts.account import Account
from counterfire_server.accounts.book import Book, new_session
from counterfire_server.matches.node import now_ms
from counterfire_server.matches.seats import fingerprint


class AccountDesk:
    def __init__(self, book: Book) -> None:
        self._book = book

    async def answer(self, request: AccountRequest, address: str | None) -> SignedIn | Done:
        if request["type"] == "guest":
            return await self._guest(request)
        if request["type"] == "account":
            session = request["session"]
            return _signed_in(request["id"], await self._book.holder(session), session)
        raise RequestError("forbidden", "This server has only guests.")

    async def _guest(self, request: BeGuest) -> SignedIn:
        if session := request.get("session"):
            guest = await self._book.holder(session)
        else:
            guest = Account(secrets.token_hex(8), request["name"], now_ms())
            session = new_session(guest.id)
            guest = replace(guest, sessions=(fingerprint(session),))

        def rename(account: Account | None) -> Account:
            account = account or guest
            return account if account.member else replace(account, name=request["name"])

        return _signed_in(request["id"], await self._book.change(guest.id, rename), session)


def _signed_in(request_id: int, account: Account, session: str) -> SignedIn:
    return {
        "type": "account",
        "id": request_id,
        "session": session,
        "name": account.name,
        "member": account.member,
        "rating": account.rating,
        "games": account.games,
    }
