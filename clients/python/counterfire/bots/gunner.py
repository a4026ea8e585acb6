"""A first opponent: scouts take the objective, guns shell what is found and then move."""

import math
import random
from typing import Any, Final

from counterfire import orders
from counterfire.bot import Bot
from counterfire.game import Game
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.bounds import MAX_ORDERS
from counterfire_protocol.briefing import Briefing, Place, TypeBrief
from counterfire_protocol.events import Hit, Impact, Shot, Track
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, FireTask, Unit

# Temperament, not rules: the server's previews say what is possible.
_NEAR_MISS: Final = 150 * METRE
_SAFE_FROM_OWN_FIRE: Final = 120 * METRE
_DISPLACE: Final = (170 * METRE, 320 * METRE)
_OVERWATCH: Final = (600 * METRE, 1000 * METRE)
_STILL_THERE_TURNS: Final = 5  # a gun that fired longer ago has probably left
_VAGUEST: Final = 150 * METRE
_LEAST_CHANCE: Final = 20
_TRIES: Final = 4


class Gunner(Bot):
    """It keeps nothing between windows, so it takes over a match at any point."""

    async def orders(self, game: Game) -> list[Order]:
        return await _Staff(game, await game.briefing()).plan()


def _step(start: Point, angle: float, length: float) -> Point:
    x, y = start[0] + length * math.sin(angle), start[1] + length * math.cos(angle)
    return max(0, x), max(0, y)


def _manners(target: Contact) -> list[dict[str, Any]]:
    """Ways to fire at a target, the best first. Previews weed out those that cannot be done."""
    if target.nature == "person":
        return [{"munition": "high-explosive", "together": True}, {"together": True}, {}]
    return [{}]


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
        self.fired = {event.unit for _, event in view.events if isinstance(event, Shot)}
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
            if kind["towed"]:
                planned += await self._towed_gun(unit)
            elif kind["weapons"] and unit.mounts[0].stock[0]:
                planned += await self._gun(unit, kind)
            elif kind["ceiling"]:
                planned += await self._flier(unit)
            elif kind["role"] in ("radar", "point-defence"):
                if self._under_fire(unit) and not unit.plan:
                    planned += await self._go(unit, (unit.x, unit.y), _DISPLACE)
            elif "move" in kind["orders"] and "tow" not in kind["orders"]:
                planned += await self._scout(unit, holder=scouts % 2 == 0)
                scouts += 1
        return planned[:MAX_ORDERS]

    async def _flier(self, unit: Unit) -> list[Order]:
        """Look where the enemy last fired from, or else where it deployed."""
        if unit.plan:
            return []
        origins = [c for c in self.view.contacts.values() if c.nature == "firing-position"]
        if origins:
            latest = max(origins, key=lambda contact: contact.last_turn or 0)
            return await self._go(unit, (latest.x, latest.y), _DISPLACE)
        sides = self.briefing["sides"]
        zone = sides[(self.game.side + 1) % len(sides)]["zones"][0]
        middle = (zone["west"] + zone["east"]) / 2, (zone["south"] + zone["north"]) / 2
        return await self._go(unit, middle, _OVERWATCH)

    async def _towed_gun(self, gun: Unit) -> list[Order]:
        tractors = [u for u in self.units if "tow" in self.briefing["types"][u.type]["orders"]]
        if gun.plan or any(unit.plan for unit in tractors if unit.id == gun.towed_by):
            return []
        if not gun.towed_by and (gun.id in self.fired or self._under_fire(gun)):
            for tractor in tractors:
                hitch = orders.tow(tractor, gun)
                if "refusal" not in (await self.game.preview([hitch]))[0]:
                    return [hitch, *await self._go(tractor, (gun.x, gun.y), _DISPLACE)]
        if mission := await self._mission(gun):
            return [mission]
        return [] if gun.stance == "emplaced" else [orders.emplace(gun)]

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

    async def _gun(self, gun: Unit, kind: TypeBrief) -> list[Order]:
        here = gun.x, gun.y
        if gun.plan:
            if isinstance(gun.plan[0], FireTask) and self._under_fire(gun):
                return await self._displace(gun, then=False)
            return []
        if self._under_fire(gun):
            return await self._displace(gun, then=False)
        if mission := await self._mission(gun):
            return [mission, *await self._displace(gun, then=True)]
        reach = kind["weapons"][0]["max_range"] or kind["weapons"][0]["direct_range"] // 4
        emplace = [orders.emplace(gun, then=True)] if "emplace" in kind["orders"] else []
        objective = self._objective(gun)
        if objective and math.dist(here, (objective["x"], objective["y"])) > reach * 0.9:
            nearer = (gun.x + objective["x"]) / 2, (gun.y + objective["y"]) / 2
            return [*await self._go(gun, nearer, _DISPLACE), *emplace]
        return [] if gun.stance == "emplaced" else [*emplace]

    async def _mission(self, gun: Unit) -> Order | None:
        targets = sorted(filter(self._worth, self.view.contacts.values()), key=self._worth)
        # A second round is twice as likely to kill, and keeps the gun in place for the answer.
        rounds = max(1, min(gun.mounts[0].stock[0], self.dice.choice((1, 1, 2))))
        options = [
            orders.fire(gun, target, rounds=rounds, danger_close=True, **manner)
            for target in reversed(targets[-_TRIES:])
            for manner in _manners(target)
        ]
        for option, forecast in zip(options, await self.game.preview(options), strict=True):
            if "fire" in forecast and forecast["fire"]["chance"] >= _LEAST_CHANCE:
                return option
        return None

    def _worth(self, contact: Contact) -> int:
        place = contact.x, contact.y
        if contact.wrecked or contact.error.major > _VAGUEST:
            return 0
        if any(math.dist(place, (unit.x, unit.y)) < _SAFE_FROM_OWN_FIRE for unit in self.units):
            return 0
        if contact.last_turn is None:
            scoring = any(
                math.dist(place, (objective["x"], objective["y"])) <= objective["radius"]
                for objective in self.briefing["objectives"]
            )
            artillery = (
                contact.type is not None
                and self.briefing["types"][contact.type]["role"] == "artillery"
            )
            return 1 + scoring + (contact.quality != "blip") + 2 * artillery
        fresh = self.view.turn - contact.last_turn < _STILL_THERE_TURNS
        return max(1, 2 * contact.rounds) if fresh and contact.nature == "firing-position" else 0

    async def _displace(self, gun: Unit, *, then: bool) -> list[Order]:
        move = await self._go(gun, (gun.x, gun.y), _DISPLACE, then=then)
        if move and "emplace" in self.briefing["types"][gun.type]["orders"]:
            move.append(orders.emplace(gun, then=True))
        return move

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
