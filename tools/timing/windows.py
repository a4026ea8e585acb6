"""A window of every scenario, between `veteran` bots at a table with no sockets or store."""

import io
from collections.abc import Iterable
from time import thread_time
from typing import Final

from counterfire import Game, Order, View
from counterfire.bots import find_bot
from counterfire_arena.games import play_table
from counterfire_protocol.bounds import MAX_ORDERS
from counterfire_protocol.longhand import read_frames
from counterfire_protocol.messages import Request
from counterfire_protocol.records import WindowRecord, inflate, read_records
from counterfire_protocol.replays import open_replay
from counterfire_server.content.offer import Offer
from counterfire_server.matches.offline import Table
from counterfire_server.matches.seats import Link
from counterfire_server.matches.terms import Content
from timing.tables import print_table

_WINDOWS: Final = 10


class _Brief(find_bot("veteran")):
    """It resigns after a few windows, and gives no more orders than one message holds."""

    async def orders(self, game: Game) -> Iterable[Order]:
        if game.window == _WINDOWS:
            await game.resign()
            return []
        return list(await super().orders(game))[:MAX_ORDERS]


class _TimedTable(Table):
    def __init__(self, content: Content, units: int | None) -> None:
        super().__init__(content, bytes(32), units)
        self.spent: list[float] = []

    def deliver(self, link: Link, data: bytes) -> Request:
        began = thread_time()
        request = super().deliver(link, data)
        if request["type"] not in ("join", "briefing"):
            self.spent.append(thread_time() - began)
        return request


async def windows() -> None:
    """The CPU of a window in every scenario, with its own forces and ten times as many."""
    offer = Offer(None)
    rows = []
    for scenario in offer.scenarios:
        content = Content(offer.pinned(scenario["name"]))
        small, large = await _play(content, None), await _play(content, 10 * scenario["units"])
        rows.append([f"`{scenario['name']}`", scenario["units"], *small, *large])
    heads = "Longest message", "The SDK's decoding"
    print_table(["Scenario", "Units", "Server", *heads, "Ten times: server", *heads], rows)


async def _play(content: Content, units: int | None) -> tuple[float, float, float]:
    table = _TimedTable(content, units)
    await play_table(table, [_Brief] * len(table.invites))
    played = table.match.window
    decoding = _decoding_s(table.replay())
    return sum(table.spent) * 1000 / played, max(table.spent) * 1000, decoding * 1000 / played


def _decoding_s(replay: bytes) -> float:
    """To bring one side's view through the match, from its frames as they were sent."""
    _, chunks = open_replay(io.BytesIO(replay))
    records = read_records(map(inflate, chunks))
    sent = [record.frames[0] for record in records if isinstance(record, WindowRecord)]
    view, began = View(), thread_time()
    for frames in sent:
        for frame in read_frames(frames):
            view.apply(frame)
    return thread_time() - began
