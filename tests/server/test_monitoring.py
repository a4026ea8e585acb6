"""Health checks, metrics and the log."""

import asyncio
import json
import logging
import os
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from prometheus_client import generate_latest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import InvalidStatus

from counterfire_server.monitoring import logs
from counterfire_server.monitoring.logs import JsonLines, TextLines, Throttle, event
from counterfire_server.monitoring.metrics import NodeMetrics
from counterfire_server.monitoring.tally import TALLY
from support.hosts import Visitor, resolve, until
from support.services import Server, free_port
from support.web import get

ROOT = Path(__file__).parents[2]
HOSTILE = 'a"\n2030-01-01 error forged\x1b[2J\u202e\ud800'


async def status(host, path):
    return int((await get(host, path)).split()[1])


def samples(text):
    return {
        (sample.name.removeprefix("counterfire_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(text.decode())
        for sample in family.samples
    }


def record(message="Said.", error=None, **extra):
    fault = error and (type(error), error, error.__traceback__)
    return logging.getLogger("a").makeRecord(
        "a", logging.ERROR, "a.py", 1, message, (), fault, extra=extra
    )


async def test_a_node_without_its_store_is_alive_but_not_ready(host):
    checks = "/healthz", "/readyz", "/readyz?unready=404"
    west, _ = await host.duel()
    assert [await status(host, path) for path in checks] == [200, 200, 200]
    host.store.down = True
    await west.send("resign")
    await west.next(type="paused")
    assert [await status(host, path) for path in checks] == [200, 503, 404]
    host.store.down = False
    await west.next(type="paused", paused=False)
    assert await status(host, "/readyz") == 200


async def test_checks_use_up_no_limit_and_a_full_node_answers_them(start_host):
    host = await start_host(limit_own_machine=True, connections_per_address=2, max_connections=1)
    for _ in range(10):
        assert await status(host, "/readyz") == 200
        await until(lambda: not host.gateway.connections)
    await host.connect()
    assert await status(host, "/healthz") == 200
    await until(lambda: len(host.gateway.connections) == 1)
    with pytest.raises(InvalidStatus, match="503"):
        await host.connect()


async def test_metrics_count_what_happens(host):
    before = samples(generate_latest(NodeMetrics(host.gateway)))
    west, east = await host.duel()
    await west.ask("orders", window=0, orders=[west.emplace(), {"kind": "emplace", "unit": 999}])
    await resolve([west, east], 0)
    await west.ask("create", scenario="duel")
    host.store.down = True
    await west.send("orders", window=1, orders=[])
    await west.next(type="paused")
    host.store.down = False
    await west.next(type="paused", paused=False)
    await host.restart()
    await host.resume(west.welcome)
    after = samples(generate_latest(NodeMetrics(host.gateway)))
    grown = {key: value - before.get(key, 0) for key, value in after.items()}
    for name in ("windows", "orders", "orders_refused", "adoptions", "store_outages"):
        assert grown[f"{name}_total",] == 1, name
    assert grown["refusals_total", "wrong_place"] == 1
    assert grown["commit_seconds_count",] == grown["commit_writes_bucket", "1.0"] >= 4
    assert grown["tick_lateness_seconds_count",] == 0
    assert (after["matches",], after["ready",], after["paused",]) == (1, 1, 0)


async def test_a_window_closed_by_its_deadline_counts_for_lateness(host):
    before = samples(generate_latest(NodeMetrics(host.gateway)))
    west, _ = await host.duel()
    match = host.match(west)
    match.due = match.clock() - 6000
    match.advance()
    after = samples(generate_latest(NodeMetrics(host.gateway)))
    buckets = [("tick_lateness_seconds_bucket", bound) for bound in ("5.0", "+Inf")]
    assert [after[key] - before[key] for key in buckets] == [0, 1]


async def test_a_server_logs_json_and_serves_metrics_only_on_their_own_port(tmp_path):
    port = free_port()
    metrics = SimpleNamespace(url=f"http://127.0.0.1:{port}")
    environment = {**os.environ, "COUNTERFIRE_METRICS_PORT": str(port)}
    with (tmp_path / "log").open("w") as log:
        server = Server("--data", tmp_path, env=environment, stderr=log).start()
    visitor = Visitor(server.url)
    try:
        clients = await visitor.duel()
        for window in range(3):
            await resolve(clients, window)
        scraped = (await get(metrics, "/metrics")).partition(b"\r\n\r\n")[2]
        assert await status(server, "/metrics") == 404
        server.process.terminate()
        assert await asyncio.to_thread(server.process.wait, 30) == 0
    finally:
        await visitor.leave()
        server.kill()
    assert samples(scraped)["windows_total",] == 3
    assert samples(scraped)["process_resident_memory_bytes",] > 2**20
    assert clients[0].welcome["match"].encode() not in scraped
    lines = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    assert [line["event"] for line in lines] == ["started", "stopping", "handed_over"]
    assert all({"time", "level", "message"} < set(line) and line["node"] for line in lines)


async def test_taking_up_anothers_match_is_an_adoption_and_waking_one_is_not(
    make_store, start_host, caplog
):
    caplog.set_level(logging.INFO, "counterfire_server")
    host = await start_host(make_store, sleep_s=0.05)
    west, _ = await host.duel()
    loads, adoptions = TALLY.loads, TALLY.adoptions
    await host.leave()
    await until(lambda: not host.node.matches and not host.node.dormitory.leases)
    await host.resume(west.welcome)
    assert (TALLY.loads - loads, TALLY.adoptions - adoptions) == (1, 0)
    await host.restart()
    (logged,) = await until(
        lambda: [r for r in caplog.records if vars(r).get("event") == "adopted"]
    )
    assert logged.fields == {"matches": 1, "first": [west.welcome["match"]]}


async def test_a_relayed_socket_is_counted_while_it_is_open(start_host):
    def relayed():
        return samples(generate_latest(NodeMetrics(other.gateway)))["relayed_sockets",]

    owner, other = await start_host(), await start_host()
    west, _ = await owner.duel()
    before = relayed()
    await other.resume(west.welcome)
    assert relayed() == before + 1
    await other.leave()
    await until(lambda: relayed() == before)


async def test_the_manual_names_every_metric_and_event(host):
    manual = (ROOT / "docs/cluster.md").read_text()
    names = {
        metric.name.removeprefix("counterfire_") for metric in NodeMetrics(host.gateway).collect()
    }
    for source in (ROOT / "server/counterfire_server").rglob("*.py"):
        names.update(re.findall(r'\bevent\(\s*"(\w+)"', source.read_text()))
    assert [name for name in names if not re.search(rf"`{name}(_total)?`", manual)] == []


def test_text_in_a_log_stays_text():
    said = record(HOSTILE, ValueError(HOSTILE), **event("fault", match=HOSTILE))
    line = JsonLines().format(said)
    assert line.isascii() and line.isprintable()
    entry = json.loads(line)
    assert (entry["event"], entry["message"], entry["match"]) == ("fault", HOSTILE, HOSTILE)
    assert entry["traceback"] == f"ValueError: {HOSTILE}"
    first, *rest = TextLines().format(said).split("\n")
    assert first.isprintable() and rest
    assert all(line.isprintable() and line.startswith("    ") for line in rest)


def test_an_entry_is_bounded():
    assert len(JsonLines().format(record("x" * 10**5, ValueError("y" * 10**5)))) < 10_000


def test_a_flood_is_cut_short_and_counted_and_hides_no_other_event():
    throttle = Throttle()
    assert sum(throttle.filter(record(**event("flood"))) for _ in range(500)) == logs.LINES_AT_ONCE
    assert throttle.filter(record(**event("other")))
    throttle._allowances["a", "flood"].level = 1
    later = record(**event("flood"))
    assert throttle.filter(later)
    assert json.loads(JsonLines().format(later))["dropped"] == 500 - logs.LINES_AT_ONCE


async def test_refusals_are_logged_in_summary(host, caplog, monkeypatch):
    caplog.set_level(logging.INFO, logs.__name__)
    monkeypatch.setattr(logs, "_SUMMARY_S", 0.01)
    summarising = asyncio.create_task(logs.summarise_refusals())
    lobby = await host.connect()
    for _ in range(5):
        await lobby.ask("resign")
    await until(lambda: sum(r.fields["codes"]["wrong_place"] for r in caplog.records) == 5)
    summarising.cancel()
