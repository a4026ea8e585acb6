"""A side's picture of the battle, kept current from the server's frames."""

from collections.abc import Iterable, Mapping
from typing import Any, Final, get_args

from counterfire_protocol.events import Event, Shot, Track
from counterfire_protocol.views import Contact, Ellipse, Mount, Scar, Task, Unit

Raw = Mapping[str, Any]


def _by_kind(union: Any) -> dict[str, Any]:
    return {get_args(row.__annotations__["kind"])[0]: row for row in get_args(union)}


_EVENTS: Final = _by_kind(Event)
_TASKS: Final = _by_kind(Task)


def _row(row: Any, raw: list[Any]) -> Any:
    """Fields that a newer server added are dropped."""
    return row._make(raw[: len(row._fields)])


def _rows(kinds: dict[str, Any], raws: Iterable[list[Any]]) -> list[Any]:
    """Kinds that a newer server added are skipped."""
    return [_row(kinds[raw[0]], raw) for raw in raws if raw[0] in kinds]


def read_events(frame: Raw) -> list[Event]:
    return _rows(_EVENTS, frame.get("events", ()))


def _patch(known: dict[int, Any], shape: Any, patch: Raw) -> None:
    fields = {name: value for name, value in patch.items() if name in shape.__dataclass_fields__}
    if "plan" in fields:
        fields["plan"] = _rows(_TASKS, fields["plan"])
    if "mounts" in fields:
        fields["mounts"] = [_row(Mount, mount) for mount in fields["mounts"]]
    if "error" in fields:
        fields["error"] = _row(Ellipse, fields["error"])
    if thing := known.get(fields["id"]):
        for name, value in fields.items():
            setattr(thing, name, value)
    else:
        known[fields["id"]] = shape(**fields)


class View:
    """`events` holds, with its turn, each event since the last window that `Game.windows` gave."""

    def __init__(self) -> None:
        self.turn = 0
        self.units: dict[int, Unit] = {}
        self.contacts: dict[int, Contact] = {}
        self.scars: list[Scar] = []
        self.flying: list[Shot | Track] = []
        self.score = 0
        self.defeated = False
        self.events: list[tuple[int, Event]] = []

    def reset(self, snapshot: Raw) -> None:
        self.units = {}
        self.contacts = {}
        self.scars = []
        self.flying = _rows(_EVENTS, snapshot["flying"])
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
        scars = self.scars + [_row(Scar, scar) for scar in frame.get("scars", ())]
        self.scars = sorted(scar for scar in scars if scar.until is None or scar.until > turn)
        events = read_events(frame)
        shells = self.flying + [event for event in events if isinstance(event, Shot | Track)]
        self.flying = [shell for shell in shells if shell.impact_turn > turn]
        self.score = frame.get("score", self.score)
        self.defeated = frame.get("defeated", self.defeated)
        return events

    def update_units(self, patches: Iterable[Raw]) -> None:
        for patch in patches:
            _patch(self.units, Unit, patch)
