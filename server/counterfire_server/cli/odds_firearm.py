"""`counterfire odds firearm`."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from pathlib import Path
from typing import Any, Final

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.infantry_spec import Firearm, FirearmRules, Kit
from counterfire_engine.content.workshop.appraisal import BadDesign, build
from counterfire_engine.damage.wounds import resisting_target, staged
from counterfire_engine.weapons.direct import OPEN, SOFT, Exposure, pool_odds
from counterfire_engine.weapons.firearms import (
    gunshot,
    stance_modifiers,
    take_recoil,
    wound_modifier,
)
from counterfire_engine.weapons.sixes import Pool, open_ended_ways
from counterfire_engine.world.drill import AUTO, BURST, MODES, POSTURES, SINGLE, Drill
from counterfire_engine.world.gunshot import Gunshot
from counterfire_engine.world.traits import Weapon
from counterfire_protocol import METRE
from counterfire_protocol.designs import DesignMount
from counterfire_server.cli.odds_terms import in_metres, one_of, percent, require_range, rules_of
from counterfire_server.cli.output import CommandError

_PACES: Final = ("still", "walking", "running")
_WOUNDS: Final = ("none", "light", "moderate", "serious", "deadly")


@dataclass
class Pull:
    """One pull of a trigger, as the command's flags give it."""

    weapon: str
    metres: int
    skill: int
    posture: str
    unsighted: bool
    one_handed: bool
    aim: int
    mode: str | None
    bullets: int | None
    second: bool
    kit: list[str]
    suppressed: bool
    spent: bool
    repeater: bool
    munition: str | None
    pace: str
    wounds: int


@dataclass
class Mark:
    """Whoever is shot at, and whoever listens."""

    pace: str
    cover: bool
    armour: int
    body: int
    unaware: bool
    perception: int
    listener: str | None


def firearm_odds(content: Path | None, pull: Pull, mark: Mark) -> dict[str, Any]:
    rules = rules_of(content)
    name = one_of("firearm", pull.weapon, [k for k, spec in rules.weapons.items() if spec.firearm])
    weapon = Weapon(0, rules.weapons[name], rules)
    firearm, loads = weapon.spec.firearm, weapon.spec.munitions
    assert firearm is not None
    munition = one_of(f"{name} munition", pull.munition or loads[0], loads)
    require_range(weapon, pull.metres * METRE, weapon.direct_range)
    kit = _kit(rules, name, munition, pull)
    mode, bullets = _fire(rules.firearms, name, firearm, pull)
    drill = _drill(rules.firearms, kit, mode, pull)
    band = weapon.band(pull.metres * METRE, True)

    theirs = one_of("pace", mark.pace, _PACES)
    target = Exposure(theirs != "still", SOFT if mark.cover else OPEN, False)
    target.walking = theirs == "walking"
    odds = pool_odds(rules, pull.skill, band, target)
    _modify(rules.firearms, odds, pull)
    for title, value in stance_modifiers(rules.firearms, firearm, kit, drill):
        odds.add(title, value)
    if pull.second:
        take_recoil(rules.firearms, kit, drill, mode, bullets)
    odds.add("recoil", take_recoil(rules.firearms, kit, drill, mode, bullets))

    shot = gunshot(rules, weapon.spec, rules.munitions[munition], kit, drill, mode, bullets)
    resisting = resisting_target(rules.firearms, shot.power, mark.armour, shot.armour)
    body = mark.body * rules.surprise.body_percent // 100 if mark.unaware else mark.body
    return {
        "target_number": odds.target(),
        "dice": pull.skill,
        "chance": odds.chance(),
        "modifiers": dict(odds.modifiers()),
        "band": band.name,
        "power": shot.power,
        "code": shot.code()[-1],
        "resisting_target": resisting,
        "wounds": _wounds(rules.firearms, shot, odds, body, resisting),
        **_noise(rules, shot, mark),
    }


