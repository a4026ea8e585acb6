"""The operator's commands on matches."""

import io
import shutil

import pytest

from counterfire_server.admin import deletion, ending
from counterfire_server.cli.stores import opened
from counterfire_server.matches import replay, shelf
from counterfire_server.store import notices, sqlite_store
from counterfire_server.store.interface import StoreError, Write
from support.calendar import DROWSY, asleep
from support.hosts import resolve
from support.lobbies import listed, seated, settled


@pytest.fixture(autouse=True)
def _hurry(monkeypatch):
    monkeypatch.setattr(notices, "POLL_S", 0.01)
    monkeypatch.setattr(ending, "POLL_S", 0.02)


async def rated_duel(host, sessions=None):
    sessions = sessions or [await host.guest(), await host.guest()]
    west, east = await seated(host, sessions, rated=True)
    return west.welcome["match"], west, east, sessions


async def finished_duel(host, sessions=None):
    match, west, east, sessions = await rated_duel(host, sessions)
    await west.ask("resign")
    for client in (west, east):
        await client.socket.close()
    await settled(host)
    return match, sessions


async def games_of(host, session):
    return (await host.ask("account", session=session))["games"]


async def ids(place, *arguments):
    return [row["match"] for row in (await place.admin("matches", *arguments))["matches"]]


async def test_matches_are_listed_by_state_and_account_a_page_at_a_time(places, start_host):
    place = places("sqlite")
    host = await start_host(place.make_store)
    finished, sessions = await finished_duel(host)
    playing, *_ = await rated_duel(host, sessions)
    waiting = (await host.create())["match"]
    await host.stop()

    first = await place.admin("matches", "--limit", 1)
    second = await place.admin("matches", "--after", first["next"])
    rows = {row["match"]: row["state"] for row in first["matches"] + second["matches"]}
    assert rows == {playing: "playing", waiting: "waiting"}
    ann = sessions[0].partition(".")[0]
    assert await ids(place, "--id", ann) == [playing]
    assert await ids(place, "--id", ann, "--finished") == [finished]
    row = (await place.text("matches", "--finished")).splitlines()[1].split()
    assert (row[0], row[-4:]) == (finished, ["resignation", "East", "Ann,", "Ann"])
    assert "no match" in await place.refusal("seats", "f" * 16)


@pytest.mark.parametrize(
    ("kind", "state"),
    [("sqlite", "live"), ("redis", "asleep"), ("cluster", "live"), ("sqlite", "orphaned")],
)
async def test_an_ended_match_tells_its_players_is_unrated_and_verifies(
    places, kind, state, start_host, monkeypatch
):
    place = places(kind)
    host = await start_host(place.make_store, **(DROWSY if state == "asleep" else {}))
    match, west, east, sessions = await rated_duel(host)
    await resolve([west, east], 0)
    await west.ask("orders", window=1, orders=[west.emplace()])
    if state == "orphaned":
        await host.stop()
    elif state == "asleep":
        await host.leave()
        await asleep(host)
    assert (await place.admin("end", match))["ending"] == "host"
    assert await ids(place, "--finished") == [match]
    assert "already over" in await place.refusal("end", match)
    if state == "live":
        result = (await east.next(type="window"))["result"]
    else:
        await host.restart()
        east = await host.resume(east.welcome)
        result = east.welcome["result"]
    assert (result["ending"], result["winner"]) == ("host", None)
    assert await games_of(host, sessions[0]) == 0
    monkeypatch.setattr(replay, "Content", shelf.Content)  # the map is already open
    parts = [(await east.ask("replay", part=part))["data"] for part in (0, 1)]
    assert replay.verify(io.BytesIO(b"".join(parts))).ok


