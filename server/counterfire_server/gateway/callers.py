"""Whose request this is, as far as its peer and its headers can be believed."""

import logging
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import Final

from websockets.datastructures import Headers

from counterfire_server.monitoring.logs import event
from counterfire_server.networks import read_networks, read_origins
from counterfire_server.settings import Settings

log = logging.getLogger(__name__)

Ip = IPv4Address | IPv6Address

_parse: Final = lru_cache(256)(ip_address)  # a request asks several times, and it is slow
_SIGNS_OF_A_PROXY: Final = ("forwarded", "via", "x-forwarded-", "x-real-ip")


class Callers:
    """An address is a name to count by. None is for a program on the server's own machine."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._proxies = read_networks(settings.trusted_proxies)
        self._origins = read_origins(settings.allowed_origins)
        self._warned = False

    def before_request(self, peer: str, own: str) -> str | None:
        """None if only the request can tell."""
        ip = _parse(peer)
        return None if self._trusted(ip) or self._local(ip, own) else _name(ip)

    def of_request(self, peer: str, own: str, headers: Headers) -> str | None:
        ip = _parse(peer)
        if self._local(ip, own):
            if self._direct(own, headers):
                return None
            if not self._trusted(ip) and not self._warned:
                self._warned = True
                log.warning(
                    "A proxy at %s is not in `trusted_proxies`: its clients count as one.",
                    peer,
                    extra=event("untrusted_proxy"),
                )
        # Each proxy adds its own peer on the right. The client can write the rest.
        for hop in reversed(",".join(headers.get_all("X-Forwarded-For")).split(",")):
            if not self._trusted(ip) or (earlier := _read(hop)) is None:
                break
            ip = earlier
        return _name(ip)

    def allows_origin(self, headers: Headers) -> bool:
        hosts = [host.lower() for host in headers.get_all("Host")]
        origins = (origin.lower() for origin in headers.get_all("Origin"))
        return all(o in self._origins or [o.partition("://")[2]] == hosts for o in origins)

    def _trusted(self, ip: Ip) -> bool:
        return any(ip in network for network in self._proxies)

    def _local(self, ip: Ip, own: str) -> bool:
        return not self._settings.limit_own_machine and (ip.is_loopback or ip == _parse(own))

    def _direct(self, own: str, headers: Headers) -> bool:
        """A proxy on this machine either says that it is one, or passes on the public name."""
        hosts = headers.get_all("Host")
        if len(hosts) != 1 or any(name.startswith(_SIGNS_OF_A_PROXY) for name in headers):
            return False
        if (ip := _read(hosts[0])) is None:
            return hosts[0].partition(":")[0].lower() == "localhost"
        return ip.is_unspecified or self._local(ip, own)


def _read(text: str) -> Ip | None:
    """An address, with or without a port."""
    text = text.strip()
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        ip = ip_address(text)
    except ValueError:
        return None
    return (ip.ipv4_mapped or ip) if ip.version == 6 else ip


def _name(ip: Ip) -> str:
    # One IPv6 customer has a whole /64.
    return str(ip if ip.version == 4 else IPv6Network((int(ip), 64), strict=False))
