"""Ending a match from outside: through the node that holds it, or else in its place."""

import asyncio
import secrets
from contextlib import suppress
from typing import Final

from counterfire_protocol.errors import RequestError
from counterfire_protocol.records import WindowRecord, inflate, read_records
from counterfire_protocol.replies import Result
from counterfire_server.content.offer import Offer
from counterfire_server.matches.loading import load_match, terms_of
from counterfire_server.matches.node import Node, now_ms, unavailable
from counterfire_server.matches.shelf import Shelf
from counterfire_server.store.interface import LeasedError, Store
from counterfire_server.store.notices import notice

END: Final = "end"  # the notice that the host wants a match ended
POLL_S = 0.1
_TRIES: Final = 300
_TRIES_A_NOTICE: Final = 50  # a node that was reloading the match lets one go by


async def end_match(store: Store, match_id: str, roster: bytes) -> Result:
    """The result is the match's own if it reaches an end first."""
    digest = terms_of(roster).content  # first, as it refuses a newer format
    for attempt in range(_TRIES):
        if attempt % _TRIES_A_NOTICE == 0:  # even a stalled node has players to tell
            await store.ledger.swap({}, notice(END, match_id))
        with suppress(LeasedError):
            if result := await _end_in_person(store, match_id, digest):
                return result
        await asyncio.sleep(POLL_S)
    raise unavailable("The server that holds the match has been told, but has not ended it yet.")


async def heed_end(node: Node, match_id: str) -> None:
    with suppress(RequestError):  # it is another node's, or has been deleted
        match = await node.match(match_id)
        try:
            if match.result is None and node.matches.get(match_id) is match:
                match.decree(None, "host")
        except Exception as error:
            node.fault(match, error)
        await asyncio.sleep(0)  # a player who waited on the same load takes their seat first
        node.tidy(match)


async def _end_in_person(store: Store, match_id: str, digest: str) -> Result | None:
    # This lease has no heartbeat, so any node can take the match back, and the write then fails.
    lease = f"operator:{secrets.token_hex(8)}"
    stored = await store.claim(match_id, lease)
    if stored is None:
        raise RequestError("unknown_match", "The match has just been deleted.")
    if stored.due is None and stored.last_chunk is not None:
        records = read_records([inflate(stored.last_chunk)])
        return [record.result for record in records if isinstance(record, WindowRecord)][-1]
    content = await Shelf(store, Offer(None)).pinned(digest)
    match = load_match(match_id, lease, stored, content, now_ms)
    match.decree(None, "host")
    return match.result if await store.commit([match.take_write()]) == [True] else None
