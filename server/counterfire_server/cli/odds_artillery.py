"""`counterfire odds artillery`."""

from pathlib import Path
from typing import Any

from counterfire_engine.command.refusal import RefusalError
from counterfire_engine.weapons.indirect import Guidance, indirect_odds
from counterfire_engine.weapons.together import check_together, last_shot_turn
from counterfire_engine.world.figures import Figures
from counterfire_engine.world.geometry import turns_later
from counterfire_engine.world.traits import Weapon
from counterfire_protocol import METRE
from counterfire_server.cli.odds_terms import in_metres, one_of, require_range, rules_of
from counterfire_server.cli.output import CommandError


def artillery_odds(
    content: Path | None,
    name: str,
    munition: str | None,
    range_m: int,
    logic: int,
    level: int,
    guidance: Guidance,
    together: int | None,
) -> dict[str, Any]:
    rules = rules_of(content)
    weapon = Weapon(0, rules.weapons[one_of("weapon", name, list(rules.weapons))], rules)
    fired = weapon.spec.munitions
    what = f"{name} munition"
    shell = weapon.rounds[fired.index(one_of(what, munition or fired[0], fired))]
    length = range_m * METRE
    _check_range(weapon, length)
    if guidance.blind and (guidance.spotted_turns or guidance.tracked_rounds or guidance.sensor):
        raise CommandError("Blind fire has no spotter, radar or sensor. Leave those out.")
    odds = indirect_odds(Figures(rules), logic, level, guidance)
    band = weapon.band(length)
    roll = rules.artillery.scatter_roll
    flight = turns_later(length, rules.artillery.shell_speed)
    figures = {
        "chance": odds.chance(),
        "modifiers": dict(odds.modifiers()),
        "band": band.name,
        "scatter_m": in_metres((roll.dice * roll.sides * roll.times + roll.plus) * band.scatter),
        "blast_m": in_metres(shell.blast),
        "secondary_m": in_metres(shell.secondary),
        "flight_turns": flight,
        "sound_turns": turns_later(length, rules.sound.speed),
    }
    if together is not None:
        try:
            check_together(weapon, together, length)
        except RefusalError as error:
            raise CommandError(error.text) from None
        last = last_shot_turn(weapon.reload_turns, together)
        figures |= {"last_shot_turn": last, "impact_turn": last + flight}
    return figures


def _check_range(weapon: Weapon, length: int) -> None:
    title = weapon.spec.title.lower()
    if weapon.max_range == 0:
        raise CommandError(f"The {title} fires only directly. Pick a weapon with indirect fire.")
    require_range(weapon, length, weapon.max_range)
