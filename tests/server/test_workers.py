"""`counterfire serve --workers`, as real processes."""

import asyncio
import json
import re
import socket
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import InvalidStatus

from counterfire import orders
from counterfire_server.cli.output import CommandError
from counterfire_server.cli.serve import run_server
from counterfire_server.store.interface import spread
from counterfire_server.store.redis_store import RedisStore
from counterfire_server.store.sqlite_store import SqliteStore
from counterfire_server.workers.mail import LETTER_BYTES, Mailbox
from support.hosts import Visitor, forwarded, until
from support.processes import is_gone, next_window
from support.services import Server, free_port


class Workers(Server):
    def __init__(self, log, *flags):
        self.log, self.metrics_port = log, free_port()
        flags = ["--workers", 2, "--metrics-port", self.metrics_port, *flags]
        super().__init__(*flags, stderr=log.open("a"))

    def workers(self):
        return [w for w in psutil.Process(self.process.pid).children() if not is_gone(w)]

    def holders(self):
        """For the port of each client, the workers that have its socket."""
        found = {}
        for worker in self.workers():
            for connection in worker.net_connections():
                if connection.raddr and connection.laddr.port == urlsplit(self.url).port:
                    found.setdefault(connection.raddr.port, []).append(worker.pid)
        return found

    def metric(self, name):
        """Its value for each worker that answers."""
        scrape = HTTPConnection("127.0.0.1", self.metrics_port, timeout=30)
        scrape.request("GET", "/metrics")
        families = text_string_to_metric_families(scrape.getresponse().read().decode())
        scrape.close()
        return [s.value for f in families for s in f.samples if s.name == f"counterfire_{name}"]

    def endings(self):
        entries = map(json.loads, self.log.read_text().splitlines())
        return [entry for entry in entries if entry["event"] == "worker_ended"]

    async def settled(self):
        await until(lambda: self.metric("ready") == [1, 1])


@pytest.fixture
async def run_workers(tmp_path):
    started = []

    async def start(*flags):
        server = Workers(tmp_path / "log", "--data", tmp_path, *flags)
        started.append((server, visitor := Visitor()))
        visitor.url = server.start().url
        await server.settled()
        return server, visitor

    yield start
    for server, visitor in started:
        await visitor.leave()
        with suppress(psutil.NoSuchProcess):
            family = psutil.Process(server.process.pid).children(recursive=True)
            server.process.kill()
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        server.kill()
        server.popen["stderr"].close()
    assert "Traceback" not in (tmp_path / "log").read_text()


async def test_sqlite_workers_share_matches_sockets_limits_and_the_lock(run_workers, tmp_path):
    limits = ["--trusted-proxies", "127.0.0.1", "--connections-per-address", 6]
    server, visitor = await run_workers(*limits, "--worker-stall-s", 600)
    lobby = await visitor.connect()
    made = [await lobby.ask("create", scenario="duel") for _ in range(6)]
    assert server.metric("matches") == [3, 3]
    refusals = [await lobby.ask("create", scenario="nowhere") for _ in range(2)]
    assert {refusal["code"] for refusal in refusals} == {"unknown_scenario"}
    await lobby.socket.close()

    wests = [await visitor.join(m["match"], m["invites"][0], **forwarded("10.0.0.1")) for m in made]
    easts = [await visitor.join(m["match"], m["invites"][1]) for m in made]
    holders = server.holders()
    west, east = (
        [holders[c.socket.local_address[1]] for c in clients] for clients in (wests, easts)
    )
    assert west == east
    assert sorted(Counter(pid for (pid,) in west).values()) == [3, 3]
    await until(lambda: server.metric("connections") == [6, 6])  # so nothing is relayed

    with pytest.raises(InvalidStatus, match="429"):
        await visitor.connect(**forwarded("10.0.0.1"))

    with closing(sqlite3.connect(tmp_path / "matches.sqlite3", timeout=30)) as db:
        db.execute("BEGIN IMMEDIATE")  # to the other worker, this is the stalled one's lock
        (stalled := psutil.Process(west[0][0])).suspend()
        await until(lambda: is_gone(stalled))
    await server.settled()
    spared = [c.welcome for c, holder in zip(wests, west, strict=True) if holder != west[0]]
    kept = await visitor.resume(spared[0])

    server.process.terminate()
    assert await kept.dismissal() == "unavailable"
    assert await asyncio.to_thread(server.process.wait, 30) == 0
    assert server.process.stdout.read() == ""
    server.kill()
    store = SqliteStore(tmp_path / "matches.sqlite3")
    await store.open()
    assert [await store.owner(welcome["match"]) for welcome in spared] == [None] * 3
    await store.close()


