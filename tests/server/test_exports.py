"""`counterfire admin export` and `import`."""

import asyncio
import io
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing

import pytest

from counterfire_protocol.records import FORMAT, FormatError
from counterfire_server.admin import exports
from counterfire_server.cli.stores import opened
from counterfire_server.lobby.clerk import Clerk
from counterfire_server.matches import replay, shelf
from counterfire_server.matches.node import now_ms
from counterfire_server.store.archive import ContentRow, EntryRow, LogRow, MatchRow, RefusedError
from counterfire_server.store.interface import SHARDS, Write
from support.admin import InRedis, InSqlite
from support.calendar import DROWSY, asleep
from support.commands import refusal
from support.hosts import resolve
from support.lobbies import listed, seated, settled


async def stocked(place):
    """A store that has been through every call, with more than one batch of everything."""
    store = place.make_store()
    async with opened(store):
        await store.beat("a", 0)
        await store.keep_content("digest", bytes(range(256)))
        writes = [
            Write(f"m{n}", "a:1", 0, 2**41 + n if n % 2 else None, state=b"s%d" % n, roster=b"r")
            for n in range(100)
        ]
        for write in writes[:2]:
            write.records = [b"record %d" % n for n in range(600)]
            write.chunks = [b"chunk %d" % n for n in range(12)]
            write.card = b"card"
        await store.commit(writes)
        await store.rest("a", {"m1": "a:1", "m3": "a:1"})
        await store.ledger.swap({}, {f"név/{n}": b"%d" % n for n in range(1100)})
    return place


@pytest.fixture
async def export(tmp_path):
    source = await stocked(InSqlite(tmp_path / "source"))
    await source.admin("export", tmp_path / "export")
    return tmp_path / "export"


async def test_every_table_and_key_comes_back_from_the_other_store(places, kind, tmp_path):
    home = await stocked(places(kind, 0))
    for shard in range(1, SHARDS) if kind == "redis" else ():  # a beat can span two milliseconds
        home.client.copy("cf:{0}:nodes", f"cf:{{{shard}}}:nodes", replace=True)
    away, back = places({"sqlite": "redis", "redis": "sqlite"}[kind], 1), places(kind, 2)
    for source, target, file in [(home, away, tmp_path / "out"), (away, back, tmp_path / "in")]:
        written, read = await source.admin("export", file), await target.admin("import", file)
        assert (written["matches"], written["entries"]) == (read["matches"], read["entries"])
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert read["matches"] == 100
    assert back.everything() == home.everything()
    assert all(home.everything().values()), "a table that is left empty is not tested"


async def test_a_cluster_gives_back_what_it_imported_at_the_second_try(places, export, tmp_path):
    def cut_short():
        yield [EntryRow("stray", b"1"), ContentRow("stray", b"1"), LogRow("m1", b"stray")]
        raise EOFError

    cluster, back = places("cluster"), places("sqlite")
    store = cluster.make_store()
    async with opened(store):
        with pytest.raises(EOFError):
            await store.archive.restore(cut_short())
        await cluster.admin("import", export)
        await cluster.admin("export", tmp_path / "again")
        await anext(batches := store.archive.dump())
        await store.ledger.swap({}, {"a": b"1"})
        with pytest.raises(RefusedError, match="changed during the export"):
            await exports.write_export(batches, tmp_path / "meddled")
    await back.admin("import", tmp_path / "again")
    assert back.everything() == InSqlite(tmp_path / "source").everything()
    assert not [key for key in cluster.everything() if b"importing" in key]


async def test_a_server_moves_to_redis_and_back_and_everything_still_works(
    places, start_host, tmp_path, monkeypatch
):
    monkeypatch.setattr(replay, "Content", shelf.Content)  # the map is already open
    place = places("sqlite")
    host = await start_host(place.make_store, **DROWSY)
    ann = (await host.ask("register", name="Ann", password="a long password"))["session"]
    bo = await host.guest("Bo")
    winner, loser = await seated(host, [ann, bo], rated=True)
    await loser.ask("resign")
    sleeper, opponent = await seated(host, [ann, bo], rated=True, clock_ms=86_400_000)
    for client in (winner, loser, sleeper, opponent):
        await client.socket.close()
    await asleep(host)
    west, east = await host.duel()
    await resolve([west, east], 0)
    await west.ask("orders", window=1, orders=[west.emplace()])
    await settled(host)
    rating = (await host.ask("account", session=ann))["rating"]
    dues = [opponent.welcome["due"], host.match(west).due]

    for number, kind in enumerate(["redis", "sqlite"], 1):
        await host.stop()
        stopped = now_ms()
        await place.admin("export", tmp_path / f"move {number}")
        place = places(kind, number)
        await place.admin("import", tmp_path / f"move {number}")
        dues = [due + now_ms() - stopped for due in dues]
        host = await start_host(place.make_store)

        sleeper, west = await host.resume(sleeper.welcome), await host.resume(west.welcome)
        assert sleeper.welcome["due"] >= dues[0]
        assert west.welcome["due"] >= dues[1]
        assert (west.welcome["window"], west.plan()) == (1, [["emplace"]])
        member = await host.ask("log_in", name="Ann", password="a long password")
        assert (member["rating"], member["games"]) == (rating, 1)
        assert [rung["name"] for rung in (await host.ask("ladder"))["rungs"]] == ["Ann"]
        assert await listed(host, "mine", bo) == [sleeper.welcome["match"]]
        assert await listed(host, "finished", bo) == [winner.welcome["match"]]

    await resolve([west, await host.resume(east.welcome)], 1)
    winner = await host.resume(winner.welcome)
    parts = [(await winner.ask("replay", part=part))["data"] for part in (0, 1)]
    assert replay.verify(io.BytesIO(b"".join(parts))).ok


