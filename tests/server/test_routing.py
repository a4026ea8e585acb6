"""Who owns a match, and where the nodes are."""

import asyncio

import pytest

from counterfire_server.relay.whereabouts import BESIDE_THE_STORE, own_address
from counterfire_server.settings import Settings
from counterfire_server.store.interface import Write


async def test_only_a_live_node_owns_a_match_and_only_while_it_is_played(make_store):
    store = make_store()
    await store.open()
    await store.beat("a", 60_000)
    await store.commit([Write(name, "a:1", 0, 5, roster=b"r", state=b"s") for name in "mno"])
    await store.commit([Write("n", "a:1", 1, None)])
    await store.rest("a", {"o": "a:1"})
    assert await asyncio.gather(*map(store.owner, "mnop")) == ["a", None, None, None]
    await store.beat("a", 0)
    assert await store.owner("m") is None
    await store.close()


async def test_the_roll_has_only_the_living(make_store):
    store = make_store()
    await store.open()
    assert await store.roll_call("a", b"A") == {}
    for node in "ab":
        await store.beat(node, 60_000)
    assert await store.roll_call("a", b"A") == {"a": b"A"}
    assert await store.roll_call("b", b"B") == {"a": b"A", "b": b"B"}
    await store.beat("a", 0)
    assert await store.roll_call("b", b"B") == {"b": b"B"}
    await store.beat("a", 60_000)
    assert await store.roll_call("b", b"B") == {"b": b"B"}
    await store.close()


@pytest.mark.parametrize(
    ("settings", "bound", "address"),
    [
        ({}, "127.0.0.2", ("127.0.0.2", 80)),
        ({}, "0.0.0.0", (BESIDE_THE_STORE, 80)),
        ({"redis": "redis://:secret@127.0.0.1:7/2"}, "0.0.0.0", (BESIDE_THE_STORE, 80)),
        ({"advertise": "Node-A"}, "0.0.0.0", ("node-a", 80)),
        ({"advertise": "[fd00::5]:81"}, "::", ("fd00::5", 81)),
    ],
)
async def test_a_node_finds_its_address(settings, bound, address):
    assert await own_address(Settings(**settings), bound, 80) == address


@pytest.mark.parametrize("text", ["http://a", "a:0", "a:65536", "0.0.0.0", "a..b", "fd00::5"])
def test_what_cannot_be_dialled_is_not_advertised(text):
    with pytest.raises(ValueError, match="is not an address"):
        Settings(advertise=text)
