"""Counts what the clients see, over a stretch that opens once all of them are warm."""

import asyncio
import time
from collections import Counter
from typing import Any

from counterfire_loadtest.services import Services


class Meter:
    def __init__(self, services: Services, clients: int, client_turns: int) -> None:
        self._services = services
        self._cold = clients
        self._wanted = client_turns
        self._idle_rss = services.rss()
        self._began: list[float] = []
        self._used: list[float] = []
        self._grown = 0
        self._latencies: list[float] = []
        self.measuring = False
        self.counts: Counter[str] = Counter()
        self.errors: list[str] = []
        self.lost_orders = 0
        self.windows = 0  # including the warm-up's
        self.done = asyncio.Event()

    def warm(self) -> None:
        self._cold -= 1
        if self._cold == 0:
            self._began = self._clocks()
            self.measuring = True

    def window(self, turns: int, latency_ms: float) -> None:
        self._latencies.append(latency_ms)
        self.counts["client_turns"] += turns
        if self.counts["client_turns"] >= self._wanted:
            self.stop()

    def stop(self) -> None:
        if self.measuring:
            self.measuring = False
            self._used = [now - then for now, then in zip(self._clocks(), self._began, strict=True)]
            self._grown = self._services.rss() - self._idle_rss
        self.done.set()

    def figures(self, matches: int, seats: int) -> dict[str, Any]:
        counts = self.counts
        client_turns = counts["client_turns"]
        turns = client_turns / seats
        seconds, server, redis = self._used
        latencies = sorted(self._latencies)
        local = bool(self._services.nodes)
        return {
            "match_turns": round(turns),
            "server_cpu_us_per_turn": round(server / turns * 1e6, 1) if local else None,
            "redis_cpu_us_per_turn": round(redis / turns * 1e6, 1) if local else None,
            "rss_kb_per_match": round(self._grown / 1024 / matches, 1) if local else None,
            "bytes_down_per_client_turn": round(counts["bytes"] / client_turns, 1),
            "p50_ms": round(latencies[len(latencies) // 2], 1),
            "p99_ms": round(latencies[len(latencies) * 99 // 100], 1),
            "avg_visible_enemies": round(counts["in_sight"] / client_turns, 1),
            "shots_per_turn": round(counts["shots"] / turns, 1),
            "moves_per_turn": round(counts["moves"] / turns, 1),
            "detour_share": round(counts["detours"] / max(counts["moves"], 1), 2),
            "refused_orders": counts["refused"],
            "turns_per_s": round(turns / seconds, 1),
            "missed_orders": counts["missed"],
            "errors": len(self.errors),
            "lost_orders": self.lost_orders,
        }

    def _clocks(self) -> list[float]:
        return [time.monotonic(), *self._services.cpu_s()]
