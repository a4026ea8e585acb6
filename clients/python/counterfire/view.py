"""A side's picture of the battle, kept current from the server's frames."""

import math
from collections.abc import Iterable, Mapping
from copy import copy
from heapq import heappop, heappush
from typing import Any

from counterfire_protocol.events import Cleared, Event, Missile, Shot, Track
from counterfire_protocol.rows import EVENT_ROWS, ROW_FIELDS, read_row, read_rows
from counterfire_protocol.views import Contact, Scar, Unit

Raw = Mapping[str, Any]


def _typed(shape: Any, raws: Iterable[Raw]) -> list[Raw]:
    """A snapshot's or an ack's fields as a frame has them, less any that a newer server added."""
    return [
        {
            name: ROW_FIELDS[name](value) if name in ROW_FIELDS else value
            for name, value in raw.items()
            if name in shape.__dataclass_fields__
        }
        for raw in raws
    ]


def _patch(known: dict[int, Any], shape: Any, patches: Iterable[Raw]) -> None:
    for patch in patches:
        thing = known.get(patch["id"])
        if thing is None:
            thing = known[patch["id"]] = object.__new__(shape)  # a first patch has every field
        for name in patch:
            setattr(thing, name, patch[name])


def _without(scars: list[tuple[float, Scar]], gone: object) -> list[tuple[float, Scar]]:
    """A sorted list is still a heap."""
    at = next((i for i, (_, scar) in enumerate(scars) if scar == gone), len(scars))
    return sorted(scars[:at] + scars[at + 1 :])


class View:
    """`events` holds, with its turn, each event since the last window that `Game.windows` gave."""

    def __init__(self) -> None:
        self.turn = 0
        self.units: dict[int, Unit] = {}
        self.contacts: dict[int, Contact] = {}
        self._scars: list[tuple[float, Scar]] = []  # a heap, by the turn on which each goes
        self.flying: list[Shot | Track] = []
        self.missiles: list[Missile] = []  # own and enemy, as of the latest turn
        self.score = 0
        self.defeated = False
        self.events: list[tuple[int, Event]] = []

    @property
    def scars(self) -> list[Scar]:
        return sorted(scar for _, scar in self._scars)

    @property
    def enemies(self) -> list[Contact]:
        """The contacts that sensors now hold, without wrecks and minefields."""
        return [
            contact
            for contact in self.contacts.values()
            if contact.last_turn is None and not contact.wrecked and contact.nature != "minefield"
        ]

    def copy(self) -> "View":
        """One that later turns leave as it is."""
        kept = copy(self)  # a frame replaces a field's list, and never changes one
        kept.units = {key: copy(unit) for key, unit in self.units.items()}
        kept.contacts = {key: copy(contact) for key, contact in self.contacts.items()}
        kept._scars = list(self._scars)
        return kept

    def reset(self, snapshot: Raw) -> None:
        self.units = {}
        self.contacts = {}
        self._scars = []
        self.flying = read_rows(EVENT_ROWS, snapshot["flying"])
        self.apply(
            {
                **snapshot,
                "units": _typed(Unit, snapshot["units"]),
                "contacts": _typed(Contact, snapshot["contacts"]),
                "scars": [read_row(Scar, scar) for scar in snapshot["scars"]],
            }
        )

    def apply(self, frame: Raw) -> list[Event]:
        """Bring the view to the turn of a frame from `read_reply`, and return its events."""
        self.turn = turn = frame["turn"]
        units, contacts, scars = self.units, self.contacts, self._scars
        _patch(units, Unit, frame.get("units", ()))
        _patch(contacts, Contact, frame.get("contacts", ()))
        for things, steps in ((units, "moves"), (contacts, "shifts")):
            for key, dx, dy in frame.get(steps, ()):
                thing = things[key]
                thing.x += dx
                thing.y += dy
        for unit_id in frame.get("lost", ()):
            units.pop(unit_id, None)
        for contact_id in frame.get("forgotten", ()):
            del contacts[contact_id]
        for scar in frame.get("scars", ()):
            heappush(scars, (math.inf if scar[3] is None else scar[3], scar))
        while scars and scars[0][0] <= turn:
            heappop(scars)
        self.missiles = []
        self.flying = [shell for shell in self.flying if shell.impact_turn > turn]
        events = list(frame.get("events", ()))
        for event in events:
            if type(event) is Shot or type(event) is Track:
                if event.impact_turn > turn:
                    self.flying.append(event)
            elif type(event) is Missile:
                self.missiles.append(event)
            elif type(event) is Cleared:
                self._scars = _without(self._scars, event[1:])
        self.score = frame.get("score", self.score)
        self.defeated = frame.get("defeated", self.defeated)
        return events

    def update_units(self, patches: Iterable[Raw]) -> None:
        _patch(self.units, Unit, _typed(Unit, patches))
