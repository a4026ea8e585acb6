"""The secrets that stand for an account: its sessions, and the tokens of its second seats."""

import secrets
from typing import Final, NamedTuple

from counterfire_server.matches.seats import fingerprint

# Neither mark is in a plain seat's token, so a `resume` can take any of the three.
_SESSION: Final = "."
_SECOND_SEAT: Final = "~"
_TAG_BYTES: Final = 6


class Warrant(NamedTuple):
    """The session on which something rests: its account, and its hash or the start of that."""

    account: str
    digest: bytes


def new_session(account: str) -> str:
    return f"{account}{_SESSION}{secrets.token_urlsafe(24)}"


def is_session(token: str) -> bool:
    return _SESSION in token


def warrant_of(session: str) -> Warrant:
    return Warrant(session.partition(_SESSION)[0], fingerprint(session))


def second_seat_prefix(session: str) -> str:
    """Begins the token of a second seat, which then lasts only as long as the session."""
    account, digest = warrant_of(session)
    return f"{account}{_SECOND_SEAT}{digest[:_TAG_BYTES].hex()}{_SECOND_SEAT}"


def second_seat_warrant(token: str) -> Warrant | None:
    """It proves nothing alone. The seat's hash covers the whole token, so it cannot be altered."""
    try:
        account, tag, _ = token.split(_SECOND_SEAT)
        digest = bytes.fromhex(tag)
    except ValueError:
        return None
    return Warrant(account, digest) if len(digest) == _TAG_BYTES else None
