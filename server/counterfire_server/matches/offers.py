"""Offers of a pause or a draw. They are public, so everyone waits for each to be stored."""

from typing import Final

from counterfire_protocol.errors import RequestError
from counterfire_protocol.offers import Motion, Offer
from counterfire_server.matches.match import Match
from counterfire_server.matches.recesses import (
    agreed,
    end_recess,
    publish_pace,
)
from counterfire_server.matches.seats import Seat

# Only making an offer is rationed: each can be joined once by a seat, and ended once.
OFFERS_AT_ONCE: Final = 4
OFFER_EVERY_MS: Final = 5 * 60 * 1000


def offer(match: Match, seat: Seat, request: Offer) -> None:
    """The caller then records the command, and lets the match carry what is agreed."""
    if not match.started:
        raise RequestError("forbidden", "The match has not begun. Wait for every player to join.")
    if seat not in match.contenders():
        raise RequestError("forbidden", "Your side is out of the battle, so the others decide.")
    motion, offers = request["motion"], match.pace.offers
    if motion == "pause" and match.recess is not None:
        if match.recess == "referee":
            raise RequestError("forbidden", "The referee stopped the clock, and must restart it.")
        if not request["agree"]:
            end_recess(match)
    elif not request["agree"]:
        if offers.pop(motion, None):
            publish_pace(match)
    elif seat.number not in offers.get(motion, ()):
        if motion not in offers:
            _require_hope(match, seat, motion)
            _ration(match, seat)
        offers.setdefault(motion, []).append(seat.number)
        if not agreed(match, motion):
            publish_pace(match)


def _require_hope(match: Match, seat: Seat, motion: Motion) -> None:
    """Whether a third side is still in the battle is its secret, so its bot is not asked."""
    known = [other for other in match.players if other.side == seat.side or len(match.sides) == 2]
    if motion == "draw" and any(other.bot for other in known):
        raise RequestError("forbidden", "The server's bots never agree to a draw.")


def _ration(match: Match, seat: Seat) -> None:
    now = match.clock()
    until = max(match.pace.offered_until.get(seat.number, 0), now) + OFFER_EVERY_MS
    if until > now + OFFERS_AT_ONCE * OFFER_EVERY_MS:
        raise RequestError("forbidden", "That is too many offers. Wait five minutes.")
    if any(other.bot is None and other is not seat for other in match.players):  # bots do not mind
        match.pace.offered_until[seat.number] = until
