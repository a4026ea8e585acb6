"""What a client makes of its frames, and what it then orders."""

import random
from typing import Any

from counterfire import Order, View
from counterfire.channel import Message
from counterfire_loadtest.effects import route_of, standing, without_effect
from counterfire_loadtest.tally import Tally
from counterfire_loadtest.workload import Workload
from counterfire_protocol.events import Shot


class Auditor:
    """Keeps a view, and checks that each acknowledged order shows in the next frame."""

    def __init__(self, workload: Workload, snapshot: Any, dice: random.Random) -> None:
        self._workload = workload
        self._dice = dice
        self._view = View()
        self._view.reset(snapshot)
        self._sent: list[Order] = []
        self._standing: list[Order] = []

    @property
    def defeated(self) -> bool:
        return self._view.defeated

    def choose(self) -> list[Order]:
        self._sent = self._workload.choose(self._view, self._dice)
        return self._sent

    def take_ack(self, ack: Message) -> None:
        self._standing = standing(self._sent, ack)

    def take_frames(self, frames: list[Any], tally: Tally) -> None:
        view, turn = self._view, self._view.turn
        orders, self._standing = self._standing, []
        events = view.apply(frames[0])
        if turn and view.turn != turn + 1:
            tally.error(f"Turn {view.turn} came after turn {turn}.")
        tally.lost_orders += without_effect(orders, view, frames[0], events)
        for order in orders:
            if order["kind"] == "move" and (unit := view.units.get(order["unit"])):
                tally.moves += 1
                tally.detours += len(route_of(unit)) > 2
        for frame in frames[1:]:
            events += view.apply(frame)
        held = [c for c in view.contacts.values() if c.last_turn is None and c.quality != "blip"]
        tally.in_sight += len(held) * len(frames)
        tally.shots += list(map(type, events)).count(Shot)
        tally.audited_turns += len(frames)
