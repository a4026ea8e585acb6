"""Turns a node into one of several workers."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Final

from counterfire_server.gateway.gateway import Gateway
from counterfire_server.monitoring.metrics import NodeMetrics
from counterfire_server.workers.board import count_connection
from counterfire_server.workers.commons import Commons
from counterfire_server.workers.crew import Crew
from counterfire_server.workers.dealing import Dealer
from counterfire_server.workers.passing import Passer
from counterfire_server.workers.scraping import CrewMetrics

_POLL_S: Final = 0.02


class Worker:
    def __init__(self, commons: Commons, number: int) -> None:
        self._commons = commons
        self._number = number
        self.listeners = commons.listeners

    def let_first_go_first(self) -> None:
        """It may have to make the store, and SQLite does not queue those who would."""
        while self._number and self._commons.board[0].awaited:
            time.sleep(_POLL_S)

    async def enlist(self, gateway: Gateway) -> None:
        """Before the node accepts or adopts anything."""
        node, commons = gateway.node, self._commons
        self._crew = crew = Crew(commons, self._number, gateway)
        dealer = Dealer(crew, gateway.lobby)
        gateway.lobby.deal = dealer.deal
        passer = Passer(crew, gateway, dealer.home)
        gateway.router.siblings, gateway.router.shares_port = passer.pass_on, passer.shares_port
        gateway.addresses.elsewhere = partial(count_connection, crew.board, crew.row)
        CrewMetrics(crew, NodeMetrics(gateway)).serve(commons.metrics)
        # They start together, or the first would adopt every match that the last run left.
        while any(row.awaited for row in crew.board):
            await node.store.beat(node.id, node.settings.lease_ms)
            crew.row.awaited = False
            await asyncio.sleep(_POLL_S)

    @asynccontextmanager
    async def working(self) -> AsyncIterator[None]:
        self._crew.pulse()
        task = asyncio.create_task(self._crew.run())
        try:
            yield
        finally:
            task.cancel()
