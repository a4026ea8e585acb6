"""`counterfire odds missile`."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, Final

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.fields import pips_of
from counterfire_engine.content.ordnance_spec import Launcher, OrdnanceRules, Warhead
from counterfire_engine.content.unit_spec import MountSpec
from counterfire_engine.weapons.ordnance import (
    autofire_missiles,
    barrage_damage,
    barrage_difficulty,
    blast_damage,
    dodge_needed,
    in_d10,
    volley_damage,
    volley_dodge,
)
from counterfire_engine.weapons.sixes import Wild, code_text, wild_ways
from counterfire_engine.world.geometry import turns_later
from counterfire_engine.world.traits import Weapon, with_range
from counterfire_protocol import METRE
from counterfire_server.cli.odds_terms import in_metres, one_of, percent, require_range, rules_of
from counterfire_server.cli.output import CommandError

_SIXES: Final = 12  # a wild die that explodes more often than this changes no printed figure


@dataclass
class Salvo:
    """One attack, as the command's flags give it."""

    weapon: str
    damage: str | None
    warhead: str | None
    blast: bool
    committed: int | None
    rapid: int | None
    autofire: int | None
    step: int | None
    depth: int | None
    increments: int | None
    metres: int | None
    range_upgrades: int
    skill: str
    dodge: str


def missile_odds(content: Path | None, salvo: Salvo) -> dict[str, Any]:
    rules = rules_of(content)
    _check(salvo)
    weapon = _weapon(rules, salvo)
    warhead = _warhead(rules, weapon, salvo)
    skill, dodge = _pips("--skill", salvo.skill), _pips("--dodge", salvo.dodge)
    pips = volley_damage(warhead.damage, salvo.committed or salvo.autofire or 1, salvo.step or 1)
    pips = barrage_damage(pips, salvo.depth or 0, warhead.increment > 0)
    pips = blast_damage(pips, salvo.increments or 0)
    figures: dict[str, Any] = {"damage": code_text(pips), "d10": in_d10(rules.ordnance, pips)}
    if warhead.heads > 1:
        figures["warheads"] = warhead.heads
    if salvo.depth is not None:
        difficulty = barrage_difficulty(rules.ordnance, salvo.depth)
        figures["dodge_difficulty"] = difficulty
        figures["dodge_chance"] = percent(_at_least(dodge, difficulty))
    else:
        modifier, difficulty = volley_dodge(rules.ordnance, salvo.committed or 1)
        figures["dodge_modifier"] = modifier
        if difficulty:
            figures["dodge_difficulty"] = difficulty
    if salvo.metres is not None:
        odds, flight = _launch(rules.ordnance, weapon, skill, salvo.metres * METRE)
        figures |= flight
        if salvo.autofire:
            figures["missiles"] = _sent(odds, salvo.autofire)
        if salvo.depth is None and not salvo.increments:
            figures |= _hits(rules.ordnance, odds, dodge, salvo)
    return figures


def _check(salvo: Salvo) -> None:
    kinds = (salvo.committed, salvo.rapid, salvo.autofire, salvo.depth)
    if sum(kind is not None for kind in kinds) > 1:
        raise CommandError("Give one of `--volley`, `--rapid`, `--autofire` and `--barrage-depth`.")
    if salvo.step is not None and salvo.autofire is None:
        raise CommandError("Only autofire has a `--step`.")
    if salvo.depth is not None and salvo.increments:
        raise CommandError("A target is inside a barrage or beyond it. Give one of the two.")
    if salvo.warhead is not None and (salvo.damage is not None or salvo.blast):
        raise CommandError("A `--warhead` has its own damage and blast. Leave those out.")


def _pips(flag: str, code: str) -> int:
    try:
        return pips_of(code)
    except ValueError as error:
        raise CommandError(f"For `{flag}`, {error}, not {code!r}.") from None


def _weapon(rules: Catalogue, salvo: Salvo) -> Weapon:
    launchers = [
        key
        for key, spec in rules.weapons.items()
        if spec.ordnance and spec.direct and not spec.ship
    ]
    name = one_of("launcher", salvo.weapon, launchers)
    if salvo.range_upgrades and rules.weapons[name].delivery != "missile":
        raise CommandError("Only a missile has a range to upgrade.")
    mount = MountSpec(weapon=name, ammo=0, launcher=Launcher(range=salvo.range_upgrades))
    return with_range(Weapon(0, rules.weapons[name], rules), mount, rules)


def _warhead(rules: Catalogue, weapon: Weapon, salvo: Salvo) -> Warhead:
    title, loads = weapon.spec.title.lower(), weapon.spec.munitions
    name = one_of(f"{title} warhead", salvo.warhead or loads[0], loads)
    warhead = rules.munitions[name].warhead
    assert warhead is not None
    if salvo.damage is not None:
        changes = {"damage": _pips("--damage", salvo.damage), "increment": salvo.blast, "heads": 1}
        return warhead.model_copy(update=changes)
    if salvo.blast:
        raise CommandError("`--blast` goes with `--damage`.")
    if salvo.increments and not warhead.increment:
        raise CommandError(f"A {name} warhead has no blast: it hurts only what it hits.")
    return warhead


def _launch(
    rules: OrdnanceRules, weapon: Weapon, skill: int, length: int
) -> tuple[Wild, dict[str, Any]]:
    require_range(weapon, length, weapon.direct_range)
    ordnance, band = weapon.spec.ordnance, weapon.band(length, True)
    assert ordnance is not None
    odds = Wild(rules.difficulties[band.name])
    odds.add("skill", skill)
    odds.add("fire control", ordnance.fire_control)
    figures = {"band": band.name, "roll": odds.test(), "chance": odds.chance()}
    if speed := ordnance.speed * rules.unit:
        figures |= {"speed_m": in_metres(speed), "fuel_turns": ordnance.speed}
        figures |= {"flight_turns": turns_later(length, speed)}
    return odds, figures


def _at_least(pips: int, difficulty: int) -> Fraction:
    return Fraction(*wild_ways(pips, difficulty))


def _totals(odds: Wild) -> dict[int, Fraction]:
    """The chance of each total of the launch roll."""
    pips = odds.total
    totals = range(6 * (pips // 3 + _SIXES))
    return {total: _at_least(pips, total) - _at_least(pips, total + 1) for total in totals}


def _sent(odds: Wild, most: int) -> dict[int, float]:
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for total, chance in _totals(odds).items():
        chances[autofire_missiles(total - odds.difficulty, most)] += chance
    return {missiles: percent(chance) for missiles, chance in chances.items()}


def _hits(rules: OrdnanceRules, odds: Wild, dodge: int, salvo: Salvo) -> dict[str, float]:
    """A homing missile's later passes are not counted."""
    hit = Fraction()
    for total, chance in _totals(odds).items():
        if total >= odds.difficulty:
            hit += chance * (1 - _at_least(dodge, dodge_needed(rules, total, salvo.committed or 1)))
    figures = {"chance_if_dodging": percent(hit)}
    if salvo.rapid:
        figures["any_hit"] = percent(
            1 - (1 - _at_least(odds.total, odds.difficulty)) ** salvo.rapid
        )
        figures["any_hit_if_dodging"] = percent(1 - (1 - hit) ** salvo.rapid)
    return figures
