"""A side's picture of the battle, kept current from the server's frames."""

import math
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from heapq import heappop, heappush
from typing import Any, Final, get_args

from counterfire_protocol.events import Cleared, Event, Missile, Shot, Track
from counterfire_protocol.views import (
    Condition,
    Contact,
    Decoy,
    Drill,
    Ellipse,
    FireTask,
    Fusing,
    Mount,
    Scar,
    Task,
    Unit,
)

Raw = Mapping[str, Any]


def by_kind(union: Any) -> dict[str, Any]:
    return {get_args(row.__annotations__["kind"])[0]: row for row in get_args(union)}


_EVENTS: Final = by_kind(Event)
_TASKS: Final = by_kind(Task)


def _row(row: Any, raw: list[Any]) -> Any:
    """Fields that a newer server added are dropped."""
    return tuple.__new__(row, raw[: len(row._fields)])


def read_rows(kinds: dict[str, Any], raws: Iterable[list[Any]]) -> list[Any]:
    """Kinds that a newer server added are skipped."""
    return [_row(kinds[raw[0]], raw) for raw in raws if raw[0] in kinds]


def _mount(raw: list[Any]) -> Mount:
    mount = Mount(*raw[: len(Mount._fields)])
    return mount._replace(task=_row(FireTask, raw[3])) if mount.task else mount


_READERS: Final[dict[str, Callable[[Any], Any]]] = {
    "plan": lambda tasks: read_rows(_TASKS, tasks),
    "mounts": lambda mounts: [_mount(mount) for mount in mounts],
    "drill": lambda drill: drill and _row(Drill, drill),
    "fuse": lambda fuse: fuse and _row(Fusing, fuse),
    "decoy": lambda decoy: decoy and _row(Decoy, decoy),
    "conditions": lambda conditions: [_row(Condition, row) for row in conditions],
    "error": lambda error: _row(Ellipse, error),
}


def read_events(frame: Raw) -> list[Event]:
    return read_rows(_EVENTS, frame.get("events", ()))


def _patch(known: dict[int, Any], shape: Any, patch: Raw) -> None:
    thing = known.get(patch["id"])
    if thing is None:
        thing = known[patch["id"]] = object.__new__(shape)  # a first patch has every field
    fields = shape.__dataclass_fields__
    for name, value in patch.items():
        if name in fields:
            setattr(thing, name, _READERS[name](value) if name in _READERS else value)


def _without(
    scars: list[tuple[float, list[Any]]], gone: list[Any]
) -> list[tuple[float, list[Any]]]:
    """A sorted list is still a heap."""
    at = next((i for i, (_, scar) in enumerate(scars) if scar[: len(gone)] == gone), len(scars))
    return sorted(scars[:at] + scars[at + 1 :])


class View:
    """`events` holds, with its turn, each event since the last window that `Game.windows` gave."""

    def __init__(self) -> None:
        self.turn = 0
        self.units: dict[int, Unit] = {}
        self.contacts: dict[int, Contact] = {}
        self._scars: list[tuple[float, list[Any]]] = []  # a heap, by the turn on which each goes
        self.flying: list[Shot | Track] = []
        self.missiles: list[Missile] = []  # own and enemy, as of the latest turn
        self.score = 0
        self.defeated = False
        self.events: list[tuple[int, Event]] = []

    @property
    def scars(self) -> list[Scar]:
        return sorted(_row(Scar, scar) for _, scar in self._scars)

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
        self.flying = read_rows(_EVENTS, snapshot["flying"])
        self.apply(snapshot)

    def apply(self, frame: Raw) -> list[Event]:
        """Bring the view to the frame's turn, and return that turn's events."""
        self.turn = turn = frame["turn"]
        self.update_units(frame.get("units", ()))
        for patch in frame.get("contacts", ()):
            _patch(self.contacts, Contact, patch)
        for things, steps in ((self.units, "moves"), (self.contacts, "shifts")):
            for step in frame.get(steps, ()):
                thing = things[step[0]]
                thing.x, thing.y, thing.z = step[1:4]
        for unit_id in frame.get("lost", ()):
            self.units.pop(unit_id, None)
        for contact_id in frame.get("forgotten", ()):
            del self.contacts[contact_id]
        for scar in frame.get("scars", ()):
            heappush(self._scars, (math.inf if scar[3] is None else scar[3], scar))
        while self._scars and self._scars[0][0] <= turn:
            heappop(self._scars)
        events = read_events(frame)
        self.missiles = [event for event in events if type(event) is Missile]
        for event in events:
            if type(event) is Cleared:
                self._scars = _without(self._scars, list(event[1:]))
        shells = self.flying + [
            event for event in events if type(event) is Shot or type(event) is Track
        ]
        self.flying = [shell for shell in shells if shell.impact_turn > turn]
        self.score = frame.get("score", self.score)
        self.defeated = frame.get("defeated", self.defeated)
        return events

    def update_units(self, patches: Iterable[Raw]) -> None:
        for patch in patches:
            _patch(self.units, Unit, patch)
