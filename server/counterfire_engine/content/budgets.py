"""Which of a scenario's forces a budget replaces, and what they would cost."""

from typing import Final, Literal

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.scenario_spec import ForceSpec, ScenarioSpec
from counterfire_engine.content.unit_spec import UnitSpec

_ROUNDED_TO: Final = 10_000

# A battle under `orbit` is on the ground, with a ship overhead.
Theatre = Literal["ground", "orbit", "space"]


def is_kept(force: ForceSpec, rules: Catalogue) -> bool:
    """The scenario depends on these, or they are not for sale."""
    return force.vital or force.arrives_turn > 0 or rules.units[force.type].price == 0


def theatre_of(scenario: ScenarioSpec, rules: Catalogue) -> Theatre:
    if scenario.space:
        return "space"
    fielded = [rules.units[force.type] for side in scenario.sides for force in side.forces]
    return "orbit" if any(unit.ship for unit in fielded) else "ground"


def out_of_place(unit: UnitSpec, theatre: Theatre | None) -> str | None:
    """Why a battle in that `theatre` does not sell it. None is no battle at all."""
    if theatre == "space" and unit.ship is None:
        return "A battle in space takes only ships and their mines."
    if theatre == "ground" and unit.ship:
        return "A ground battle takes ships only if its scenario has one overhead."
    if theatre == "orbit" and unit.ship and unit.minefield:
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
