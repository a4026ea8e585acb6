"""Which of a scenario's forces a budget replaces, and what they would cost."""

from typing import Final

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.scenario_spec import ForceSpec, ScenarioSpec

_ROUNDED_TO: Final = 10_000


def is_kept(force: ForceSpec, rules: Catalogue) -> bool:
    """The scenario depends on these, or they are not for sale."""
    return force.vital or force.arrives_turn > 0 or rules.units[force.type].price == 0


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
