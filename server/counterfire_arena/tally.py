"""What a run of games adds up to."""

import hashlib
import math
from collections import Counter
from statistics import NormalDist
from typing import Any, Final

from counterfire import Bot
from counterfire_arena.fixture import Fixture
from counterfire_arena.games import Played

_Z: Final = NormalDist().inv_cdf(0.975)


def rate(wins: int, games: int) -> dict[str, float]:
    """The share won, and Wilson's 95% interval, which holds for few games and lopsided ones."""
    share, widening = wins / games, _Z**2 / games
    middle = (share + widening / 2) / (1 + widening)
    half = math.sqrt(widening * (share * (1 - share) + widening / 4)) / (1 + widening)
    low, high = max(0.0, middle - half), middle + half
    return {"wins": wins, "rate": round(share, 3), "low": round(low, 3), "high": round(high, 3)}


def spread(counts: Counter[int]) -> dict[str, int]:
    """A tenth of the games fall below `low`, and a tenth above `high`."""
    values = sorted(counts.elements())
    places = {"low": 0.1, "median": 0.5, "high": 0.9}
    return {name: values[int(share * len(values))] for name, share in places.items()}


class Tally:
    def __init__(self, fixture: Fixture, names: dict[type[Bot], str]) -> None:
        self._sides = fixture.sides
        self._seat_sides = fixture.seat_sides
        self._names = names
        self.games = 0
        self._winners: Counter[int | None] = Counter()
        self._victors: Counter[type[Bot]] = Counter()
        self._endings: Counter[str] = Counter()
        self._events: Counter[str] = Counter()
        self._orders: Counter[str] = Counter()
        self._refusals: Counter[str] = Counter()
        self._windows: Counter[int] = Counter()
        self._first_contacts: Counter[int] = Counter()
        self._quiet = 0
        self._digest = hashlib.sha256()

    def add(self, game: Played) -> None:
        winner = game.result["winner"]
        seated = zip(game.bots, self._seat_sides, strict=True)
        self.games += 1
        self._winners[winner] += 1
        self._victors.update({bot for bot, side in seated if side == winner})
        self._endings[game.result["ending"]] += 1
        self._events += game.events
        self._orders += game.orders
        self._refusals += game.refusals
        self._windows[game.windows] += 1
        self._first_contacts[game.first_contact or game.windows] += 1
        self._quiet += game.quiet
        self._digest.update(game.digest)

    def figures(self) -> dict[str, Any]:
        wins = [self._winners[side] for side in range(len(self._sides))]
        bots = {name: rate(self._victors[bot], self.games) for bot, name in self._names.items()}
        seat_windows = sum(self._windows.elements()) * len(self._seat_sides)
        return {
            "games": self.games,
            "wins": wins,
            "draws": self._winners[None],
            "sides": {n: rate(won, self.games) for n, won in zip(self._sides, wins, strict=True)},
            "bots": bots if len(bots) > 1 else {},
            "endings": dict(sorted(self._endings.items())),
            "windows": spread(self._windows),
            "first_contact": spread(self._first_contacts),
            "quiet": round(self._quiet / seat_windows, 3),
            "orders": dict(sorted(self._orders.items())),
            "refusals": dict(sorted(self._refusals.items())),
            "events": dict(sorted(self._events.items())),
            "digest": self._digest.hexdigest(),
        }
