"""Inviting, joining and resuming."""

from typing import Final

from counterfire_engine.knowledge.frames import snapshot
from counterfire_protocol.codec import pack, unpack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.records import WindowRecord
from counterfire_protocol.requests import Declare, Invite, Join, Resume
from counterfire_server.matches.absence import come_back
from counterfire_server.matches.card import on_offer
from counterfire_server.matches.match import Match
from counterfire_server.matches.mustering import purse
from counterfire_server.matches.overview import referees_overview
from counterfire_server.matches.seating import seat_again, take_seat
from counterfire_server.matches.seats import Identity, Link, Seat
from counterfire_server.matches.talk import heard

SPECTATORS_A_SIDE: Final = 4

# A client that names no window gets this many, so that a reloaded page has its recent bearings.
_WINDOWS_OF_CONTEXT: Final = 3


def admit(match: Match, link: Link, request: Join | Resume, who: Identity | None = None) -> Seat:
    """Seat a client and welcome it. A failed attempt changes nothing."""
    if request["type"] == "join":
        seat, token = take_seat(match, request, who)
    else:
        seat, token = seat_again(match, request["token"], who), request["token"]
    older, seat.link, seat.held = seat.link, link, []
    seat.declared = False
    come_back(match, seat)
    seat.parting = None
    if older is not None:
        older.dismiss(RequestError("replaced", "This seat was resumed somewhere else."))
    if match.paused:
        link.send([pack({"type": "paused", "paused": True, "due": match.shown_due})])
    if seat.role == "referee":
        seats = match.roll_call(seat.side)
        match.tell(seat, referees_overview(match, seat, token, request["id"], seats))
    else:
        match.tell(seat, _welcome(match, seat, token, request))
    _announce_seats(match, seat)
    if on_offer(match):
        match.renew_card()
    match.advance()
    return seat


def leave(match: Match, seat: Seat, link: Link) -> None:
    """A socket has closed. If a newer one has the seat, that is no news."""
    if seat.link is link:
        seat.link = None
        seat.held = []
        _announce_seats(match, seat)


def dismiss_all(match: Match, reason: RequestError) -> None:
    for seat in match.seats:
        link, seat.link, seat.held = seat.link, None, []
        if link is not None:
            link.dismiss(reason)
    if match.gallery is not None:
        match.gallery.watchers.dismiss(reason)


def vacate(match: Match, seat: Seat, why: str, farewell: bytes | None = None) -> None:
    """Free a seat. Once that is stored, its holder is sent the `farewell`, and hung up on."""
    public = seat.name is not None
    seat.vacate()
    match.store_roster(None if public else seat.side)
    if farewell is not None:
        match.tell(seat, farewell)
    seat.parting = seat.needs, RequestError("bad_token", why)
    if public:
        _announce_seats(match, seat)


def invite(match: Match, asker: Seat, request: Invite) -> None:
    if "seat" in request:
        seat = next((seat for seat in match.players if seat.number == request["seat"]), None)
        if seat is None or seat.name is not None:
            raise RequestError("bad_invite", "That is not an open player's seat. Pick one that is.")
    elif asker is match.referee:
        raise RequestError("forbidden", "Only a side can invite its spectators. Name a `seat`.")
    else:
        seat = _spectator_seat(match, asker.side)
    code = seat.invite(match.terms.invite_key)
    reply = {"type": "invited", "id": request["id"], "seat": seat.number, "invite": code}
    match.tell(asker, pack(reply))


def declare(match: Match, seat: Seat, request: Declare) -> None:
    if not seat.declared:
        seat.declared = True
        match.tell_seats(match.seats)
    match.tell(seat, pack({"type": "declared", "id": request["id"]}))


def seat_bots(match: Match) -> list[tuple[str, str]]:
    """Give each bot a fresh token, which shuts out any copy that an earlier node ran."""
    bots = [(seat.bot, seat.new_token()) for seat in match.seats if seat.bot is not None]
    if bots:
        match.store_roster()
    return bots


def _spectator_seat(match: Match, side: int) -> Seat:
    """Every side's places are made at once, or their numbers would tell who had asked for one."""
    if not any(seat.role == "spectator" for seat in match.seats):
        for place in range(SPECTATORS_A_SIDE * len(match.sides)):
            match.seats.append(Seat(len(match.seats), place // SPECTATORS_A_SIDE, "spectator"))
    for seat in match.seats:
        if seat.role == "spectator" and seat.side == side and seat.name is None:
            match.store_roster(side)
            return seat
    raise RequestError("full", f"A side can have {SPECTATORS_A_SIDE} spectators.")


def announce_readiness(match: Match, changed: Seat) -> None:
    """Only its side and the referee hear: an enemy who stops to think has seen something."""
    for seat in match.seats:
        if (seat.side == changed.side or seat.role == "referee") and seat is not changed:
            match.tell_seats([seat])


def _announce_seats(match: Match, newcomer: Seat) -> None:
    match.tell_seats([seat for seat in match.seats if seat is not newcomer])


def _welcome(match: Match, seat: Seat, token: str, request: Join | Resume) -> bytes:
    history, missed = _catch_up(match, seat.side, request)
    money = purse(match, seat)
    return pack(
        {
            "type": "welcome",
            "id": request["id"],
            "match": match.id,
            "token": token,
            "seat": seat.number,
            "side": seat.side,
            "role": seat.role,
            "seats": match.roll_call(seat.side),
            "secret_hash": match.terms.secret_hash,
            "clock_ms": match.terms.clock_ms,
            "fixed_tick": match.terms.fixed_tick,
            "average_damage": match.terms.average_damage,
            "window": match.window,
            "mark": match.marks[seat.side],
            "now": match.clock(),
            **match.timing(),
            "ready": seat.ready,
            "last_id": max(seat.last_id, 0),
            "undoable": len(seat.keepsakes),
            "history": history,
            "missed": [frame for record in missed for frame in unpack(record.frames[seat.side])],
            "snapshot": snapshot(match.sides[seat.side]),
            "result": match.result,
            "heard": heard(match, seat),
            **({"resigned": True} if seat.resigned else {}),
            **({"broadcast": match.terms.broadcast} if match.terms.broadcast else {}),
            **({"purse": money} if money else {}),
        }
    )


def _catch_up(match: Match, side: int, request: Join | Resume) -> tuple[str, list[WindowRecord]]:
    known = request.get("window"), request.get("mark")
    if known == (match.window, match.marks[side]):
        return "same", []
    window, mark = known
    behind = match.window - window if isinstance(window, int) else 0
    windows = match.journal.recent_windows(max(behind + 1, _WINDOWS_OF_CONTEXT))
    marks = {record.window: record.marks[side] for record in windows}
    if len(windows) == match.window:
        marks[0] = 0
    if not isinstance(window, int) or mark is None or window < min(marks):
        return "gap", windows[-_WINDOWS_OF_CONTEXT:]
    if marks.get(window) != mark:
        return "differs", windows[-_WINDOWS_OF_CONTEXT:]
    return "same", [record for record in windows if record.window > window]
