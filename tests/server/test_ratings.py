"""A result counts exactly once, and the ladder shows it."""

import asyncio
from types import SimpleNamespace

import pytest

from counterfire_server.accounts.account import Account
from counterfire_server.lobby.clerk import Clerk, batches
from counterfire_server.lobby.ratings import rate
from counterfire_server.matches.card import MatchCard, Place
from counterfire_server.store.interface import StoreError
from support.lobbies import cards, member, seated, standing


class Unsteady:
    """A store whose ledger takes each swap, and then lets `after` happen to its answer."""

    def __init__(self, store, before=None, after=None):
        self._store, self._before, self._after = store, before, after
        self.ledger = self

    def __getattr__(self, name):
        return getattr(self._store if hasattr(self._store, name) else self._store.ledger, name)

    async def swap(self, expected, changes):
        if self._before:
            await self._before()
        taken = await self._store.ledger.swap(expected, changes)
        if self._after:
            await self._after()
        return taken


async def lose():
    raise StoreError("timed out")


def test_crowded_matches_are_filed_fewer_at_a_time():
    outbox = [SimpleNamespace(places=[None] * seats) for seats in [2] * 33 + [33, 32, 32]]

    assert [len(batch) for batch in batches(outbox)] == [32, 2, 2]


async def test_a_result_counts_once_whatever_befalls_the_clerks(start_host, make_store):
    host = await start_host(make_store)
    store = host.store.real
    ann, bob = await host.guest("Ann"), await host.guest("Bob")

    async def no_cards():
        return {}

    async def play():
        host.store.cards = no_cards  # the node's own clerk files nothing
        clients = await seated(host, [ann, bob], rated=True)
        await clients[1].ask("resign")
        return await store.cards()

    # The swap is stored and its answer lost, so the card stays in the outbox for the next clerk.
    await play()
    with pytest.raises(StoreError):
        await Clerk(Unsteady(store, after=lose)).drain()
    assert await store.cards()
    await Clerk(store).drain()
    assert not await store.cards()
    assert [await standing(host, ann), await standing(host, bob)] == [(1611, 1), (1389, 1)]

    # Two clerks have both read the card, and the accounts, before either swaps.
    await play()
    both_ready = asyncio.Barrier(2)
    await asyncio.gather(*(Clerk(Unsteady(store, both_ready.wait)).drain() for _ in range(2)))
    assert (await standing(host, ann))[1] == 2

    # The node stops between the result and its filing.
    assert await play()
    await host.restart()
    rating, games = await standing(host, ann)
    changes = [card["yours"]["rating_change"] for card in await cards(host, "finished", ann)]
    assert (games, len(changes), sum(changes)) == (3, 3, rating - 1500)


async def test_unrated_and_abandoned_matches_do_not_count(host):
    ann, bob = await host.guest(), await host.guest()
    await (await seated(host, [ann, bob]))[0].ask("resign")
    await (await seated(host, [ann], rated=True))[0].ask("resign")
    host.match((await seated(host, [ann, bob], rated=True))[0]).abandon()
    assert len(await cards(host, "finished", ann)) == 3
    assert await standing(host, ann) == (1500, 0)


def gains(sides, winner, ending, scores, beaten):
    places = [
        Place(n, side, "player", "", False, False, None, str(n)) for n, side in enumerate(sides)
    ]
    result = {"winner": winner, "ending": ending, "scores": scores}
    terms = 0, 1, False, None, False, False, True, None, True
    card = MatchCard("", "", "", [""] * len(scores), places, *terms, result=result, beaten=beaten)
    accounts = {place.account: Account(place.account, "", 0) for place in places}
    return [place.rating_change for place in rate(card, accounts).places]


def test_teams_draws_and_many_sides_are_ranked():
    first, mate, loser, _ = gains([0, 0, 1, 1], 0, "destruction", [0, 9], [1])
    assert first == mate == -loser > 0
    assert gains([0, 1], None, "turn_limit", [4, 4], []) == [0, 0]
    eight = gains(range(8), 7, "objectives", [39, 1, 2, 3, 4, 5, 6, 40], [0])
    assert eight == sorted(set(eight))


async def test_the_ladder_has_rated_members_in_order(start_host, make_store):
    host = await start_host(make_store)
    ratings = {"Cat": 1400, "Ann": 1900, "Dan": -5, "Bob": 1650}
    sessions = {name: await member(host, name, mu=mu, games=1) for name, mu in ratings.items()}
    await member(host, "New")
    await member(host, "Banned", mu=2000, games=9, banned=True)
    first = await host.ask("ladder", limit=2, session=sessions["Dan"])
    last = await host.ask("ladder", limit=2, after=first["next"])
    rungs = [(rung["place"], rung["name"]) for rung in first["rungs"] + last["rungs"]]
    assert rungs == [(1, "Ann"), (2, "Bob"), (3, "Cat"), (4, "Dan")]
    assert (first["yours"], last["yours"], last["next"]) == (last["rungs"][1], None, None)

    guest = await host.guest()
    await (await seated(host, [sessions["Cat"], guest], rated=True))[1].ask("resign")
    rating, _ = await standing(host, sessions["Cat"])
    rungs = (await host.ask("ladder"))["rungs"]
    assert [rung["rating"] for rung in rungs] == [1900, 1650, rating, -5]
