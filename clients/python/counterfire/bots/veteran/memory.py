"""What a view forgets between windows. A bot that takes over a match does without it at first."""

import math
from collections import Counter, deque
from typing import Final

from counterfire.bots.veteran.lanes import Lane
from counterfire.orders import Point
from counterfire.view import View
from counterfire_protocol import DEGREE, METRE
from counterfire_protocol.events import Event, Heard, Hit, Impact, Lost

_ON_EDGE_TURNS: Final = 20
_WARM_TURNS: Final = 10
_LIKELY_RANGE: Final = {
    "rifle": 250 * METRE,
    "impact": 250 * METRE,
    "suppressed": 200 * METRE,
    "subsonic": 100 * METRE,
    "action": 20 * METRE,
    "crack": 0,
}


class Memory:
    def __init__(self) -> None:
        self._turn = 0
        self._trouble: tuple[int, Point] | None = None
        self._places: dict[int, Point] = {}
        self.velocities: dict[int, Point] = {}  # of contacts held for two windows running
        self.awaited: dict[int, int] = {}  # the turn on which own rockets reach each contact
        self.tried: Counter[int] = Counter()  # the times that bullets were meant for each contact
        self.shots_due: dict[int, int] = {}  # the turn by which each soldier should have fired
        self.making_for: dict[int, str] = {}  # the objective that each unit was sent to
        self.blocked: dict[int, int] = {}  # the turn on which each minefield first held a unit up
        self.last_shot = -1  # the turn on which a soldier was last given one
        self.obstacles: set[int] = set()  # minefields that a unit found no way round
        self.raids: dict[int, int] = {}  # the turn until which each scout leaves the objective
        self.searched: deque[Point] = deque(maxlen=32)  # where hunters were lately sent to look
        self.overflown: set[tuple[int, int]] = set()  # ghosts, by last turn, looked for in vain
        self.full_power: dict[int, int] = {}  # what each radar had when first seen
        self.lanes: list[Lane] = []
        self.cargo_hull: str | None = None

    def update(self, view: View) -> None:
        if view.turn == self._turn:
            return
        places = {c.id: (c.x, c.y) for c in view.contacts.values() if c.last_turn is None}
        turns = view.turn - self._turn
        self.velocities = {
            key: ((x - before[0]) / turns, (y - before[1]) / turns)
            for key, (x, y) in places.items()
            if (before := self._places.get(key))
        }
        self._places = dict(places)
        self._turn = view.turn
        for turn, event in view.events:
            bang = isinstance(event, Heard) and event.sound == "impact"
            if (place := _trouble_at(view, event)) and not (bang and self.roused):  # own shells
                self._trouble = turn, place

    @property
    def roused(self) -> bool:
        return self._trouble is not None and self._turn - self._trouble[0] < _ON_EDGE_TURNS

    @property
    def lead(self) -> Point | None:
        """Where the latest trouble was, while that is worth a look."""
        if self._trouble is None or self._turn - self._trouble[0] >= _WARM_TURNS:
            return None
        return self._trouble[1]


def _trouble_at(view: View, event: Event) -> Point | None:
    if isinstance(event, Lost) or (isinstance(event, Impact) and event.unit is None):
        return event.x, event.y
    if isinstance(event, Hit) and (unit := view.units.get(event.unit)):
        return unit.x, unit.y
    if isinstance(event, Heard) and event.sound in _LIKELY_RANGE:
        angle, length = math.radians(event.bearing / DEGREE), _LIKELY_RANGE[event.sound]
        return event.x + length * math.sin(angle), event.y + length * math.cos(angle)
    return None
