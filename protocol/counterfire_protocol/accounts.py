"""Who a player is. The requests go to `/ws`."""

from typing import Annotated, Final, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from counterfire_protocol.bounds import Inbound, Key, Name, Number

SHORTEST_PASSWORD: Final = 8

Password = Annotated[str, Field(min_length=1, max_length=256)]


class BeGuest(Inbound):
    """On `/ws`: get an account with no password; or rename a guest's `session`. Reply: `account`.

    A `session` is a secret token. It proves the account in other requests, and resumes its seats.
    """

    type: Literal["guest"]
    id: Number
    v: int
    name: Name
    session: NotRequired[Key]


class Register(Inbound):
    """On `/ws`: claim a name with a password. Reply: `account`.

    With a guest's `session`, that account keeps its rating and its matches.
    """

    type: Literal["register"]
    id: Number
    v: int
    name: Name
    password: Password
    session: NotRequired[Key]


class LogIn(Inbound):
    """On `/ws`: get a new session of a member's account. Reply: `account`."""

    type: Literal["log_in"]
    id: Number
    v: int
    name: Name
    password: Password


class LogOut(Inbound):
    """On `/ws`: revoke the session, or with `everywhere` all of its account's. Reply: `done`."""

    type: Literal["log_out"]
    id: Number
    v: int
    session: Key
    everywhere: NotRequired[bool]


class ChangePassword(Inbound):
    """On `/ws`: change a member's password, and revoke their other sessions. Reply: `done`."""

    type: Literal["password"]
    id: Number
    v: int
    session: Key
    old: Password
    new: Password


class GetAccount(Inbound):
    """On `/ws`: ask whose a session is. Reply: `account`."""

    type: Literal["account"]
    id: Number
    v: int
    session: Key


class SignedIn(TypedDict):
    """An account, and a `session` of it. Only a `member` has a password, and owns the name.

    `games` counts those that made the `rating`.
    """

    type: Literal["account"]
    id: int
    session: str
    name: str
    member: bool
    rating: int
    games: int


AccountRequest = BeGuest | Register | LogIn | LogOut | ChangePassword | GetAccount
