"""What a client makes of its frames, and what it then orders."""

from collections.abc import Callable
from typing import Any, Final

from counterfire import Order, View
from counterfire.channel import Message
from counterfire_loadtest.effects import route_of, standing, without_effect
from counterfire_loadtest.tally import Tally
from counterfire_protocol.events import Shot
from counterfire_protocol.longhand import event_kinds, read_frame
from counterfire_protocol.shorthand import ShortFrame

Chooser = Callable[[View], list[Order]]

_ARRIVALS: Final = {"reinforced", "ejected"}


class Skimmer:
    """Reads only which of its units are lost, and then which arrive, until it is whole again."""

    def __init__(self, chooser: Chooser, snapshot: Any) -> None:
        self._chooser = chooser
        self._view = View()
        self._view.reset(snapshot)
        self._strength = len(self._view.units)

    @property
    def defeated(self) -> bool:
        return self._view.defeated

    def choose(self) -> list[Order]:
        return self._chooser(self._view)

    def take_ack(self, ack: Message) -> None:
        """It checks no orders."""

    def take_frames(self, frames: list[Any], tally: Tally) -> None:
        view = self._view
        for short in map(ShortFrame._make, frames):
            if len(view.units) < self._strength and _ARRIVALS & {*event_kinds(short.events)}:
                # Units can refer to the places of events and scars, but to nothing after them.
                frame = read_frame(short._replace(moves=[], contacts=[], shifts=[]))
                arrivals = [unit for unit in frame.get("units", ()) if "type" in unit]
                view.apply({"turn": short.turn, "units": arrivals})
            if short.more:
                for unit_id in short.more.get("lost", ()):
                    view.units.pop(unit_id, None)
                view.defeated = short.more.get("defeated", view.defeated)


class Auditor(Skimmer):
    """Keeps a view, and checks that each acknowledged order shows in the next frame."""

    def __init__(self, chooser: Chooser, snapshot: Any) -> None:
        super().__init__(chooser, snapshot)
        self._sent: list[Order] = []
        self._standing: list[Order] = []

    def choose(self) -> list[Order]:
        self._sent = self._chooser(self._view)
        return self._sent

    def take_ack(self, ack: Message) -> None:
        self._standing = standing(self._sent, ack)

    def take_frames(self, frames: list[Any], tally: Tally) -> None:
        frames = [*map(read_frame, frames)]
        view, turn, had = self._view, self._view.turn, set(self._view.units)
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
        tally.losses += len(had - view.units.keys())
        tally.audited_turns += len(frames)
