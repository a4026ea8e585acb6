"""The workload's moves and shots, from nothing but which units there are."""

import math
import random
from collections import defaultdict, deque
from typing import Any, Final

from counterfire import Order, Unit, View
from counterfire_loadtest.workload import MOVES, SHOTS, Spot, Workload, is_loaded, movers_among

_TRIES: Final = 4  # to find a target in range
# True places are deadlier than contacts, so the other shots fall between two of them.
_TRUE_AIM: Final = 0.5

# Where each side's units arrived. All the seats of a match share it.
Posts = dict[int, list[Spot]]


class Script:
    """Units take turns. With no contacts to go by, guns fire at where enemy units arrived."""

    def __init__(self, workload: Workload, posts: Posts, dice: random.Random) -> None:
        self._workload = workload
        self._posts = posts
        self._random = dice.random
        self._known: dict[int, Spot] = {}
        self._movers: defaultdict[int, deque[tuple[int, list[Spot]]]] = defaultdict(deque)
        self._guns: defaultdict[int, deque[tuple[int, Spot, int, int]]] = defaultdict(deque)

    def choose(self, view: View) -> list[Order]:
        if view.units.keys() != self._known.keys():
            self._call_roll(view)
        chance = self._random
        chosen: list[Order] = []
        for movers in self._movers.values():
            for _ in range(min(MOVES, len(movers))):
                unit, places = movers[0]
                movers.rotate(-1)
                x, y = places[int(chance() * len(places))]
                chosen.append({"kind": "move", "unit": unit, "x": x, "y": y, "patrol": True})
        for guns in self._guns.values():
            for _ in range(min(SHOTS, len(guns))):
                unit, at, least, most = guns[0]
                guns.rotate(-1)
                if target := self._target(at, least, most):
                    x, y = target
                    chosen.append(
                        {"kind": "fire", "unit": unit, "x": x, "y": y, "danger_close": True}
                    )
        return chosen

    def _target(self, gun: Spot, least: int, most: int) -> Spot | None:
        foes, chance = self._workload.foes, self._random
        if posts := self._posts.get(foes[int(chance() * len(foes))]):
            for _ in range(_TRIES):
                x, y = posts[int(chance() * len(posts))]
                if chance() > _TRUE_AIM:
                    other_x, other_y = posts[int(chance() * len(posts))]
                    x, y = (x + other_x) // 2, (y + other_y) // 2
                if least <= math.dist((x, y), gun) <= most:
                    return x, y
        return None

    def _call_roll(self, view: View) -> None:
        lost = self._known.keys() - view.units.keys()
        for unit_id in lost:
            del self._known[unit_id]
        lines: list[deque[Any]] = [*self._movers.values(), *self._guns.values()]
        for line in lines if lost else ():
            for entry in [entry for entry in line if entry[0] in lost]:
                line.remove(entry)
        if arrived := view.units.keys() - self._known.keys():
            own = [unit for unit in view.units.values() if unit.seat == self._workload.seat]
            movers = {unit.id for unit in movers_among(own)}
            for unit_id in sorted(arrived):
                self._enlist(view.units[unit_id], unit_id in movers)
        self._posts[self._workload.side] = list(self._known.values())

    def _enlist(self, unit: Unit, moves: bool) -> None:
        workload = self._workload
        self._known[unit.id] = at = unit.x, unit.y
        if unit.seat != workload.seat:
            return
        if moves and (places := workload.places_for(unit)):
            self._movers[unit.zone].append((unit.id, places))
        elif is_loaded(unit, math.inf):
            self._guns[unit.zone].append((unit.id, at, *workload.reach(unit)))
