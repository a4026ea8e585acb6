"""Where the ledger keeps each match's card, and the lists that lead to it."""

from collections.abc import AsyncIterator, Iterable
from typing import Final

from counterfire_server.matches.card import LIVE_CLOCK_MS, MatchCard, read_card, write_card
from counterfire_server.store.interface import Entries, Ledger

OPEN: Final = "open/"
BROADCASTS: Final = "broadcasts/"
LAPSING: Final = "lapsing/"  # offers, by when they run out
RUNNING: Final = "running/"  # every unfinished match, the oldest first
ENDED: Final = "ended/"  # every finished match, the first to end first

_END_OF_TIME: Final = 10**14 - 1
_PAGE: Final = 200


def card_key(match: str) -> str:
    return f"card/{match}"


def own_list(listing: str, account: str) -> str:
    return f"{listing}/{account}/"


def oldest_first(time: int) -> str:
    return f"{time:014}"


def listings(card: MatchCard) -> set[str]:
    """Its key in each list that has it."""

    def newest_first(time: int) -> str:
        return f"{oldest_first(_END_OF_TIME - time)}/{card.match}"

    holders = [(place.account, place.move) for place in card.places if place.account]
    if card.ended is not None:
        keys = {own_list("finished", account) + newest_first(card.ended) for account, _ in holders}
        return keys | {f"{ENDED}{oldest_first(card.ended)}/{card.match}"}
    by_age = newest_first(card.created)
    keys = {f"{own_list('mine', account)}{int(not move)}{by_age}" for account, move in holders}
    keys.add(f"{RUNNING}{oldest_first(card.created)}/{card.match}")
    if card.broadcast and card.started:
        keys.add(BROADCASTS + by_age)
    if card.open and not card.started and any(p.name and not p.bot for p in card.places):
        if card.clock_ms >= LIVE_CLOCK_MS:
            keys.add(OPEN + by_age)
        elif card.offered:
            keys |= {OPEN + by_age, f"{LAPSING}{oldest_first(card.offered)}/{card.match}"}
    return keys


def entries(card: MatchCard) -> Entries:
    return {card_key(card.match): write_card(card), **dict.fromkeys(listings(card), b"1")}


async def find_card(ledger: Ledger, match: str) -> MatchCard | None:
    (stored,) = await ledger.read([card_key(match)])
    return None if stored is None else read_card(stored)


async def find_cards(ledger: Ledger, matches: Iterable[str]) -> list[MatchCard]:
    return [read_card(card) for card in await ledger.read([*map(card_key, matches)]) if card]


async def page(
    ledger: Ledger, prefix: str, after: str | None, limit: int
) -> tuple[list[MatchCard], str | None]:
    """Some of a list, and where to go on from if there is more."""
    found = [key for key, _ in await ledger.scan(prefix, after, limit + 1)]
    keys = found[:limit]
    stored = await ledger.read([card_key(key.rpartition("/")[2]) for key in keys])
    cards = [(key, read_card(data)) for key, data in zip(keys, stored, strict=True) if data]
    # A card may have left the list between the two reads.
    listed = [card for key, card in cards if prefix + key in listings(card)]
    return listed, keys[-1] if len(found) > limit else None


async def every_card(ledger: Ledger, prefix: str) -> AsyncIterator[MatchCard]:
    """A whole list, such as `RUNNING` or `ENDED`. It is safe to `unlist` along the way."""
    after = None
    while True:
        cards, after = await page(ledger, prefix, after, _PAGE)
        for card in cards:
            yield card
        if after is None:
            return


async def unlist(ledger: Ledger, cards: Iterable[MatchCard]) -> None:
    """Forget finished matches, whose cards never change. The ratings stay as they are."""
    await ledger.swap({}, dict.fromkeys(key for card in cards for key in entries(card)))
