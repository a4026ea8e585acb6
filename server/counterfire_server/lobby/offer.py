"""The scenarios on offer."""

from functools import cache

from counterfire_engine.content.library import tables
from counterfire_engine.content.scenario_spec import ScenarioSpec
from counterfire_protocol.errors import RequestError
from counterfire_protocol.replies import ScenarioInfo


@cache
def scenarios() -> list[ScenarioInfo]:
    specs = {
        name: ScenarioSpec.model_validate(table) for name, table in tables("scenarios").items()
    }
    return [
        {
            "name": name,
            "title": spec.title,
            "text": spec.text,
            "seats": [side.name for side in spec.sides for _ in range(side.seats)],
            "units": max(sum(force.count for force in side.forces) for side in spec.sides),
            "window_turns": spec.window_turns,
            "turn_limit": spec.turn_limit,
        }
        for name, spec in specs.items()
    ]


def require_scenario(name: str) -> None:
    if name not in tables("scenarios"):
        known = ", ".join(tables("scenarios"))
        raise RequestError(
            "unknown_scenario", f"There is no scenario {name!r}. Choose from {known}."
        )
