"""Fills a new SQLite file and a Redis of its own with accounts and cards, and times the lobby."""

import argparse
import asyncio
import gc
import random
import secrets
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from counterfire_loadtest.services import own_redis
from counterfire_protocol.codec import pack
from counterfire_protocol.replies import Result
from counterfire_server.accounts.account import Account
from counterfire_server.accounts.tokens import new_session
from counterfire_server.cli.bot_host import WorkerHost
from counterfire_server.cli.running import run
from counterfire_server.content.offer import Offer
from counterfire_server.lobby.lobby import Lobby
from counterfire_server.lobby.tickets import Seeker, Ticket
from counterfire_server.matches.card import MatchCard, Place
from counterfire_server.matches.node import Node, now_ms
from counterfire_server.matches.seats import fingerprint
from counterfire_server.settings import Settings
from counterfire_server.store.interface import Entries, Store
from counterfire_server.store.redis_store import RedisStore
from counterfire_server.store.sqlite_store import SqliteStore

BATCH = 32  # as the clerk's
TIMES = 50
MOST_S = 900
DAY_MS = 24 * 3600 * 1000


def card(players: list[Account | None], rated: bool = False) -> MatchCard:
    places = [
        Place(side, side, "player", who and who.name, False, True, None, who and who.id, True)
        for side, who in enumerate(players)
    ]
    names = secrets.token_hex(8), "duel", "Artillery duel", ["West", "East"]
    terms = now_ms(), DAY_MS, False, None, False, not all(players), rated, None
    return MatchCard(*names, places, *terms, started=all(players))


def ended(running: MatchCard) -> MatchCard:
    result = Result(winner=0, ending="objectives", turn=90, scores=[40, 9], secret="0" * 64)
    return replace(running, serial=1, result=result, ended=now_ms())


async def enter(store: Store, entries: list[Entries]) -> None:
    for start in range(0, len(entries), 500):
        await store.ledger.swap(
            {}, {k: v for e in entries[start : start + 500] for k, v in e.items()}
        )


async def timed(name: str, work: Callable[[], Awaitable[object]], times: int = TIMES) -> None:
    walls, loops, began = [], [], time.process_time()
    for _ in range(times):
        start, on_loop = time.perf_counter(), time.thread_time()
        await work()
        walls.append((time.perf_counter() - start) * 1000)
        loops.append((time.thread_time() - on_loop) * 1000)
    cpu = (time.process_time() - began) * 1000 / times
    figures = statistics.median(walls), max(walls), cpu, max(loops)
    print(f"| {name} | {' | '.join(f'{figure:.1f}' for figure in figures)} |", flush=True)


async def measure(store: Store, size: int) -> None:
    settings = Settings()
    lobby = Lobby(Node(store, WorkerHost(), settings, Offer(None)))
    # The asker is last on the ladder, which makes their place the dearest to count.
    session = new_session(secrets.token_hex(8))
    asker = Account(
        session.partition(".")[0], "Asker", 0, "-", (fingerprint(session),), mu=0, games=1
    )
    others = [
        Account(
            secrets.token_hex(8), f"Player {n}", 0, "-" * 97, mu=random.gauss(1500, 200), games=1
        )
        for n in range(size - 1)
    ]
    await enter(store, [account.entries() for account in [asker, *others]])
    seekers = [Seeker(a.id, a.name, True, a.rating, a.rating) for a in others[: size // 10]]
    later = now_ms() + DAY_MS
    await enter(
        store, [Ticket(seeker, "duel", DAY_MS, later, later).entries() for seeker in seekers]
    )

    async def file(name: str, cards: list[MatchCard]) -> None:
        batches = [cards[start : start + BATCH] for start in range(0, len(cards), BATCH)]
        await timed(f"Filing {BATCH} {name}", lambda: lobby.clerk.file(batches.pop()), len(batches))

    async def ask(kind: str, **fields: object) -> Any:
        request: Any = {"type": kind, "id": 0, "session": session, **fields}
        reply = await lobby.answer(request, None)
        assert kind == "seek" or reply.get("cards") or reply.get("rungs")
        pack(reply)
        return reply

    offered = [card([random.choice(others), None]) for _ in range(size // 20)]
    own = [card([asker, random.choice(others)]) for _ in range(size * 3 // 20)]
    rated = [card([*random.sample(others, 2)], rated=True) for _ in range(size * 16 // 20)]
    gc.freeze()  # a server holds none of this
    print("| Work | Median ms | Worst ms | CPU ms | Most on the loop |\n|---|---|---|---|---|")
    await file("new matches", offered + own + rated)
    await file("unrated results", [ended(each) for each in own[size // 20 :]])
    await file("rated results", [ended(each) for each in rated])
    for listing in "open", "mine", "finished":
        await timed(f"50 of `{listing}`", partial(ask, "matches", list=listing, limit=50))
    await timed("50 of the ladder, from the top", partial(ask, "ladder", limit=50, session=None))
    await timed("The same, with the last rung's place", partial(ask, "ladder", limit=50))
    low = replace(asker, mu=1100).rung()
    await timed(
        "50 from near the bottom",
        partial(ask, "ladder", limit=50, after=low and low[0], session=None),
    )
    await timed(
        f"`seek` among {len(seekers):,}", partial(ask, "seek", scenario="duel", clock_ms=DAY_MS)
    )


async def main(size: int) -> None:
    async with asyncio.timeout(MOST_S), AsyncExitStack() as stack:
        file = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "lobby.sqlite3"
        redis, url = await own_redis(stack)
        stores: list[Store] = [SqliteStore(file), RedisStore(url)]
        for store in stores:
            print(f"\n{type(store).__name__}, {size:,} matches and accounts")
            await store.open()
            await measure(store, size)
            await store.close()
        held = redis.rss()
        print(f"\nSQLite's file: {file.stat().st_size / 1e6:.0f} MB. Redis: {held / 1e6:.0f} MB.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    run(main(max(parser.parse_args().matches, 1000)))
