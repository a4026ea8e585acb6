"""Walking the ledger a page at a time."""

from collections.abc import AsyncIterator
from typing import Final

from counterfire_server.store.interface import Ledger

_PAGE: Final = 500


async def walk(
    ledger: Ledger, prefix: str, after: str | None = None
) -> AsyncIterator[tuple[str, bytes]]:
    while page := await ledger.scan(prefix, after, _PAGE):
        for entry in page:
            yield entry
        after = page[-1][0]
