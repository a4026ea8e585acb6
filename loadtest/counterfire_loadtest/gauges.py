"""What the servers, Redis and the generators have used so far."""

import asyncio
import time
import urllib.request
from dataclasses import dataclass
from http.client import HTTPException
from typing import Final

from prometheus_client.parser import text_string_to_metric_families

from counterfire_loadtest.processes import Child, LoadError
from counterfire_loadtest.services import Services

_SCRAPE_S: Final = 10
_MOST_BYTES: Final = 16 * 2**20
_CPU: Final = "process_cpu_seconds_total"
_MEMORY: Final = "process_resident_memory_bytes"


@dataclass(frozen=True)
class Usage:
    """In seconds, and bytes. What cannot be known of another's server is None."""

    at: float
    server: float | None
    redis: float | None
    rss: float | None
    server_starved: float
    generators: list[float]
    generators_starved: list[float]


class Gauges:
    def __init__(self, services: Services, generators: list[Child], metrics: list[str]) -> None:
        self._services = services
        self._generators = generators
        self._metrics = metrics

    async def check(self) -> None:
        for url in self._metrics:
            await asyncio.to_thread(_scrape, url)

    async def read(self) -> Usage:
        services = self._services
        server: float | None = None
        redis: float | None = None
        rss: float | None = None
        if services.nodes:
            (server, redis), rss = services.cpu_s(), services.rss()
        elif self._metrics:
            try:
                scraped = await asyncio.gather(
                    *(asyncio.to_thread(_scrape, u) for u in self._metrics)
                )
                server, rss = map(sum, zip(*scraped, strict=True))
            except LoadError:
                pass  # a gap in the plots
        return Usage(
            time.monotonic(),
            server,
            redis,
            rss,
            max((node.starved_s() for node in services.nodes), default=0),
            [child.cpu_s() for child in self._generators],
            [child.starved_s() for child in self._generators],
        )


def _scrape(url: str) -> tuple[float, float]:
    """CPU and memory, over all of a server's workers."""
    totals: dict[str, float] = {}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(url, timeout=_SCRAPE_S) as reply:
            text = reply.read(_MOST_BYTES).decode()
    except (OSError, ValueError, HTTPException) as error:
        raise LoadError(
            f"Cannot read metrics at {url}: {getattr(error, 'reason', error)}."
        ) from None
    try:
        for family in text_string_to_metric_families(text):
            for sample in family.samples:
                totals[sample.name] = totals.get(sample.name, 0) + sample.value
        return totals[_CPU], totals[_MEMORY]
    except (ValueError, KeyError):
        raise LoadError(f"{url} has no metrics. Name the server's --metrics-port.") from None
