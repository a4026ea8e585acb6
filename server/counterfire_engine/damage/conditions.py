"""Conditions that a unit's side is told of as they befall it."""

from mypy_extensions import i64

from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.world.unit import CONDITIONS, Unit


def give_condition(side: Knowledge, unit: Unit, condition: i64, turns: i64) -> None:
    """For this many turns after the present one."""
    if turns > 0:
        unit.afflict(condition, side.turn + turns + 1)
        side.events.rare(("afflicted", unit.id, CONDITIONS[condition], unit.conditions[condition]))
        if unit.refocus(side.turn):
            side.eyes_changed = True
