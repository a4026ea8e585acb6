"""The live nodes and where they are. One call to the store follows them all."""

import asyncio
import secrets
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Final

import msgspec

from counterfire_server.matches.node import Node
from counterfire_server.relay.whereabouts import own_address, store_hosts
from counterfire_server.store.interface import StoreError

_LAST_CALL_S: Final = 0.2
_CALLS_A_LEASE: Final = 3
_CALLS_WHILE_RELAYING: Final = 12  # this delay is added to a stalled owner's lease


class Entry(msgspec.Struct, frozen=True):
    host: str
    port: int
    key: bytes  # signs what is relayed to this node


@dataclass(eq=False)
class Peer:
    id: str
    host: str
    port: int
    key: bytes
    on_gone: set[Callable[[], None]] = field(default_factory=set)
    gone: bool = False
    shunned_until: float = 0
    quiet_until: float = 0

    def cut(self) -> None:
        self.gone = True
        for cut in list(self.on_gone):
            cut()


class Directory:
    def __init__(self, node: Node) -> None:
        self._node = node
        self.key = secrets.token_bytes(32)
        self.peers: dict[str, Peer] = {}  # all but this node
        self.hosts: set[str] = set()  # from which nodes are known to dial
        self._entry = b""
        self._calling = asyncio.Lock()

    @property
    def relayed(self) -> int:
        """How many sockets are relayed, or about to be."""
        return sum(len(peer.on_gone) for peer in self.peers.values())

    @asynccontextmanager
    async def following(self, listeners: list[socket.socket]) -> AsyncIterator[None]:
        """Goes around the node's life, so that its entry is removed after its last beat."""
        bound, port = min(listeners, key=lambda each: each.family).getsockname()[:2]  # IPv4 first
        address = await own_address(self._node.settings, bound, port)
        self._entry = msgspec.msgpack.encode(Entry(*address, self.key))
        task = asyncio.create_task(self._follow())
        try:
            yield
        finally:
            task.cancel()
            for peer in self.peers.values():
                peer.cut()
        with suppress(TimeoutError):  # another node will sweep it
            await asyncio.wait_for(self.call_roll(), _LAST_CALL_S)

    async def _follow(self) -> None:
        while True:
            calls = _CALLS_WHILE_RELAYING if self.relayed else _CALLS_A_LEASE
            await asyncio.sleep(self._node.settings.lease_ms / calls / 1000)
            await self.call_roll()

    async def find(self, node: str) -> Peer | None:
        async with self._calling:
            if node not in self.peers:
                await self._refresh()
        return self.peers.get(node)

    async def call_roll(self) -> None:
        """This also enters this node if it is alive, and removes it if it is not."""
        async with self._calling:  # or an old answer could follow a new one
            await self._refresh()

    async def _refresh(self) -> None:
        node = self._node
        with suppress(StoreError):  # then no match can move either
            entries = await node.store.roll_call(node.id, self._entry)
            entries.pop(node.id, None)
            if entries.keys() == self.peers.keys():
                return
            for name in entries.keys() - self.peers.keys():
                entry = msgspec.msgpack.decode(entries[name], type=Entry)
                host = entry.host or store_hosts(node.settings)[0]
                self.peers[name] = Peer(name, host, entry.port, entry.key)
            for name in self.peers.keys() - entries.keys():
                self.peers.pop(name).cut()
            self.hosts = {peer.host for peer in self.peers.values()}
