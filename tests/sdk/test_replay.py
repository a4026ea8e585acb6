"""Replay files, as a bot's author reads them."""

import asyncio
import copy
import io

import msgpack
import pytest

from counterfire import ReplayError, buy, orders, read_replay
from counterfire.bots import Recruit
from counterfire_arena.fixture import Fixture
from counterfire_arena.games import play_table
from counterfire_protocol.codec import pack
from counterfire_protocol.records import deflate, inflate
from counterfire_server.matches.offline import Table
from counterfire_server.matches.review import read_part
from counterfire_server.matches.terms import Content
from support.battles import pinned, secret_of
from support.replays import SPOILT, skirmish
from support.twins import Client

NOBODY = {"kind": "hold", "unit": 9999}
WINDOWS = 18  # some way into the second chunk


def state(view):
    return copy.deepcopy(vars(view) | {"_scars": view.scars})


@pytest.mark.parametrize(("scenario", "budget"), [("duel", None), ("convoy", 10_000_000)])
def test_each_window_is_what_the_bot_saw_and_said(scenario, budget, tmp_path):
    diary = {0: [], 1: []}

    class Diarist(Recruit):
        async def orders(self, game):
            if game.window == WINDOWS:
                await game.resign()
                return []
            seen = state(game.view)
            if game.purse and game.side == 1:
                await game.muster([buy("scout-car", 2)])
            given = await game.allowed(await super().orders(game))
            refusals = await game.order([NOBODY, *given])
            refused = [refusal["index"] - 1 for refusal in refusals]
            stood = [order for index, order in enumerate(given) if index not in refused]
            diary[game.side].append((game.window, seen, stood, [r["text"] for r in refusals]))
            return []

    table = Fixture.of(scenario, budget=budget).table(1)
    asyncio.run(play_table(table, [Diarist, Diarist]))
    (tmp_path / "game").write_bytes(table.replay())
    replay = read_replay(tmp_path / "game")

    assert replay.result == table.match.result
    for side, brief in enumerate(replay.briefing["sides"]):
        windows = list(replay.windows(brief["name"]))[:WINDOWS]
        told = [
            (w.number, state(w.view), w.orders, [r["text"] for r in w.refused]) for w in windows
        ]
        assert told == diary[side]
        assert all(window.refused[0]["order"] == NOBODY for window in windows)
        assert any(window.orders for window in windows)
        assert any(window.view.events for window in windows)
    with pytest.raises(ValueError, match="no side 2"):
        replay.windows(2)


def test_what_was_undone_or_malformed_is_told_apart_in_the_file_and_in_a_review():
    guns = [{"type": "howitzer", "callsign": "Gun", "zone": "All"}]
    table = Table(Content(pinned(guns, guns)), secret_of(0))
    west, east = Client(table, 0), Client(table, 1)
    (gun,), (other,) = west.units.values(), east.units.values()
    west.order([orders.emplace(gun)])
    west.order([orders.cover(gun)])
    east.order([orders.hold(other)])
    west.order([NOBODY, {"kind": "dance"}])
    west.ask("undo", window=0)
    west.ask("resign")

    (window,) = read_replay(table.replay()).windows(0)
    assert window.orders == [orders.emplace(gun)]
    refused = [(refusal["order"], refusal["code"]) for refusal in window.refused]
    assert refused == [(NOBODY, "unknown_unit"), (None, "malformed")]
    assert window.commands[-1]["resigned"]
    _, chunk = msgpack.Unpacker(io.BytesIO(table.replay()))
    (past,) = read_part(chunk, range(1, 5))
    assert [sent for sent in past["commands"] if sent["seat"] == 0] == window.commands
    assert "cut" not in past


def test_a_review_lists_only_so_many_orders():
    _, chunk, *_ = msgpack.Unpacker(io.BytesIO(skirmish()))
    first, *rest = msgpack.Unpacker(io.BytesIO(inflate(chunk)))
    flood = deflate(pack(first) * 20_000 + b"".join(map(pack, rest)))
    cut, whole, *_ = read_part(flood, range(1, 5))
    assert cut["cut"]
    assert 100 < len(cut["commands"]) < 10_000
    assert whole["commands"]
    assert "cut" not in whole


@pytest.mark.parametrize(("spoil", "reason"), SPOILT.values(), ids=SPOILT)
def test_a_file_that_cannot_be_read_says_why(spoil, reason):
    with pytest.raises(ReplayError, match=reason):
        read_replay(spoil(skirmish()))
