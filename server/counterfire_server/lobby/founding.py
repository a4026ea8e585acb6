"""Creates a match."""

import secrets
from typing import Final

from counterfire_engine import RULES
from counterfire_protocol.errors import RequestError
from counterfire_protocol.replies import Created
from counterfire_protocol.requests import Create
from counterfire_server.matches.match import Match
from counterfire_server.matches.mustering import require_enough
from counterfire_server.matches.node import Node, now_ms, unavailable
from counterfire_server.matches.seats import NO_SIDE, Identity, Seat
from counterfire_server.matches.terms import SLOTS_A_SHARD, Content, Terms
from counterfire_server.store.interface import StoreError, spread

DEFAULT_CLOCK_MS: Final = 300_000


async def create(node: Node, request: Create, who: Identity | None) -> Created:
    node.offer.require(request["scenario"])
    if request.get("rated") and who is None:
        raise RequestError("bad_session", "To create a rated match, give a `session`.")
    if request.get("rated") and (any(request.get("bots", [])) or request.get("referee")):
        raise RequestError("bad_setting", "A match with a bot or a referee cannot be rated.")
    if node.paused:
        raise unavailable("The server cannot reach its store.")
    try:
        if await node.store.nearly_full():
            raise RequestError("full", "This server has no room to store a new match. Try later.")
        lineup = request.get("sides"), request.get("team", 1)
        content = await node.shelf.offered(request["scenario"], *lineup)
    except StoreError:
        raise unavailable("The server cannot reach its store.") from None
    node.require_room()
    budget = request.get("budget")
    if budget is not None:
        if "units" in request:
            raise RequestError("bad_setting", "Give `units` or a `budget`, but not both.")
        require_enough(content.setup, budget)
    match_id = secrets.token_hex(8)
    clock_ms = request.get("clock_ms", DEFAULT_CLOCK_MS)
    slots = node.store.shards * SLOTS_A_SHARD
    terms = Terms(
        content=content.digest,
        rules=RULES,
        secret=secrets.token_bytes(32),
        invite_key=secrets.token_bytes(32),
        units=_units(content, request.get("units")),
        clock_ms=clock_ms,
        fixed_tick=request.get("fixed_tick", False),
        phase_ms=spread(match_id) % slots * clock_ms // slots,
        budget=budget,
        average_damage=request.get("average_damage", False),
        created=now_ms(),
        open=request.get("open", False),
        rated=request.get("rated", False),
        broadcast=request.get("broadcast"),
    )
    seats = _seats(content, request.get("bots", []), node.bots.names)
    invites = [None if seat.bot else seat.invite(terms.invite_key) for seat in seats]
    reply: Created = {"type": "created", "id": request["id"], "match": match_id, "invites": invites}
    if request.get("referee"):
        seats.append(Seat(len(seats), NO_SIDE, "referee"))
        reply["referee"] = seats[-1].invite(terms.invite_key)
    await node.found(Match.create(match_id, node.new_lease(), terms, content, seats, now_ms))
    return reply


def _units(content: Content, units: int | None) -> int | None:
    most = content.setup.scenario.max_units
    if units is not None and most is None:
        raise RequestError("bad_setting", "This scenario's forces are fixed. Leave `units` out.")
    if units is not None and most is not None and not 1 <= units <= most:
        raise RequestError("bad_setting", f"This scenario takes from 1 to {most} units a side.")
    return units


def _seats(content: Content, bots: list[str | None], known: list[str]) -> list[Seat]:
    sides = content.setup.seat_sides
    if bots and len(bots) != len(sides):
        raise RequestError(
            "bad_setting", f"This scenario has {len(sides)} seats. Give `bots` one entry for each."
        )
    seats = [Seat(number, side, "player") for number, side in enumerate(sides)]
    for seat, bot in zip(seats, bots, strict=False):
        if bot is not None and bot not in known:
            raise RequestError(
                "unknown_bot", f"There is no bot {bot!r}. Choose from {', '.join(known)}."
            )
        seat.bot = seat.name = bot
    if all(seat.bot for seat in seats):
        raise RequestError("bad_setting", "Leave one seat to a client, or nobody could watch.")
    return seats
