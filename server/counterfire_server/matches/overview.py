"""What those who see the truth are told in place of a welcome, and the key that shares it."""

from counterfire_engine.knowledge.frames import packed_snapshots
from counterfire_protocol.codec import pack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.gallery import Share, Survey
from counterfire_server.matches.gallery import Gallery, billing
from counterfire_server.matches.match import Match
from counterfire_server.matches.refereeing import docket
from counterfire_server.matches.seats import Seat
from counterfire_server.matches.talk import heard


def watchers_overview(match: Match, gallery: Gallery, request_id: int) -> bytes:
    view = {"shown": gallery.shown, "delay": gallery.delay or 0, "result": gallery.result}
    return pack({**_heading(match, request_id), "seats": billing(match.seats), **view})


def referees_overview(
    match: Match, seat: Seat, token: str, request_id: int, seats: list[object]
) -> bytes:
    return pack(
        {
            **_heading(match, request_id),
            "seats": seats,
            "shown": match.window,
            "delay": 0,
            "result": match.result,
            "token": token,
            **({"broadcast": match.terms.broadcast} if match.terms.broadcast else {}),
            "seat": seat.number,
            "last_id": max(seat.last_id, 0),
            **match.timing(),
            "snapshots": packed_snapshots(match.sides),
            "heard": heard(match, seat),
            "docket": docket(match),
        }
    )


def survey(match: Match, seat: Seat, request: Survey) -> int:
    """Returns the size of the reply."""
    if seat.role != "referee":
        raise RequestError("forbidden", "Only a referee sees every side.")
    present = {"shown": match.window, "snapshots": packed_snapshots(match.sides)}
    reply = pack({"type": "surveyed", "id": request["id"], **present})
    match.tell(seat, reply)
    return len(reply)


def share(match: Match, seat: Seat, request: Share) -> None:
    if not match.over:
        raise RequestError("not_over", "The link shows everything, so it waits for the end.")
    match.tell(seat, pack({"type": "shared", "id": request["id"], "key": match.terms.share_key}))


def _heading(match: Match, request_id: int) -> dict[str, object]:
    about = {"match": match.id, "secret_hash": match.terms.secret_hash, "now": match.clock()}
    return {"type": "overview", "id": request_id, **about}
