from types import SimpleNamespace

import pytest
from prometheus_client import CollectorRegistry, Counter, Gauge, start_http_server

from counterfire_loadtest.gauges import Gauges, Usage
from counterfire_loadtest.plan import Plan
from counterfire_loadtest.processes import LoadError
from counterfire_loadtest.ramp import Ramp
from counterfire_loadtest.report import page
from counterfire_loadtest.run import Steady
from counterfire_loadtest.services import Services
from counterfire_loadtest.stretch import Stretch
from counterfire_loadtest.tally import Tally, Waits
from counterfire_loadtest.verdict import judge


def figures(
    matches=100, late=10, lag=1, cpu=0.3, starved=0, server_starved=0, server=0.5, **counts
):
    """Those of one second."""
    tally = Tally(Waits({late: 1}), Waits({lag: 1}), client_turns=2 * matches, **counts)
    began = Usage(0, 0, 0, 0, 0, [0, 0], [0, 0])
    ended = Usage(1, server, 0.1, 2**27, server_starved, [0.1, cpu], [0, starved])
    faults = {"errors": tally.errors, "first_error": tally.first_error, "lost_orders": 0}
    return {"tick_s": 1, **Stretch(tally, began, ended, matches, 2).figures(0), **faults}


@pytest.mark.parametrize(
    ("run", "held", "limit"),
    [
        ({}, True, None),
        ({"late": 300}, False, None),
        ({"skipped": 1}, False, None),
        ({"late": 300, "cpu": 0.95}, False, "generator"),
        ({"late": 300, "lag": 250}, False, "generator"),
        ({"late": 300, "cpu": 0.6, "starved": 0.35}, False, "cores"),
        ({"late": 300, "server_starved": 0.4}, False, "cores"),
        ({"late": 300, "server_starved": 0.2, "server": 0.1}, False, None),
        ({"server_starved": 0.4}, True, None),
    ],
)
def test_the_verdict_says_whose_limit_it_was(run, held, limit):
    verdict = judge(figures(**run), 100)
    assert (verdict["held"], verdict["limited_by"]) == (held, limit)
    assert ("the limit" in verdict["verdict"]) == bool(limit)


@pytest.mark.parametrize(
    ("usual", "worst", "held"), [(10, 900, True), (10, 4000, False), (600, 4000, True)]
)
def test_with_no_tick_a_stall_that_p99_misses_still_fails_the_run(usual, worst, held):
    verdict = judge(figures(late=usual) | {"tick_s": None, "max_ms": worst}, None)
    assert (verdict["held"], "stalled" in verdict["verdict"]) == (held, not held)


class Scripted:
    """A meter whose measurements are given."""

    survey = SimpleNamespace(window_turns=1)
    progress = SimpleNamespace(say=print)

    def __init__(self, most, *runs):
        self.plan = Plan("reference", most, 1, None)
        self.runs = iter(runs)

    async def seat(self, matches):
        self.matches = matches

    async def warm(self, windows):
        pass

    async def measure(self, turns, seconds):
        return figures(self.matches, **next(self.runs, {}))


LATE = {"late": 300}


@pytest.mark.parametrize(
    ("runs", "seconds", "tried", "most", "gave_way"),
    [
        ([{}, LATE, {}, LATE, LATE], 600, [100, 200, 300], 200, "server"),
        ([{}, LATE, LATE | {"cpu": 1}], 600, [100, 200], 100, "generator"),
        ([{}, {"errors": 1, "first_error": "Full."}], 600, [100, 200], 100, "server"),
        ([], 600, [100, 200, 300, 400, 500, 625, 700], 700, None),
        ([], -1, [100], 100, None),
    ],
)
async def test_a_ramp_stops_at_what_gives_way_twice_or_at_a_bound(
    runs, seconds, tried, most, gave_way
):
    found = await Ramp(Steady(10, None, 100), None, seconds)(Scripted(700, *runs))
    assert [step["matches"] for step in found["steps"]] == tried
    assert (found["most_matches"], found["gave_way"]) == (most, gave_way)


async def test_a_report_keeps_text_as_text_and_no_password():
    meter = Scripted(700, {}, {"errors": 1, "first_error": "<script>"})
    found = await Ramp(Steady(10, None, 100), None, 600)(meter)
    found |= dict.fromkeys(("version", "units_per_side", "nodes", "generators", "scenario"), "<b>")
    html = page(found | {"samples": [], "hardware": {}}, {"url": "http://ann:secret@localhost"})
    assert html.count("<svg") == 4
    assert "&lt;script&gt;" in html
    assert '"verdict doubtful"' in html
    assert not any(text in html for text in ("<script>", "<b>", "secret"))


async def test_metrics_are_summed_over_workers_and_nodes():
    registry = CollectorRegistry()
    server, _ = start_http_server(0, "127.0.0.1", registry)
    gauges = Gauges(Services([]), [], [f"http://127.0.0.1:{server.server_port}/metrics"] * 2)
    try:
        with pytest.raises(LoadError, match="--metrics-port"):
            await gauges.check()
        cpu = Counter("process_cpu_seconds", "", ["worker"], registry=registry)
        rss = Gauge("process_resident_memory_bytes", "", ["worker"], registry=registry)
        for worker in (1, 2):
            cpu.labels(worker).inc(worker)
            rss.labels(worker).set(100)
        usage = await gauges.read()
    finally:
        server.shutdown()
        server.server_close()
    assert (usage.server, usage.rss, usage.redis) == (6, 400, None)
