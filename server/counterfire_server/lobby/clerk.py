"""Files the cards that matches leave in the outbox. Any number of clerks can work at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Final

from msgspec.structs import replace

from counterfire_server.accounts.account import Account, account_key, read_account
from counterfire_server.lobby.index import LAPSING, card_key, entries, page
from counterfire_server.lobby.ratings import counts, rate
from counterfire_server.matches.card import MatchCard, read_card
from counterfire_server.matches.node import now_ms
from counterfire_server.monitoring.logs import event
from counterfire_server.store.interface import Store, StoreError, refiled

log = logging.getLogger(__name__)

REST_S = 0.25  # between rounds, so that a busy server's cards are filed many to a swap
IDLE_S = 5.0  # with no word from its own node, for the cards that a dead node left
_FEW: Final = 16  # either store hands over the whole of an outbox smaller than this
_OFFERS_A_ROUND: Final = 32
_PLACES_A_SWAP: Final = 64  # bounds how long the event loop, and the store, are held


@contextmanager
def _carrying_on() -> Iterator[None]:
    try:
        yield
    except StoreError:
        pass
    except Exception:
        log.exception(
            "The lobby's lists could not be brought up to date.", extra=event("lobby_fault")
        )


def batches(cards: Sequence[MatchCard]) -> Iterator[list[MatchCard]]:
    """The work of filing a card grows with its places: each has lists, and perhaps a rating."""
    batch: list[MatchCard] = []
    places = 0
    for card in cards:
        if batch and places + len(card.places) > _PLACES_A_SWAP:
            yield batch
            batch, places = [], 0
        batch.append(card)
        places += len(card.places)
    if batch:
        yield batch


class Clerk:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._ledger = store.ledger

    async def run(self, news: asyncio.Event, chores: Callable[[], Awaitable[None]]) -> None:
        """`news` is set when this node has stored a card. `chores` are done now and then."""
        # Side by side, since a busy server's outbox is never empty.
        await asyncio.gather(self._keep_filing(news), self._keep_house(chores))

    async def _keep_filing(self, news: asyncio.Event) -> None:
        while True:
            news.clear()
            with _carrying_on():
                await self.drain()
            await asyncio.sleep(REST_S)
            with suppress(TimeoutError):
                async with asyncio.timeout(IDLE_S):
                    await news.wait()

    async def _keep_house(self, chores: Callable[[], Awaitable[None]]) -> None:
        while True:
            with _carrying_on():
                await self.withdraw_offers(now_ms())
                await chores()
            await asyncio.sleep(IDLE_S)

    async def drain(self) -> None:
        """A card leaves the outbox only once it is filed, and filing it again changes nothing."""
        while outbox := await self._store.cards():
            cards = sorted(map(read_card, outbox.values()), key=lambda card: card.ended or 0)
            for batch in batches(cards):
                await self.file(batch)
            await self._store.filed(outbox)
            if len(outbox) < _FEW:
                return

    async def file(self, cards: Sequence[MatchCard]) -> None:
        while not await self._try_filing(cards):
            pass

    async def withdraw_offers(self, now: int) -> None:
        cards, _ = await page(self._ledger, LAPSING, None, _OFFERS_A_ROUND)
        for card in cards:
            if card.offered <= now:
                before, key = entries(card), card_key(card.match)
                after = entries(replace(card, offered=0))
                (stored,) = await self._ledger.read([key])
                if stored and read_card(stored) == card:
                    await self._ledger.swap({key: stored}, refiled(before, after))

    async def _try_filing(self, cards: Sequence[MatchCard]) -> bool:
        """A result's ratings change in the swap that first files it, and so exactly once."""
        players = {p.account for card in cards if counts(card) for p in card.places if p.account}
        keys = [*(card_key(card.match) for card in cards), *map(account_key, players)]
        expected = dict(zip(keys, await self._ledger.read(keys), strict=True))
        found = filter(None, (expected[account_key(player)] for player in players))
        unrated = {account.id: account for account in map(read_account, found)}
        accounts: dict[str, Account] = dict(unrated)
        changes: dict[str, bytes | None] = {}
        for card in cards:
            stored = expected[card_key(card.match)]
            old = read_card(stored) if stored else None
            if old and (old.result or old.serial >= card.serial):
                continue
            if card.result and not old and not await self._store.roster(card.match):
                continue  # it was counted, and has been deleted since this clerk read the outbox
            if old and not card.offered:
                card = replace(card, offered=old.offered)
            if counts(card):
                card = rate(card, accounts)
            changes |= refiled(entries(old) if old else {}, entries(card))
        for account in accounts.values():
            changes |= refiled(unrated[account.id].entries(), account.entries())
        return not changes or await self._ledger.swap(expected, changes)
