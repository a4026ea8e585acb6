"""Seeing the truth: as the referee, in a broadcast's gallery, or by a finished match's link."""

from typing import Final, Literal, NotRequired

from typing_extensions import TypedDict

from counterfire_protocol.acts import Docketed
from counterfire_protocol.bounds import Inbound, Key, Number
from counterfire_protocol.offers import Offered
from counterfire_protocol.replies import PastWindow, Recess, Result, SeatInfo
from counterfire_protocol.talk import Conversation
from counterfire_protocol.views import Snapshot

# Few enough that a part of a very large battle's review still fits in a client's outbox.
WINDOWS_A_PART: Final = 4


class Watch(Inbound):
    """On `/ws/MATCH`: watch a broadcast, or with its `key` a finished match. Reply: `overview`.

    The socket can then ask for the `briefing` and the `review`, and after the end the `replay`.
    """

    type: Literal["watch"]
    id: Number
    v: int
    key: NotRequired[Key]
    session: NotRequired[Key]


class Share(Inbound):
    """After the end, ask for the key with which anyone can watch the match. Reply: `shared`."""

    type: Literal["share"]
    id: Number


class Shared(TypedDict):
    """The key for `watch`. Its link is `http://HOST:PORT/#watch/MATCH/KEY`."""

    type: Literal["shared"]
    id: int
    key: str


class Survey(Inbound):
    """The referee asks how things stand in the open window, as in deployment. Reply: `surveyed`."""

    type: Literal["survey"]
    id: Number


class Surveyed(TypedDict):
    """Each side's snapshot after `shown` windows, with the orders that have been given since."""

    type: Literal["surveyed"]
    id: int
    shown: int
    snapshots: list[Snapshot]


class Overview(TypedDict):
    """What a referee or a watcher gets in place of a `welcome`, whose fields these are.

    `review` gives the first `shown` windows, and `truth` each later one. A broadcast keeps `delay`
    windows behind the match. Only a referee gets the optional fields, with each side's snapshot.
    """

    type: Literal["overview"]
    id: int
    match: str
    seats: list[SeatInfo]
    secret_hash: str
    shown: int
    delay: int
    now: int
    result: Result | None
    token: NotRequired[str]
    seat: NotRequired[int]
    last_id: NotRequired[int]
    due: NotRequired[int | None]
    recess: NotRequired[Recess | None]
    offers: NotRequired[list[Offered]]
    snapshots: NotRequired[list[Snapshot]]
    broadcast: NotRequired[int]
    heard: NotRequired[Conversation]
    docket: NotRequired[list[Docketed]]


class Truth(TypedDict):
    """The `past` window that brings the number shown to `shown`. Only a referee gets `due`.

    Drop one that is not new. If any were skipped, `review` has them.
    """

    type: Literal["truth"]
    shown: int
    past: PastWindow
    due: NotRequired[int | None]
    result: NotRequired[Result]
