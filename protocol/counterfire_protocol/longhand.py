"""Reads the server's messages, and writes their frames' shorthand out as the protocol's types.

The wheel compiles this module, since reading frames is most of what a busy client does.
"""

from collections.abc import Sequence
from typing import Any, Final

from counterfire_protocol.codec import unpack
from counterfire_protocol.rows import (
    EVENT_ROWS,
    ROW_FIELDS,
    TASK_ROWS,
    read_row,
    read_rows,
)
from counterfire_protocol.shorthand import (
    CHANGE_GAP_BITS,
    CONTACT_PARTS,
    CORNER_UNIT,
    EVENTS,
    SCAR,
    SQUARE_BITS,
    STEP_BITS,
    UNIT_PARTS,
    WORDS,
    Form,
)
from counterfire_protocol.views import Ellipse, FireTask, Mount, MoveTask, Scar

Fields = dict[str, Any]

_new: Final[Any] = tuple.__new__  # a named tuple's own constructor takes twice as long
_IN_SQUARE: Final = (1 << SQUARE_BITS) - 1
_IN_STEP: Final = (1 << STEP_BITS) - 1
_NO_STEP: Final = 1 << STEP_BITS - 1
_STEP_GAP: Final = 2 * STEP_BITS
_IN_GAP: Final = (1 << CHANGE_GAP_BITS) - 1

_PLACE: Final = 0
_TURN: Final = 1
_WORD: Final = 2
_PLAN: Final = 3
_MOUNTS: Final = 4
_ELLIPSE: Final = 5
_MODIFIERS: Final = 6
_ROWS: Final = 7
_CODINGS: Final = "place", "turn", "word", "plan", "mounts", "ellipse", "modifiers"


class _Layout:
    """An entry's `width` on the wire, its fields, and where among them each coding applies."""

    def __init__(self, head: list[str], form: Form, row: Any = None) -> None:
        self.width = len(head) + len(form)
        self.names = head
        self.row = row
        self.codings: list[tuple[int, int]] = []
        for name, coding in form:
            if coding:
                self.codings.append((len(self.names), _CODINGS.index(coding)))
            elif row is None and name in ROW_FIELDS:
                self.codings.append((len(self.names), _ROWS))
            self.names += ["x", "y"] if coding == "place" else [name]


class _Parts:
    """The layouts of a unit's or a contact's changes, made as each set of parts is met."""

    def __init__(self, forms: dict[int, Form]) -> None:
        self._forms = forms
        self._layouts: list[_Layout | None] = [None] * (sum(forms) + 1)

    def layout(self, parts: int) -> _Layout:
        layout = self._layouts[parts]
        if layout is None:
            values = [value for bit, form in self._forms.items() if parts & bit for value in form]
            layout = self._layouts[parts] = _Layout(["id"], tuple(values))
        return layout


_UNITS: Final = _Parts(UNIT_PARTS)
_CONTACTS: Final = _Parts(CONTACT_PARTS)
_SCAR: Final = _Layout([], SCAR, Scar)
_EVENTS: Final = {code: _Layout(["kind"], form, row) for code, (row, form) in EVENTS.items()}
_KINDS: Final = {row: kind for kind, row in EVENT_ROWS.items()}


def read_reply(data: bytes) -> Any:
    """Any message from the server, with its frames written out."""
    message = unpack(data)
    if type(message) is list:
        window, due, mark, frames, result = message[:5]
        frames = _read_all(frames)
        message = {"type": "window", "window": window, "due": due, "mark": mark, "frames": frames}
        if result:
            message["result"] = result
    elif (kind := message["type"]) == "welcome":
        message["missed"] = _read_all(message["missed"])
    elif kind in ("review", "truth"):
        for past in message["windows"] if kind == "review" else [message["past"]]:
            past["frames"] = [_read_all(own) for own in past["frames"]]
    return message


def read_frames(packed: bytes) -> list[Fields]:
    """One side's in a window's record."""
    return _read_all(unpack(packed))


def _read_all(frames: list[Any]) -> list[Fields]:
    return [read_frame(frame) for frame in frames]


def read_frame(short: Sequence[Any]) -> Fields:
    turn, east, north, events, scars, units, moves, contacts, shifts, more = short[:10]
    reader = _Reader(turn, east * CORNER_UNIT, north * CORNER_UNIT)
    frame: Fields = {"turn": turn}
    if events:
        frame["events"] = reader.events(events)
    if scars:
        frame["scars"] = reader.scars(scars)
    if units:
        frame["units"] = reader.changes(units, _UNITS)
    if moves:
        frame["moves"] = _steps(moves)
    if contacts:
        frame["contacts"] = reader.changes(contacts, _CONTACTS)
    if shifts:
        frame["shifts"] = _steps(shifts)
    if more:
        frame.update(more)
    return frame


