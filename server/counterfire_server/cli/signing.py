"""The account under which a command plays. No secret of it is ever on a command line."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from getpass import getpass

from counterfire import Account, RequestError
from counterfire_server.cli.output import CommandError


def ask_password(server: str, name: str) -> str:
    try:
        return getpass(f"Password of {name} at {server}: ")
    except EOFError:
        raise CommandError("No password was given.") from None


@asynccontextmanager
async def signed_in(server: str, member: tuple[str, str] | None) -> AsyncIterator[str | None]:
    """A session: of the `member`, a name and a password, or else from the environment."""
    if member is None:
        yield _from_environment(server)
        return
    account = await Account.log_in(server, *member)
    try:
        yield account.session
    finally:
        with suppress(RequestError, ConnectionError):
            await account.log_out()


def _from_environment(server: str) -> str | None:
    """Anyone can send a link, and it must not be able to lead the session to their own server."""
    session = os.environ.get("COUNTERFIRE_SESSION") or None
    if session and os.environ.get("COUNTERFIRE_SERVER", "").rstrip("/") != server:
        raise CommandError(
            f"The link leads to {server}. If COUNTERFIRE_SESSION is from there, "
            "set COUNTERFIRE_SERVER to that address; otherwise unset it."
        )
    return session
