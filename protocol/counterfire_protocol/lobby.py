"""Finding a match: cards, lists, the queue, rematches and the ladder."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from counterfire_protocol.bounds import MAX_PAGE, ClockMs, Inbound, Key, Number
from counterfire_protocol.replies import Recess, Result, Role

Cursor = Annotated[str, Field(min_length=1, max_length=128)]
PageSize = Annotated[int, Field(ge=1, le=MAX_PAGE)]
Listing = Literal["open", "broadcasts", "mine", "finished"]


class About(Inbound):
    """On `/ws/MATCH`, with no seat: ask on what terms the match is played. Reply: `about`.

    Unless the match is open or broadcast, give an `invite` to it, or the `session` of an account
    that has a seat in it.
    """

    type: Literal["about"]
    id: Number
    v: int
    invite: NotRequired[Key]
    session: NotRequired[Key]


class ListMatches(Inbound):
    """On `/ws`: ask for a page of a `list`, newest first. Reply: `matches`.

    `open` matches have a seat for anyone, and `broadcasts` can be watched. `mine` are the session's
    unfinished matches, those that wait for its move first, and `finished` are its others.
    `after` is the `next` of the page before.
    """

    type: Literal["matches"]
    id: Number
    v: int
    list: Listing
    session: NotRequired[Key]
    after: NotRequired[Cursor]
    limit: NotRequired[PageSize]


class GetLadder(Inbound):
    """On `/ws`: ask for a page of the members who have a rating, best first. Reply: `ladder`."""

    type: Literal["ladder"]
    id: Number
    v: int
    session: NotRequired[Key]
    after: NotRequired[Cursor]
    limit: NotRequired[PageSize]


class Seek(Inbound):
    """On `/ws`: queue for a rated match against someone of a like rating. Reply: `seeking`.

    Send it again every second or two: a place in the queue lapses after ten. `stop` gives it up,
    and still names the match if it came too late. Send it after a match is found, too, to be free
    to seek another at once.
    """

    type: Literal["seek"]
    id: Number
    v: int
    session: Key
    scenario: Key
    clock_ms: ClockMs
    stop: NotRequired[bool]


class Rematch(Inbound):
    """From a player or the referee, after the end: play again, with the sides moved along one.

    Everyone who asks is sent to the same new match. Reply: `rematch`.
    """

    type: Literal["rematch"]
    id: Number


class CardSeat(TypedDict):
    """A player's or the referee's seat, as in a `SeatInfo`."""

    seat: int
    side: int | None
    role: Role
    name: str | None
    bot: bool
    member: bool
    rating: int | None


class Yours(TypedDict):
    """The asker's part in a match. It is their `move` while they are not ready for the open window.

    `waiting_for` are the seats of team-mates who are not ready. `rating_change` is given once a
    rated match has been counted.
    """

    seat: int
    move: bool
    waiting_for: list[int]
    rating_change: NotRequired[int]


class Card(TypedDict):
    """What can be known of a match from outside. The terms are as in `create`.

    `sides` are their names. `window` and `due` are given only to those who have a seat. Times are
    milliseconds since 1970.
    """

    match: str
    scenario: str
    title: str
    sides: list[str]
    seats: list[CardSeat]
    created: int
    clock_ms: int
    fixed_tick: bool
    budget: int | None
    average_damage: bool
    open: bool
    rated: bool
    broadcast: int | None
    started: bool
    result: Result | None
    ended: int | None
    window: NotRequired[int]
    due: NotRequired[int | None]
    recess: NotRequired[Recess | None]
    yours: NotRequired[Yours]


class Described(TypedDict):
    """A match's card. `invited` is the seat that the invite opens, if it is still free."""

    type: Literal["about"]
    id: int
    card: Card
    invited: NotRequired[CardSeat]


class Matches(TypedDict):
    """A page of a list. `next` is nil on the last. A list can be a second behind its matches."""

    type: Literal["matches"]
    id: int
    cards: list[Card]
    next: str | None
    now: int


class Rung(TypedDict):
    """A member's place on the ladder, counting from 1."""

    place: int
    name: str
    rating: int
    games: int
    wins: int


class Ladder(TypedDict):
    """A page of the ladder, and the asker's own rung if they have one."""

    type: Literal["ladder"]
    id: int
    rungs: list[Rung]
    next: str | None
    yours: Rung | None


class Seeking(TypedDict):
    """Once `match` is given, the account has `seat` in it: resume that with the session."""

    type: Literal["seeking"]
    id: int
    match: str | None
    seat: int | None


class Rematched(TypedDict):
    """The listener's `invite` to the new `match`, which the seat `by` asked for.

    When `id` is nil, it is another seat that asked. If the listener's old seat is an `account`'s,
    its token is the session with which to join.
    """

    type: Literal["rematch"]
    id: int | None
    by: int
    match: str
    invite: str
    account: bool
