"""What all of a node's connections share."""

import asyncio
from time import monotonic

from counterfire_server.gateway.callers import Callers
from counterfire_server.gateway.connection import Connection
from counterfire_server.gateway.pages import Pages
from counterfire_server.gateway.routing import Router
from counterfire_server.lobby.lobby import Lobby
from counterfire_server.matches.node import Node


class Gateway:
    def __init__(self, node: Node) -> None:
        self.node = node
        self.pages = Pages()
        self.lobby = Lobby(node)
        self.addresses = self.lobby.addresses
        self.callers = Callers(node.settings)
        self.router = Router(node)
        self.connections: set[Connection] = set()

    def accept(self) -> Connection:
        return Connection(self)

    async def patrol(self) -> None:
        settings = self.node.settings
        while True:
            await asyncio.sleep(min(settings.hello_s, settings.ping_s) / 4)
            now = monotonic()
            for connection in list(self.connections):
                connection.check(now)
            self.addresses.forget_idle()
