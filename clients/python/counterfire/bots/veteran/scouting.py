"""Unarmed units take the objective, watch over it, or look for the enemy's guns."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import holding
from counterfire.bots.veteran.artillery import DISPLACE
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import at, centre, gap, inside, middle, step
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

OVERWATCH: Final = (600 * METRE, 1000 * METRE)
_TOO_CLOSE: Final = 400 * METRE
_CLOSE_LOOK: Final = (0, 300 * METRE)
_RIM: Final = 80 * METRE
_PLACES: Final = 40
_RECENT_TURNS: Final = 30


async def scout(now: Situation, unit: Unit) -> list[Order]:
    """The nearest holds the objective. The rest watch it, or once it is held, find the guns."""
    objective = now.objective(unit)
    if objective is None:
        return []
    fellows = [other for other in now.units if now.kind(other)["role"] == now.kind(unit)["role"]]
    nearest = min(fellows, key=lambda other: math.dist(now.place(other), centre(objective)))
    if nearest is unit and now.errand != "strike":
        return await holding.hold(now, unit, objective)
    if unit.plan and not holding.weaves(unit):
        return []
    place, ring = centre(objective), OVERWATCH
    if now.errand == "strike":
        ring = (objective["radius"] + ring[0], objective["radius"] + ring[1])
    elif now.kind(unit)["role"] == "scout" and _free_to_roam(now, unit, objective):
        place = _guns(now) or now.enemy_start
    found = now.under_fire(unit) or any(gap(unit, enemy) < _TOO_CLOSE for enemy in now.held)
    posted = math.dist(now.place(unit), place) <= ring[1] and now.game.window > 0
    if posted and not found and not unit.plan and not _stale(now, unit):
        return []
    posts = await vantages(now, unit, place, [now.somewhere(place, ring) for _ in range(_PLACES)])
    return await now.first_allowed(orders.move(unit, post, near=True) for post in posts[:TRIES])


async def vantages(now: Situation, unit: Unit, place: Point, posts: list[Point]) -> list[Point]:
    """The best first: with sight of the place, hidden, clear of the enemy, and near.

    A line that is clear one way is clear the other, so one look from the place tries them all.
    """
    sees = await now.game.look(unit, now.on_map(place))
    on_foot = not now.kind(unit)["structure"]

    def merit(post: Point) -> tuple[bool, bool, int, bool, float]:
        cover = now.roads.look(post) in ("woods", "buildings")
        clear = all(math.dist(post, at(enemy)) > _TOO_CLOSE for enemy in now.held)
        # A look finds no vehicle in cover so far off, so try the ground just in front of it.
        edge = (post[0] * 0.9 + place[0] * 0.1, post[1] * 0.9 + place[1] * 0.1) if cover else post
        # Its squares are coarse, so a post on the rim of what it finds may well be blind.
        around = sum(sees(step(edge, quarter * math.pi / 2, _RIM)) for quarter in range(4))
        return sees(edge), cover == on_foot, around, clear, -math.dist(post, now.place(unit))

    return sorted(map(now.on_map, posts), key=merit, reverse=True)


async def overfly(now: Situation, unit: Unit) -> list[Order]:
    """Stay with a gun that is in sight, or look where one last fired from, or else search."""
    if unit.plan and unit.z:
        return []
    seen = [at(contact) for contact in now.held if now.role(contact) == "artillery"]
    if place := min(seen, key=lambda gun: math.dist(gun, at(unit)), default=None):
        return await now.go(unit, place, DISPLACE)
    if place := _guns(now):
        return await now.go(unit, place, _CLOSE_LOOK)
    return await now.go(unit, now.anywhere(now.enemy_zone), _CLOSE_LOOK)


def _free_to_roam(now: Situation, unit: Unit, objective: Objective) -> bool:
    """The objective is held and quiet, or the scout is already most of the way to the guns."""
    held = any(inside(at(other), objective) for other in now.units if other.z == 0)
    quiet = not any(inside(at(enemy), objective) for enemy in now.held)
    deep = math.dist(at(unit), now.enemy_start) < math.dist(at(unit), centre(objective))
    return now.errand == "contest" and (deep or (held and quiet))


def _stale(now: Situation, unit: Unit) -> bool:
    """A vehicle that sees the enemy is seen in turn, and one that sees none is badly placed."""
    return (
        now.errand == "contest" and bool(now.kind(unit)["structure"]) and now.game.window % 2 == 0
    )


def _guns(now: Situation) -> Point | None:
    """The latest firing position that lies towards the enemy's gun line."""
    origins = [
        contact
        for contact in now.known
        if contact.nature == "firing-position"
        and now.age(contact) < _RECENT_TURNS
        and math.dist(at(contact), now.enemy_start)
        < math.dist(now.enemy_start, middle(now.briefing["sides"][now.game.side]["zones"][0])) / 3
    ]
    return at(min(origins, key=now.age)) if origins else None
