"""Quick match. There is no matchmaker: each `seek` looks at its own neighbours in the queue.

One swap pairs two tickets and names their match. Whichever holder asks next makes that match if
it is not there yet, so a node can die at any step.
"""

import secrets
from collections.abc import Iterable, Mapping
from typing import Final

from msgspec.structs import replace

from counterfire_protocol.errors import RequestError
from counterfire_protocol.lobby import Seek, Seeking
from counterfire_server.accounts.account import FIRST_MU
from counterfire_server.lobby.creations import Creations
from counterfire_server.lobby.founding import Founder, plain_terms, seats_for
from counterfire_server.lobby.index import find_card
from counterfire_server.lobby.tickets import (
    EXPIRING,
    Pairing,
    Seeker,
    Ticket,
    read_ticket,
    ticket_key,
)
from counterfire_server.matches.node import Node, now_ms, unavailable
from counterfire_server.matches.seats import Identity
from counterfire_server.store.interface import Entries, refiled

PLACE_MS: Final = 10_000
_RENEW_MS: Final = 3_000  # a place is written again no more often than this
_PAIRED_MS: Final = 10 * 60 * 1000  # long enough for a restart
_NEIGHBOURS: Final = 4  # looked at on each side
_TRIES: Final = 4  # when others keep taking the same neighbour
_SWEPT_AT_ONCE: Final = 200

# Each ticket as the ledger has it, so that a swap can expect exactly that.
_Read = dict[str, bytes | None]


class Queue:
    def __init__(self, node: Node, founder: Founder, creations: Creations) -> None:
        self._node = node
        self._ledger = node.store.ledger
        self._founder = founder
        self._creations = creations

    async def seek(self, request: Seek, who: Identity | None, address: str | None) -> Seeking:
        assert who is not None
        self._node.offer.require(request["scenario"])
        info = next(s for s in self._node.offer.scenarios if s["name"] == request["scenario"])
        if len(info["seats"]) != 2:
            raise RequestError("bad_setting", "A quick match needs a scenario with two seats.")
        for _ in range(_TRIES):
            if reply := await self._try(request, who, address):
                return reply
        raise unavailable("The queue is busy.")

    async def sweep(self, now: int) -> None:
        found = await self._ledger.scan(EXPIRING, None, _SWEPT_AT_ONCE)
        read = await self._read(owner.decode() for key, owner in found if int(key[:14]) <= now)
        lapsed = {t.seeker.account: None for t in _tickets(read) if t.until <= now}
        await self._swap(read, lapsed)

    async def _try(self, request: Seek, who: Identity, address: str | None) -> Seeking | None:
        """None if someone else has changed one of the tickets meanwhile."""
        now, stopping = now_ms(), request.get("stop", False)
        read = await self._read([who.account])
        ticket = next((t for t in _tickets(read) if _stands(t, request, now)), None)
        if ticket and ticket.pairing and not await self._over(ticket.pairing.match):
            return await self._send_off(request, ticket, read)
        waiting: Seeking = {"type": "seeking", "id": request["id"], "match": None, "seat": None}
        if stopping:
            return waiting if await self._swap(read, {who.account: None}) else None
        if ticket is None or ticket.pairing:
            skill = round(FIRST_MU) if who.rating is None else who.rating
            seeker = Seeker(who.account, who.name, who.member, who.rating, skill)
            ticket = Ticket(seeker, request["scenario"], request["clock_ms"], now, 0)
        if ticket.until < now + PLACE_MS - _RENEW_MS:
            ticket = replace(ticket, until=now + PLACE_MS)
        neighbours = await self._neighbours(ticket)
        read |= neighbours
        others = _tickets(neighbours)
        changes: dict[str, Ticket | None] = {
            t.seeker.account: None for t in others if t.until <= now
        }
        rival = _nearest(ticket, others, now)
        if rival is None:
            return waiting if await self._swap(read, changes | {who.account: ticket}) else None
        await self._founder.require_room()
        players = secrets.SystemRandom().sample([ticket.seeker, rival.seeker], 2)
        pairing = Pairing(secrets.token_hex(8), players)
        await self._creations.count(pairing.match, address, who.account)
        for each in ticket, rival:
            changes[each.seeker.account] = replace(each, pairing=pairing, until=now + _PAIRED_MS)
        if not await self._swap(read, changes):
            await self._creations.give_back(pairing.match, address, who.account)
            return None
        return await self._try(request, who, address)

    async def _send_off(self, request: Seek, ticket: Ticket, read: _Read) -> Seeking:
        """The ticket is kept a little longer, in case this answer is lost."""
        assert ticket.pairing is not None
        match, players, account = (
            ticket.pairing.match,
            ticket.pairing.players,
            ticket.seeker.account,
        )
        if not await self._founder.exists(match):
            content = await self._node.shelf.offered(ticket.scenario)
            seats = seats_for(content, [], [])
            for seat, player in zip(seats, players, strict=True):
                seat.give_to(
                    Identity(player.account, player.name, player.member, player.rating, "")
                )
            terms = plain_terms(content, ticket.clock_ms, rated=True)
            await self._founder.found_once(match, terms, content, seats)
        if request.get("stop"):
            await self._swap(read, {account: None})
        elif not ticket.told:
            await self._swap(read, {account: replace(ticket, told=True, until=now_ms() + PLACE_MS)})
        number = players.index(ticket.seeker)
        return {"type": "seeking", "id": request["id"], "match": match, "seat": number}

    async def _over(self, match: str) -> bool:
        if held := self._node.matches.get(match):
            return held.over
        card = await find_card(self._ledger, match)
        return card is not None and card.result is not None

    async def _neighbours(self, ticket: Ticket) -> _Read:
        accounts: set[str] = set()
        for line, place in ticket.lines():
            found = await self._ledger.scan(line, place, _NEIGHBOURS)
            accounts.update(account.decode() for _, account in found)
        return await self._read(accounts - {ticket.seeker.account})

    async def _read(self, accounts: Iterable[str]) -> _Read:
        listed = list(accounts)
        stored = await self._ledger.read([ticket_key(account) for account in listed])
        return dict(zip(listed, stored, strict=True))

    async def _swap(self, read: _Read, tickets: Mapping[str, Ticket | None]) -> bool:
        before: Entries = {}
        after: Entries = {}
        for account, ticket in tickets.items():
            before |= read_ticket(stored).entries() if (stored := read[account]) else {}
            after |= ticket.entries() if ticket else {}
        changes = refiled(before, after)
        expected = {ticket_key(account): read[account] for account in tickets}
        return not changes or await self._ledger.swap(expected, changes)


def _tickets(read: _Read) -> list[Ticket]:
    return [read_ticket(stored) for stored in read.values() if stored]


def _stands(ticket: Ticket, request: Seek, now: int) -> bool:
    """A pairing that its holder has not heard of stands, whatever they now ask for."""
    same = (ticket.scenario, ticket.clock_ms) == (request["scenario"], request["clock_ms"])
    return ticket.until > now and (same or (ticket.pairing is not None and not ticket.told))


def _nearest(ticket: Ticket, others: list[Ticket], now: int) -> Ticket | None:
    """Of those within the reach of whichever has waited longer."""

    def gap(other: Ticket) -> int:
        return abs(other.seeker.skill - ticket.seeker.skill)

    def suits(other: Ticket) -> bool:
        same = (other.scenario, other.clock_ms) == (ticket.scenario, ticket.clock_ms)
        free = other.pairing is None and other.until > now
        return same and free and gap(other) <= max(ticket.reach(now), other.reach(now))

    return min(filter(suits, others), key=lambda other: (gap(other), other.since), default=None)
