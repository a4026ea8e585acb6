"""Lasers shoot down shells of which radar has given warning."""

from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.weapons.odds import Percentile
from counterfire_engine.world.dice import INTERCEPT
from counterfire_engine.world.geometry import within
from counterfire_engine.world.truth import Shell, World
from counterfire_engine.world.unit import FOAMED, POWER, SHORTED, Unit


def intercept(world: World, sides: list[Knowledge], landing: list[Shell]) -> list[Shell]:
    """The shells that get through. A laser takes one shot a turn, so a salvo swamps it."""
    downed: list[Shell] = []
    for side in sides:
        warned = [
            s
            for s in landing
            if s.side != side.side and s.tracked_by >> side.side & 1 and s.area is None
        ]
        for unit in side.units:
            shell = _engage(world, side, unit, warned) if unit.kind.has_laser else None
            if shell is not None and shell.count > 1:  # the rest of the volley comes on
                shell.count -= 1
                shell.pips -= shell.step
            elif shell is not None:
                warned.remove(shell)
                downed.append(shell)
                world.facts.append(("downed", world.turn, shell.x, shell.y))
    return [shell for shell in landing if shell not in downed]


def _engage(world: World, side: Knowledge, unit: Unit, shells: list[Shell]) -> Shell | None:
    laser = unit.kind.spec.protection.laser
    turn = world.turn
    disabled = turn < unit.recovers_turn or unit.has(SHORTED, turn) or unit.has(FOAMED, turn)
    if laser is None or disabled or unit.hushed or unit.power < laser.draw:
        return None
    for shell in shells:
        if within(shell.x - unit.x, shell.y - unit.y, laser.range):
            unit.power -= laser.draw
            unit.news |= POWER
            odds = Percentile(world.setup.figures, "", 0, 0)
            odds.add("point defence", laser.chance)
            success = odds.succeeds(world.secret.dice(INTERCEPT, side.side, unit.id, turn, 0).die)
            side.events.ready(odds.event(unit.id, "intercept", turn, success))
            if success:
                side.events.rare(("intercepted", unit.id))
            return shell if success else None
    return None
