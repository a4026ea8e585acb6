"""A first opponent: scouts take the objective, guns shell what is found and then move."""

import math
import random
from typing import Final

from counterfire import orders
from counterfire.bot import Bot
from counterfire.game import Game
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.bounds import MAX_ORDERS
from counterfire_protocol.briefing import Briefing, Place
from counterfire_protocol.events import Hit, Impact, Track
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, FireTask, Unit

# Temperament, not rules: the server's previews say what is possible.
_NEAR_MISS: Final = 150 * METRE
_SAFE_FROM_OWN_FIRE: Final = 120 * METRE
_DISPLACE: Final = (170 * METRE, 320 * METRE)
_OVERWATCH: Final = (600 * METRE, 1000 * METRE)
_STILL_THERE_TURNS: Final = 5  # a gun that fired longer ago has probably left
_LEAST_CHANCE: Final = 20
_TRIES: Final = 4


class Gunner(Bot):
    """It keeps nothing between windows, so it takes over a match at any point."""

    async def orders(self, game: Game) -> list[Order]:
        return await _Staff(game, await game.briefing()).plan()


def _step(start: Point, angle: float, length: float) -> Point:
    x, y = start[0] + length * math.sin(angle), start[1] + length * math.cos(angle)
    return max(0, x), max(0, y)


class _Staff:
    """One window's planning."""

    def __init__(self, game: Game, briefing: Briefing) -> None:
        self.game = game
        self.view = view = game.view
        self.briefing = briefing
        self.units = [unit for unit in view.units.values() if unit.seat == game.seat]
        # Seeded by what only this side knows: repeatable offline, and no guide to the enemy.
        self.dice = random.Random(repr((game.window, [(unit.x, unit.y) for unit in self.units])))
        self.hit = {event.unit for _, event in view.events if isinstance(event, Hit)}
        self.shelled = [
            (event.x, event.y)
            for _, event in view.events
            if isinstance(event, Track) or (isinstance(event, Impact) and event.unit is None)
        ]

    async def plan(self) -> list[Order]:
        if self.view.defeated:
            return []
        planned: list[Order] = []
        scouts = 0
        for unit in self.units:
            kind = self.briefing["types"][unit.type]
            if kind["weapons"] and unit.mounts[0].ammo:
                planned += await self._gun(unit, kind["weapons"][0]["max_range"])
            elif kind["radar_range"]:
                if self._under_fire(unit) and not unit.plan:
                    planned += await self._go(unit, (unit.x, unit.y), _DISPLACE)
            else:
                planned += await self._scout(unit, holder=scouts % 2 == 0)
                scouts += 1
        return planned[:MAX_ORDERS]

    async def _scout(self, unit: Unit, *, holder: bool) -> list[Order]:
        objective = self._objective(unit)
        if objective is None or unit.plan:
            return []
        centre = objective["x"], objective["y"]
        for enemy in self.view.contacts.values():
            gap = math.dist((unit.x, unit.y), (enemy.x, enemy.y))
            if enemy.last_turn is None and gap < _SAFE_FROM_OWN_FIRE:  # give the guns room
                away = math.atan2(unit.x - enemy.x, unit.y - enemy.y)
                far = _step((enemy.x, enemy.y), away, 3 * _SAFE_FROM_OWN_FIRE)
                return await self._go(unit, far, (0, _SAFE_FROM_OWN_FIRE))
        ring = (0, objective["radius"] * 9 // 10) if holder else _OVERWATCH
        if ring[0] <= math.dist((unit.x, unit.y), centre) <= ring[1] and not self._under_fire(unit):
            return []
        return await self._go(unit, centre, ring)

    async def _gun(self, gun: Unit, reach: int) -> list[Order]:
        here = gun.x, gun.y
        if gun.plan:
            if isinstance(gun.plan[0], FireTask) and self._under_fire(gun):
                return await self._displace(gun, then=False)
            return []
        if self._under_fire(gun):
            return await self._displace(gun, then=False)
        if mission := await self._mission(gun):
            return [mission, *await self._displace(gun, then=True)]
        objective = self._objective(gun)
        if objective and math.dist(here, (objective["x"], objective["y"])) > reach * 0.9:
            nearer = (gun.x + objective["x"]) / 2, (gun.y + objective["y"]) / 2
            return [*await self._go(gun, nearer, _DISPLACE), orders.emplace(gun, then=True)]
        return [] if gun.stance == "emplaced" else [orders.emplace(gun)]

    async def _mission(self, gun: Unit) -> Order | None:
        targets = sorted(filter(self._worth, self.view.contacts.values()), key=self._worth)
        # A second round is twice as likely to kill, and keeps the gun in place for the answer.
        rounds = min(gun.mounts[0].ammo, self.dice.choice((1, 1, 2)))
        options = [
            orders.fire(gun, target, rounds=rounds, danger_close=True)
            for target in reversed(targets[-_TRIES:])
        ]
        for option, forecast in zip(options, await self.game.preview(options), strict=True):
            if "fire" in forecast and forecast["fire"]["chance"] >= _LEAST_CHANCE:
                return option
        return None

    def _worth(self, contact: Contact) -> int:
        place = contact.x, contact.y
        if contact.wrecked or contact.quality == "heard":
            return 0
        if any(math.dist(place, (unit.x, unit.y)) < _SAFE_FROM_OWN_FIRE for unit in self.units):
            return 0
        if contact.last_turn is None:
            scoring = any(
                math.dist(place, (objective["x"], objective["y"])) <= objective["radius"]
                for objective in self.briefing["objectives"]
            )
            return 1 + scoring + (contact.quality != "blip")
        fresh = self.view.turn - contact.last_turn < _STILL_THERE_TURNS
        return 2 * contact.rounds if fresh else 0

    async def _displace(self, gun: Unit, *, then: bool) -> list[Order]:
        move = await self._go(gun, (gun.x, gun.y), _DISPLACE, then=then)
        return [*move, orders.emplace(gun, then=True)] if move else []

    async def _go(
        self, unit: Unit, around: Point, ring: tuple[int, int], *, then: bool = False
    ) -> list[Order]:
        """A move to the quickest to reach of a few places in a ring, if any can be reached."""
        options = []
        for _ in range(_TRIES):
            place = _step(around, self.dice.uniform(0, math.tau), self.dice.uniform(*ring))
            options.append(orders.move(unit, place, then=then))
        arrivals = [
            (forecast["move"]["arrival_turn"], index)
            for index, forecast in enumerate(await self.game.preview(options))
            if "move" in forecast
        ]
        return [options[min(arrivals)[1]]] if arrivals else []

    def _under_fire(self, unit: Unit) -> bool:
        here = unit.x, unit.y
        return unit.id in self.hit or any(math.dist(here, at) < _NEAR_MISS for at in self.shelled)

    def _objective(self, unit: Unit) -> Place | None:
        return min(
            self.briefing["objectives"],
            key=lambda place: math.dist((unit.x, unit.y), (place["x"], place["y"])),
            default=None,
        )
