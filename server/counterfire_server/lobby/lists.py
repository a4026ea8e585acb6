"""Cards as each asker may see them: one match's, or a page of a list."""

from counterfire_protocol.bounds import DEFAULT_PAGE
from counterfire_protocol.errors import RequestError
from counterfire_protocol.lobby import About, Card, CardSeat, Described, ListMatches, Matches
from counterfire_protocol.records import FormatError
from counterfire_server.lobby.index import BROADCASTS, OPEN, find_card, own_list, page
from counterfire_server.matches.card import MatchCard, Place, place_of, roster_card
from counterfire_server.matches.node import Node, now_ms, unreadable
from counterfire_server.matches.seating import seat_invited
from counterfire_server.matches.seats import Identity
from counterfire_server.store.interface import Ledger


async def list_matches(ledger: Ledger, request: ListMatches, who: Identity | None) -> Matches:
    listing = request["list"]
    if listing in ("open", "broadcasts"):
        prefix = OPEN if listing == "open" else BROADCASTS
    elif who is None:
        raise RequestError("bad_session", "To list your own matches, give a `session`.")
    else:
        prefix = own_list(listing, who.account)
    cards, more = await page(
        ledger, prefix, request.get("after"), request.get("limit", DEFAULT_PAGE)
    )
    shown = [_shown(card, who) for card in cards]
    return {"type": "matches", "id": request["id"], "cards": shown, "next": more, "now": now_ms()}


async def about(node: Node, match: str, request: About, who: Identity | None) -> Described:
    """It takes no lease. The seats are the roster's, since a filed card can be a moment behind."""
    filed = await find_card(node.store.ledger, match)
    terms, seats = await node.roster(match)
    invited = seat_invited(seats, terms, request["invite"]) if "invite" in request else None
    seated = who is not None and any(seat.account == who.account for seat in seats)
    if not (invited or seated or terms.open or terms.broadcast):
        raise RequestError("bad_invite", "This match is private. Ask a player for an invite.")
    try:
        content = await node.shelf.pinned(terms.content)
    except FormatError as error:
        raise unreadable(error) from None
    card = roster_card(match, terms, content.setup, seats)
    if filed and (filed.result or filed.started):  # from the start, its seats do not change
        card = filed
    reply: Described = {"type": "about", "id": request["id"], "card": _shown(card, who)}
    if invited and invited.name is None and card.result is None:
        reply["invited"] = _seat(place_of(invited))
    return reply


def _shown(card: MatchCard, who: Identity | None) -> Card:
    shown: Card = {
        "match": card.match,
        "scenario": card.scenario,
        "title": card.title,
        "sides": card.sides,
        "seats": [_seat(place) for place in card.places],
        "created": card.created,
        "clock_ms": card.clock_ms,
        "fixed_tick": card.fixed_tick,
        "budget": card.budget,
        "average_damage": card.average_damage,
        "open": card.open,
        "rated": card.rated,
        "broadcast": card.broadcast,
        "started": card.started,
        "result": card.result,
        "ended": card.ended,
    }
    own = next((place for place in card.places if who and place.account == who.account), None)
    if own is not None:
        mates = [place for place in card.places if place.side == own.side and place is not own]
        waiting_for = [mate.seat for mate in mates if mate.move]
        shown["window"], shown["due"], shown["recess"] = card.window, card.due, card.recess
        shown["yours"] = {"seat": own.seat, "move": own.move, "waiting_for": waiting_for}
        if own.rating_change is not None:
            shown["yours"]["rating_change"] = own.rating_change
    return shown


def _seat(place: Place) -> CardSeat:
    return {
        "seat": place.seat,
        "side": place.side,
        "role": place.role,
        "name": place.name,
        "bot": place.bot,
        "member": place.member,
        "rating": place.rating,
    }
