"""`counterfire odds vehicle`."""

from collections import Counter
from pathlib import Path
from typing import Any, Final, get_args

from counterfire_engine.content.vehicle_spec import DamageTable
from counterfire_engine.content.weapon_spec import Harm
from counterfire_engine.content.workshop.appraisal import appraise
from counterfire_engine.damage.screens import Soak, soak
from counterfire_engine.damage.table import overload, result_of, table_modifier
from counterfire_protocol.designs import Design
from counterfire_server.cli.odds_terms import one_of, rules_of
from counterfire_server.cli.output import CommandError

_SIDES: Final = 10  # of a die of damage


def vehicle_odds(
    content: Path | None,
    chassis: str,
    dice: int,
    harm: str,
    screen: str | None,
    power: int | None,
    coats: int,
    reflective: bool,
) -> dict[str, Any]:
    rules = rules_of(content)
    assert rules.workshop is not None
    chassis = one_of("chassis", chassis, rules.workshop.chassis)
    if rules.workshop.chassis[chassis].hull:
        raise CommandError(f"The {chassis} is a ship. Use `counterfire odds starship`.")
    harm = one_of("type of attack", harm, get_args(Harm))
    design: Design = {"name": chassis, "chassis": chassis, "armor_coats": coats}
    design["reflective_paint"] = reflective
    soaked = Soak(0, 0, 0)
    if screen is not None:
        name = one_of("screen", screen, rules.screens)
        soaked = soak(
            rules.screens[name], harm, dice, rules.workshop.pack_power if power is None else power
        )
        design["screens"] = [name]
    elif power is not None:
        raise CommandError("`--seu` is the power for a screen. Give `--screen` too.")
    # A holo-screen with no image is a waste of money, but it can still be shot at.
    breaches = [b["text"] for b in appraise(design, rules)["breaches"] if b["place"] != "images"]
    if breaches:
        raise CommandError(" ".join(breaches))
    table, bare = rules.damage_table, rules.units[chassis]
    through = dice - soaked.stopped
    # What the screen had no power for counts by its points, taken here at their average.
    points = soaked.unpaid * (_SIDES + 1) // 2
    counted = through - soaked.unpaid + overload(table, points)
    reflected = reflective and harm == "laser"
    modifier = table_modifier(table, counted, coats, reflected, bare.protection.table)
    flying = bare.movement.flight is not None
    return {
        "seu": soaked.power,
        "dice_through": through,
        "table_modifier": modifier,
        "results": _chances(table, modifier, flying) if through else {"none": 100},
    }


def _chances(table: DamageTable, modifier: int, flying: bool) -> dict[str, float]:
    ways = Counter({0: 1})
    for _ in range(table.roll.dice):
        before, ways = ways, Counter()
        for total, count in before.items():
            ways.update({total + face: count for face in range(1, table.roll.sides + 1)})
    results: Counter[str] = Counter()
    for total, count in sorted(ways.items()):
        result = result_of(table, total * table.roll.times + table.roll.plus + modifier, flying)
        results["none" if result is None else result.effect] += count
    return {name: round(100 * count / ways.total(), 2) for name, count in results.items()}
