"""What every job needs to know about one window.

The bots' figures are temperament, not rules: the server's previews say what is possible.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final, Literal

from counterfire import orders
from counterfire.bots.veteran.memory import Memory
from counterfire.bots.veteran.roads import Roads
from counterfire.game import Game
from counterfire.geometry import at, centre, inside, middle, step, within
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Briefing, Objective, TypeBrief, Zone
from counterfire_protocol.events import Hit, Impact, Launched, Shot, Track
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Unit

# One side may have to `deliver` units to a place or `defend` them in it, and so the other must
# `intercept` or `strike` them. Otherwise all `contest` the same ground.
Errand = Literal["contest", "deliver", "intercept", "defend", "strike"]

TRIES: Final = 4
_NEAR_MISS: Final = 150 * METRE
_ACTIVE_TURNS: Final = 15
_CREEPING: Final = 8 * METRE  # a turn; the drift of an error can look like this


class Situation:
    def __init__(
        self,
        game: Game,
        briefing: Briefing,
        types: dict[str, TypeBrief],
        roads: Roads,
        memory: Memory,
    ) -> None:
        self.game = game
        self.view = view = game.view
        self.briefing = briefing
        self.types = types
        self.roads = roads
        self.memory = memory
        self.night = briefing["light"] == "night"
        self.units = game.units
        self.dice = game.dice()
        self.hit = {event.unit for _, event in view.events if isinstance(event, Hit)}
        self.fired = {event.unit for _, event in view.events if isinstance(event, Shot)}
        self.launched = {event.unit for _, event in view.events if isinstance(event, Launched)}
        self.shelled = [
            (event.x, event.y)
            for _, event in view.events
            if isinstance(event, Track) or (isinstance(event, Impact) and event.unit is None)
        ]
        standing = [contact for contact in view.contacts.values() if not contact.wrecked]
        self.fields = [contact for contact in standing if contact.nature == "minefield"]
        self.known = [contact for contact in standing if contact.nature != "minefield"]
        self.held = view.enemies
        sides = briefing["sides"]
        self.enemy_zone = sides[(game.side + 1) % len(sides)]["zones"][0]
        self.enemy_start = middle(self.enemy_zone)
        self.goal = next((place for place in briefing["objectives"] if place["vital"]), None)
        self.errand = self._errand(self.goal)
        lit = any(scar.what == "flare" for scar in view.scars)
        self.stealthy = self.errand != "defend" and not (memory.roused or lit)

        # What the orders given so far in this window have settled.
        self.engaged: Counter[int] = Counter()  # the guns laid on each contact
        self.volleys: dict[int, int] = {}  # and the turn on which their rounds land
        self.placed: dict[int, Point] = {}
        self.boarded: set[int] = set()
        self.claimed: set[int] = set()  # contacts that a missile or a bomber is meant for
        self.mined: set[int] = set()  # and those that a charge is
        self.flares: list[Point] = [(s.x, s.y) for s in view.scars if s.what == "flare"]
        self.road: list[Point] | None = None

    def kind(self, unit: Unit) -> TypeBrief:
        return self.types[unit.type]

    def role(self, contact: Contact) -> str | None:
        return None if contact.type is None else self.types[contact.type]["role"]

    def age(self, contact: Contact) -> int:
        return 0 if contact.last_turn is None else self.view.turn - contact.last_turn

    def guns_active(self) -> bool:
        origins = (contact for contact in self.known if contact.nature == "firing-position")
        return any(self.age(contact) < _ACTIVE_TURNS for contact in origins)

    def still(self, contact: Contact) -> bool:
        velocity = self.memory.velocities.get(contact.id)
        return velocity is not None and math.hypot(*velocity) < _CREEPING

    def field_side(self, field: Contact) -> int:
        """The largest that it could be, until it is identified."""
        kinds = [self.types[field.type]] if field.type else self.types.values()
        return max(kind["minefield"] for kind in kinds)

    def zone(self, unit: Unit) -> Zone:
        return self.briefing["sides"][self.game.side]["zones"][unit.zone]

    def place(self, unit: Unit) -> Point:
        return self.placed.get(unit.id, at(unit))

    def under_fire(self, unit: Unit) -> bool:
        near = (math.dist(at(unit), burst) < _NEAR_MISS for burst in self.shelled)
        return unit.id in self.hit or any(near)

    def objective(self, unit: Unit) -> Objective | None:
        return min(
            self.briefing["objectives"],
            key=lambda place: math.dist(at(unit), centre(place)),
            default=None,
        )

    def on_map(self, point: Point) -> Point:
        chart = self.briefing["chart"]
        east, north = chart["width"] * chart["cell"] - 1, chart["height"] * chart["cell"] - 1
        return min(max(point[0], 0), east), min(max(point[1], 0), north)

    def anywhere(self, zone: Zone) -> Point:
        uniform = self.dice.uniform
        return uniform(zone["west"], zone["east"]), uniform(zone["south"], zone["north"])

    def somewhere(self, around: Point, ring: tuple[int, int]) -> Point:
        return step(around, self.dice.uniform(0, math.tau), self.dice.uniform(*ring))

    async def go(
        self, unit: Unit, around: Point, ring: tuple[int, int], *, then: bool = False
    ) -> list[Order]:
        """A move to the quickest to reach of a few places in a ring, if any can be reached."""
        options = [orders.move(unit, self.somewhere(around, ring), then=then) for _ in range(TRIES)]
        arrivals = [
            (forecast["move"]["arrival_turn"], index)
            for index, forecast in enumerate(await self.game.preview(options))
            if "move" in forecast
        ]
        return [options[min(arrivals)[1]]] if arrivals else []

    async def first_allowed(self, options: Iterable[Order]) -> list[Order]:
        """One at a time, since a route is dear and the first usually serves."""
        for option in options:
            if allowed := await self.game.allowed([option]):
                return allowed
        return []

    async def deploy(self, unit: Unit, places: Sequence[Point]) -> list[Order]:
        """At the first of these that will do, if any."""
        options = [orders.deploy(unit, p) for p in places if within(p, self.zone(unit))]
        for order in await self.game.allowed(options):
            if order["kind"] == "deploy":
                self.placed[unit.id] = order["x"], order["y"]
                return [order]
        return []

    def _errand(self, goal: Objective | None) -> Errand:
        if goal is None:
            return "contest"
        owner = self.game.side if goal["side"] is None else goal["side"]
        there = any(inside(middle(zone), goal) for zone in self.briefing["sides"][owner]["zones"])
        if owner == self.game.side:
            return "defend" if there else "deliver"
        return "strike" if there else "intercept"
