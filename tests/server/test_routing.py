"""Who owns a match, and where the nodes are."""

import asyncio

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
