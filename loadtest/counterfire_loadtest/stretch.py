"""A stretch of a run, and its figures."""

from dataclasses import dataclass
from typing import Any

from counterfire_loadtest.gauges import Usage
from counterfire_loadtest.tally import Tally

Figures = dict[str, Any]


@dataclass(frozen=True)
class Stretch:
    tally: Tally
    began: Usage
    ended: Usage
    matches: int
    seats: int

    @property
    def seconds(self) -> float:
        return self.ended.at - self.began.at

    def sample(self) -> Figures:
        """One point of the plots. CPU is in cores, and the generators' is that of the busiest."""
        tally, began, ended, seconds = self.tally, self.began, self.ended, self.seconds
        return {
            "matches": self.matches,
            "matches_ended": tally.matches_ended,
            "turns_per_s": _per(tally.client_turns / self.seats, seconds),
            "p50_ms": tally.latencies.percentile(50),
            "p99_ms": tally.latencies.percentile(99),
            "max_ms": tally.latencies.percentile(100),
            "server_cpu": _per(_grown(began.server, ended.server), seconds, 2),
            "redis_cpu": _per(_grown(began.redis, ended.redis), seconds, 2),
            "generator_cpu": _per(_most(began.generators, ended.generators), seconds, 2),
            "generator_lag_p99_ms": tally.lags.percentile(99),
            "rss_mb": _per(ended.rss, 2**20),
        }

    def figures(self, idle_rss: float | None) -> Figures:
        tally, began, ended, seconds = self.tally, self.began, self.ended, self.seconds
        turns, audited = tally.client_turns / self.seats, tally.audited_turns / self.seats
        generators = sum(ended.generators) - sum(began.generators)
        return {
            "seconds": round(seconds, 1),
            "match_turns": round(turns),
            **self.sample(),
            "server_cpu_us_per_turn": _per(_grown(began.server, ended.server), turns / 1e6),
            "redis_cpu_us_per_turn": _per(_grown(began.redis, ended.redis), turns / 1e6),
            "generator_us_per_client_turn": _per(generators, tally.client_turns / 1e6),
            "server_starved": _per(max(ended.server_starved - began.server_starved, 0), seconds, 2),
            "generator_starved": _per(
                _most(began.generators_starved, ended.generators_starved), seconds, 2
            ),
            "rss_kb_per_match": _per(_grown(idle_rss, ended.rss), 1024 * self.matches),
            "bytes_down_per_client_turn": _per(tally.bytes, tally.client_turns),
            "avg_visible_enemies": _per(tally.in_sight, tally.audited_turns),
            "shots_per_turn": _per(tally.shots, audited),
            "losses_per_turn": _per(tally.losses, audited, 2),
            "moves_per_turn": _per(tally.moves, audited),
            "detour_share": _per(tally.detours, max(tally.moves, 1), 2),
            "accepted_orders_per_turn": _per(tally.orders - tally.refused, turns),
            "refused_orders": tally.refused,
            "missed_orders": tally.missed,
            "skipped_turns": tally.skipped,
            "overdue_turns": tally.overdue,
        }


def _grown(before: float | None, after: float | None) -> float | None:
    return None if before is None or after is None else after - before


def _most(before: list[float], after: list[float]) -> float:
    return max(now - then for then, now in zip(before, after, strict=True))


def _per(amount: float | None, each: float, digits: int = 1) -> float | None:
    return None if amount is None or not each else round(amount / each, digits)
