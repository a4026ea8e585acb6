"""One URL names a single Redis, a set of Sentinels or a Cluster."""

from dataclasses import dataclass, field
from typing import Any, Final
from urllib.parse import unquote, urlsplit

from redis.asyncio.connection import parse_url

Address = tuple[str, int]

_PORTS: Final = {"sentinel": 26379, "cluster": 6379}
FORMS: Final = (
    "redis://HOST:PORT/DB, redis+sentinel://HOST:PORT,HOST:PORT/NAME/DB or "
    "redis+cluster://HOST:PORT,HOST:PORT, with any USER:PASSWORD@ before the first host"
)


@dataclass(frozen=True, slots=True)
class RedisUrl:
    kind: str  # "sentinel", "cluster", or empty
    seeds: list[Address]
    service: str
    options: dict[str, Any] = field(repr=False)  # of each connection
    sentinel_login: dict[str, Any] = field(repr=False)

    def client_options(self) -> dict[str, Any]:
        """The options as redis-py's clients take them, which is not as its pools do."""
        options = dict(self.options)
        options["ssl"] = options.pop("connection_class", None) is not None
        options.pop("db", None)
        return options


def read_url(url: str) -> RedisUrl:
    """Raises `ValueError`, whose text may quote a password."""
    scheme, _, rest = url.partition("://")
    scheme, _, kind = scheme.lower().partition("+")
    if not kind:
        options: dict[str, Any] = dict(parse_url(url))
        if "path" in options:
            return RedisUrl("", [(options.pop("path"), 0)], "", options, {})
        address = options.pop("host", "localhost"), options.pop("port", 6379)
        return RedisUrl("", [address], "", options, {})
    if kind not in _PORTS or scheme == "unix":
        raise ValueError(kind)
    place, _, query = rest.partition("?")
    authority, _, path = place.partition("/")
    login, _, hosts = authority.rpartition("@")
    service = ""
    if kind == "sentinel":
        service, _, path = path.partition("/")
    options = dict(parse_url(f"{scheme}://{login}@/{path}?{query}"))
    if (path and not path.isdecimal()) or (options.get("db") if kind == "cluster" else not service):
        raise ValueError(path)
    sentinel_login = {key: options.pop(f"sentinel_{key}", None) for key in ("username", "password")}
    seeds = list(dict.fromkeys(_address(host, _PORTS[kind]) for host in hosts.split(",")))
    return RedisUrl(kind, seeds, unquote(service), options, sentinel_login)


def _address(text: str, port: int) -> Address:
    parts = urlsplit(f"//{text}")
    if not parts.hostname:
        raise ValueError(text)
    return parts.hostname, parts.port or port
