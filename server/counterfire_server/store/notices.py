"""News for every node, such as a revoked session. It is posted in the ledger, and polled."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Final

from counterfire_server.monitoring.logs import event
from counterfire_server.store.interface import Entries, Ledger, StoreError

log = logging.getLogger(__name__)

POLL_S = 1.0
_PREFIX: Final = "notice/"
_KEPT_S: Final = 600  # far longer than any two machines' clocks differ
_PAGE: Final = 500


def notice(kind: str, subject: str) -> Entries:
    """Put it in the same swap as the change that it tells of."""
    return {f"{_PREFIX}{int(time.time()):012}/{secrets.token_hex(8)}": f"{kind} {subject}".encode()}


async def follow(ledger: Ledger, heeds: Mapping[str, Callable[[str], Awaitable[None]]]) -> None:
    """The heed for each one's kind gets its subject at least once, so must be safe to repeat."""
    heeded: set[str] = set()
    while True:
        await asyncio.sleep(POLL_S)
        with suppress(StoreError):
            posted: dict[str, bytes] = {}
            while page := await ledger.scan(_PREFIX, max(posted, default=None), _PAGE):
                posted.update(page)
            for key in sorted(posted.keys() - heeded):
                kind, _, subject = posted[key].decode().partition(" ")
                try:
                    if kind in heeds:  # a newer node may post others
                        await heeds[kind](subject)
                except StoreError:
                    raise
                except Exception:
                    log.exception("A notice of kind %r raised.", kind, extra=event("notice_fault"))
            heeded = set(posted)
            stale = f"{int(time.time()) - _KEPT_S:012}"
            if old := [_PREFIX + key for key in posted if key < stale]:
                await ledger.swap({}, dict.fromkeys(old))
