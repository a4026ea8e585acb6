"""Serving a match's history: the parts of its review, and of its replay file."""

from typing import Final

from counterfire_protocol.codec import Raw, pack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.requests import GetReplay, GetReview
from counterfire_server.matches.match import Match
from counterfire_server.matches.replay import replay_part
from counterfire_server.matches.review import chunk_of, read_part, review_parts, share_of, span_of
from counterfire_server.matches.seats import Seat
from counterfire_server.store.interface import Store

BYTES_A_POINT: Final = 4096


def open_to(match: Match, seat: Seat) -> int | None:
    """How many windows of a running match a seat may review, if any."""
    return match.gallery.stored if match.gallery and seat.role == "referee" else None


async def look_up(
    store: Store, match: Match, request: GetReplay | GetReview, shown: int | None
) -> tuple[bytes, int]:
    """The reply, and the points that it costs. Before the end, only `shown` windows can be had."""
    if match.over:
        shown = match.window
    elif shown is None or request["type"] == "replay":
        text = f"The {request['type']} shows everything, so it waits for the end."
        raise RequestError("not_over", text)
    if request["type"] == "replay":
        reply, read = await _replay(store, match, request["part"]), 0
    else:
        reply, read = await _review(store, match, request["part"], shown)
    message = pack({"type": request["type"], "id": request["id"], **reply})
    return message, max(len(message), read) // BYTES_A_POINT


async def _replay(store: Store, match: Match, part: int) -> dict[str, object]:
    parts = 1 + match.journal.chunks
    chunk = await store.chunk(match.id, part - 1) if 0 < part < parts else None
    if part and chunk is None:
        raise _no_such_part(parts)
    return {"parts": parts, "data": replay_part(match, chunk)}


async def _review(
    store: Store, match: Match, part: int, shown: int
) -> tuple[dict[str, object], int]:
    parts, wanted = review_parts(shown), span_of(part, shown)
    if part >= parts:
        raise _no_such_part(parts)
    at_hand = match.gallery.pasts if match.gallery else {}
    if not wanted or wanted.start in at_hand:
        return {"parts": parts, "windows": [Raw(at_hand[window]) for window in wanted]}, 0
    chunk = await store.chunk(match.id, chunk_of(part))
    if chunk is None:
        raise _no_such_part(parts)
    return {"parts": parts, "windows": read_part(chunk, wanted)}, share_of(chunk)


def _no_such_part(parts: int) -> RequestError:
    return RequestError("bad_setting", f"Ask for a part from 0 to {parts - 1}.")
