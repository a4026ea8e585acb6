"""A new player's opponent. It goes straight for its goal, and shoots at what it sees."""

import math
from typing import Final

from counterfire import orders
from counterfire.bot import Bot
from counterfire.game import Game
from counterfire.geometry import at, centre, inside, middle, nearest, step
from counterfire.orders import Point
from counterfire_protocol.bounds import MAX_ORDERS
from counterfire_protocol.briefing import Briefing, TypeBrief
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_TARGETS_TRIED: Final = 2
_PLACES_TRIED: Final = 3
_LEAST_CHANCE: Final = 10
_STAYS_BEHIND: Final = ("artillery", "radar", "anti-air", "point-defence", "tractor")


class Recruit(Bot):
    """It never deploys, hides, moves a gun that has fired, or answers what it has only heard."""

    async def orders(self, game: Game) -> list[Order]:
        if game.view.defeated:
            return []
        briefing, types = await game.briefing(), await game.types()
        dice = game.dice()
        planned: list[Order] = []
        for unit in game.units:
            kind = types[unit.type]
            if shot := await _shoot(game, unit, kind):
                planned.append(shot)
            if unit.plan or (shot and not kind["engages"]) or not _advances(kind):
                continue
            if any(inside(at(unit), place) for place in briefing["objectives"]):
                continue
            goal, radius = _goal(briefing, game.side, unit)
            places = [
                step(goal, dice.uniform(0, math.tau), dice.uniform(0, radius))
                for _ in range(_PLACES_TRIED)
            ]
            planned += (await game.allowed(orders.move(unit, p, near=True) for p in places))[:1]
        return planned[:MAX_ORDERS]


def _advances(kind: TypeBrief) -> bool:
    return "move" in kind["orders"] and kind["role"] not in _STAYS_BEHIND


def _goal(briefing: Briefing, side: int, unit: Unit) -> tuple[Point, float]:
    """An objective, or else where the enemy began."""
    if objectives := briefing["objectives"]:
        place = objectives[unit.id % len(objectives)]
        return centre(place), place["radius"] * 0.8
    zone = briefing["sides"][(side + 1) % len(briefing["sides"])]["zones"][0]
    return middle(zone), (zone["north"] - zone["south"]) / 2


async def _shoot(game: Game, unit: Unit, kind: TypeBrief) -> Order | None:
    if any(task.kind == "fire" for task in unit.plan) or any(mount.task for mount in unit.mounts):
        return None
    seen = [enemy for enemy in game.view.enemies if enemy.quality != "heard"]
    shots = [
        orders.fire(unit, target, mount=index, danger_close=True)
        for target in nearest(seen, unit)[:_TARGETS_TRIED]
        for index, weapon in enumerate(kind["weapons"])
        if weapon["delivery"] not in ("mines", "spray") and not weapon["disarms"]
    ]
    return await game.best_shot(shots, _LEAST_CHANCE)
