"""Taking an objective, and staying alive in it."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import artillery, missions
from counterfire.bots.veteran.shells import SAFE_FROM_OWN_FIRE, arriving
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import at, centre, gap, inside, step
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, FireTask, MoveTask, Unit

SKIRMISHERS: Final = ("gun-vehicle", "anti-tank", "infantry")
_HOP: Final = (70 * METRE, 105 * METRE)  # out of a burst, at the cost of one turn's point
_WATCHED_FROM: Final = 2500 * METRE
_ELBOW_ROOM: Final = 2 * SAFE_FROM_OWN_FIRE
_PLACES: Final = 12
_CHORD: Final = math.radians(40)


async def skirmish(now: Situation, unit: Unit) -> list[Order]:
    """A light gun does more over open sights at the objective than from the gun line."""
    objective = now.objective(unit)
    if objective is None or any(isinstance(task, FireTask) for task in unit.plan):
        return []
    planned: list[Order] = []
    if "displace" in unit.reactions:  # which would take it out of the objective
        planned.append(orders.react(unit, *(r for r in unit.reactions if r != "displace")))
    if shot := await missions.over_open_sights(now, unit):
        # A farther target could be out of its line of fire from the next place.
        ends = at(unit), at(now.view.contacts[shot["contact"]])
        close = all(inside(end, objective) for end in ends)
        if close and _nimble(now, unit) and (dodge := await _shift(now, unit, objective)):
            shot["then"] = True  # first it gets out from under whatever is laid on it
            planned += dodge
        return [*planned, shot, *await _shift(now, unit, objective, then=True)]
    if not now.kind(unit)["structure"] and inside(at(unit), objective) and not unit.plan:
        mount = artillery.indirect_mount(now.kind(unit), unit)
        return planned + (await missions.choose(now, unit, mount) or _lie_low(unit))
    return planned + await hold(now, unit, objective)


async def hold(now: Situation, unit: Unit, objective: Objective) -> list[Order]:
    """Shells are aimed at where it was, so a vehicle that may have been seen keeps shifting.

    While an enemy sits there too it cannot score, so it drives to and fro and lets the guns work.
    """
    if _nimble(now, unit) and any(_sits_in(now, enemy, objective) for enemy in now.held):
        if math.dist(at(unit), centre(objective)) < 3 * objective["radius"]:
            return await _weave(now, unit, objective)
    ends = [(task.route[-2], task.route[-1]) for task in unit.plan if isinstance(task, MoveTask)]
    if unit.plan and not weaves(unit) and all(inside(end, objective) for end in ends[-1:]):
        return []
    near = min((gap(unit, enemy) for enemy in now.held), default=math.inf)
    watched = near < (_WATCHED_FROM if _nimble(now, unit) else SAFE_FROM_OWN_FIRE)
    if unit.plan or watched or now.under_fire(unit) or not inside(now.place(unit), objective):
        return await _shift(now, unit, objective)
    return []


def weaves(unit: Unit) -> bool:
    return any(isinstance(task, MoveTask) and task.patrol for task in unit.plan)


def _nimble(now: Situation, unit: Unit) -> bool:
    return now.kind(unit)["speed"] > _HOP[1]


def _sits_in(now: Situation, enemy: Contact, objective: Objective) -> bool:
    halted = now.still(enemy) or enemy.id not in now.memory.velocities
    there = halted and inside(at(enemy), objective)
    return enemy.z == 0 and (there or arriving(now, enemy, objective))


async def _weave(now: Situation, unit: Unit, objective: Objective) -> list[Order]:
    """Along the chord of the objective that is farthest from the enemy."""
    radius = objective["radius"] * 0.9

    def chord(angle: float) -> list[Point]:
        return [step(centre(objective), angle + turn, radius) for turn in (-_CHORD, _CHORD)]

    def room(ends: list[Point]) -> float:
        halfway = (ends[0][0] + ends[1][0]) / 2, (ends[0][1] + ends[1][1]) / 2
        return min(math.dist(p, at(enemy)) for p in (*ends, halfway) for enemy in now.held)

    chords = [chord(now.dice.uniform(0, math.tau)) for _ in range(TRIES)]
    far, near = sorted(max(chords, key=room), key=lambda end: -math.dist(end, at(unit)))
    if start := await now.game.allowed([orders.move(unit, near, near=True)]):
        return [*start, orders.move(unit, far, near=True, patrol=True, then=True)]
    return []


def _lie_low(unit: Unit) -> list[Order]:
    return [] if unit.prone else [orders.cover(unit)]


async def _shift(
    now: Situation, unit: Unit, objective: Objective, *, then: bool = False
) -> list[Order]:
    """To a place in it that leaves the guns room, and that one burst cannot share with a friend."""
    here, radius = now.place(unit), objective["radius"]
    around, ring = (here, _HOP) if inside(here, objective) else (centre(objective), (0, radius))
    others = [at(c) for c in now.held] + [at(u) for u in now.units if u is not unit and u.z == 0]

    def merit(place: Point) -> tuple[float, float]:
        room = min((math.dist(place, other) for other in others), default=_ELBOW_ROOM)
        return min(room, _ELBOW_ROOM), -math.dist(place, here)

    places = [now.somewhere(around, ring) for _ in range(_PLACES)]
    places = [place for place in places if math.dist(place, centre(objective)) < radius * 0.95]
    best = sorted(places, key=merit, reverse=True)[:TRIES]
    return await now.first_allowed(orders.move(unit, place, then=then) for place in best)