@pytest.mark.parametrize("kind", ["sqlite", "redis", "cluster"])
async def test_a_deleted_match_leaves_nothing_but_its_ratings(places, kind, start_host):
    place = places(kind)
    host = await start_host(place.make_store)
    old, sessions = await finished_duel(host)
    running, west, east, _ = await rated_duel(host, sessions)
    assert "not over" in await place.refusal("delete", running, "--yes")
    await host.store.archive.forget([running])
    assert (await place.admin("delete", "--older-than", "1h", "--yes"))["matches"] == 0
    dry = await place.admin("delete", "--older-than", "0d", "--dry-run", "--yes")
    assert (dry["matches"], dry["deleted"]) == (1, False)
    for typed in ("n\n", ""):
        assert "Nothing was deleted" in await place.refusal("delete", old, typed=typed)
    assert await listed(host, "finished", sessions[0]) == [old]

    await place.text("delete", "--older-than", "0d", typed="y\n")
    assert old not in repr(place.everything())
    assert await listed(host, "finished", sessions[0]) == []
    assert await games_of(host, sessions[0]) == 1
    gone = await host.resume({"match": old, "token": sessions[0]})
    assert gone.welcome["code"] == "unknown_match"
    await resolve([west, east], 0)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ([], "either"),
        (["m", "--older-than", "1d"], "either"),
        (["--older-than", "90"], "90d"),
        (["--older-than", "3m"], "90d"),
        (["m", "--unused"], "needs --older-than"),
        ([""], "no match"),
    ],
)
async def test_a_vague_deletion_is_refused(places, arguments, why):
    place = places("sqlite")
    async with opened(place.make_store()):
        assert why in await place.refusal("delete", *arguments, "--yes")


async def test_a_deletion_that_is_cut_short_or_raced_counts_no_result_twice(
    places, start_host, monkeypatch
):
    place = places("sqlite")
    host = await start_host(place.make_store)
    match, sessions = await finished_duel(host)
    (late,) = await deletion.find_cards(host.store.ledger, [match])

    async def fail(*_):
        raise StoreError("down")

    with monkeypatch.context() as patch:
        patch.setattr(deletion, "unlist", fail)
        assert "down" in await place.refusal("delete", match, "--yes")
    assert await listed(host, "finished", sessions[0]) == []
    await place.admin("delete", match, "--yes")
    await host.gateway.lobby.clerk.file([late])
    assert match not in repr(place.everything())
    assert await games_of(host, sessions[0]) == 1


@pytest.mark.parametrize("kind", ["sqlite", "redis", "cluster"])
async def test_unused_content_and_guests_go_only_when_asked_with_no_server(
    places, kind, start_host
):
    place = places(kind)
    host = await start_host(place.make_store)
    _, rated = await finished_duel(host)
    playing, leaving, idle, banned = [await host.guest() for _ in range(4)]
    await place.admin("ban", "--id", banned.partition(".")[0])
    (player,) = await seated(host, [playing])
    (leaver,) = await seated(host, [leaving])
    await leaver.ask("resign")
    await host.store.keep_content("of an old scenario", b"old")
    everything = "delete", "--older-than", "0h", "--unused"
    assert "A server is running" in await place.refusal(*everything, "--yes")
    await host.stop()

    recent = await place.admin("delete", "--older-than", "1d", "--unused", "--dry-run")
    assert recent["guests"] == 0
    counts = {"matches": 2, "contents": 1, "guests": 2}
    assert await place.admin(*everything, "--dry-run") == counts | {"deleted": False}
    assert await place.admin(*everything, "--yes") == counts | {"deleted": True}
    await host.start()
    asked = [await host.ask("account", session=s) for s in (leaving, idle, banned, *rated)]
    assert [a.get("code") for a in asked] == ["bad_session", "bad_session", "banned", None, None]
    assert (await host.resume(player.welcome)).welcome["seat"] == 0


async def test_a_full_redis_can_be_exported_and_cleared(redis_server, places, start_host, tmp_path):
    place = places("redis")
    host = await start_host(place.make_store)
    match, _ = await finished_duel(host)
    await host.stop()
    redis_server.client.config_set("maxmemory", 1)
    assert (await place.admin("export", tmp_path / "export"))["matches"] == 1
    await place.admin("delete", match, "--yes")
    redis_server.client.config_set("maxmemory", 0)
    assert match not in repr(place.everything())


async def test_deleting_makes_room_in_sqlite_though_its_file_does_not_shrink(places, monkeypatch):
    disk = shutil.disk_usage(".")._replace(free=sqlite_store._SPARE_BYTES - 100_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)
    store = places("sqlite").make_store()
    async with opened(store):
        await store.commit([Write("m", "a:1", 0, None, chunks=[bytes(200_000)], roster=b"r")])
        assert await store.nearly_full()
        await store.archive.forget(["m"])
        assert not await store.nearly_full()
