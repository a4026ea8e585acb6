"""A spectator leaves, or is sent away."""

from counterfire_protocol.codec import pack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.requests import Leave
from counterfire_server.matches.admission import vacate
from counterfire_server.matches.match import Match
from counterfire_server.matches.seats import Seat


def stop_watching(match: Match, seat: Seat, request: Leave) -> None:
    vacate(match, seat, "You have stopped watching.", pack({"type": "done", "id": request["id"]}))


def send_away(match: Match, host: Seat, request: Leave) -> None:
    """If nobody has the place, only its invite dies."""
    watching = (seat for seat in match.seats if seat.role == "spectator" and seat.side == host.side)
    seat = next((seat for seat in watching if seat.number == request["seat"]), None)
    if seat is None:
        raise RequestError("forbidden", "You can send away only a spectator of your own side.")
    vacate(match, seat, "A player has sent you away from this match.")
    match.tell(host, pack({"type": "done", "id": request["id"]}))
