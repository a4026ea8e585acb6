"""Prometheus metrics, read from the node and its tally when they are asked for."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Final, get_args

import psutil
from prometheus_client import start_http_server
from prometheus_client.core import (
    CollectorRegistry,
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from counterfire_protocol.errors import ErrorCode
from counterfire_server.gateway.gateway import Gateway
from counterfire_server.monitoring.tally import TALLY, Spread
from counterfire_server.settings import SettingError

_PROBE_S: Final = 0.1


class NodeMetrics(Collector):
    """It may be read from another thread, so it takes only lengths, numbers and copies."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway
        self._process = psutil.Process()

    def collect(self) -> Iterator[Metric]:
        yield from self._gauges()
        yield from _counters()
        for name, text, spread, unit in (
            ("commit_seconds", "Time for the store to take a commit.", TALLY.commit_ms, 1000),
            ("commit_writes", "Matches written in a commit.", TALLY.commit_writes, 1),
            ("tick_lateness_seconds", "From a deadline to its window.", TALLY.lateness_ms, 1000),
            ("loop_lag_seconds", "How late a timer rings.", TALLY.loop_lag_ms, 1000),
        ):
            yield _histogram(f"counterfire_{name}", text, spread, unit)
        memory = self._process.memory_info().rss
        yield CounterMetricFamily("process_cpu_seconds", "CPU time used.", time.process_time())
        yield GaugeMetricFamily("process_resident_memory_bytes", "Resident memory.", memory)

    def _gauges(self) -> Iterator[Metric]:
        gateway, node = self._gateway, self._gateway.node
        for name, text, value in (
            ("ready", "1 if the node should be sent players.", node.ready),
            ("paused", "1 while matches wait for the store.", node.paused),
            ("full", "1 while new matches are refused.", node.at_capacity or node.strain.high),
            ("matches", "Matches in memory.", len(node.matches)),
            ("connections", "Open connections.", len(gateway.connections)),
            ("relayed_sockets", "Those being carried to another node.", TALLY.relayed),
        ):
            yield GaugeMetricFamily(f"counterfire_{name}", text, value)


def _counters() -> Iterator[Metric]:
    for name, text, value in (
        ("windows", "Windows closed.", TALLY.windows),
        ("orders", "Orders taken.", TALLY.orders),
        ("orders_refused", "Orders refused by the rules.", TALLY.orders_refused),
        ("loads", "Matches read from the store.", TALLY.loads),
        ("adoptions", "Matches taken up from another node.", TALLY.adoptions),
        ("leases_lost", "Matches dropped because a write was refused.", TALLY.leases_lost),
        ("faults", "Matches dropped because they raised.", TALLY.faults),
        ("store_outages", "Times that matches were paused for the store.", TALLY.store_outages),
    ):
        yield CounterMetricFamily(f"counterfire_{name}", text, value)
    refusals = CounterMetricFamily(
        "counterfire_refusals", "Messages and connections turned down.", labels=["code"]
    )
    for code, count in (dict.fromkeys(get_args(ErrorCode), 0) | dict(TALLY.refusals)).items():
        refusals.add_metric([code], count)
    yield refusals


def _histogram(name: str, text: str, spread: Spread, unit: int) -> Metric:
    bounds = [*(str(bound / unit) for bound in spread.bounds), "+Inf"]
    buckets = list(zip(bounds, accumulate(spread.counts.copy()), strict=True))
    return HistogramMetricFamily(name, text, buckets, spread.total / unit)


async def measure_lag() -> None:
    while True:
        due = time.monotonic() + _PROBE_S
        await asyncio.sleep(_PROBE_S)
        TALLY.loop_lag_ms.add(max(time.monotonic() - due, 0) * 1000)


def open_metrics(host: str, port: int) -> CollectorRegistry:
    """Serves whatever is registered, from a thread, for as long as the process lives."""
    registry = CollectorRegistry()
    with metrics_refusal(host, port):
        start_http_server(port, host, registry)
    return registry


@contextmanager
def metrics_refusal(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SettingError(
            f"Cannot serve metrics on {host} port {port}: {error.strerror}. "
            "Choose another with --metrics-host or --metrics-port."
        ) from None