def read_units(flat: list[Any]) -> list[Fields]:
    """Changes that were written with no frame, as if on turn 0 and in the map's first square."""
    return _Reader(0, 0, 0).changes(flat, _UNITS)


def event_kinds(flat: list[Any]) -> list[str]:
    """Those of a frame's `events`, for a tenth of the cost of reading it."""
    kinds: list[str] = []
    at = 0
    while at < len(flat):
        head = flat[at]
        if isinstance(head, int):
            kinds.append(_KINDS[_EVENTS[head].row])
            at += _EVENTS[head].width
        else:
            kinds.append(head[0])
            at += 1
    return kinds


def _steps(numbers: list[int]) -> list[tuple[int, int, int]]:
    steps = []
    thing = 0
    for number in numbers:
        if number < 0:
            thing = -number
        else:
            thing += number >> _STEP_GAP
            dx = (number >> STEP_BITS & _IN_STEP) - _NO_STEP
            steps.append((thing, dx, (number & _IN_STEP) - _NO_STEP))
    return steps


def _word(value: Any) -> Any:
    return WORDS[value] if isinstance(value, int) else value


class _Reader:
    def __init__(self, turn: int, east: int, north: int) -> None:
        self._turn = turn
        self._east = east
        self._north = north
        self._places: list[tuple[int, int]] = []

    def events(self, flat: list[Any]) -> list[Any]:
        events: list[Any] = []
        at = 0
        while at < len(flat):
            head = flat[at]
            if isinstance(head, int):
                layout = _EVENTS[head]
                values = self._read(flat, at, layout)
                values[0] = _KINDS[layout.row]
                events.append(_new(layout.row, values))
                at += layout.width
            else:
                events += read_rows(EVENT_ROWS, [head])
                at += 1
        return events

    def scars(self, flat: list[Any]) -> list[Any]:
        return [_new(Scar, self._read(flat, at, _SCAR)) for at in range(0, len(flat), len(SCAR))]

    def changes(self, flat: list[Any], parts: _Parts) -> list[Fields]:
        changes = []
        thing = at = 0
        while at < len(flat):
            head = flat[at]
            if not isinstance(head, int):  # a newer server's fields
                at += 1
            elif head < 0:
                thing = -head
                at += 1
            else:
                layout = parts.layout(head >> CHANGE_GAP_BITS)
                values = self._read(flat, at, layout)
                thing += head & _IN_GAP
                values[0] = thing
                changes.append({name: values[i] for i, name in enumerate(layout.names)})
                at += layout.width
        return changes

    def _read(self, flat: list[Any], start: int, layout: _Layout) -> list[Any]:
        values = flat[start : start + layout.width]
        for at, coding in layout.codings:
            value = values[at]
            if coding == _PLACE:
                x, y = self._place(value)
                values[at] = x
                values.insert(at + 1, y)
            elif coding == _TURN:
                values[at] = None if value is None else self._turn + value
            elif coding == _WORD:
                values[at] = _word(value)
            elif coding == _PLAN:
                values[at] = self._plan(value)
            elif coding == _MOUNTS:
                values[at] = [self._mount(row) for row in value]
            elif coding == _ELLIPSE:
                values[at] = _new(Ellipse, (value, value, 0) if type(value) is int else value[:3])
            elif coding == _MODIFIERS:
                values[at] = [[_word(value[i]), value[i + 1]] for i in range(0, len(value), 2)]
            elif value:
                values[at] = ROW_FIELDS[layout.names[at]](value)
        return values

    def _place(self, value: Any) -> tuple[int, int]:
        if not isinstance(value, int):
            place: tuple[int, int] = value[0], value[1]
        elif value < 0:
            return self._places[value]
        else:
            place = self._east + (value >> SQUARE_BITS), self._north + (value & _IN_SQUARE)
        self._places.append(place)
        return place

    def _mount(self, row: list[Any]) -> Any:
        stock: list[int] = row[1]
        task, stowed, wrecked = row[2:5] or (None, False, False)
        task = task and read_row(FireTask, task)
        return _new(Mount, (sum(stock), self._turn + row[0], stock, task, stowed, wrecked))

    def _plan(self, flat: list[Any]) -> list[Any]:
        tasks: list[Any] = []
        at = 0
        while at < len(flat):
            head = flat[at]
            at += 1
            if isinstance(head, int):
                route: list[int] = []
                for _ in range(head >> 1):
                    x, y = self._place(flat[at])
                    route.append(x)
                    route.append(y)
                    at += 1
                tasks.append(_new(MoveTask, ("move", route, head & 1 == 1)))
            else:
                tasks += read_rows(TASK_ROWS, [head])
        return tasks
