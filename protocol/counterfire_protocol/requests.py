"""Messages from a client. The reply to each repeats its `id`."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field

from counterfire_protocol.bounds import (
    MAX_ORDERS,
    MAX_PREVIEWS,
    MAX_SEATS,
    Coordinate,
    Inbound,
    Key,
    Number,
)
from counterfire_protocol.orders import TaggedOrder

# No control characters, and none of the marks that reverse the text around a name.
PlayerName = Annotated[
    str, Field(min_length=1, max_length=32, pattern=r"^[^\p{Cc}\u202a-\u202e\u2066-\u2069]+$")
]


class ListScenarios(Inbound):
    """On `/ws`: ask what can be played. `v` is the protocol version. Reply: `scenarios`."""

    type: Literal["scenarios"]
    id: Number
    v: int


class Create(Inbound):
    """On `/ws`: create a match. Reply: `created`.

    `bots` has an entry for each seat in order: a bot's name, or nil for a person. A window
    resolves when all are ready or after `clock_ms`; with `fixed_tick`, only on the clock.
    `units` sets the size of each side, where the scenario allows that.
    """

    type: Literal["create"]
    id: Number
    v: int
    scenario: Key
    bots: NotRequired[Annotated[list[Key | None], Field(max_length=MAX_SEATS)]]
    clock_ms: NotRequired[Annotated[int, Field(ge=100, le=86_400_000)]]
    fixed_tick: NotRequired[bool]
    units: NotRequired[Number]


class Join(Inbound):
    """On `/ws/MATCH`: take the seat that an invite opens. Reply: `welcome`, with the token.

    An invite works once. `nonce` is a random string of the client's: if the reply is lost, the
    same invite and nonce claim the seat again.
    """

    type: Literal["join"]
    id: Number
    v: int
    invite: Key
    name: PlayerName
    nonce: Annotated[str, Field(min_length=16, max_length=64)]


class Resume(Inbound):
    """On `/ws/MATCH`: return to a seat, replacing any older socket. Reply: `welcome`.

    `window` and `mark` are those of the last `welcome` or `window` message that the client has.
    """

    type: Literal["resume"]
    id: Number
    v: int
    token: Key
    window: NotRequired[Number]
    mark: NotRequired[Annotated[int, Field(ge=0, le=2**32 - 1)]]


class Invite(Inbound):
    """Ask for the invite to an open `seat`; without one, for a spectator of the asker's side.

    Reply: `invited`.
    """

    type: Literal["invite"]
    id: Number
    seat: NotRequired[Number]


class Orders(Inbound):
    """Give orders for the open `window`, and with `ready` end the seat's part in it. Reply: `ack`.

    The ids of a seat's `orders`, `undo`, `ready` and `resign` messages must rise. Sending one
    again is acknowledged again and changes nothing.
    """

    type: Literal["orders"]
    id: Number
    window: Number
    orders: Annotated[list[TaggedOrder], Field(max_length=MAX_ORDERS)]
    ready: NotRequired[bool]


class Undo(Inbound):
    """Take back the seat's last `orders` message of the open `window`. Reply: `ack`.

    Each goes one message further back, as far as the last time that the seat said ready.
    """

    type: Literal["undo"]
    id: Number
    window: Number


class Ready(Inbound):
    """Say that the seat has finished with the open `window`, or take that back. Reply: `ack`."""

    type: Literal["ready"]
    id: Number
    window: Number
    ready: bool


class Resign(Inbound):
    """Give up. A side is out when all its players have. Reply: `ack`."""

    type: Literal["resign"]
    id: Number


class Preview(Inbound):
    """Ask what each of these orders would do, without giving it. Reply: `previewed`."""

    type: Literal["preview"]
    id: Number
    orders: Annotated[list[TaggedOrder], Field(max_length=MAX_PREVIEWS)]


class Look(Inbound):
    """Ask what a `unit` would see from `x`, `y`, as far as the side knows. Reply: `looked`.

    Without a unit, it is what someone standing there would see with plain optics.
    """

    type: Literal["look"]
    id: Number
    unit: NotRequired[Number]
    x: Coordinate
    y: Coordinate


class GetCoverage(Inbound):
    """Ask what ground the side's eyes and radars cover now, as it knows it. Reply: `coverage`."""

    type: Literal["coverage"]
    id: Number


class GetTimetable(Inbound):
    """Ask when these `units` will finish each step of their plans. Reply: `timetable`."""

    type: Literal["timetable"]
    id: Number
    units: Annotated[list[Number], Field(max_length=MAX_PREVIEWS)]


class GetBriefing(Inbound):
    """Ask for the match's map, scenario and unit types. Reply: `briefing`."""

    type: Literal["briefing"]
    id: Number


class GetReplay(Inbound):
    """After the end, ask for one `part` of the replay file, counting from 0. Reply: `replay`."""

    type: Literal["replay"]
    id: Number
    part: Number


class GetReview(Inbound):
    """After the end, ask for one `part` of what happened, counting from 0. Reply: `review`."""

    type: Literal["review"]
    id: Number
    part: Number


LobbyRequest = ListScenarios | Create
Command = Orders | Undo | Ready | Resign
Question = Preview | Look | GetCoverage | GetTimetable | GetBriefing
SeatRequest = Command | Question | Invite | GetReplay | GetReview
Request = LobbyRequest | Join | Resume | SeatRequest
TaggedRequest = Annotated[Request, Field(discriminator="type")]
