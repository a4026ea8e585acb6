"""A ship's mine bursts when its conditions are met, or when it is hit, on every ship around it."""

from mypy_extensions import i64

from counterfire_engine.damage.surprise import hush
from counterfire_engine.damage.warheads import pips_on
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.weapons.minefields import crosses, mine_of
from counterfire_engine.weapons.shells import in_the_air
from counterfire_engine.weapons.twenties import Check
from counterfire_engine.world.dice import MINEFIELD, Dice
from counterfire_engine.world.geometry import place_order
from counterfire_engine.world.traits import SIZES
from counterfire_engine.world.truth import Shell, World, unit_key
from counterfire_engine.world.unit import Unit


def watch_squares(world: World, sides: list[Knowledge], mines: list[Unit]) -> None:
    """Once this turn's shots have arrived. A ship that passes through is in the blast too."""
    ships = [u for side in sides for u in side.units if u.kind.ship and not u.kind.minefield]
    bursting: list[tuple[Unit, list[Unit]]] = []
    landing = [shell for shell in world.shells if shell.impact_turn == world.turn]
    for mine in sorted(mines, key=_by_place):
        if not world.fallen(mine):
            near = [ship for ship in ships if crosses(world.setup, ship, mine)]
            if _is_due(mine, near) or _is_set_off(world, mine, landing):
                bursting.append((mine, near))
    rolled: dict[int, Dice] = {}
    for mine, near in bursting:
        burst = mine_of(world, mine)
        burst.airborne = True
        in_the_air(world, burst)
        hush(world, mine, mine.stamina, burst)
        for ship in near:
            key: int = unit_key(ship)
            if key not in rolled:
                rolled[key] = world.secret.dice(MINEFIELD, ship.side, ship.id, world.turn, 1)
            shell = mine_of(world, mine)
            shell.airborne = True
            shell.strike(ship)
            shell.percent = 50 if _pilot_check(sides[ship.side], ship, rolled[key]) else 100
            in_the_air(world, shell)


def _is_due(mine: Unit, near: list[Unit]) -> bool:
    prey: i64 = 0
    for ship in near:
        assert ship.kind.ship is not None
        if ship.side != mine.side and SIZES.index(ship.kind.ship.size) >= mine.fuse >> 3:
            prey += 1
    return mine.laid_by == 0 and prey >= mine.fuse & 7


def _is_set_off(world: World, mine: Unit, landing: list[Shell]) -> bool:
    hits = [s for s in landing if s.struck is mine or (s.pips and pips_on(s, mine))]
    if not hits:
        return False
    dice = world.secret.dice(MINEFIELD, mine.side, mine.id, world.turn, 2)
    return any(dice.check(world.setup.rules.starships.mine_set_off) for _ in hits)


def _pilot_check(side: Knowledge, ship: Unit, dice: Dice) -> bool:
    assert ship.kind.ship is not None
    odds = Check(side.setup.rules.starships.mine_pilot)
    odds.add("pilot", ship.kind.ship.pilot)
    success = odds.succeeds(dice.die)
    side.events.ready(odds.event(ship.id, "pilot", side.turn, success))
    return success


def _by_place(mine: Unit) -> tuple[i64, i64]:
    return place_order(mine.x, mine.y), unit_key(mine)