async def test_play_goes_on_when_a_worker_stalls_or_dies(run_workers, redis_server):
    quick = ["--lease-ms", 1000, "--worker-stall-s", 2]
    server, visitor = await run_workers("--redis", redis_server.url, *quick)
    games = [game for _ in range(2) for game in await visitor.games()]

    async def add_a_step():
        steps = (game.order([orders.emplace(game.view.units[1], then=True)]) for game in games)
        assert await asyncio.wait_for(asyncio.gather(*steps), 60) == [[]] * len(games)

    first, second = server.workers()
    first.suspend()
    for _ in range(10):  # none of these waits for the stalled one
        assert (await visitor.ask("scenarios"))["type"] == "scenarios"
    assert sorted(server.metric("worker_up")) == [0, 1] or is_gone(first)
    await add_a_step()
    await until(lambda: is_gone(first))
    await server.settled()
    second.kill()
    await add_a_step()
    await server.settled()

    assert [len(game.view.units[1].plan) for game in games] == [2] * 4
    assert [game.rewinds for game in games] == [0] * 4
    assert "stalled for 2 s" in server.endings()[0]["message"]
    assert any("ended with status -9" in entry["message"] for entry in server.endings())

    redis_server.kill()  # now no worker can start
    server.workers()[0].kill()
    await until(lambda: "Cannot open the store" in server.endings()[-1]["message"])
    *_, once, twice = server.endings()
    assert twice["restart_s"] == 2 * once["restart_s"]


async def test_workers_and_another_node_reach_each_other(run_workers, redis_server, start_host):
    server, visitor = await run_workers("--redis", redis_server.url)
    other = await start_host(partial(RedisStore, redis_server.url))
    for _ in range(4):
        made = await visitor.create()
        west = await visitor.join(made["match"], made["invites"][0])
        east = await other.join(made["match"], made["invites"][1])
        await west.ask("resign")
        assert (await east.next(type="window"))["result"]
    await until(lambda: server.metric("connections") == [4, 4])

    homes = [0, 0]
    for _ in range(8):
        made = await other.create()
        client = await visitor.join(made["match"], made["invites"][0])
        assert client.welcome["type"] == "welcome"
        homes[spread(made["match"]) % 2] += 1
    await until(lambda: server.metric("matches") == [2 + count for count in homes])


async def test_bots_play_and_nothing_outlives_the_supervisor(run_workers):
    server, visitor = await run_workers("--bot-wait-s", 600)
    for (solo,) in [await visitor.games(bots=[None, "veteran"]) for _ in range(2)]:
        await next_window(solo)
    family = psutil.Process(server.process.pid).children(recursive=True)
    assert len(family) == 4
    server.workers()[0].suspend()
    server.process.kill()
    try:
        await until(lambda: all(map(is_gone, family)))
    finally:
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def command(*flags):
    return [sys.executable, "-m", "counterfire_server", "serve", "--port", "0", *map(str, flags)]


def test_one_line_gives_the_port_and_ctrl_c_stops_all(tmp_path, monkeypatch):
    monkeypatch.setenv("COUNTERFIRE_WORKERS", "3")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command("--data", tmp_path), **pipes) as process:
        try:
            port = re.search(r"http://127.0.0.1:(\d+)", process.stdout.readline())[1]
            socket.create_connection(("127.0.0.1", port)).close()
            family = [supervisor := psutil.Process(process.pid), *supervisor.children()]
            assert len(family) == 4
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    member.send_signal(2)
            said, logged = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, said) == (0, "")
    assert {json.loads(line)["level"] for line in logged.splitlines()} == {"info"}


def test_a_refusal_is_one_line():
    flags = ["--workers", 3, "--redis", f"redis://127.0.0.1:{free_port()}"]
    ended = subprocess.run(command(*flags), check=False, capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stdout) == (2, "")
    (line,) = ended.stderr.splitlines()
    assert line.startswith("counterfire: Cannot open the store.")


def test_windows_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr("counterfire_server.cli.serve.start_logging", lambda *_: None)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(CommandError, match="Windows cannot run more than one worker"):
        run_server(workers=2, port=0, data=tmp_path)


def test_a_mailbox_is_bounded_and_never_blocks():
    box = Mailbox()
    assert not box.post([bytes(LETTER_BYTES)])
    posted = next(n for n in range(100_000) if not box.post([n, bytes(1000)]))
    collected = []
    while letters := list(box.collect()):
        collected += [letter[0] for letter, _ in letters]
    assert collected == list(range(posted)) != []
