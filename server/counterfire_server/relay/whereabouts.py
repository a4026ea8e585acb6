"""The address at which the other nodes reach this one."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import ip_address
from typing import Final

from counterfire_server.networks import read_address
from counterfire_server.settings import Settings

# In place of a host. Each node knows the store's machine by an address of its own.
BESIDE_THE_STORE: Final = ""


def store_hosts(settings: Settings) -> list[str]:
    seeds = []
    if settings.redis:
        from counterfire_server.store.redis_url import read_url  # slow to import

        seeds = read_url(settings.redis).seeds
    return [host for host, port in seeds if port] or ["localhost"]  # a Unix socket has no port


async def own_address(settings: Settings, bound: str, port: int) -> tuple[str, int]:
    if settings.advertise is not None:
        host, given = read_address(settings.advertise)
        return host, given or port
    if not ip_address(bound).is_unspecified:
        return bound, port
    family = socket.AF_INET6 if ":" in bound else socket.AF_INET
    for host in store_hosts(settings):
        source = await asyncio.to_thread(_source, host, family)
        if source is not None and not ip_address(source).is_loopback:
            return source, port
    return BESIDE_THE_STORE, port


def _source(host: str, family: socket.AddressFamily) -> str | None:
    """This end of the route to a host. Connecting a datagram socket sends nothing."""
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((host, 1))
        return str(probe.getsockname()[0])
    return None
