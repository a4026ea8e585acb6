"""A square holds only so many of a side's mines."""

from mypy_extensions import i64

from counterfire_engine.command.refusal import RefusalError
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.world.unit import Unit


def has_room(side: Knowledge, unit: Unit, cell: i64) -> bool:
    """For `unit` itself, or for a mine that it lays."""
    mines = [u for u in side.units if u.cell == cell and u.kind.minefield and u.id != unit.id]
    return len(mines) < side.setup.rules.starships.mines_a_square


def require_room(side: Knowledge, unit: Unit, cell: i64) -> None:
    if not has_room(side, unit, cell):
        raise RefusalError("too_close", "That square is full of mines. Pick another.")
