"""The attack interface: every family of weapons states its odds in this form."""

from abc import abstractmethod
from collections.abc import Callable

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.knowledge.events import packed_roll
from counterfire_engine.world.figures import Figures
from counterfire_engine.world.geometry import clamp
from counterfire_protocol.briefing import Family


@mypyc_attr(acyclic=True)
class Odds:
    """A preview shows these, and the attack is then rolled against the same object."""

    def __init__(self) -> None:
        self._names = vec[str](capacity=6)
        self._values = vec[i64](capacity=6)
        self.total: i64 = 0
        self.rolled: i64 = 0

    def add(self, name: str, value: i64) -> None:
        if value:
            self._names = append(self._names, name)
            self._values = append(self._values, value)
            self.total += value

    def modifiers(self) -> list[tuple[str, i64]]:
        return [(self._names[i], self._values[i]) for i in range(len(self._names))]

    def event(self, unit: i64, purpose: str, turn: i64, success: bool) -> bytes:
        """The last roll as a packed `roll` event."""
        dice, chance, family = self.dice(), self.chance(), self.family()
        names, values = self._names, self._values
        return packed_roll(
            unit, purpose, turn, dice, chance, success, names, values, family, self.test()
        )

    def dice(self) -> list[int]:
        """Those of the last roll."""
        return [self.rolled]

    def family(self) -> Family:
        return "percentile"

    def test(self) -> str:
        """What is needed, where the chance does not say it all."""
        return ""

    @abstractmethod
    def automatic(self) -> bool:
        """Whether the last roll would have succeeded at any odds."""

    @abstractmethod
    def chance(self) -> i64:
        """Out of 100."""

    @abstractmethod
    def succeeds(self, die: Callable[[i64], i64]) -> bool:
        """Roll the family's dice; `die` rolls one with the given number of sides."""


@mypyc_attr(acyclic=True)
class Certain(Odds):
    def automatic(self) -> bool:
        return False

    def chance(self) -> i64:
        return 100

    def succeeds(self, die: Callable[[i64], i64]) -> bool:
        return True


@mypyc_attr(acyclic=True, free_list_len=1)
class Percentile(Odds):
    """Roll the chance or less on d100."""

    def __init__(self, rules: Figures, ability_name: str, ability: i64, level: i64) -> None:
        super().__init__()
        self._least: i64 = rules.always_hits
        self._most: i64 = rules.always_misses - 1
        self.add(ability_name, (ability + 1) // 2)
        self.add("skill", level * rules.per_level)

    def leave_to_luck(self, name: str) -> None:
        self.add(name, self._least - self.total)

    def chance(self) -> i64:
        return clamp(self.total, self._least, self._most)

    def succeeds(self, die: Callable[[i64], i64]) -> bool:
        self.rolled = die(100)
        return self.rolled <= self.chance()

    def automatic(self) -> bool:
        return self.rolled <= self._least