def _kit(rules: Catalogue, weapon: str, munition: str, pull: Pull) -> Kit:
    """The workshop says what goes together."""
    assert rules.workshop is not None
    named = [*pull.kit, *(["gas-conversion"] if pull.suppressed else [])]
    if not named:
        return Kit()
    mount: DesignMount = {"kind": "carried", "weapons": [weapon]}
    mount["kit"] = [one_of("kit", part, rules.workshop.kit) for part in named]
    mount["ammunition"] = {weapon: {munition: 1}}
    try:
        soldier = build({"name": weapon, "chassis": "soldier", "mounts": [mount]}, rules)
    except BadDesign as error:
        raise CommandError(" ".join(breach["text"] for breach in error.breaches)) from None
    return Kit.model_validate(soldier["mounts"][0]["kit"])


def _fire(rules: FirearmRules, name: str, firearm: Firearm, pull: Pull) -> tuple[int, int]:
    mode = MODES.index(one_of(f"{name} mode", pull.mode or firearm.modes[0], firearm.modes))
    if mode != AUTO:
        if pull.bullets is not None:
            raise CommandError("Give `--bullets` only with `--mode auto`.")
        return mode, rules.burst if mode == BURST else 1
    if pull.second:
        raise CommandError("Automatic fire takes the whole turn, so it has no second pull.")
    bullets = pull.bullets or rules.most_bullets
    if not rules.burst <= bullets <= rules.most_bullets:
        raise CommandError(f"Automatic fire takes {rules.burst} to {rules.most_bullets} bullets.")
    return mode, bullets


def _drill(rules: FirearmRules, kit: Kit, mode: int, pull: Pull) -> Drill:
    if pull.repeater and not (kit.silencing == "gas" and mode == SINGLE):
        raise CommandError("A manual repeater needs a gas suppressor, and fires single shots.")
    if pull.spent and kit.silencing not in ("insert", "gas"):
        raise CommandError("`--suppressor-off` needs a suppressor.")
    drill = Drill()
    drill.posture = POSTURES.index(one_of("posture", pull.posture, POSTURES))
    drill.sighted = not pull.unsighted
    drill.one_handed = pull.one_handed
    drill.aimed = pull.aim
    drill.repeater = pull.repeater
    drill.low_gas = not pull.spent
    drill.insert = 0 if pull.spent else rules.insert_rounds
    return drill


def _modify(rules: FirearmRules, odds: Pool, pull: Pull) -> None:
    pace = one_of("pace", pull.pace, _PACES)
    if pace != "still":
        if pull.aim:
            raise CommandError("Aim is lost by moving. Leave out `--aim` or `--pace`.")
        odds.add(pace, rules.walking if pace == "walking" else rules.running)
    boxes = rules.boxes[-1]
    if pull.wounds >= boxes:
        raise CommandError(f"A soldier with {boxes} boxes of wounds is dead.")
    odds.add("wounds", wound_modifier(rules, boxes - pull.wounds, boxes))


def _successes(dice: int, target: int) -> list[Fraction]:
    each = Fraction(*open_ended_ways(target))
    return [comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in range(dice + 1)]


def _wounds(
    rules: FirearmRules, shot: Gunshot, odds: Pool, body: int, resisting: int
) -> dict[str, float]:
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for hits, hit in enumerate(_successes(odds.size, odds.target())):
        for saves, saved in enumerate(_successes(body, resisting)):
            level = staged(rules, shot.level, hits - saves) if hits else -1
            chances[max(level + 1, 0)] += hit * saved
    return {name: percent(chances[index]) for index, name in enumerate(_WOUNDS)}


def _noise(rules: Catalogue, shot: Gunshot, mark: Mark) -> dict[str, Any]:
    ear = Pool(mark.perception, rules.firearms.least_target)
    ear.add("sound", shot.hearing)
    if mark.listener is not None:
        ahead = one_of("listener", mark.listener, ("ahead", "aside")) == "ahead"
        ear.add("sighted", rules.perception.front if ahead else rules.perception.aside)
    return {
        "silenced": shot.silenced,
        "cracks": shot.cracks,
        "heard_within_m": in_metres(rules.sound.audible[shot.sound]),
        "hearing_target": ear.target(),
        "hearing_chance": ear.chance(),
    }
