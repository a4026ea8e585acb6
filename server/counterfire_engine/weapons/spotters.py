"""A gun calls on those who guide its fire, and finds out if they are dead."""

from counterfire_engine.command.aiming import Aim
from counterfire_engine.damage.surprise import answers
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.weapons.indirect import guide, indirect_odds
from counterfire_engine.weapons.odds import Odds
from counterfire_engine.world.truth import World
from counterfire_engine.world.unit import Target, Unit


def call_spotters(world: World, side: Knowledge, gun: Unit, aim: Aim) -> None:
    """The round leaves with the odds that the living can give it."""
    fallen = [unit for unit in side.units if world.fallen(unit)]
    if not fallen:
        return
    living = [unit for unit in side.units if unit not in fallen]
    odds = _odds(side, living, gun, aim)
    for unit in fallen:
        if _odds(side, [*living, unit], gun, aim).total > odds.total:
            answers(world, side, unit)
            aim.odds = odds


def _odds(side: Knowledge, spotters: list[Unit], gun: Unit, aim: Aim) -> Odds:
    at = Target(aim.contact, aim.x, aim.y)
    guidance = guide(side, spotters, gun, at, side.contact(aim.contact))
    odds = indirect_odds(side.setup.figures, gun.kind.logic, gun.force.level, guidance)
    for name, value in aim.handicaps:
        odds.add(name, value)
    return odds
