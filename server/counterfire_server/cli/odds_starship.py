"""`counterfire odds starship`."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import Any, Final, get_args

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.fields import Roll
from counterfire_engine.content.ship_spec import Array, Ship, ShipWeapon
from counterfire_engine.content.weapon_spec import WeaponSpec
from counterfire_engine.content.workshop.ship_bill import pack_dc, weapon_dc
from counterfire_engine.content.workshop_spec import MountKind, WorkshopSpec
from counterfire_engine.damage.harm import Blow, through_hull
from counterfire_engine.weapons.twenties import (
    Twenty,
    average,
    is_critical,
    linked_dice,
    links_of,
    roll_text,
    ship_odds,
)
from counterfire_protocol import METRE
from counterfire_protocol.orders import ShipSize
from counterfire_server.cli.odds_terms import one_of, percent, rules_of
from counterfire_server.cli.output import CommandError

_FOOT: Final = Fraction(3048, 10_000) * METRE
_D20: Final = range(1, 21)


@dataclass
class Broadside:
    """One attack, as the command's flags give it."""

    weapon: str
    feet: int
    linked: int | None
    variable: bool
    fire: str | None
    battery: int | None
    autofire: bool
    gunner: int
    size: str
    targeting: int
    average: bool


@dataclass
class Quarry:
    defense: int | None
    hardness: int
    resistance: int
    cloak: bool
    stealth: bool


def starship_odds(content: Path | None, attack: Broadside, quarry: Quarry) -> dict[str, Any]:
    rules = rules_of(content)
    armed = [key for key, spec in rules.weapons.items() if spec.ship and spec.direct]
    key = one_of("ship's weapon", attack.weapon, armed)
    spec, ships = rules.weapons[key], rules.starships
    assert spec.ship is not None
    length = int(attack.feet * _FOOT)
    _check(spec, spec.ship, attack, length)
    if quarry.resistance and spec.ship.type == "energy":
        raise CommandError(f"Nothing resists the {spec.title.lower()}. Leave `--resistance` out.")
    array = _array(rules, attack)
    size: ShipSize = one_of("size", attack.size, get_args(ShipSize))
    defense = ships.assumed_defense if quarry.defense is None else quarry.defense
    target = Ship(
        size=size,
        defense=defense,
        hardness=quarry.hardness,
        resists={} if spec.ship.type == "energy" else {spec.ship.type: quarry.resistance},
    )
    firer = Ship(size=size, defense=0, hardness=0, gunner=attack.gunner, targeting=attack.targeting)
    odds = ship_odds(ships, firer, spec.ship, array, length, defense, attack.autofire)
    roll = spec.damage._replace(dice=linked_dice(spec.damage.dice, array, _group(attack, array)))
    missed = ships.cloak_miss if quarry.cloak else ships.stealth_miss if quarry.stealth else 0
    hit, critical = (chance * (1 - Fraction(missed, 100)) for chance in _chances(odds))
    totals = Counter([average(roll)]) if attack.average else _totals(roll)
    plain, doubled = (_through(rules, spec, target, totals, times) for times in (1, 2))
    return {
        "damage": roll_text(roll),
        "average": average(roll),
        "damage_type": spec.ship.type,
        "attack_modifier": odds.total - attack.gunner - ships.sizes[size],
        "threat": odds.threat,
        "roll": odds.test(),
        "chance": percent(hit),
        "critical_chance": percent(critical),
        "hit_points_a_hit": float(round(plain, 2)),
        "hit_points_an_attack": float(round((hit - critical) * plain + critical * doubled, 2)),
        **_purchase(rules, key, array, size),
    }


def _check(spec: WeaponSpec, weapon: ShipWeapon, attack: Broadside, length: int) -> None:
    title, reach = spec.title.lower(), max(spec.direct.values())
    if length > reach:
        steps = f", which is {reach // weapon.increment} increments" if weapon.increment else ""
        far = f"the {title} reaches {int(reach / _FOOT):,} ft{steps}"
        raise CommandError(f"{attack.feet:,} ft is out of range: {far}.")
    if attack.autofire and weapon.rate != "auto":
        raise CommandError(f"The {title} is not automatic, so it has no `--autofire`.")


def _array(rules: Catalogue, attack: Broadside) -> Array:
    if attack.linked and attack.battery:
        raise CommandError("Weapons are `--linked` or in a `--battery`. Give one of the two.")
    if attack.variable and not attack.linked:
        raise CommandError("`--variable` goes with `--linked`.")
    link: Final = "battery" if attack.battery else "variable" if attack.variable else "fixed"
    barrels = attack.battery or attack.linked or 1
    if rules.workshop is not None:
        _mount_for(rules.workshop, link, barrels)
    return Array(barrels=barrels, link=link)


def _mount_for(shop: WorkshopSpec, link: str, barrels: int) -> MountKind:
    arrays = [(kind, kind.array) for kind in shop.mounts.values() if kind.array]
    alike = [(kind, each) for kind, each in arrays if each.link == link]
    kind = next((k for k, each in alike if each.least <= barrels <= each.most), None)
    if kind is None:
        most = max((each.most for _, each in alike), default=1)
        raise CommandError(f"At most {most} weapons can be joined that way, not {barrels}.")
    return kind


def _group(attack: Broadside, array: Array) -> int:
    """How many of the weapons fire with this roll."""
    if attack.fire is None:
        return array.barrels
    if not links_of(array):
        raise CommandError("Only a `--variable` link has a choice of `--fire`.")
    way = one_of(f"way to fire {array.barrels} weapons", attack.fire, links_of(array))
    return {"whole": array.barrels, "pairs": 2, "singly": 1}[way]


def _chances(odds: Twenty) -> tuple[Fraction, Fraction]:
    """Of a hit, and of one that is critical."""
    rolls = list(product(_D20, _D20))
    criticals = sum(is_critical(a, b, odds.total, odds.defense, odds.threat) for a, b in rolls)
    return Fraction(odds.chance(), 100), Fraction(criticals, len(rolls))


def _totals(roll: Roll) -> Counter[int]:
    """The ways of rolling each total."""
    ways = Counter([roll.plus])
    for _ in range(roll.dice):
        before, ways = ways, Counter()
        for (total, count), face in product(before.items(), range(1, roll.sides + 1)):
            ways[total + face * roll.times] += count
    return ways


def _through(
    rules: Catalogue, spec: WeaponSpec, target: Ship, totals: Counter[int], times: int
) -> Fraction:
    """The hit points that one hit costs, on average."""
    lost = 0
    for total, ways in totals.items():
        blow = Blow(spec.harm, total * times, 0, 0, 0)
        blow.from_ship = spec.ship
        lost += ways * through_hull(rules, target, blow)
    return Fraction(lost, totals.total())


def _purchase(rules: Catalogue, key: str, array: Array, size: ShipSize) -> dict[str, Any]:
    """Refuses what the workshop would not build."""
    shop = rules.workshop
    sold = shop.weapons.get(key) if shop else None
    if shop is None or sold is None or sold.purchase is None:
        return {}
    sizes = get_args(ShipSize)
    if sizes.index(size) < sizes.index(sold.purchase.size):
        title = rules.weapons[key].title.lower()
        raise CommandError(f"The {title} needs a ship that is at least {sold.purchase.size}.")
    kind = _mount_for(shop, array.link, array.barrels)
    figures = {"purchase_dc": weapon_dc(shop.yard, sold, kind, "single")}
    if sold.pack is not None:
        figures["rack_dc"] = pack_dc(shop.yard, sold, rules.weapons[key].munitions[0])
    return figures | {"licence": sold.purchase.licence}
