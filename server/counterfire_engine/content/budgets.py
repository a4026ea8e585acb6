"""Which of a scenario's forces a budget replaces, and what they would cost."""

from typing import Final

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.scenario_spec import ForceSpec, ScenarioSpec
from counterfire_engine.content.unit_spec import UnitSpec

_ROUNDED_TO: Final = 10_000


def is_kept(force: ForceSpec, rules: Catalogue) -> bool:
    """The scenario depends on these, or they are not for sale."""
    return force.vital or force.arrives_turn > 0 or rules.units[force.type].price == 0


def out_of_place(unit: UnitSpec, space: bool | None) -> str | None:
    """Why a battle in `space`, or on the ground, does not sell it. None is no battle at all."""
    if space and unit.ship is None:
        return "A battle in space takes only ships and their mines."
    if space is False and unit.ship and unit.minefield:
        return "A ship's mine can only lie in space."
    return None


def fair_budget(scenario: ScenarioSpec, rules: Catalogue) -> int:
    """Enough for every seat's share to buy what the scenario would have given it."""
    needed = 1
    for side in scenario.sides:
        costs = [0] * side.seats
        for force in side.forces:
            if not is_kept(force, rules):
                costs[force.seat] += force.count * rules.units[force.type].price
        needed = max(needed, max(costs) * side.seats)
    return -(-needed // _ROUNDED_TO) * _ROUNDED_TO
