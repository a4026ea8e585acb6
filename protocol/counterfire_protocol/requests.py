"""Messages from a client. The reply to each repeats its `id`."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field

from counterfire_protocol.bounds import (
    MAX_ORDERS,
    MAX_PREVIEWS,
    MAX_SEATS,
    MAX_SIDES,
    ClockMs,
    Coordinate,
    Inbound,
    Key,
    Name,
    Number,
)
from counterfire_protocol.designs import MAX_DESIGNS, Credits, Design, Purchase
from counterfire_protocol.offers import Offer
from counterfire_protocol.orders import TaggedOrder


class ListScenarios(Inbound):
    """On `/ws`: ask what can be played. `v` is the protocol version. Reply: `scenarios`."""

    type: Literal["scenarios"]
    id: Number
    v: int


class Create(Inbound):
    """On `/ws`: create a match. Reply: `created`.

    `bots` has an entry for each seat in order: a bot's name, or nil for a person. A window
    resolves when all are ready or after `clock_ms`; with `fixed_tick`, only on the clock.
    `units` sets the size of each side, where the scenario allows that. With a `budget` instead,
    each side has that many credits, shared equally among its seats, to `muster` a force.
    With `average_damage`, ships' weapons and mines do their average, rounded down, with no roll.

    `sides` plays that many of the scenario's sides, and `team` shares each one's units among that
    many seats. Anyone can take a seat in an `open` match. A `rated` one needs a `session` from
    its creator and from every player, and has no bot or referee. A `referee` sees the truth and
    can change it. A `broadcast` shows anyone the truth, that many windows late.

    Sent again with the same random `nonce`, it gives the same match and invites. Keep that secret.
    """

    type: Literal["create"]
    id: Number
    v: int
    scenario: Key
    bots: NotRequired[Annotated[list[Key | None], Field(max_length=MAX_SEATS)]]
    clock_ms: NotRequired[ClockMs]
    fixed_tick: NotRequired[bool]
    units: NotRequired[Number]
    budget: NotRequired[Credits]
    average_damage: NotRequired[bool]
    session: NotRequired[Key]
    sides: NotRequired[Annotated[int, Field(ge=2, le=MAX_SIDES)]]
    team: NotRequired[Annotated[int, Field(ge=1, le=MAX_SEATS // MAX_SIDES)]]
    open: NotRequired[bool]
    rated: NotRequired[bool]
    referee: NotRequired[bool]
    broadcast: NotRequired[Annotated[int, Field(ge=2, le=15)]]
    nonce: NotRequired[Annotated[str, Field(min_length=16, max_length=64)]]


class GetWorkshop(Inbound):
    """Ask what designs can be made of, and what is for sale. Reply: `workshop`.

    On `/ws` the answer is from the server's catalogue, and from a seat it is from the match's.
    """

    type: Literal["workshop"]
    id: Number
    v: NotRequired[int]
    session: NotRequired[Key]


class Appraise(Inbound):
    """On `/ws` or from a seat: ask to have `designs` priced and checked. Reply: `appraised`."""

    type: Literal["appraise"]
    id: Number
    v: NotRequired[int]
    designs: Annotated[list[Design], Field(max_length=MAX_DESIGNS)]
    session: NotRequired[Key]


class Join(Inbound):
    """On `/ws/MATCH`: take the seat that an invite opens. Reply: `welcome`, with the token.

    An invite works once. `nonce` is a random string of the client's: if the reply is lost, the
    same invite and nonce claim the seat again.

    With a `session`, the seat is its account's, and any session of that account is its token.
    An open match then needs no invite, and gives the `seat` asked for, or the first that is free.
    A member plays under their own name. To play where there is a referee or a broadcast, read
    the match's card with `about`, and `accept` it. A referee's reply is `overview`, so a
    client can say whether it is ready for one: a `referee` that does not fit the seat is refused.
    """

    type: Literal["join"]
    id: Number
    v: int
    invite: NotRequired[Key]
    name: Name
    nonce: Annotated[str, Field(min_length=16, max_length=64)]
    session: NotRequired[Key]
    seat: NotRequired[Number]
    accept: NotRequired[bool]
    referee: NotRequired[bool]


class Resume(Inbound):
    """On `/ws/MATCH`: return to a seat, replacing any older socket. Reply: `welcome`.

    `token` is the seat's own, or a session of its account. `window` and `mark` are those of the
    last `welcome` or `window` message that the client has.
    """

    type: Literal["resume"]
    id: Number
    v: int
    token: Key
    window: NotRequired[Number]
    mark: NotRequired[Annotated[int, Field(ge=0, le=2**32 - 1)]]


class Leave(Inbound):
    """Give up the seat: a player's before the match starts, or a spectator's. Reply: `done`.

    Its token and its invite are then dead, and the socket closes. With `seat`, a player instead
    sends away that spectator of their side. That is a command, and its reply is `ack`.
    """

    type: Literal["leave"]
    id: Number
    seat: NotRequired[Number]


class Invite(Inbound):
    """Ask for the invite to an open `seat`; without one, for a spectator of the asker's side.

    Reply: `invited`.
    """

    type: Literal["invite"]
    id: Number
    seat: NotRequired[Number]


class Declare(Inbound):
    """Say that a bot plays this seat, until the seat is next resumed. Reply: `declared`.

    Everyone then sees it as a `bot`. A match whose players are all bots gives way to people's.
    """

    type: Literal["declare"]
    id: Number


class Orders(Inbound):
    """Give orders for the open `window`, and with `ready` end the seat's part in it. Reply: `ack`.

    The ids of a seat's `orders`, `undo`, `muster`, `ready` and `resign` messages must rise.
    Sending one again is acknowledged again and changes nothing.
    """

    type: Literal["orders"]
    id: Number
    window: Number
    orders: Annotated[list[TaggedOrder], Field(max_length=MAX_ORDERS)]
    ready: NotRequired[bool]


class Undo(Inbound):
    """Take back the seat's last `orders` message of the open `window`. Reply: `ack`.

    A message in which no order stood does not count. Each undo goes one further back, as far as
    the last time that the seat said ready.
    """

    type: Literal["undo"]
    id: Number
    window: Number


class Muster(Inbound):
    """In window 0 of a match with a budget, buy the seat's force. Reply: `mustered`, then `ack`.

    It replaces what the seat had bought, and nothing before it can be undone. If any purchase is
    wrong, the reply is the error `bad_force` and nothing changes.
    """

    type: Literal["muster"]
    id: Number
    window: Number
    force: Annotated[list[Purchase], Field(max_length=2 * MAX_DESIGNS)]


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
    """Ask what each of these orders would do, without giving it. Reply: `previewed`.

    With `jointly`, a mount's fire is forecast beside the unit's other `fire` orders in the list,
    since several weapons at once are harder to aim.
    """

    type: Literal["preview"]
    id: Number
    orders: Annotated[list[TaggedOrder], Field(max_length=MAX_PREVIEWS)]
    jointly: NotRequired[bool]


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


ShopRequest = GetWorkshop | Appraise
Command = Orders | Undo | Muster | Ready | Resign | Offer
Question = Preview | Look | GetCoverage | GetTimetable | GetBriefing
