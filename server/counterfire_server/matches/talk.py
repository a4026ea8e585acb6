"""Chat, mute and map markers: who may send each, and who is told."""

from typing import Any, Final, NamedTuple

from counterfire_protocol.codec import pack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.talk import Conversation, Line, Mark, Marker, Mute, Say, Talk, Unmark
from counterfire_server.bucket import Bucket
from counterfire_server.matches.match import Match
from counterfire_server.matches.minutes import occupant
from counterfire_server.matches.seats import Seat

MARKERS_A_SEAT: Final = 12
TALK_A_SECOND: Final = 1
TALK_AT_ONCE: Final = 20
# Records stay in the log until it is sealed, and a window can last for days.
TALK_BYTES_A_WINDOW: Final = 32 * 1024


class _Deed(NamedTuple):
    """What goes in the minutes, and whom it concerns."""

    entry: list[Any]
    listeners: list[Seat]
    news: dict[str, object] | None = None


def talk(match: Match, seat: Seat, request: Talk) -> None:
    if request["type"] == "say":
        deed = _say(match, seat, request)
    elif request["type"] == "mute":
        deed = _mute(match, seat, request)
    elif request["type"] == "mark":
        deed = _mark(match, seat, request)
    else:
        deed = _unmark(match, seat, request)
    take_down(match, seat, request["type"], request["id"], deed.entry, deed.listeners)
    if deed.news is not None:
        message = pack(deed.news)
        for listener in deed.listeners:
            match.tell(listener, message)
    acknowledge(match, seat, request["id"])


def take_down(
    match: Match, seat: Seat, kind: str, command_id: int, entry: list[Any], listeners: list[Seat]
) -> None:
    """Put a command in the minutes, and hold back those whom it concerns until it is stored."""
    _charge(match, seat)
    record = match.minutes.take(kind, seat.number, command_id, match.window, entry)
    if match.leased:
        write = match.journal.staged()
        write.records.append(record)
        for listener in [seat, *listeners]:  # even those away, whose welcome would tell them
            listener.needs = write.after + 1


def acknowledge(match: Match, seat: Seat, command_id: int) -> None:
    seat.last_id = command_id
    ack = _ack(command_id)
    seat.acks.add(command_id, ack)
    match.tell(seat, ack)


def heard(match: Match, seat: Seat) -> Conversation:
    """What a seat is given back when it returns."""
    minutes = match.minutes
    return {
        "chat": [
            line
            for speaker, line in minutes.lines
            if _hears(seat, line["side"]) and not minutes.mutes(seat, speaker)
        ],
        "markers": [marker for marker in minutes.markers if _hears(seat, marker["side"])],
        "muted": [other.number for other in match.seats if minutes.mutes(seat, occupant(other))],
    }


def restore_acks(match: Match) -> None:
    """Talk has its own records, but shares each seat's ids with its other commands."""
    for number, voice in match.minutes.voices.items():
        seat = match.seats[number]
        acks = seat.acks.by_id() | {i: _ack(i) for i in voice.ids}
        seat.acks.clear()
        for command_id in sorted(acks):
            seat.acks.add(command_id, acks[command_id])
        seat.last_id = max([seat.last_id, *voice.ids])


def _say(match: Match, seat: Seat, request: Say) -> _Deed:
    side = _addressed(match, seat, request)
    if not request["text"].strip():
        raise RequestError("bad_setting", "That line is blank. Type something to say.")
    line: Line = {
        "seat": seat.number,
        "name": seat.name or "",
        "side": side,
        "text": request["text"],
        "at": match.clock(),
    }
    speaker = occupant(seat)
    listeners = [each for each in _audience(match, side) if not match.minutes.mutes(each, speaker)]
    return _Deed([speaker, line], listeners, {"type": "said", "line": line})


def _addressed(match: Match, seat: Seat, request: Say) -> int | None:
    side = request.get("side")
    if request["to"] == "all":
        if seat.role == "spectator":
            raise RequestError("forbidden", "A spectator speaks only to its side.")
        if side is not None:
            raise RequestError("bad_setting", "That is to `all`, but names a `side`. Choose one.")
        return None
    if seat.role != "referee":
        if side not in (None, seat.side):
            raise RequestError("forbidden", "Only a referee can speak to another side alone.")
        return seat.side
    if side is None or side >= len(match.sides):
        raise RequestError("bad_setting", f"Name a `side` from 0 to {len(match.sides) - 1}.")
    return side


def _mute(match: Match, seat: Seat, request: Mute) -> _Deed:
    other = next((each for each in match.seats if each.number == request["seat"]), None)
    if other is None or other.name is None or other is seat:
        raise RequestError("bad_setting", "Name the seat of someone else at this match.")
    return _Deed([occupant(seat), occupant(other), request["muted"]], [])


def _mark(match: Match, seat: Seat, request: Mark) -> _Deed:
    markers = _markers_for(match, seat)
    terrain = match.content.setup.terrain
    if (
        request["x"] >= terrain.width * terrain.cell
        or request["y"] >= terrain.height * terrain.cell
    ):
        raise RequestError("bad_setting", "That is off the map. Mark a place on it.")
    if sum(marker["seat"] == seat.number for marker in markers) >= MARKERS_A_SEAT:
        raise RequestError("full", f"A player can have {MARKERS_A_SEAT} markers. Remove one first.")
    marker: Marker = {
        "id": match.minutes.next_marker(seat.side),
        "seat": seat.number,
        "side": seat.side,
        "kind": request["kind"],
        "x": request["x"],
        "y": request["y"],
        "label": request.get("label", ""),
    }
    return _redrawn(match, seat.side, [marker], [*markers, marker])


def _unmark(match: Match, seat: Seat, request: Unmark) -> _Deed:
    """One that has already gone is no error: two team-mates may reach for it at once."""
    left = [marker for marker in _markers_for(match, seat) if marker["id"] != request["marker"]]
    return _redrawn(match, seat.side, [seat.side, request["marker"]], left)


def _markers_for(match: Match, seat: Seat) -> list[Marker]:
    if seat.role != "player":
        raise RequestError("forbidden", f"A {seat.role} cannot change a side's markers.")
    return [marker for marker in match.minutes.markers if marker["side"] == seat.side]


def _redrawn(match: Match, side: int, entry: list[Any], markers: list[Marker]) -> _Deed:
    news: dict[str, object] = {"type": "markers", "side": side, "markers": markers}
    return _Deed(entry, _audience(match, side), news)


def _charge(match: Match, seat: Seat) -> None:
    voice = match.minutes.voice(seat.number)
    if match.leased and voice.window == match.window and voice.spent >= TALK_BYTES_A_WINDOW:
        raise RequestError("forbidden", "That is all the chat and markers that one window takes.")
    voice.pace = voice.pace or Bucket(TALK_A_SECOND, TALK_AT_ONCE)
    if not voice.pace.take(1):
        raise RequestError("too_fast", "That is too much talk at once. Wait a second.")


def _audience(match: Match, side: int | None) -> list[Seat]:
    return [seat for seat in match.seats if _hears(seat, side)]


def _hears(seat: Seat, side: int | None) -> bool:
    return side is None or side == seat.side or seat.role == "referee"


def _ack(command_id: int) -> bytes:
    return pack({"type": "ack", "id": command_id})
