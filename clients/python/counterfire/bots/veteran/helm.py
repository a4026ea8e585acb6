"""What any ship's course depends on: the lanes, the stations, and the range at which it fights."""

from statistics import fmean
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import broadsides, lanes
from counterfire.bots.veteran.lanes import Lane
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, bearing, centre, gap, inside, middle, step
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Unit

HUNT: Final = 6000 * METRE
_STAND_OFF: Final = 5000 * METRE  # for a ship that has only missiles
_INCREMENTS: Final = 0.7
_FRESH_TURNS: Final = 6
_LONGEST_LEAD: Final = 4  # turns


def stations(now: Situation) -> list[Objective]:
    """Where the cargo can be delivered."""
    return [place for place in now.briefing["objectives"] if place["vital"]]


def survey(now: Situation) -> list[Lane]:
    """The lanes point the way that the side with somewhere to go must take."""
    if not now.memory.lanes:
        start = middle(now.briefing["sides"][now.game.side]["zones"][0])
        end = now.enemy_start
        if goals := stations(now):
            start = end if now.errand in ("intercept", "defend") else start
            end = fmean(goal["x"] for goal in goals), fmean(goal["y"] for goal in goals)
        now.memory.lanes = lanes.find(now.briefing["chart"], now.roads, start, end)
    return now.memory.lanes


def fresh(now: Situation) -> list[Contact]:
    """Bearings on a radar are too vague to steer by."""
    return [c for c in now.known if now.age(c) < _FRESH_TURNS and c.nature != "emitter"]


def prey(now: Situation, ship: Unit) -> Contact | None:
    def cost(contact: Contact) -> float:
        return gap(ship, contact) * (1 + now.age(contact)) / broadsides.worth(now, contact)

    return min(fresh(now), key=cost, default=None)


async def steer(now: Situation, ship: Unit, place: Point) -> list[Order]:
    return await now.game.allowed([orders.move(ship, now.on_map(place))])


async def close(now: Situation, ship: Unit, target: Contact) -> list[Order]:
    """To within an increment of where it will be. A cloaked ship circles, to spoil guesses."""
    increments = [w["increment"] for _, w in broadsides.weapons(now, ship) if w["increment"]]
    reach = min(increments) * _INCREMENTS if increments else _STAND_OFF
    east, north = now.memory.velocities.get(target.id, (0, 0))
    turns = max(
        now.briefing["window_turns"], min(gap(ship, target) / ship.top_speed, _LONGEST_LEAD)
    )
    ahead = now.on_map((target.x + east * turns, target.y + north * turns))
    swing = now.dice.choice((-1, 1)) * (1.5 if "cloak" in ship.running else 0.4)
    return await steer(now, ship, step(ahead, bearing(ahead, at(ship)) + swing, reach))


async def give_battle(now: Situation, ship: Unit) -> list[Order]:
    """With nothing to deliver or to stop."""
    if (target := prey(now, ship)) and broadsides.weapons(now, ship):
        return await close(now, ship, target)
    if ship.plan or now.errand == "defend":
        return []
    if (objective := now.objective(ship)) is None:
        return await now.go(ship, now.enemy_start, (0, HUNT))
    return await berth(now, ship, objective)


async def berth(now: Situation, ship: Unit, place: Objective) -> list[Order]:
    if inside(at(ship), place):
        return [orders.hold(ship)] if ship.plan else []
    return await now.go(ship, centre(place), (0, place["radius"] * 2 // 3))
