"""Deleting finished matches, and what nothing needs any more."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Final

from counterfire_server.accounts.account import account_key, read_account
from counterfire_server.admin.paging import walk
from counterfire_server.lobby.creations import CREATED, RECHECK
from counterfire_server.lobby.index import ENDED, every_card, find_cards, listings, unlist
from counterfire_server.matches.loading import seats_of, terms_of
from counterfire_server.store.archive import RefusedError
from counterfire_server.store.interface import Store

_AT_ONCE: Final = 100  # so that a running server's commits wait only a moment


@dataclass(frozen=True)
class Unused:
    contents: Collection[str] = ()
    guests: Sequence[str] = ()


async def ended_before(store: Store, time: int) -> list[str]:
    matches = []
    async for card in every_card(store.ledger, ENDED):
        if card.ended is None or card.ended > time:
            break
        matches.append(card.match)
    return matches


async def delete_matches(store: Store, matches: Sequence[str]) -> None:
    """In an order that can be cut short anywhere, and run again.

    Players' lists lose a match first. Its card goes last: it says that the result has been counted.
    """
    going = set(matches)
    for prefix in CREATED, RECHECK:
        async for key, _ in walk(store.ledger, prefix):
            if key.rpartition("/")[2] in going:
                await store.ledger.swap({}, {prefix + key: None})
    for start in range(0, len(matches), _AT_ONCE):
        cards = await find_cards(store.ledger, matches[start : start + _AT_ONCE])
        shown = (key for card in cards for key in listings(card) if not key.startswith(ENDED))
        await store.ledger.swap({}, dict.fromkeys(shown))
        await store.archive.forget([card.match for card in cards])
        await unlist(store.ledger, cards)


async def find_unused(store: Store, without: Collection[str], before: int) -> Unused:
    """What would be unused `without` these matches. A guest must be older than `before`."""
    await _require_no_server(store)
    contents, seated = await store.archive.digests(), set()
    async for match, roster in store.archive.rosters():
        if match not in without:
            contents.discard(terms_of(roster).content)
            seated |= {seat.account for seat in seats_of(roster)}
    guests = []
    async for _, stored in walk(store.ledger, account_key("")):
        account = read_account(stored)
        kept = account.member or account.banned or account.games or account.id in seated
        if not kept and account.created <= before:
            guests.append(account.id)
    return Unused(contents, guests)


async def delete_unused(store: Store, unused: Unused) -> None:
    await _require_no_server(store)
    await store.archive.forget_contents(unused.contents)
    for start in range(0, len(unused.guests), _AT_ONCE):
        await _require_no_server(store)
        keys = map(account_key, unused.guests[start : start + _AT_ONCE])
        await store.ledger.swap({}, dict.fromkeys(keys))


async def _require_no_server(store: Store) -> None:
    if await store.archive.served():
        raise RefusedError(
            "A server is running, and could be about to use what looks unused. "
            "Stop it, or leave out --unused."
        )
