"""One metrics port for all the workers. Whichever accepts a scrape asks the others."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Final
from wsgiref.simple_server import WSGIRequestHandler

from prometheus_client import make_wsgi_app
from prometheus_client.core import CollectorRegistry, GaugeMetricFamily, Metric
from prometheus_client.exposition import ThreadingWSGIServer
from prometheus_client.registry import Collector

from counterfire_protocol.errors import RequestError
from counterfire_server.workers.crew import Crew

_SILENCE_S: Final = 10


class _Handler(WSGIRequestHandler):
    timeout = _SILENCE_S

    def handle(self) -> None:
        with suppress(OSError):  # the scraper has gone
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """Scrapes are not logged."""


class CrewMetrics(Collector):
    """Every worker's metrics, each sample labelled with its worker's number."""

    def __init__(self, crew: Crew, own: Collector) -> None:
        self._crew = crew
        self._own = own
        self._loop = asyncio.get_running_loop()
        crew.answerers["metrics"] = self._report

    def serve(self, listeners: list[socket.socket]) -> None:
        """The event loop accepts, so a stalled worker takes no scrape. A thread answers."""
        registry = CollectorRegistry()
        registry.register(self)
        for listener in listeners:
            host, port = listener.getsockname()[:2]
            server = ThreadingWSGIServer((host, port), _Handler, bind_and_activate=False)
            server.socket.close()
            server.socket, server.server_name, server.server_port = listener, host, port
            server.setup_environ()
            server.set_app(make_wsgi_app(registry))
            listener.setblocking(False)  # a sibling may get there first
            self._loop.add_reader(listener, server.handle_request)

    def collect(self) -> Iterator[Metric]:
        reports = asyncio.run_coroutine_threadsafe(self._gather(), self._loop).result()
        up = GaugeMetricFamily("counterfire_worker_up", "1 if it answered.", labels=["worker"])
        families: dict[str, Metric] = {}
        for number, report in enumerate(reports):
            up.add_metric([str(number)], bool(report))
            for name, text, kind, samples in report:
                family = families.setdefault(name, Metric(name, text, kind))
                for sample, labels, value in samples:
                    family.add_sample(sample, {**labels, "worker": str(number)}, value)
        yield up
        yield from families.values()

    async def _gather(self) -> list[Any]:
        return list(await asyncio.gather(*map(self._report_of, range(len(self._crew.board)))))

    async def _report_of(self, number: int) -> Any:
        if number == self._crew.number:
            return await self._report()
        with suppress(RequestError):
            if self._crew.board[number].lively:
                return await self._crew.ask(number, "metrics")
        return []

    async def _report(self) -> list[Any]:
        return [
            [metric.name, metric.documentation, metric.type, [s[:3] for s in metric.samples]]
            for metric in self._own.collect()
        ]
