"""Creates matches."""

import asyncio
import hashlib
import secrets
from dataclasses import replace
from typing import Final

from counterfire_engine import RULES
from counterfire_protocol.codec import pack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.replies import Created
from counterfire_protocol.requests import Create
from counterfire_server.lobby.creations import Creations
from counterfire_server.matches.match import Match
from counterfire_server.matches.mustering import require_enough
from counterfire_server.matches.node import Node, now_ms
from counterfire_server.matches.seats import NO_SIDE, Identity, Seat
from counterfire_server.matches.terms import Content, Terms
from counterfire_server.store.interface import spread

DEFAULT_CLOCK_MS: Final = 300_000


class Founder:
    def __init__(self, node: Node, creations: Creations) -> None:
        self._node = node
        self._creations = creations
        self._founding: dict[str, asyncio.Task[None]] = {}

    async def create(self, request: Create, who: Identity | None, address: str | None) -> Created:
        node = self._node
        node.offer.require(request["scenario"])
        if request.get("rated") and who is None:
            raise RequestError("bad_session", "To create a rated match, give a `session`.")
        if request.get("rated") and (any(request.get("bots", [])) or request.get("referee")):
            raise RequestError("bad_setting", "A match with a bot or a referee cannot be rated.")
        match = _name(request)
        again = "nonce" in request and await self.exists(match)
        if not again:
            await self.require_room()
        lineup = request.get("sides"), request.get("team", 1)
        content = await node.shelf.offered(request["scenario"], *lineup)
        budget = request.get("budget")
        if budget is not None:
            if "units" in request:
                raise RequestError("bad_setting", "Give `units` or a `budget`, but not both.")
            require_enough(content.setup, budget)
        terms = replace(
            plain_terms(content, request.get("clock_ms", DEFAULT_CLOCK_MS)),
            units=_units(content, request.get("units")),
            fixed_tick=request.get("fixed_tick", False),
            budget=budget,
            average_damage=request.get("average_damage", False),
            open=request.get("open", False),
            rated=request.get("rated", False),
            broadcast=request.get("broadcast"),
        )
        seats = seats_for(content, request.get("bots", []), node.bots.names)
        players = [replace(seat) for seat in seats]  # as they are now, whoever comes and goes
        if request.get("referee"):
            seats.append(Seat(len(seats), NO_SIDE, "referee"))
        if not again:
            await self._creations.count(match, address, who.account if who else None)
            found = self.found_once if "nonce" in request else self._found
            await found(match, terms, content, seats)
        if "nonce" in request:  # a copy of the request may have been first
            terms, _ = await node.roster(match)
        key = terms.invite_key
        reply: Created = {
            "type": "created",
            "id": request["id"],
            "match": match,
            "invites": [None if seat.bot else seat.invite(key) for seat in players],
        }
        if request.get("referee"):
            reply["referee"] = Seat(len(players), NO_SIDE, "referee").invite(key)
        return reply

    async def require_room(self) -> None:
        await self._node.require_leases()
        if await self._node.store.nearly_full():
            raise RequestError("full", "This server has no room to store a new match. Try later.")
        self._node.require_room()

    async def exists(self, match: str) -> bool:
        if founding := self._founding.get(match):
            await asyncio.shield(founding)
        return await self._node.store.roster(match) is not None

    async def found_once(
        self, match: str, terms: Terms, content: Content, seats: list[Seat]
    ) -> None:
        """Make a match that others may be making too, here or on another node. One of them wins."""

        async def found() -> None:
            if await self._node.store.roster(match) is not None:
                return
            await self.require_room()
            await self._node.store.keep_content(content.digest, content.stored)
            try:
                if match not in self._node.matches:
                    await self._found(match, terms, content, seats)
            except RequestError:
                if await self._node.store.roster(match) is None:
                    raise

        if match not in self._founding:
            self._founding[match] = asyncio.create_task(found())
            self._founding[match].add_done_callback(lambda _: self._founding.pop(match))
        await asyncio.shield(self._founding[match])

    async def _found(self, match: str, terms: Terms, content: Content, seats: list[Seat]) -> None:
        """Every match has a secret of its own, and a slot in the tick."""
        node = self._node
        node.require_room()
        phase_ms = node.slots.phase_ms(spread(match), node.store.shards, terms.clock_ms)
        terms = replace(terms, secret=secrets.token_bytes(32), phase_ms=phase_ms, created=now_ms())
        await node.found(Match.create(match, node.new_lease(), terms, content, seats, now_ms))


def _name(request: Create) -> str:
    """The same request with the same nonce names the same match, on any node."""
    if "nonce" not in request:
        return secrets.token_hex(8)
    return hashlib.sha256(pack(sorted({**request, "id": 0}.items()))).hexdigest()[:16]


def plain_terms(content: Content, clock_ms: int, *, rated: bool = False) -> Terms:
    """The `Founder` fills in the secret."""
    key = secrets.token_bytes(32)
    return Terms(content.digest, RULES, b"", key, None, clock_ms, False, 0, rated=rated)


def _units(content: Content, units: int | None) -> int | None:
    most = content.setup.scenario.max_units
    if units is not None and most is None:
        raise RequestError("bad_setting", "This scenario's forces are fixed. Leave `units` out.")
    if units is not None and most is not None and not 1 <= units <= most:
        raise RequestError("bad_setting", f"This scenario takes from 1 to {most} units a side.")
    return units


def seats_for(content: Content, bots: list[str | None], known: list[str]) -> list[Seat]:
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
