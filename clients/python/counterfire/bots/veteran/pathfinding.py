"""A strike's way in. Its scouts go ahead to tell the targets from their guards."""

import math
from typing import Final

from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.bots.veteran.targets import worth
from counterfire.geometry import at, centre, gap, inside
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_DRAWS: Final = 6
_CLOSE_LOOK: Final = (130 * METRE, 220 * METRE)


async def choose_the_approach(now: Situation) -> list[Order]:
    """Aircraft start together, to swamp one side. Scouts start apart, to cross their bearings."""
    if now.game.window or now.errand != "strike" or now.goal is None:
        return []
    goal = centre(now.goal)
    across = now.dice.random()
    planned: list[Order] = []
    for unit in now.units:
        if now.kind(unit)["soldier"] or not unit.top_speed:
            continue
        zone = now.zone(unit)
        if unit.z:
            share = min(max(now.dice.gauss(across, 0.1), 0), 1)
        else:
            share = across = (across + now.dice.uniform(0.3, 0.5)) % 1
        wide = zone["east"] - zone["west"] > zone["north"] - zone["south"]
        x = zone["west"] + share * (zone["east"] - zone["west"])
        y = zone["south"] + share * (zone["north"] - zone["south"])
        drawn = [now.anywhere(zone) for _ in range(_DRAWS)]
        places = [(x, p[1]) if wide else (p[0], y) for p in drawn]
        places.sort(key=lambda place: math.dist(place, goal))
        planned += await now.deploy(unit, places[:TRIES])
    return planned


async def probe(now: Situation, unit: Unit, goal: Objective) -> list[Order]:
    """Once it is seen in the goal, nothing scores there until someone has dealt with it."""
    suspects = [c for c in now.held if c.z == 0 and inside(at(c), goal)]
    if suspects:
        best = max(suspects, key=lambda contact: worth(now, contact) / (gap(unit, contact) + 1))
        if gap(unit, best) < _CLOSE_LOOK[1] and not now.under_fire(unit):
            return []
        if move := await now.go(unit, at(best), _CLOSE_LOOK):
            return move
    return [] if unit.plan else await now.go(unit, centre(goal), (0, goal["radius"] * 2 // 3))
