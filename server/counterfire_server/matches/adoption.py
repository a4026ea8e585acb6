"""Taking up the matches that have no live node, and that no player has asked for."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING, Final

from counterfire_protocol.errors import RequestError
from counterfire_server.matches.match import Clock
from counterfire_server.store.interface import StoreError

if TYPE_CHECKING:
    from counterfire_server.matches.node import Node

_END_OF_TIME: Final = 2**53


async def adopt_orphans(node: "Node", now_ms: Clock) -> None:
    """Of those awake, take up the overdue; and all, until a dead predecessor's leases lapse."""
    lapsed = now_ms() + 2 * node.settings.lease_ms
    while True:
        began = now_ms()
        with suppress(StoreError):
            before = _END_OF_TIME if began < lapsed else began - node.settings.lease_ms
            held = {*node.matches, *node.dormitory.leases}  # some may fall asleep meanwhile
            for match_id in await node.store.due(before):
                if match_id not in held and match_id not in node.matches:
                    with suppress(RequestError):
                        node.tidy(await node.match(match_id))
        await asyncio.sleep(node.leases.beat_s)
