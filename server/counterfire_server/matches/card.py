"""What a match tells the lobby about itself. It holds secrets, so no client gets it as it is."""

from typing import TYPE_CHECKING, Final

import msgspec

from counterfire_engine.world.setup import Setup
from counterfire_protocol.replies import Recess, Result, Role
from counterfire_server.matches.seats import NO_SIDE, Seat
from counterfire_server.matches.terms import Terms

if TYPE_CHECKING:
    from counterfire_server.matches.match import Match

# How long an open match on a short clock is offered after its players were last there.
OFFERED_MS: Final = 5 * 60 * 1000
LIVE_CLOCK_MS: Final = 3600 * 1000  # on a clock this long, nobody is expected to wait at the table


class Place(msgspec.Struct, array_like=True):
    """A seat. It has the `move` while the open window waits for it."""

    seat: int
    side: int | None
    role: Role
    name: str | None
    bot: bool
    member: bool
    rating: int | None
    account: str | None
    move: bool = False
    rating_change: int | None = None


class MatchCard(msgspec.Struct, array_like=True):
    """`serial` rises with each card of a match. `beaten` are the sides that were out by the end.

    A live match is offered until `offered`: 0 when it has lapsed, or nobody was there to renew it.
    """

    match: str
    scenario: str
    title: str
    sides: list[str]
    places: list[Place]
    created: int
    clock_ms: int
    fixed_tick: bool
    budget: int | None
    average_damage: bool
    open: bool
    rated: bool
    broadcast: int | None
    started: bool
    serial: int = 0
    window: int = 0
    due: int | None = None
    recess: Recess | None = None
    offered: int = 0
    result: Result | None = None
    ended: int | None = None
    beaten: list[int] = []


write_card: Final = msgspec.msgpack.Encoder().encode
read_card: Final = msgspec.msgpack.Decoder(MatchCard).decode


def place_of(seat: Seat) -> Place:
    side = None if seat.side == NO_SIDE else seat.side
    holder = seat.name, seat.bot is not None, seat.member, seat.rating, seat.account
    return Place(seat.number, side, seat.role, *holder)


def roster_card(match: str, terms: Terms, setup: Setup, seats: list[Seat]) -> MatchCard:
    """As much of a card as the roster tells."""
    return MatchCard(
        match=match,
        scenario=setup.name,
        title=setup.scenario.title,
        sides=[side.name for side in setup.scenario.sides],
        places=[place_of(seat) for seat in seats if seat.role != "spectator"],
        created=terms.created,
        clock_ms=terms.clock_ms,
        fixed_tick=terms.fixed_tick,
        budget=terms.budget,
        average_damage=terms.average_damage,
        open=terms.open,
        rated=terms.rated,
        broadcast=terms.broadcast,
        started=all(seat.name is not None for seat in seats if seat.role == "player"),
    )


def card_of(match: "Match", serial: int) -> MatchCard:
    card = roster_card(match.id, match.terms, match.content.setup, match.seats)
    card.serial, card.window = serial, match.window
    card.due, card.recess = match.shown_due, match.recess
    moving = to_move(match)
    for place in card.places:
        place.move = place.seat in moving
    if match.result is not None:
        card.result, card.ended = match.result, match.clock()
        card.beaten = [side.side for side in match.sides if side.defeated]
    elif on_offer(match):
        card.offered = match.clock() + OFFERED_MS
    return card


def followed(match: "Match") -> bool:
    """Whether a list shows how it stands. Others have a card only for their seats and their end."""
    return match.terms.open or any(s.account and s.role != "spectator" for s in match.seats)


def to_move(match: "Match") -> list[int]:
    if not match.started or match.result is not None:
        return []
    unready = [seat for seat in match.players if not (seat.ready or seat.resigned)]
    return [seat.number for seat in unready if not match.sides[seat.side].defeated]


def on_offer(match: "Match") -> bool:
    """Whether someone is at the table, waiting for strangers to join."""
    if match.started or not match.terms.open:
        return False
    return any(
        s.link is not None and s.name and not s.bot and s.role != "spectator" for s in match.seats
    )