async def test_a_result_that_is_still_in_the_outbox_is_counted_once_after_a_move(
    places, start_host, tmp_path, monkeypatch
):
    async def idle(_):
        pass

    source, target = places("sqlite"), places("sqlite", 1)
    with monkeypatch.context() as patch:
        patch.setattr(Clerk, "drain", idle)
        host = await start_host(source.make_store)
        sessions = [await host.guest(), await host.guest()]
        _, loser = await seated(host, sessions, rated=True)
        await loser.ask("resign")
        assert (await source.admin("export", tmp_path / "live"))["server_running"]
    await target.admin("import", tmp_path / "live")
    host = await start_host(target.make_store)
    await settled(host)
    assert (await host.ask("account", session=sessions[0]))["games"] == 1


async def test_an_export_of_sqlite_is_of_one_instant_though_a_server_writes(tmp_path):
    place = await stocked(InSqlite(tmp_path))
    reader, server = place.make_store(), place.make_store()
    async with opened(reader), opened(server), aclosing(reader.archive.dump()) as batches:
        await anext(batches)
        await server.commit([Write("late", "a:1", 0, None, state=b"s", roster=b"r")])
        await server.ledger.swap({}, {"list/late": b"1"})
        rows = [row async for batch in batches for row in batch]
    assert sum(isinstance(row, MatchRow) for row in rows) == 100
    assert EntryRow("list/late", b"1") not in rows


async def test_redis_is_not_exported_under_a_server_or_any_other_writer(redis_server, tmp_path):
    place = await stocked(InRedis(redis_server))
    (folder := tmp_path / "exports").mkdir()
    store = place.make_store()
    async with opened(store):
        await store.beat("b", 60_000)
        assert "Stop every server" in await place.refusal("export", folder / "all")
        await store.beat("b", 0)

        async def meddled_with():
            async for rows in store.archive.dump():
                yield rows
                await store.ledger.swap({}, {"a": b"1"})

        with pytest.raises(RefusedError, match="changed during the export"):
            await exports.write_export(meddled_with(), folder / "all")
    assert list(folder.iterdir()) == []


async def test_an_export_overwrites_nothing(export, tmp_path):
    source, before = InSqlite(tmp_path / "source"), export.read_bytes()
    assert "already there" in await source.refusal("export", export)
    assert "Cannot write" in await source.refusal("export", tmp_path / "nowhere" / "export")
    assert export.read_bytes() == before


def test_a_file_that_is_cut_or_changed_anywhere_is_refused(tmp_path):
    async def rows():
        yield [EntryRow("key", b"value")]

    asyncio.run(exports.write_export(rows(), tmp_path / "export"))
    whole = (tmp_path / "export").read_bytes()
    assert exports.check_export(io.BytesIO(whole)) == {EntryRow: 1}
    for at in range(len(whole)):
        changed = whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]
        for data in (whole[:at], changed, whole + whole[at:]):
            with pytest.raises(FormatError):
                exports.check_export(io.BytesIO(data))


async def test_a_bad_file_is_refused_before_a_store_is_even_made(export, tmp_path):
    whole, target = export.read_bytes(), InSqlite(tmp_path / "target")
    for data, why in [
        (whole[:-1], "cut short"),
        (whole[:-32] + bytes(32), "damaged"),
        (whole.replace(b"export 1,", b"export 2,"), "newer version"),
        (whole.replace(b"format %d" % FORMAT, b"format %d" % (FORMAT + 1)), "newer version"),
        ((tmp_path / "source" / "matches.sqlite3").read_bytes(), "not a file that"),
    ]:
        export.write_bytes(data)
        assert why in await target.refusal("import", export)
    assert "Cannot read" in refusal("admin", "import", tmp_path / "missing", *target.flags)
    assert not target.path.parent.exists()


async def test_only_an_empty_store_with_no_server_is_imported_into(places, kind, export):
    target = places(kind, 0)
    store = target.make_store()
    async with opened(store):
        await store.beat("b", 60_000)
        assert "A server is running" in await target.refusal("import", export)
        await store.beat("b", 0)
        await store.ledger.swap({}, {"account/1": b"1"})
    before = target.everything()
    assert "already has" in await target.refusal("import", export)
    assert target.everything() == before


async def test_an_interrupted_import_is_not_served_and_can_be_run_again(
    places, kind, export, start_host, tmp_path
):
    def cut_short():
        with export.open("rb") as file:
            yield next(exports.read_export(file))[:1000]
        raise EOFError

    target, clean = places(kind, 0), places(kind, 1)
    store = target.make_store()
    async with opened(store):
        with pytest.raises(EOFError):
            await store.archive.restore(cut_short())
    with pytest.raises(RefusedError, match="has not finished"):
        await start_host(target.make_store)
    assert "has not finished" in await target.refusal("export", tmp_path / "half")
    for place in (target, clean):
        await place.admin("import", export)
    assert target.everything() == clean.everything()


async def test_of_two_imports_into_redis_the_earlier_stops(redis_server, export):
    target, clean = InRedis(redis_server), InRedis(redis_server, 1)

    def overtaken():
        yield [EntryRow("early", b"1")]
        with ThreadPoolExecutor() as pool:
            pool.submit(asyncio.run, target.admin("import", export)).result()
        yield [EntryRow("late", b"1")]

    store = target.make_store()
    async with opened(store):
        with pytest.raises(RefusedError, match="taken over"):
            await store.archive.restore(overtaken())
    await clean.admin("import", export)
    assert target.everything() == clean.everything()
