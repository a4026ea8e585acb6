"""The two families that roll six-sided dice: pools, and sums with a wild die."""

from collections.abc import Callable
from functools import cache

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.weapons.odds import Odds
from counterfire_protocol.briefing import Family


def code_text(pips: i64) -> str:
    return f"{pips // 3}D+{pips % 3}" if pips % 3 else f"{pips // 3}D"


def open_ended(die: Callable[[i64], i64]) -> i64:
    """A six is rolled again, and added."""
    total = die(6)
    while total % 6 == 0:
        total += die(6)
    return total


@mypyc_attr(acyclic=True)
class Pool(Odds):
    """Each die that reaches the target number is a success. The modifiers make up that number."""

    def __init__(self, size: i64, least_target: i64) -> None:
        super().__init__()
        self.size = size
        self._least = least_target
        self._dice: list[int] = []

    def target(self) -> i64:
        return max(self.total, self._least)

    def successes(self) -> i64:
        return len([rolled for rolled in self._dice if rolled >= self.target()])

    def succeeds(self, die: Callable[[i64], i64]) -> bool:
        self._dice = [open_ended(die) for _ in range(self.size)]
        return self.successes() > 0

    def chance(self) -> i64:
        ways, out_of = open_ended_ways(self.target())
        size: int = self.size
        return _percent(out_of**size - (out_of - ways) ** size, out_of**size)

    def automatic(self) -> bool:
        return False

    def dice(self) -> list[int]:
        return self._dice

    def family(self) -> Family:
        return "pool"

    def test(self) -> str:
        return f"{self.size} dice against {self.target()}"


@mypyc_attr(acyclic=True)
class Wild(Odds):
    """The dice and pips must add up to the difficulty. The modifiers are pips."""

    def __init__(self, difficulty: i64) -> None:
        super().__init__()
        self.difficulty = difficulty
        self._dice: list[int] = []

    def succeeds(self, die: Callable[[i64], i64]) -> bool:
        pips = max(self.total, 0)
        self._dice = [die(6) if i else open_ended(die) for i in range(pips // 3)]
        self.rolled = sum(self._dice) + pips % 3
        return self.rolled >= self.difficulty

    def chance(self) -> i64:
        ways, out_of = wild_ways(max(self.total, 0), self.difficulty)
        return _percent(ways, out_of)

    def automatic(self) -> bool:
        return False

    def dice(self) -> list[int]:
        return self._dice

    def family(self) -> Family:
        return "wild"

    def test(self) -> str:
        return f"{code_text(max(self.total, 0))} against {self.difficulty}"


def open_ended_ways(target: int) -> tuple[int, int]:
    """One open-ended die's chance of the target or more, as a fraction."""
    sixes = max(target - 1, 0) // 6
    return min(7 - (target - 6 * sixes), 6), 6 ** (sixes + 1)


@cache
def wild_ways(pips: int, difficulty: int) -> tuple[int, int]:
    """The chance of the difficulty or more, as a fraction."""
    dice = pips // 3
    needed = difficulty - pips % 3
    if dice == 0:
        return int(needed <= 0), 1
    sums = [1]  # the ways in which the plain dice make each total
    for _ in range(dice - 1):
        sums = [sum(sums[max(total - 6, 0) : total]) for total in range(len(sums) + 6)]
    scale = open_ended_ways(needed)[1]
    ways = 0
    for total, plain in enumerate(sums):
        wild, out_of = open_ended_ways(needed - total)
        ways += plain * wild * (scale // out_of)
    return ways, scale * sum(sums)


def _percent(ways: int, out_of: int) -> int:
    """To the nearest, but never 100 for what can fail."""
    return min((200 * ways + out_of) // (2 * out_of), 100 if ways == out_of else 99)
