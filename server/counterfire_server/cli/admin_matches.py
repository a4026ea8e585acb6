"""`counterfire admin matches`, `seats`, `end` and `delete`."""

import asyncio
import re
import sys
from contextlib import suppress
from typing import Any, Final

from counterfire_server.admin import deletion
from counterfire_server.admin.ending import end_match
from counterfire_server.cli.admin_accounts import find_account
from counterfire_server.cli.output import CommandError, Page, moment
from counterfire_server.lobby.clerk import Clerk
from counterfire_server.lobby.index import ENDED, RUNNING, find_card, own_list, page
from counterfire_server.matches.card import MatchCard, place_of
from counterfire_server.matches.loading import seats_of
from counterfire_server.matches.node import now_ms
from counterfire_server.store.interface import Store, StoreError

_FILING_S: Final = 1
_HOUR_MS: Final = 3600 * 1000
_AGE: Final = re.compile(r"([0-9]{1,6})([hd])")


async def list_matches(
    store: Store,
    name: str | None,
    account_id: str | None,
    after: str | None,
    limit: int,
    *,
    finished: bool,
) -> Page:
    await _bring_lists_up_to_date(store)
    prefix = ENDED if finished else RUNNING
    if name is not None or account_id is not None:
        account = await find_account(store, name, account_id)
        prefix = own_list("finished" if finished else "mine", account.id)
    cards, more = await page(store.ledger, prefix, after, limit)
    return Page([_figures(card) for card in cards], more)


async def list_seats(store: Store, match: str) -> Page:
    places = map(place_of, seats_of(await _roster(store, match)))
    columns = "seat", "side", "role", "bot", "member", "account", "name"
    return Page([{column: getattr(place, column) for column in columns} for place in places])


async def end(store: Store, match: str) -> dict[str, Any]:
    roster = await _roster(store, match)
    await _bring_lists_up_to_date(store)
    if (card := await find_card(store.ledger, match)) and card.result:
        raise CommandError("That match is already over.")
    result = await end_match(store, match, roster)
    await _bring_lists_up_to_date(store)
    return {"match": match, "ending": result["ending"], "turn": result["turn"]}


async def delete(
    store: Store, match: str | None, age: str | None, *, unused: bool, dry_run: bool, yes: bool
) -> dict[str, Any]:
    if (match is None) == (age is None):
        raise CommandError("Give either a match's id or --older-than.")
    if unused and age is None:
        raise CommandError("--unused needs --older-than, which says how old a guest must be.")
    before = now_ms() - (0 if age is None else _milliseconds(age))
    await _bring_lists_up_to_date(store)
    if match is None:
        matches = await deletion.ended_before(store, before)
    else:
        matches = [await _finished(store, match)]
    spare = await deletion.find_unused(store, set(matches), before) if unused else deletion.Unused()
    counts = {"matches": len(matches), "contents": len(spare.contents), "guests": len(spare.guests)}
    if dry_run or not any(counts.values()):
        return {**counts, "deleted": False}
    if not yes:
        _confirm(counts)
    await deletion.delete_matches(store, matches)
    if unused:  # a server may have come and gone while the question waited
        spare = await deletion.find_unused(store, (), before)
        await deletion.delete_unused(store, spare)
    return {**counts, "contents": len(spare.contents), "guests": len(spare.guests), "deleted": True}


def _milliseconds(age: str) -> int:
    if not (parts := _AGE.fullmatch(age)):
        raise CommandError("Give --older-than in days or hours, such as 90d or 12h.")
    return int(parts[1]) * _HOUR_MS * (24 if parts[2] == "d" else 1)


def _confirm(counts: dict[str, int]) -> None:
    doomed = ", ".join(f"{name}: {count}" for name, count in counts.items() if count)
    print(f"Delete for good ({doomed})? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin is None or sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise CommandError("Nothing was deleted. To go ahead with no question, give --yes.")


async def _finished(store: Store, match: str) -> str:
    card = await find_card(store.ledger, match)
    if card is None or card.result is None:
        await _roster(store, match)
        raise CommandError("That match is not over. End it first, with `counterfire admin end`.")
    return match


async def _roster(store: Store, match: str) -> bytes:
    if roster := await store.roster(match):
        return roster
    raise CommandError(f"There is no match {match!r}.")


async def _bring_lists_up_to_date(store: Store) -> None:
    """A server that has stopped may have left cards unfiled. A full store cannot take them yet."""
    with suppress(StoreError, TimeoutError):
        # A busy server's outbox is never empty.
        async with asyncio.timeout(_FILING_S if await store.archive.served() else None):
            await Clerk(store).drain()


def _figures(card: MatchCard) -> dict[str, Any]:
    figures: dict[str, Any] = {"match": card.match, "scenario": card.scenario}
    figures |= {"created": moment(card.created), "rated": card.rated}
    if card.result is None:
        figures["state"] = "paused" if card.recess else "playing" if card.started else "waiting"
    else:
        winner = card.result["winner"]
        figures |= {"ended": moment(card.ended), "ending": card.result["ending"]}
        figures["winner"] = None if winner is None else card.sides[winner]
    return figures | {"players": [place.name for place in card.places if place.name is not None]}
