"""Where in each tick a new match's windows close.

Waking the process and the store costs as much as several turns, so a node fills a few slots before
it opens more. A slot holds one shard's matches, or a few shards', since each shard is one call.
"""

from collections import Counter
from typing import Final

from counterfire_server.matches.match import Match

_SLOTS_A_SHARD: Final = 4
_UNITS_A_SLOT: Final = 1600  # a few milliseconds of work
_LEAST_UNITS: Final = 50  # that a match counts for
_FILLED_UP_TO_MS: Final = 5000  # on a longer tick matches sleep, and a node cannot count them


class Slots:
    def __init__(self) -> None:
        self._units: Counter[tuple[int, int]] = Counter()  # by tick and phase
        self._weights: dict[Match, int] = {}

    def add(self, match: Match) -> None:
        if match.terms.fixed_tick:
            units = max(sum(len(side.units) for side in match.sides), _LEAST_UNITS)
            self._weights[match] = units
            self._units[match.terms.clock_ms, match.terms.phase_ms] += units

    def remove(self, match: Match) -> None:
        if units := self._weights.pop(match, 0):
            slot = match.terms.clock_ms, match.terms.phase_ms
            self._units[slot] -= units
            if not self._units[slot]:
                del self._units[slot]

    def phase_ms(self, spread: int, shards: int, tick_ms: int) -> int:
        def phase(shard: int, slot: int = 0) -> int:
            return (shard * _SLOTS_A_SHARD + slot) * tick_ms // (shards * _SLOTS_A_SHARD)

        def units(phase_ms: int) -> int:
            return self._units[tick_ms, phase_ms]

        rest, shard = divmod(spread, shards)
        own = [phase(shard, slot) for slot in (0, 2, 1, 3)]
        if tick_ms > _FILLED_UP_TO_MS:
            return own[rest % _SLOTS_A_SHARD]
        shared = [phase(shard - shard % 4), phase(shard - shard % 2)]
        return next((p for p in shared + own if units(p) < _UNITS_A_SLOT), min(own, key=units))
