"""How many replicas must have a write before it counts as committed."""

import re
from typing import Final

from counterfire_server.store.redis_layouts import Replicas
from counterfire_server.store.redis_scripts import in_full, script
from counterfire_server.store.redis_server import RedisServer
from counterfire_server.store.redis_url import Address

_NOTE: Final = "cf:replicas"
_LAG_S: Final = 2  # a replica reports once a second


def attached(info: dict[str, str]) -> list[dict[str, str]]:
    """The replicas in a primary's INFO that have finished their first copy."""
    rows = (value for key, value in info.items() if re.fullmatch(r"slave\d+", key))
    found = (dict(re.findall(r"(\w+)=([^,]*)", row)) for row in rows)
    return [replica for replica in found if replica["state"] == "online"]


def addresses(info: dict[str, str]) -> set[Address]:
    return {(replica["ip"], int(replica["port"])) for replica in attached(info)}


async def count(primary: RedisServer, known: Replicas | None, *, clustered: bool) -> None:
    """Sets `primary.needed` to all that could be promoted, and never 0 for one that is cut off."""
    info = await primary.info("replication")
    online = attached(info)
    if clustered:  # where a failed primary is nobody's replica, so the cluster's own list will do
        before = len(known or ()) if primary.expected is None else primary.expected
        primary.expected = max(before, len(online))
    elif not (online or known) and (primary.expected == 0 or not await primary.one("GET", _NOTE)):
        primary.expected = 0
    else:
        ids = info["master_replid"], info["master_replid2"]
        census = script("census", [_NOTE], len(online), len(known or ()), *ids)
        primary.expected = int(await primary.one(*in_full(census)))
    needed = primary.expected
    if known is not None:
        needed = min(needed, max(sum(known.values()), 1), len(known))
    # WAIT counts any replica, so one that is not needed must not stand in for one that is.
    primary.needed = max(needed, sum(int(replica["lag"]) <= _LAG_S for replica in online))
