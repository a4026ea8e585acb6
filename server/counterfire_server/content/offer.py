"""The scenarios on offer: the built-in ones, and a host's."""

from functools import cached_property
from pathlib import Path

from counterfire_engine.content.budgets import fair_budget
from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.library import Table, builtin_rules, pin_builtin, tables
from counterfire_engine.content.lineup import most_team
from counterfire_engine.content.scenario_spec import ScenarioSpec
from counterfire_protocol.codec import unpack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.replies import ScenarioInfo
from counterfire_server.content.folder import Folder


class Offer:
    """A host's files are read once, here, so that a fault shows at the start and not in play."""

    def __init__(self, folder: Path | None) -> None:
        own = None if folder is None else Folder.named(folder)
        self._added = {} if own is None else own.pin_all()
        self.rules = builtin_rules() if own is None else own.rules.spec
        added = {name: unpack(pinned)["scenario"] for name, pinned in self._added.items()}
        self._tables = tables("scenarios") | added

    @cached_property
    def scenarios(self) -> list[ScenarioInfo]:
        return [
            describe(name, table, self.rules if name in self._added else builtin_rules())
            for name, table in self._tables.items()
        ]

    def require(self, name: str) -> None:
        if name not in self._tables:
            known = ", ".join(self._tables)
            raise RequestError(
                "unknown_scenario", f"There is no scenario {name!r}. Choose from {known}."
            )

    def pinned(self, name: str) -> bytes:
        return self._added.get(name) or pin_builtin(name)


def describe(name: str, table: Table, rules: Catalogue) -> ScenarioInfo:
    whole = ScenarioSpec.model_validate(table)
    spec = whole.fielded()
    return {
        "name": name,
        "title": spec.title,
        "text": spec.text,
        "seats": [side.name for side in spec.sides for _ in range(side.seats)],
        "units": max(sum(force.count for force in side.forces) for side in spec.sides),
        "window_turns": spec.window_turns,
        "turn_limit": spec.turn_limit,
        "budget": fair_budget(spec, rules),
        "sides": [side.name for side in whole.sides],
        "most_team": most_team(whole, rules),
        "ships": any(rules.units[f.type].ship for side in spec.sides for f in side.forces),
    }
