"""What must be true of the units after every turn."""

from typing import Final

from counterfire.view import View
from counterfire_engine.world.setup import Setup
from counterfire_protocol.events import Event
from counterfire_protocol.facts import Fact
from counterfire_protocol.views import Unit
from fuzzing import require

# A round is heard of after the unit that sent it is lost.
_POSTHUMOUS: Final = ("impact", "roll")


def check_turn(setup: Setup, before: View, now: View, events: list[Event], lost: set[int]) -> None:
    """One side's picture. `lost` holds the units that it lost earlier, and is added to."""
    for unit in now.units.values():
        require(unit.id not in lost, "A lost unit is back.", unit)
        _check_unit(setup, unit, before.units.get(unit.id, unit))
    for event in events:
        if event.kind not in _POSTHUMOUS:
            require(getattr(event, "unit", None) not in lost, "A lost unit is in the news.", event)
    gone = {event.unit for event in events if event.kind == "lost"}
    require(before.units.keys() - now.units.keys() <= gone, "A unit has vanished untold.")
    require(now.score >= 0, "A score is below 0.", now.score)
    lost |= gone


def _check_unit(setup: Setup, unit: Unit, was: Unit) -> None:
    require(setup.terrain.holds(unit.x, unit.y) and unit.z >= 0, "A unit is off the map.", unit)
    require(unit.stamina > 0, "A unit with no stamina is still there.", unit)
    require(min(unit.speed, unit.top_speed) >= 0, "A speed is below 0.", unit)
    for left, had in zip(_stores(unit), _stores(was), strict=True):
        require(0 <= left <= had, "Power, health or ammunition is below 0, or grew.", was, unit)


def _stores(unit: Unit) -> list[int]:
    stocks = [rounds for mount in unit.mounts for rounds in mount.stock]
    return [unit.power, unit.structure, unit.stamina, *stocks]


class Graveyard:
    """The truth, which also holds the dead that their own side has not yet missed."""

    def __init__(self) -> None:
        self._died: dict[tuple[int, int], int] = {}

    def check(self, facts: list[Fact]) -> None:
        for fact in facts:
            if fact.kind == "loss":
                require((fact.side, fact.unit) not in self._died, "A unit died twice.", fact)
                self._died[fact.side, fact.unit] = fact.turn
            elif fact.kind == "shell" and fact.delivery in ("gun", "bomb"):
                died = self._died.get((fact.side, fact.unit), fact.turn)
                require(died >= fact.turn, "A dead unit fired.", fact)
            elif fact.kind == "finding":
                died = self._died.get((fact.side, fact.by), fact.turn)
                require(died >= fact.turn, "A dead unit found something.", fact)
