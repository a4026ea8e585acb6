"""A player gives up a seat before the start. Whoever takes it next begins afresh."""

from typing import Final

from counterfire_engine.battle import deal_again
from counterfire_protocol.codec import pack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.records import COMMAND, CommandRecord, versioned
from counterfire_protocol.requests import Leave
from counterfire_server.matches.admission import vacate
from counterfire_server.matches.match import Match
from counterfire_server.matches.minutes import LEFT
from counterfire_server.matches.mustering import announce_muster
from counterfire_server.matches.seats import Seat

# Each occupant's commands are stored for good, and given again after a restart.
LEAVINGS_A_SEAT: Final = 8


def give_up_seat(match: Match, seat: Seat, request: Leave) -> None:
    if match.started:
        raise RequestError("forbidden", "The match has started, so it is too late. Resign instead.")
    if seat.generation >= LEAVINGS_A_SEAT:
        raise RequestError("forbidden", "This seat has changed hands too often. Resign instead.")
    vacate(match, seat, "You have left this match.", pack({"type": "done", "id": request["id"]}))
    # Any of them might be the leaver's own eyes.
    spectators = [s for s in match.seats if s.role == "spectator" and s.side == seat.side]
    for other in spectators:
        vacate(match, other, "A player has left the side that invited you.")
    if not any(each.name and not each.bot for each in match.seats if each.role != "spectator"):
        match.abandon()
        return
    record = CommandRecord(seat.number, 0, [], False, False, pack({}), left=True)
    write = match.journal.add(versioned(COMMAND, *record))
    for gone in [seat, *spectators]:
        write.records.append(match.minutes.take(LEFT, gone.number, 0, match.window, []))
    clear_seat(match, seat)
    announce_muster(match, seat)
    markers = [marker for marker in match.minutes.markers if marker["side"] == seat.side]
    for listener in match.seats:
        if listener.side == seat.side or listener is match.referee:
            match.tell(listener, pack({"type": "markers", "side": seat.side, "markers": markers}))


def clear_seat(match: Match, seat: Seat) -> None:
    """New units in new secret places, and nothing of what the last occupant ordered or bought."""
    deal_again(match.battle, seat.number, match.terms.units, match.terms.budget)
    seat.last_id = -1
    seat.ready = False
    seat.commands = seat.spent = seat.musters = 0
    seat.bought = None
    seat.acks.clear()
    for mate in match.players:
        if mate.side == seat.side:
            mate.keepsakes.clear()  # they may hold units that are gone
