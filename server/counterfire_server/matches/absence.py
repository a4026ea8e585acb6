"""What becomes of a window, and of the match, when people are not there as it closes."""

from typing import TYPE_CHECKING

from counterfire_protocol.codec import pack
from counterfire_protocol.records import COMMAND, versioned
from counterfire_server.matches.seats import Seat

if TYPE_CHECKING:
    from counterfire_server.matches.match import Match


def excused(match: "Match", seat: Seat) -> bool:
    """With nobody left to play on, the clock still runs, or bots would race to the end."""
    return match.pace.absent(seat) and not all(map(match.pace.absent, _people(match)))


def resolve_without(match: "Match", missing: list[Seat]) -> None:
    clock_ms = match.terms.clock_ms
    unused_ms = min(max((match.due or 0) - match.clock(), 0), clock_ms)
    news = match.pace.note_away(missing, clock_ms - unused_ms)
    match.store_roster()
    _dismiss_the_gone(match)
    if match.result is None:
        match.resolve()
        if news:
            match.tell_seats(match.seats)


def come_back(match: "Match", seat: Seat) -> None:
    if match.result is None and seat.number in match.pace.away:
        del match.pace.away[seat.number]
        match.store_roster()


def _dismiss_the_gone(match: "Match") -> None:
    people = _people(match)
    gone = [seat for seat in people if match.pace.gone(seat, match.terms.clock_ms)]
    if not gone:
        return
    if len(gone) == len(people):
        match.abandon()
        return
    staying = {seat.side for seat in match.contenders() if seat not in gone}
    forfeiting = [seat for seat in gone if seat.side not in staying]
    if not forfeiting or all(map(match.pace.absent, people)):
        return
    if len(staying) > 1:
        _resign(match, forfeiting)
    elif all(seat.last_id < 0 for seat in match.players if seat.side not in staying):
        match.abandon()  # nobody ever played against those who stay
    else:
        match.decree(staying.pop(), "forfeit")


def _resign(match: "Match", seats: list[Seat]) -> None:
    """The others fight on, so the replay must hold this as it would a player's own resignation."""
    for seat in seats:
        ack = pack({"type": "ack", "id": seat.last_id})
        match.journal.add(versioned(COMMAND, seat.number, seat.last_id, [], False, True, ack))
        match.resign(seat)


def _people(match: "Match") -> list[Seat]:
    return [seat for seat in match.contenders() if seat.bot is None]
