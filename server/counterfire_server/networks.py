"""Reading the settings that name networks, origins and addresses."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Final

_ORIGIN: Final = re.compile(r"(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")
_ADDRESS: Final = re.compile(
    r"([\w-]{1,63}(?:\.[\w-]{1,63})*\.?|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?", re.ASCII
)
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


def read_address(text: str) -> tuple[str, int | None]:
    found = _ADDRESS.fullmatch(text.lower())
    if not found or found[1] in ("0.0.0.0", "[::]") or not 0 < int(found[2] or 1) < 2**16:
        raise ValueError(f"{text!r} is not an address, such as node-a, 10.0.0.5:8000 or [fd00::5]")
    return found[1].strip("[]"), int(found[2]) if found[2] else None


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]
