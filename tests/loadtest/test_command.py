import asyncio
import math
import os
import re
import signal
import sys

import pytest

from counterfire_server.cli.loadtest import check_options
from counterfire_server.cli.output import CommandError
from support.commands import counterfire, refusal, report
from support.hosts import until
from support.services import free_port


def test_a_tiny_run_starts_its_own_services_replaces_matches_and_loses_nothing(tmp_path):
    file = tmp_path / "report.html"
    flags = ["--nodes", 2, "--generators", 2, "--match-turns", 3, "--lean", "--report", file]
    figures = report("loadtest", "--matches", 2, "--turns", 10, *flags)
    assert (figures["errors"], figures["lost_orders"], figures["matches"]) == (0, 0, 2)
    assert figures["match_turns"] >= 20
    assert figures["matches_ended"] >= 2
    assert figures["refused_orders"] == 0 != figures["shots_per_turn"]
    assert figures["server_cpu_us_per_turn"] is not None
    assert figures["samples"][-1]["rss_mb"] > 0
    page = file.read_text("utf-8")
    assert (page.count("<svg"), "2 battles" in page) == (4, True)
    assert not re.search(r"<script|src=|url\(|//", page)


async def test_a_ramp_on_a_given_server_leaves_no_match_running(start_host):
    host = await start_host(work_per_second=100_000)
    flags = ["--ramp", "--tick", 0.1, "--p99", 0, "--turns", 3, "--step", 2, "--units", 12]
    figures = await asyncio.to_thread(report, "loadtest", *flags, "--url", host.url, status=1)
    assert (figures["errors"], figures["lost_orders"], figures["most_matches"]) == (0, 0, 0)
    assert "2 battles did not hold: p99 was" in figures["verdict"]
    assert figures["server_cpu_us_per_turn"] is None
    await until(lambda: not host.node.matches)


async def test_a_limit_is_named_and_no_match_is_left_running(start_host):
    host = await start_host(
        limit_own_machine=True, matches_per_address_hour=3, work_per_second=100_000
    )
    flags = ["--matches", 3, "--scenario", "duel", "--url", host.url]
    done = await asyncio.to_thread(counterfire, "loadtest", *flags)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.endswith("Raise the server's --matches-per-address-hour.\n")
    await until(lambda: not host.node.matches)


async def test_a_terminal_that_closes_leaves_no_match_running(start_host):
    host = await start_host(work_per_second=100_000)
    flags = f"loadtest --matches 2 --scenario duel --tick 5 --seconds 100 --url {host.url}"
    command = sys.executable, "-P", "-m", "counterfire_server", *flags.split()
    run = await asyncio.create_subprocess_exec(*command, start_new_session=True)
    try:
        matches = host.node.matches.values()
        await until(lambda: sum(m.terms.fixed_tick and m.started for m in matches) == 2)
    finally:
        os.killpg(run.pid, signal.SIGHUP)
    assert await run.wait() == 128 + signal.SIGHUP
    await until(lambda: not host.node.matches)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"ramp": True}, "--ramp goes only with --tick"),
        ({"tick": math.nan}, "--tick must be a number"),
        ({"turns": 5, "seconds": 5}, "not both"),
        ({"url": "localhost:1"}, "must begin with http"),
        ({"url": "http://localhost:1", "content": "mine"}, "own servers"),
        ({"chaos": True, "lean": True}, "takes no --lean"),
        ({"report": "nowhere/report.html"}, "Cannot write"),
    ],
)
def test_options_are_checked_before_anything_starts(options, cause):
    with pytest.raises(CommandError, match=cause):
        check_options(options)


def test_peoples_waits_are_timed_beside_bots_that_play():
    figures = report("loadtest", "--bot-matches", 2, "--turns", 3)
    assert figures["bot_windows_per_s"] > 0
    for wait in ("preview", "ready_to_window", "tick_late", "bot_answer"):
        assert 0 < figures[f"{wait}_ms"]["median"] <= figures[f"{wait}_ms"]["worst"]


def test_a_server_that_is_not_there_is_one_clear_line():
    assert "Cannot reach" in refusal("loadtest", "--url", f"http://127.0.0.1:{free_port()}")
