"""Reading the settings that list networks and origins."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Final

_ORIGIN: Final = re.compile(r"(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")
_USUAL_PORTS: Final = {"http": "80", "https": "443"}


def read_networks(text: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(item) for item in _items(text)]


def read_origins(text: str) -> set[str]:
    """Each as a browser writes it."""
    origins = set()
    for item in _items(text):
        if not (found := _ORIGIN.fullmatch(item.lower())):
            raise ValueError(f"{item!r} is not an origin, such as https://games.example:8443")
        scheme, host, port = found.groups()
        usual = port in (None, _USUAL_PORTS[scheme])
        origins.add(f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}")
    return origins


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]
