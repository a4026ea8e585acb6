import asyncio

from support.commands import refusal, report
from support.hosts import until
from support.services import free_port


def test_a_tiny_run_starts_its_own_services_and_loses_nothing():
    figures = report("loadtest", "--matches", 2, "--turns", 10, "--nodes", 2)
    assert (figures["errors"], figures["lost_orders"], figures["matches"]) == (0, 0, 2)
    assert figures["match_turns"] >= 20
    assert figures["server_cpu_us_per_turn"] is not None


async def test_a_run_against_a_given_server_leaves_no_match_running(start_host):
    host = await start_host(work_per_second=100_000)
    flags = ["--matches", 2, "--turns", 3, "--units", 12, "--url", host.url]
    figures = await asyncio.to_thread(report, "loadtest", *flags)
    assert (figures["errors"], figures["lost_orders"]) == (0, 0)
    assert figures["server_cpu_us_per_turn"] is None
    await until(lambda: not host.node.matches)


def test_peoples_waits_are_timed_beside_bots_that_play():
    figures = report("loadtest", "--bot-matches", 2, "--turns", 3)
    assert figures["bot_windows_per_s"] > 0
    for wait in ("preview", "ready_to_window", "tick_late", "bot_answer"):
        assert 0 < figures[f"{wait}_ms"]["median"] <= figures[f"{wait}_ms"]["worst"]


def test_a_server_that_is_not_there_is_one_clear_line():
    assert "Cannot reach" in refusal("loadtest", "--url", f"http://127.0.0.1:{free_port()}")
