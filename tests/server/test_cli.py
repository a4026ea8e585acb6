"""The commands, as a user runs them."""

import asyncio
import io
import random
import socket

import msgpack
import pytest

import counterfire as sdk
from counterfire.bots import Veteran
from counterfire_protocol.codec import pack
from counterfire_protocol.records import COMMAND, FormatError, deflate, inflate
from counterfire_server.matches.replay import verify
from support.commands import counterfire, refusal, report
from support.hosts import until
from support.services import free_port


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The figures and the replay file of one simulated game."""
    file = tmp_path_factory.mktemp("played") / "game.replay"
    return report("simulate", "duel", "--seed", 3, "--replay", file), file


def test_scenarios_are_listed():
    assert {"duel", "reference"} <= {scenario["name"] for scenario in report("scenarios")}
    assert "duel: Artillery duel" in counterfire("scenarios").stdout


def test_the_same_seed_gives_the_same_game_and_another_does_not(played):
    figures, _ = played
    assert {"games", "wins", "draws", "events", "digest", "compiled"} <= set(figures)
    assert sum(figures["wins"]) + figures["draws"] == figures["games"] == 1
    assert report("simulate", "duel", "--seed", 3) == figures
    assert report("simulate", "duel", "--seed", 4)["digest"] != figures["digest"]


def test_a_replay_verifies_against_its_own_hash_only(played):
    assert "Every turn comes out as it was played" in counterfire("verify", played[1]).stdout
    assert report("verify", played[1], "--hash", "0" * 64, status=1)["ok"] is False


def test_a_replay_with_its_orders_changed_does_not_verify(played, tmp_path):
    header, chunk, *rest = msgpack.Unpacker(io.BytesIO(played[1].read_bytes()))
    records = list(msgpack.Unpacker(io.BytesIO(inflate(chunk))))
    next(record for record in records if record[1] == COMMAND)[4] = []
    parts = [header, deflate(b"".join(map(pack, records))), *rest]
    (tmp_path / "forged").write_bytes(b"".join(map(pack, parts)))
    assert "comes out differently" in report("verify", tmp_path / "forged", status=1)["reason"]


def test_a_replay_that_is_cut_short_or_damaged_does_not_verify(played):
    whole = played[1].read_bytes()
    header, chunk, *_ = msgpack.Unpacker(io.BytesIO(whole))
    flipped = bytearray(whole)
    flipped[len(pack(header)) + len(chunk) // 2] ^= 1
    odd_order = deflate(
        pack([1, COMMAND, 0, 1, [{"kind": "move", "unit": 1, "x": 1e999}], 0, 0, 0])
    )
    for data in (whole[:-10], pack(header), flipped, pack(header) + pack(odd_order)):
        assert not verify(io.BytesIO(data)).ok


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"hello",
        random.Random(1).randbytes(1000),
        pack({"kind": "cat"}),
        b"\xdb\xff\xff\xff\xff",
    ],
    ids=range(5),
)
def test_a_file_that_is_no_replay_is_not_verified(data):
    with pytest.raises(FormatError, match="not a Counterfire replay"):
        verify(io.BytesIO(data))


@pytest.mark.parametrize("ending", ["resignation", "abandoned"])
async def test_the_replay_of_a_live_match_that_ended_early_verifies(host, ending):
    first, second = await sdk.create(host.url, "duel")
    async with await sdk.join(first, "Ann") as west:
        if ending == "resignation":
            async with await sdk.join(second, "Bo") as east:
                for window in range(18):
                    await until(lambda: west.window == east.window == window)  # noqa: B023
                    await west.order([sdk.orders.emplace(west.view.units[1])], ready=True)
                    if window == 5:
                        await host.restart()
                    await east.ready()
        await west.resign()
        assert (await until(lambda: west.result))["ending"] == ending
        assert verify(io.BytesIO(await west.replay()), west.secret_hash).ok


async def test_the_bot_command_plays_a_live_match_whose_replay_verifies(start_host, tmp_path):
    host = await start_host(work_per_second=100_000)
    first, second = await sdk.create(host.url, "duel")
    async with await sdk.join(first, "Ann") as west:
        playing = asyncio.create_task(sdk.play(Veteran(), west))
        told = await asyncio.to_thread(report, "bot", second.link)
        assert told.items() >= (await playing).items()
        (tmp_path / "live").write_bytes(await west.replay())
    assert told["outcome"] == {0: "lost", 1: "won", None: "drew"}[told["winner"]]
    assert report("verify", tmp_path / "live", "--hash", west.secret_hash)["ok"]
    assert "has been used" in await asyncio.to_thread(refusal, "bot", second.link)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("simulate nope", "duel"),
        ("simulate duel --bots missing:Bot", "Cannot load"),
        ("simulate duel --bots json:JSONDecoder", "subclass"),
        ("simulate duel --bots veteran,veteran,veteran", "2 seats"),
        ("verify missing", "Cannot read"),
        ("verify file", "not a Counterfire replay"),
        ("bot nonsense", "not an invite link"),
        ("bot nonsense --player general", "Choose recruit"),
        ("bot http://127.0.0.1:{closed}/#join/0123456789abcdef/a", "Cannot reach"),
        ("serve --data . --port {taken}", "Cannot listen"),
        ("serve --data . --port 0 --metrics-port {taken}", "Cannot serve metrics"),
        ("serve --port 70000", "port"),
        ("serve --port 0 --data file/data", "Cannot open the store"),
        ("serve --port 0 --redis 127.0.0.1", "redis://HOST:PORT"),
        ("serve --port 0 --redis redis://127.0.0.1:hunter2", "redis://HOST:PORT"),
        ("serve --port 0 --redis redis://127.0.0.1:{closed}?misspelt=1", "redis://HOST:PORT"),
        ("serve --port 0 --redis redis://:hunter2@127.0.0.1:{closed}", "Cannot open the store"),
    ],
)
def test_a_refusal_is_one_clear_line(tmp_path, command, words):
    (tmp_path / "file").write_text("not a folder")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        arguments = command.format(closed=free_port(), taken=taken.getsockname()[1]).split()
        line = refusal(*arguments, cwd=tmp_path)
    assert words in line
    assert "hunter2" not in line


def test_serving_from_a_volatile_redis_is_refused(redis_server):
    redis_server.client.config_set("appendonly", "no")
    assert "--volatile-redis" in refusal("serve", "--port", 0, "--redis", redis_server.url)
