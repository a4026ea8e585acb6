"""What is asked of each Redis at the start. It all comes from INFO, since CONFIG is often off."""

import asyncio
import logging
from typing import Final

from counterfire_server.monitoring.logs import event
from counterfire_server.store.interface import StoreError, UnsafeStoreError
from counterfire_server.store.redis_server import RedisServer

log = logging.getLogger(__name__)

_LOADING_S: Final = 0.1


async def require_primary(server: RedisServer, kind: str) -> None:
    """Refuse a server that is not what the URL takes it for, and wait for one that is loading."""
    info = await server.info()
    place = "{}:{}".format(*server.address)
    if info.get("redis_mode", info.get("server_mode")) == "sentinel":
        raise StoreError(f"{server.name} is a Sentinel. Use redis+sentinel://{place}/NAME.")
    if info.get("cluster_enabled") == "1" and kind != "cluster":
        raise StoreError(f"{server.name} is part of a Cluster. Use redis+cluster://{place}.")
    if info["role"] != "master":
        primary = f"{info['master_host']}:{info['master_port']}"
        raise StoreError(f"{server.name} is a replica. Its primary is at {primary}.")
    if int(info["redis_version"].partition(".")[0]) < 7:
        raise StoreError(
            f"{server.name} is version {info['redis_version']}. It must be 7 or later."
        )
    if info["loading"] == "1":
        log.warning("Waiting for %s to load its data.", server.name, extra=event("store_loading"))
    while info["loading"] == "1":
        await asyncio.sleep(_LOADING_S)
        info = await server.info("persistence")


async def require_safe(server: RedisServer) -> None:
    info = await server.info()
    name = f"{server.name}, a replica," if info["role"] != "master" else server.name
    if info["maxmemory_policy"] != "noeviction":
        raise UnsafeStoreError(f"{name} could evict matches. Set `maxmemory-policy noeviction`")
    if info["loading"] == "1":  # when INFO says that the AOF is off, whether it is or not
        raise StoreError(f"{server.name} is loading its data.")
    if info["aof_enabled"] != "1":
        raise UnsafeStoreError(f"{name} would lose matches on a restart. Set `appendonly yes`")
