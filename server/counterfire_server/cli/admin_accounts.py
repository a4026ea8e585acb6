"""`counterfire admin accounts`, `add`, `ban`, `unban` and `reset-password`."""

import secrets
from typing import Any

from pydantic import TypeAdapter, ValidationError

from counterfire.bots import BUILT_IN
from counterfire_protocol.bounds import Name
from counterfire_server.accounts.account import Account, account_key, read_account
from counterfire_server.accounts.book import Book
from counterfire_server.accounts.names import folded
from counterfire_server.admin.paging import walk
from counterfire_server.cli.output import CommandError, Page, moment
from counterfire_server.store.interface import Store


async def list_accounts(
    store: Store, name: str, after: str | None, limit: int, *, members: bool, banned: bool
) -> Page:
    rows: list[dict[str, Any]] = []
    wanted = folded(name)
    async for _, stored in walk(store.ledger, account_key(""), after):
        account = read_account(stored)
        if (members and not account.member) or (banned and not account.banned):
            continue
        if wanted in folded(account.name):
            if len(rows) == limit:
                return Page(rows, rows[-1]["id"])
            rows.append(_figures(account))
    return Page(rows, None)


async def add_account(store: Store, name: str) -> dict[str, Any]:
    try:
        TypeAdapter(Name).validate_python(name)
    except ValidationError:
        raise CommandError("A name is 1 to 32 characters of plain text.") from None
    password = _new_password()
    return _with_password(await Book(store.ledger, BUILT_IN).add_member(name, password), password)


async def ban_account(
    store: Store, name: str | None, account_id: str | None, *, banned: bool
) -> dict[str, Any]:
    book = Book(store.ledger)
    return _figures(await book.ban((await find_account(store, name, account_id)).id, banned))


async def replace_password(
    store: Store, name: str | None, account_id: str | None
) -> dict[str, Any]:
    account = await find_account(store, name, account_id)
    if not account.member:
        raise CommandError("That account is a guest's, so it has no password.")
    password = _new_password()
    return _with_password(await Book(store.ledger).reset_password(account.id, password), password)


async def find_account(store: Store, name: str | None, account_id: str | None) -> Account:
    """A name is never taken for an id, since a player can choose someone's id as a name."""
    book = Book(store.ledger)
    if name is not None and account_id is None:
        if account := await book.named(name):
            return account
        raise CommandError(
            f"No member is called {name!r}. For a guest, give the --id that "
            "`counterfire admin seats MATCH` or `counterfire admin accounts` shows."
        )
    if account_id is not None and name is None:
        if account := await book.find(account_id):
            return account
        raise CommandError(f"No account has the id {account_id!r}.")
    raise CommandError("Give either a member's name or an account's --id.")


def _new_password() -> str:
    """Easy to read out, and 64 bits."""
    return "-".join(secrets.token_hex(2) for _ in range(4))


def _with_password(account: Account, password: str) -> dict[str, Any]:
    return {"id": account.id, "name": account.name, "password": password}


def _figures(account: Account) -> dict[str, Any]:
    return {
        "id": account.id,
        "member": account.member,
        "banned": account.banned,
        "rating": account.rating,
        "games": account.games,
        "created": moment(account.created),
        "name": account.name,
    }
