import asyncio

import pytest

from counterfire_server.store.interface import Write


@pytest.fixture(params=["sqlite", "redis", "cluster"])
async def store(request, places):
    opened = places(request.param).make_store()
    await opened.open()
    yield opened
    await opened.close()


async def test_a_scan_pages_through_one_prefix_in_order(store):
    keys = ["a/", "a/1", "a/2", "a/z", "a/é", "a/𝄞"]
    await store.ledger.swap({}, {key: key.encode() for key in ["a", *reversed(keys), "a0", "b/1"]})

    first = await store.ledger.scan("a/", None, 4)
    rest = await store.ledger.scan("a/", first[-1][0], 4)

    assert first + rest == [(key[2:], key.encode()) for key in keys]
    assert (await store.ledger.count("a/"), await store.ledger.count("a/", "z")) == (6, 3)
    assert len(await store.ledger.scan("", None, 20)) == 9


async def test_a_swap_changes_everything_or_nothing(store):
    ledger = store.ledger
    assert await ledger.swap({"a": None}, {"a": b"1", "b": b"2"})

    assert not await ledger.swap({"a": b"1", "b": None}, {"a": None, "c": b"3"})
    assert await ledger.read(["a", "b", "c"]) == [b"1", b"2", None]
    assert await ledger.swap({"a": b"1"}, {"a": None, "c": b"3"})
    assert await ledger.scan("", None, 5) == [("b", b"2"), ("c", b"3")]


async def test_of_many_swaps_at_once_one_wins(store):
    swaps = [store.ledger.swap({"a": None}, {"a": b"%d" % n}) for n in range(8)]
    assert sum(await asyncio.gather(*swaps)) == 1


async def test_a_card_waits_in_the_outbox_until_that_very_card_is_filed(store):
    first = [Write(m, "n:1", 0, 1, [b"r"], state=b"s", roster=b"r", card=b"old") for m in "ab"]
    await store.commit(first)
    taken = await store.cards()
    await store.commit([Write("a", "n:1", 1, 1, card=b"new"), Write("b", "x:1", 1, 1, card=b"no")])

    await store.filed(taken)

    assert (taken, await store.cards()) == ({"a": b"old", "b": b"old"}, {"a": b"new"})
