"""A spectator leaves, or is sent away."""

from counterfire_protocol.codec import pack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.requests import Leave
from counterfire_server.matches.admission import vacate
from counterfire_server.matches.match import Match
from counterfire_server.matches.minutes import SENT_AWAY
from counterfire_server.matches.seats import Seat
from counterfire_server.matches.talk import acknowledge, take_down


def stop_watching(match: Match, seat: Seat, request: Leave) -> None:
    vacate(match, seat, "You have stopped watching.", pack({"type": "done", "id": request["id"]}))


def send_away(match: Match, host: Seat, request: Leave) -> None:
    """If nobody has the place, only its invite dies."""
    watching = (seat for seat in match.seats if seat.role == "spectator" and seat.side == host.side)
    seat = next((seat for seat in watching if seat.number == request["seat"]), None)
    if seat is None:
        raise RequestError("forbidden", "You can send away only a spectator of your own side.")
    # Its id is stored with the roster, so that a retry cannot put out whoever has the place next.
    take_down(match, host, SENT_AWAY, request["id"], [], [])
    vacate(match, seat, "A player has sent you away from this match.")
    acknowledge(match, host, request["id"])
