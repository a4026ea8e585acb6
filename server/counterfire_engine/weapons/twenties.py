"""The family that rolls a d20 against Defense, and the arithmetic of ships' weapons."""

from collections.abc import Callable

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.content.fields import Roll
from counterfire_engine.content.ship_spec import Array, Ship, ShipWeapon, StarshipRules
from counterfire_engine.weapons.odds import Odds
from counterfire_engine.world.geometry import clamp
from counterfire_protocol.briefing import Family
from counterfire_protocol.orders import Link


def hits(natural: i64, bonus: i64, defense: i64) -> bool:
    return natural == 20 or (natural > 1 and natural + bonus >= defense)


def is_critical(natural: i64, confirming: i64, bonus: i64, defense: i64, threat: i64) -> bool:
    return natural >= threat and hits(natural, bonus, defense) and hits(confirming, bonus, defense)


@mypyc_attr(acyclic=True)
class Twenty(Odds):
    """The modifiers are added to the die."""

    def __init__(self, defense: i64, threat: i64) -> None:
        super().__init__()
        self.defense = defense
        self.threat = threat
        self.confirming: i64 = 0

    def succeeds(self, die: Callable[[i64], i64]) -> bool:
        self.rolled = die(20)
        self.confirming = die(20)
        return hits(self.rolled, self.total, self.defense)

    def chance(self) -> i64:
        return 5 * len([n for n in range(1, 21) if hits(n, self.total, self.defense)])

    def automatic(self) -> bool:
        return self.rolled == 20

    def dice(self) -> list[int]:
        threatens = self.rolled >= self.threat and hits(self.rolled, self.total, self.defense)
        return [self.rolled, self.confirming] if threatens else [self.rolled]

    def family(self) -> Family:
        return "d20"

    def test(self) -> str:
        total: int = self.total
        return f"d20{format(total, '+')} against Defense {self.defense}, threat {self.threat}"


@mypyc_attr(acyclic=True)
class Check(Odds):
    """Unlike an attack, it has no sure success or failure."""

    def __init__(self, difficulty: i64) -> None:
        super().__init__()
        self._difficulty = difficulty

    def succeeds(self, die: Callable[[i64], i64]) -> bool:
        self.rolled = die(20)
        return self.rolled + self.total >= self._difficulty

    def chance(self) -> i64:
        return 5 * clamp(21 + self.total - self._difficulty, 0, 20)

    def automatic(self) -> bool:
        return False

    def family(self) -> Family:
        return "d20"

    def test(self) -> str:
        total: int = self.total
        return f"d20{format(total, '+')} against DC {self._difficulty}"


def ship_odds(
    rules: StarshipRules,
    ship: Ship,
    weapon: ShipWeapon,
    array: Array,
    length: i64,
    defense: i64,
    autofire: bool,
) -> Twenty:
    battery: i64 = array.barrels - 1 if array.link == "battery" else 0
    odds = Twenty(defense, weapon.threat - ship.threat - (1 if battery else 0))
    odds.add("gunner", ship.gunner)
    odds.add(f"{ship.size} ship", rules.sizes[ship.size])
    odds.add("targeting", ship.targeting)
    odds.add("battery", battery * rules.battery)
    odds.add("range", length // weapon.increment * rules.increment if weapon.increment else 0)
    odds.add("autofire", rules.autofire if autofire else 0)
    return odds


def links_of(array: Array) -> list[Link]:
    """The choices that a gunner has."""
    if array.link != "variable" or array.barrels == 1:
        return []
    return ["whole", "pairs", "singly"] if array.barrels >= 4 else ["whole", "singly"]


def linked_dice(dice: i64, array: Array, group: i64) -> i64:
    """Half as many again for each full doubling of the `group` that fires. A battery adds none."""
    doublings: i64 = 0
    while group > 1 and array.link != "battery":
        group //= 2
        doublings += 1
    return dice * (2 + doublings) // 2


def ship_damage(base: Roll, pips: i64) -> Roll:
    """A die for each D."""
    return Roll(pips // 3, base.sides, base.times, base.plus + pips % 3)


def average(roll: Roll) -> i64:
    return roll.dice * (roll.sides + 1) * roll.times // 2 + roll.plus


def roll_text(roll: Roll) -> str:
    times = f"x{roll.times}" if roll.times > 1 else ""
    return f"{roll.dice}d{roll.sides}{times}" + (f"+{roll.plus}" if roll.plus else "")
