"""Where ships go on a star map: through a lane, to meet those who come through, or to battle."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import broadsides, lanes, space_mines
from counterfire.bots.veteran.lanes import Lane
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import at, bearing, centre, gap, inside, middle, step
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Unit

_MOUTH: Final = 2600 * METRE  # from a lane's narrows to open space
_STATION: Final = 4000 * METRE  # beyond the narrows, where a blockade waits
_HUNT: Final = 6000 * METRE
_STAND_OFF: Final = 5000 * METRE  # for a ship that has only missiles
_INCREMENTS: Final = 1.2
_FRESH_TURNS: Final = 8
_DANGER: Final = 6000 * METRE
_ASTERN: Final = 2500 * METRE
_SLACK: Final = 1.7  # times the turns that the straight run would take
_FEINT: Final = 0.3


def survey(now: Situation) -> list[Lane]:
    """The lanes point the way that the side with somewhere to go must take."""
    if not now.memory.lanes:
        start = middle(now.briefing["sides"][now.game.side]["zones"][0])
        end = now.enemy_start
        if now.goal:
            start, end = end if now.errand in ("intercept", "defend") else start, centre(now.goal)
        now.memory.lanes = lanes.find(now.briefing["chart"], now.roads, start, end)
    return now.memory.lanes


async def form_up(now: Situation) -> list[Order]:
    """Before one lane, unless the warships are a feint. A blockade spreads over them all."""
    if now.game.window or not now.briefing["space"]:
        return []
    ways = survey(now)
    cargo = now.dice.choice(ways)
    escort = now.dice.choice(ways) if now.dice.random() < _FEINT else cargo
    planned: list[Order] = []
    for unit in now.units:
        if now.kind(unit)["minefield"]:
            planned += await space_mines.sow(now, unit, ways)
            continue
        lane = cargo if unit.vital else escort
        if now.errand == "intercept":
            lane = ways[unit.id % len(ways)]
        places = [now.anywhere(now.zone(unit)) for _ in range(3 * TRIES)]
        planned += await now.deploy(unit, sorted(places, key=lane.aside))
    return planned


async def sail(now: Situation, ship: Unit) -> list[Order]:
    ways = survey(now)
    lane = lanes.nearest(ways, now.place(ship))
    shots = await broadsides.fire(now, ship, space_mines.suspect(now, ship, lane))
    return shots + await _course(now, ship, ways, lane) if ship.top_speed else shots


async def _course(now: Situation, ship: Unit, ways: list[Lane], lane: Lane) -> list[Order]:
    prey = _prey(now, ship)
    if now.goal and now.errand == "deliver":
        if ship.vital:
            return await _run(now, ship, lane)
        through = lane.along(now.place(ship)) > _MOUTH / 2
        if not (prey and gap(ship, prey) < _HUNT and (through or lane.along(at(prey)) < 0)):
            return await _through(now, ship, lane)
    if now.errand == "intercept":
        if mining := await space_mines.lay(now, ship, ways, at(prey) if prey else None):
            return mining
        if prey and lane.along(at(prey)) < 0 and gap(ship, prey) > _HUNT / 2:
            station = lanes.nearest(ways, at(prey)).at(_STATION)
            return await now.go(ship, now.on_map(station), (0, _STATION // 4))
    if prey and broadsides.weapons(now, ship):
        return await _close(now, ship, prey)
    if ship.plan or now.errand == "defend":
        return []
    objective = now.objective(ship)
    if objective is None:
        return await now.go(ship, now.enemy_start, (0, _HUNT))
    waiting = now.errand == "intercept" and now.view.turn < _crossing(now, ship)
    if waiting or inside(at(ship), objective):
        return []
    return await now.go(ship, centre(objective), (0, objective["radius"] * 2 // 3))


def _crossing(now: Situation, ship: Unit) -> float:
    """The turn by which a fleet that nobody has seen may be through."""
    assert now.goal is not None
    return math.dist(now.enemy_start, centre(now.goal)) / ship.top_speed * 0.7


def _prey(now: Situation, ship: Unit) -> Contact | None:
    fresh = [contact for contact in now.known if now.age(contact) < _FRESH_TURNS]

    def cost(contact: Contact) -> float:
        return gap(ship, contact) * (1 + now.age(contact)) / broadsides.worth(now, contact)

    return min(fresh, key=cost, default=None)


async def _close(now: Situation, ship: Unit, prey: Contact) -> list[Order]:
    """To about an increment from where it will be. A cloaked ship circles, to spoil guesses."""
    increments = [w["increment"] for _, w in broadsides.weapons(now, ship) if w["increment"]]
    reach = min(increments) * _INCREMENTS if increments else _STAND_OFF
    east, north = now.memory.velocities.get(prey.id, (0, 0))
    turns = now.briefing["window_turns"]
    ahead = now.on_map((prey.x + east * turns, prey.y + north * turns))
    swing = now.dice.choice((-1, 1)) * (1.5 if "cloak" in ship.running else 0.4)
    place = step(ahead, bearing(ahead, at(ship)) + swing, reach)
    return await now.game.allowed([orders.move(ship, now.on_map(place))])


async def _run(now: Situation, ship: Unit, lane: Lane) -> list[Order]:
    """While there is time, cargo lets the warships go first."""
    assert now.goal is not None
    here = now.place(ship)
    needed = _SLACK * math.dist(here, centre(now.goal)) / ship.top_speed
    hurried = now.view.turn + needed > now.briefing["turn_limit"] - _FRESH_TURNS
    escorts = [u for u in now.units if not u.vital and broadsides.weapons(now, u) and u.top_speed]
    if escorts and not hurried and lane.along(here) < -_MOUTH:
        van = max(lane.along(now.place(unit)) for unit in escorts)
        barred = any(gap(ship, contact) < _DANGER for contact in now.held)
        if barred or van - lane.along(here) < _ASTERN:
            return [orders.hold(ship)] if ship.plan else []
    return await _through(now, ship, lane)


async def _through(now: Situation, ship: Unit, lane: Lane) -> list[Order]:
    """Small ships go abreast, to draw the mines. Big ones follow in one another's wake."""
    assert now.goal is not None
    here = now.place(ship)
    if inside(here, now.goal):
        return []
    hull = now.kind(ship)["ship"]
    across = 0 if hull and hull["size"] == "colossal" else (ship.id % 3 - 1) * lane.width / 4
    points: list[Point] = [
        now.on_map(lane.at(along, across))
        for along in (-_MOUTH, _MOUTH)
        if along > lane.along(here) + _MOUTH / 8
    ]
    points.append(now.on_map(now.somewhere(centre(now.goal), (0, now.goal["radius"] * 2 // 3))))
    return [orders.move(ship, point, then=index > 0) for index, point in enumerate(points)]
