"""Everything that a client can ask of the server outside a match."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from counterfire_protocol.messages import LobbyRequest
from counterfire_server.accounts.book import REVOKED, Book
from counterfire_server.accounts.desk import AccountDesk
from counterfire_server.accounts.sentry import Sentry
from counterfire_server.admin.ending import END, heed_end
from counterfire_server.gateway.limits import Addresses, Quotas
from counterfire_server.gateway.turnstile import Turnstile
from counterfire_server.lobby.clerk import Clerk
from counterfire_server.lobby.creations import Creations
from counterfire_server.lobby.founding import Founder
from counterfire_server.lobby.ladder import ladder
from counterfire_server.lobby.lists import list_matches
from counterfire_server.lobby.queue import Queue
from counterfire_server.lobby.rematch import REMATCH, heed_rematch
from counterfire_server.matches.card import OFFERED_MS, on_offer
from counterfire_server.matches.node import Node, now_ms
from counterfire_server.matches.seats import Identity, Link
from counterfire_server.store.notices import follow
from counterfire_server.store.tallies import now_us


class Lobby:
    def __init__(self, node: Node) -> None:
        self.node = node
        self.addresses = Addresses(node.settings)
        self.quotas = Quotas(node.store.ledger, node.settings)
        self.creations = Creations(node.store.ledger, self.quotas, node.settings)
        self.turnstile = Turnstile()
        self.book = Book(node.store.ledger, node.bots.names)
        self.sentry = Sentry(self.book, node.settings.closed, node.settings.connections_per_account)
        self._accounts = AccountDesk(self.book, self.sentry, self.quotas, node.store)
        self.founder = Founder(node, self.creations)
        self.queue = Queue(node, self.founder, self.creations)
        self.clerk = Clerk(node.store)
        self.deal: Callable[[LobbyRequest, str | None], Awaitable[Mapping[str, object]]]
        self.deal = self.answer_here  # workers choose among themselves
        self._renewed = now_ms()
        # What this node does about each kind of notice, given its subject.
        self._heeds: dict[str, Callable[[str], Awaitable[None]]] = {
            REVOKED: self.sentry.expel,
            END: partial(heed_end, node),
            REMATCH: partial(heed_rematch, node),
        }

    async def heed_notices(self) -> None:
        await follow(self.node.store.ledger, self._heeds)

    async def keep_lists(self) -> None:
        await self.clerk.run(self.node.carded, self._chores)

    async def _chores(self) -> None:
        await self.queue.sweep(now_ms())
        await self.quotas.sweep(now_us())
        await self.creations.sweep(now_us())
        if now_ms() >= self._renewed + OFFERED_MS // 4:
            self._renewed = now_ms()
            for match in self.node.matches.values():
                if on_offer(match):
                    match.renew_card()

    async def identify(self, session: str | None, link: Link | None = None) -> Identity | None:
        """Every request that can carry a session passes through here, with or without one."""
        return await self.sentry.identify(session, link)

    async def answer(self, request: LobbyRequest, address: str | None) -> Mapping[str, object]:
        founds = request["type"] == "create" or request["type"] == "seek"
        return await (self.deal if founds else self.answer_here)(request, address)

    async def answer_here(self, request: LobbyRequest, address: str | None) -> Mapping[str, object]:
        if request["type"] == "create":
            who = await self.identify(request.get("session"))
            return await self.founder.create(request, who, address)
        if request["type"] == "matches":
            who = await self.identify(request.get("session"))
            return await list_matches(self.node.store.ledger, request, who)
        if request["type"] == "ladder":
            who = await self.identify(request.get("session"))
            asker = await self.book.find(who.account) if who else None
            return await ladder(self.node.store.ledger, request, asker)
        if request["type"] == "seek":
            return await self.queue.seek(request, await self.identify(request["session"]), address)
        return await self._accounts.answer(request, address)
