"""Taking orders back, until the seat is ready."""

import io
import random

import pytest

from counterfire import RequestError, orders
from counterfire_engine.knowledge.frames import snapshot
from counterfire_protocol.codec import unpack
from counterfire_server.matches.offline import Table
from counterfire_server.matches.replay import verify
from support.battles import random_orders, secret_of
from support.hosts import resolve
from support.twins import Client, content


def gun_of(game):
    return next(unit for unit in game.view.units.values() if unit.type == "howitzer")


async def test_each_undo_goes_one_message_back_and_then_there_is_nothing_to_undo(host):
    west, _ = await host.games()
    gun = gun_of(west)
    await west.order([orders.fire(gun, (gun.x + 30_000, gun.y))])
    await west.order([orders.emplace(gun), orders.react(gun)])
    assert await west.order([orders.fire(gun, (gun.x, gun.y))]) != []

    await west.undo()
    assert ([task.kind for task in gun.plan], gun.reactions) == (
        ["fire"],
        ["take_cover", "displace"],
    )
    await west.undo()
    assert gun.plan == []
    with pytest.raises(RequestError) as raised:
        await west.undo()
    assert raised.value.code == "nothing_to_undo"


async def test_an_undo_does_not_tell_of_a_unit_whose_order_was_refused(host):
    """A restart keeps only the orders that stood, and must give the same answer."""
    west, _ = await host.duel()
    stands = west.emplace()
    other = next(u["id"] for u in west.welcome["snapshot"]["units"] if u["id"] != stands["unit"])
    await west.ask("orders", window=0, orders=[stands, {"kind": "refit", "unit": other}])

    undone = await west.ask("undo", window=0)

    assert [unit["id"] for unit in undone["units"]] == [stands["unit"]]


async def test_ready_and_a_new_window_each_put_orders_beyond_undoing(host):
    west, east = await host.duel()
    await west.ask("orders", window=0, orders=[west.emplace()])
    await west.ask("ready", window=0, ready=True)
    assert (await west.ask("orders", window=0, orders=[west.emplace()]))["undoable"] == 0
    await west.ask("ready", window=0, ready=False)
    assert (await west.ask("undo", window=0))["code"] == "nothing_to_undo"

    await west.ask("orders", window=0, orders=[west.emplace()])
    await resolve([west, east], 0)

    assert (await west.ask("undo", window=0))["code"] == "stale_window"
    assert (await west.ask("undo", window=1))["code"] == "nothing_to_undo"


async def test_an_undo_acts_once_and_what_is_left_to_undo_survives_a_restart(host):
    west, _ = await host.duel()
    for _ in range(3):
        await west.ask("orders", window=0, orders=[west.emplace()])
    assert (await west.ask("undo", id=9, window=0))["undoable"] == 2

    await host.restart()
    west = await host.resume(west.welcome)

    assert (await west.ask("undo", id=9, window=0))["type"] == "ack"
    assert (len(west.plan()), west.welcome["undoable"]) == (2, 2)
    assert len((await west.ask("undo", id=10, window=0))["units"][0]["plan"]) == 1


@pytest.mark.parametrize("seed", range(2))
def test_orders_that_were_undone_leave_no_trace_on_the_battle(seed):
    tables = [Table(content("counter-battery"), secret_of(seed)) for _ in range(2)]
    steady, fickle = ([Client(table, seat) for seat in (0, 1)] for table in tables)
    rng = random.Random(seed)
    for window in range(8):
        for one, other in zip(steady, fickle, strict=True):
            kept = random_orders(one, rng)
            one.order(kept)
            other.order(kept)
            for _ in range(2):
                other.order(random_orders(other, rng, 25))
            other.resume()  # a client that has been shown the orders must be put right too
            for _ in range(2):
                other.ask("undo", window=window)
                assert unpack(other.received[-1])["units"]
            assert snapshot(other.knowledge) == snapshot(one.knowledge)
        for client in steady + fickle:
            client.order([], ready=True)
        assert [client.units for client in fickle] == [client.units for client in steady]
        truths = [table.match.journal.recent_windows()[-1].truth for table in tables]
        assert truths[0] == truths[1]
    fickle[0].ask("resign")
    assert verify(io.BytesIO(tables[1].replay())).ok
