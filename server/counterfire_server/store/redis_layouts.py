"""Where the primaries are, and which replicas could take their places. redis-py finds them."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from typing import Any, Final, Protocol

from redis.asyncio import Redis
from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.asyncio.sentinel import MasterNotFoundError, Sentinel
from redis.exceptions import RedisClusterException, RedisError

from counterfire_server.store.interface import StoreError
from counterfire_server.store.redis_server import RedisServer, patience
from counterfire_server.store.redis_url import Address, RedisUrl

_ASKING_S: Final = 1  # another server can be asked instead

Replicas = dict[Address, bool]  # whether each is up, which it is unless a majority says otherwise


class Layout(Protocol):
    primaries: list[Address]

    async def locate(self, *, lost: bool) -> None:
        """Bring `primaries` up to date. `lost` says that a call has failed since the last time."""

    def primary(self, slot: int) -> Address: ...

    async def replicas(self, primary: RedisServer) -> Replicas | None:
        """None if only the primary can say."""

    async def close(self) -> None: ...


class Alone:
    def __init__(self, url: RedisUrl) -> None:
        self.primaries = url.seeds

    async def locate(self, *, lost: bool) -> None:
        """It is where the URL says."""

    def primary(self, slot: int) -> Address:
        return self.primaries[0]

    async def replicas(self, primary: RedisServer) -> None:
        return None

    async def close(self) -> None:
        """It has no connections of its own."""


@dataclass(frozen=True, slots=True)
class _View:
    """What one Sentinel says."""

    primary: dict[str, Any]
    replicas: list[dict[str, Any]]


class Sentinels:
    def __init__(self, url: RedisUrl) -> None:
        self.primaries: list[Address] = []
        self._service = url.service
        options = patience(_ASKING_S) | url.client_options() | url.sentinel_login
        self._sentinel = Sentinel(url.seeds, sentinel_kwargs=options)
        self._clients = dict(zip(url.seeds, self._sentinel.sentinels, strict=True))
        self._views: list[_View] = []

    async def locate(self, *, lost: bool) -> None:
        clients = list(self._clients.values())
        answers = await asyncio.gather(*map(self._ask, clients))
        views = {c: v for c, v in zip(clients, answers, strict=True) if isinstance(v, _View)}
        self._views = list(views.values())
        if not views:
            whys = (f"{h}:{p}: {why}" for (h, p), why in zip(self._clients, answers, strict=True))
            raise StoreError(f"No Sentinel names a primary `{self._service}`. {' '.join(whys)}")
        # One that missed a failover goes on naming the old primary.
        epoch = max(int(view.primary["config-epoch"]) for view in self._views)
        self._sentinel.sentinels = [
            c for c in views if int(views[c].primary["config-epoch"]) == epoch
        ]
        try:
            self.primaries = [await self._sentinel.discover_master(self._service)]
        except MasterNotFoundError:  # its text describes each connection
            raise StoreError(f"The Sentinels say that `{self._service}` is down.") from None

    def primary(self, slot: int) -> Address:
        return self.primaries[0]

    async def replicas(self, primary: RedisServer) -> Replicas | None:
        views = [view for view in self._views if _address(view.primary) == primary.address]
        if not views:
            raise StoreError(f"No Sentinel names {primary.name} as the primary.")
        # A minority may be cut off with the primary, while the rest promote the replica.
        others = max(len(self._clients) - 1, *(v.primary["num-other-sentinels"] for v in views))
        known = [replica for view in views for replica in view.replicas]
        if not known and 2 * len(views) <= others + 1:
            return None
        down = Counter(_address(replica) for replica in known if replica["is_sdown"])
        return {address: 2 * down[address] <= others + 1 for address in map(_address, known)}

    async def close(self) -> None:
        for client in self._clients.values():
            await client.aclose()

    async def _ask(self, client: Redis) -> _View | str:
        try:
            primary: Any = await client.sentinel_master(self._service)
            return _View(primary, await client.sentinel_slaves(self._service))
        except (RedisError, OSError) as error:
            return "It is not a Sentinel." if "unknown command" in str(error) else str(error)


class Cluster:
    def __init__(self, url: RedisUrl) -> None:
        self.primaries: list[Address] = []
        self._nodes = RedisCluster(
            startup_nodes=[ClusterNode(*seed) for seed in url.seeds],
            dynamic_startup_nodes=False,  # the URL's names may outlast every address
            **patience(_ASKING_S) | url.client_options(),
        ).nodes_manager

    async def locate(self, *, lost: bool) -> None:
        if lost:  # otherwise a server says when a slot has moved
            try:
                await self._nodes.initialize()
            except RedisClusterException as error:
                raise StoreError(str(error)) from None
            primaries = self._nodes.get_nodes_by_server_type("primary")
            self.primaries = [(node.host, int(node.port)) for node in primaries]

    def primary(self, slot: int) -> Address:
        node = self._nodes.get_node_from_slot(slot)
        return node.host, int(node.port)

    async def replicas(self, primary: RedisServer) -> Replicas:
        """The slot map leaves out those that have failed."""
        me = await primary.one("CLUSTER", "MYID")
        found = {}
        for line in await primary.one("CLUSTER", "REPLICAS", me):
            _, place, flags, *_ = line.decode().split()
            host, _, port = place.partition("@")[0].rpartition(":")
            found[host, int(port)] = "fail" not in flags.split(",")
        return found

    async def close(self) -> None:
        for node in [*self._nodes.nodes_cache.values(), *self._nodes.startup_nodes.values()]:
            await node.disconnect()


def layout_of(url: RedisUrl) -> Layout:
    if url.kind == "sentinel":
        return Sentinels(url)
    return Cluster(url) if url.kind else Alone(url)


def _address(state: dict[str, Any]) -> Address:
    return state["ip"], state["port"]
