"""With no ground to hold, the enemy must be found: scouts comb its country, and guns draw fire."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import artillery, scouting
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import at, bearing, gap, inside, nearest, step
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, MoveTask, Unit

_STAND_OFF: Final = (500 * METRE, 1300 * METRE)
_CLOSE_LOOK: Final = (150 * METRE, 400 * METRE)
_VANTAGES: Final = 24
_BEAT: Final = 200 * METRE
_WATCHING: Final = 2500 * METRE
_SAME_PLACE: Final = 300 * METRE
_FRESH_TURNS: Final = 10
_OPENING_TURNS: Final = 30  # in which only the enemy's main zone is searched
_STRAYING: Final = 5 * METRE  # a turn: how far from its zones the enemy may have got
_BAIT_WINDOWS: Final = 4
_RAID_SHARE: Final = 0.25
_RAID_TURNS: Final = 35
_RESERVE: Final = 6  # rounds that are never spent as bait


def wanted(now: Situation, scout: Unit) -> bool:
    """A lone scout cannot both hold and look, so one that is beaten to the objective may raid."""
    objective = now.objective(scout)
    if objective is None:
        return True
    raids = now.memory.raids
    if any(c.wrecked and now.role(c) == "artillery" for c in now.view.contacts.values()):
        return False
    if (
        scout.id not in raids
        and now.errand == "contest"
        and sum(now.kind(unit)["role"] == "scout" for unit in now.units) == 1
        and now.kind(scout)["role"] == "scout"
        and not inside(at(scout), objective)
        and any(inside(at(enemy), objective) for enemy in now.held)
        and any(contact.nature == "firing-position" for contact in now.known)
    ):
        raids[scout.id] = now.view.turn + _RAID_TURNS if now.dice.random() < _RAID_SHARE else 0
    return now.view.turn < raids.get(scout.id, 0)


def suspect(now: Situation) -> Point:
    """Where to look next: the latest trace, or else the ground furthest from any searched."""
    searched = now.memory.searched

    def unsearched(place: Point) -> float:
        return min((math.dist(place, other) for other in searched), default=math.inf)

    traces = [
        contact
        for contact in now.known
        if contact.z == 0
        and (now.age(contact) < _FRESH_TURNS or unsearched(at(contact)) > _SAME_PLACE)
    ]
    if traces:
        place = at(min(traces, key=lambda c: (c.nature != "firing-position", now.age(c))))
    else:
        place = max((_hiding_place(now) for _ in range(TRIES)), key=unsearched)
    searched.append(place)
    return now.on_map(place)


def _hiding_place(now: Situation) -> Point:
    sides = now.briefing["sides"]
    zones = [zone for i, side in enumerate(sides) if i != now.game.side for zone in side["zones"]]
    start = now.anywhere(
        now.enemy_zone if now.view.turn < _OPENING_TURNS else now.dice.choice(zones)
    )
    return now.on_map(now.somewhere(start, (0, now.view.turn * _STRAYING)))


async def search(now: Situation, scout: Unit) -> list[Order]:
    """It keeps what it has found in sight, and otherwise goes from one vantage point to another."""
    arrived = not scout.plan or (isinstance(scout.plan[0], MoveTask) and scout.plan[0].patrol)
    prey = _prey(now, scout)
    if prey is None:
        return await _overlook(now, scout, suspect(now)) if arrived else []
    if arrived and scout.plan and gap(scout, prey) > _STAND_OFF[0] and not now.under_fire(scout):
        return []
    return await _overlook(now, scout, at(prey))


def _prey(now: Situation, scout: Unit) -> Contact | None:
    """The nearest that is worth a shell, unless two scouts are nearer to it than this one."""
    small_game = not (now.objective(scout) or now.guns_active())
    found = [
        contact
        for contact in now.held
        if contact.z == 0
        and gap(scout, contact) < _WATCHING
        and (now.role(contact) == "artillery" or (small_game and now.still(contact)))
    ]
    fellows = [unit for unit in now.units if unit.type == scout.type]
    found.sort(key=lambda contact: (now.role(contact) != "artillery", gap(scout, contact)))
    return next((contact for contact in found if scout in nearest(fellows, contact)[:2]), None)


async def _overlook(now: Situation, scout: Unit, place: Point) -> list[Order]:
    """It paces between two points that command the place: a scout that halts is shelled."""
    ring = [now.somewhere(place, _STAND_OFF) for _ in range(_VANTAGES)]
    vantages = await scouting.vantages(now, scout, place, ring)
    told = await now.game.preview([orders.move(scout, point) for point in vantages[:TRIES]])
    reached = [point for point, forecast in zip(vantages, told, strict=False) if "move" in forecast]
    if not reached:
        return await now.go(scout, place, _CLOSE_LOOK)
    apart = [point for point in reached if math.dist(point, reached[0]) > _BEAT]
    pacing = [orders.move(scout, point, patrol=True, then=True) for point in apart[:1]]
    return [orders.move(scout, reached[0]), *pacing]


async def stalk(now: Situation, gun: Unit) -> list[Order]:
    """An idle gun gets in range. Then it fires at a guess and leaves, so as to hear the answer."""
    mount = artillery.indirect_mount(now.kind(gun), gun)
    if mount is None or gun.plan or now.objective(gun):
        return []
    traces = nearest((contact for contact in now.known if contact.z == 0), gun)
    place = at(traces[0]) if traces else _hiding_place(now)
    reach = now.kind(gun)["weapons"][mount]["max_range"]
    if math.dist(at(gun), place) > reach:
        nearer = step(place, bearing(place, at(gun)), reach * 0.7)
        return await now.go(gun, nearer, (0, reach // 5))
    due = now.game.window > 0 and (now.game.window + gun.id) % _BAIT_WINDOWS == 0
    if now.held or not (due and _can_locate(now) and gun.mounts[mount].stock[0] > _RESERVE):
        return []
    bait = await now.game.allowed([orders.fire(gun, now.on_map(place), mount=mount)])
    return [*bait, *await artillery.displace(now, gun, then=True)] if bait else []


def _can_locate(now: Situation) -> bool:
    kinds = [now.kind(unit) for unit in now.units]
    posts = sum(kind["role"] == "sound-post" or bool(kind["seismic_range"]) for kind in kinds)
    return posts > 1 or any(kind["shell_range"] for kind in kinds)
