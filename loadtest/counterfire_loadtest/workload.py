"""What a client orders in a window: in each zone, the peer's four moves and two shots."""

import math
import random
from typing import Final

from counterfire import Contact, Game, Order, Unit, View, orders
from counterfire.orders import Point
from counterfire_protocol.briefing import Briefing
from counterfire_protocol.views import MoveTask

MOVES: Final = 4
SHOTS: Final = 2

_PLACES: Final = 256  # for each type, over all zones: previews count against a seat's work

Spot = tuple[int, int]
Places = dict[tuple[int, str], list[Spot]]  # by zone and type


class Workload:
    """One seat's choices, shared by that seat in every match."""

    def __init__(self, briefing: Briefing, side: int, seat: int, places: Places) -> None:
        self._types = briefing["types"]
        self.side = side
        self.seat = seat
        self.foes = [other for other in range(len(briefing["sides"])) if other != side]
        self._places = places
        self._objectives = [(place["x"], place["y"]) for place in briefing["objectives"]]

    @classmethod
    async def survey(cls, game: Game) -> "Workload":
        """Ask the server for places in its zone that each type of unit can reach."""
        briefing = await game.briefing()
        zones = briefing["sides"][game.side]["zones"]
        dice = random.Random(game.seat)
        own = [unit for unit in game.view.units.values() if unit.seat == game.seat]
        places: Places = {}
        for unit in {(unit.zone, unit.type): unit for unit in movers_among(own)}.values():
            zone = zones[unit.zone]
            tried = [
                (
                    dice.randint(zone["west"], zone["east"]),
                    dice.randint(zone["south"], zone["north"]),
                )
                for _ in range(_PLACES // len(zones))
            ]
            forecasts = await game.preview(orders.move(unit, place) for place in tried)
            reached = [p for p, f in zip(tried, forecasts, strict=True) if "move" in f]
            places[unit.zone, unit.type] = reached
        return cls(briefing, game.side, game.seat, places)

    def choose(self, view: View, dice: random.Random) -> list[Order]:
        own = [unit for unit in view.units.values() if unit.seat == self.seat]
        held = [c for c in view.contacts.values() if c.last_turn is None]
        in_sight = [contact for contact in held if contact.quality != "blip"] or held
        return [
            order
            for zone in sorted({unit.zone for unit in own})
            for order in self._for_zone([u for u in own if u.zone == zone], in_sight, view, dice)
        ]

    def _for_zone(
        self, own: list[Unit], in_sight: list[Contact], view: View, dice: random.Random
    ) -> list[Order]:
        movers = [unit for unit in movers_among(own) if self.places_for(unit)]
        moved = {unit.id: unit for unit in dice.sample(movers, min(MOVES, len(movers)))}
        chosen: list[Order] = [
            orders.move(unit, dice.choice(self.places_for(unit)), patrol=True)
            for unit in moved.values()
        ]
        guns = [unit for unit in own if is_loaded(unit, view.turn + 1) and unit.id not in moved]
        for gun in dice.sample(guns, min(SHOTS, len(guns))):
            least, most = self.reach(gun)
            targets = [c for c in in_sight if least <= math.hypot(c.x - gun.x, c.y - gun.y) <= most]
            if targets:
                chosen.append(orders.fire(gun, dice.choice(targets), danger_close=True))
            elif self._objectives:
                place = self._nearest_objective(gun)
                if least <= math.dist(place, (gun.x, gun.y)) <= most:
                    chosen.append(orders.fire(gun, place, danger_close=True))
        return chosen

    def places_for(self, unit: Unit) -> list[Spot]:
        return self._places.get((unit.zone, unit.type), [])

    def reach(self, gun: Unit) -> tuple[int, int]:
        weapon = self._types[gun.type]["weapons"][0]
        return weapon["min_range"], weapon["max_range"] or weapon["direct_range"]

    def _nearest_objective(self, gun: Unit) -> Point:
        return min(self._objectives, key=lambda place: math.dist(place, (gun.x, gun.y)))


def _patrols(unit: Unit) -> bool:
    return bool(unit.plan) and isinstance(unit.plan[0], MoveTask)


def movers_among(units: list[Unit]) -> list[Unit]:
    """Those on patrol; or, in a scenario that starts with none, the unarmed, or else any."""
    mobile = [unit for unit in units if unit.top_speed]
    return [u for u in units if _patrols(u)] or [u for u in mobile if not u.mounts] or mobile


def is_loaded(unit: Unit, turn: float) -> bool:
    if unit.stance != "emplaced" or unit.plan or not unit.mounts:
        return False
    mount = unit.mounts[0]
    return mount.ammo > 0 and max(mount.loaded_turn, unit.recovers_turn) <= turn
