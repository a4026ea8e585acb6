"""Reads the server's messages, and writes their frames' shorthand out as the protocol's types."""

from collections.abc import Callable, Sequence
from functools import cache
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
from counterfire_protocol.views import Ellipse, FireTask, Mount, MoveTask, Scar, Step

Fields = dict[str, Any]
# Where in a row a value needs reading, and its coding or its reader.
_Readings = tuple[tuple[int, Any], ...]

_new: Final = tuple.__new__  # a named tuple's own constructor takes twice as long
_PLACE: Final = "place"
_TURN: Final = "turn"
_WORD: Final = "word"
_IN_SQUARE: Final = (1 << SQUARE_BITS) - 1
_IN_STEP: Final = (1 << STEP_BITS) - 1
_NO_STEP: Final = 1 << STEP_BITS - 1
_STEP_GAP: Final = 2 * STEP_BITS
_IN_GAP: Final = (1 << CHANGE_GAP_BITS) - 1


def read_reply(data: bytes) -> Any:
    """Any message from the server, with its frames written out."""
    message = unpack(data)
    if type(message) is list:
        window, due, mark, frames, result = message[:5]
        frames = [*map(read_frame, frames)]
        message = {"type": "window", "window": window, "due": due, "mark": mark, "frames": frames}
        if result:
            message["result"] = result
    elif (kind := message["type"]) == "welcome":
        message["missed"] = [*map(read_frame, message["missed"])]
    elif kind in ("review", "truth"):
        for past in message["windows"] if kind == "review" else [message["past"]]:
            past["frames"] = [[*map(read_frame, own)] for own in past["frames"]]
    return message


def read_frames(packed: bytes) -> list[Fields]:
    """One side's in a window's record."""
    return [*map(read_frame, unpack(packed))]


def read_frame(short: Sequence[Any]) -> Fields:
    turn, east, north, events, scars, units, moves, contacts, shifts, more = short[:10]
    reader = _Reader(turn, east * CORNER_UNIT, north * CORNER_UNIT)
    frame: Fields = {"turn": turn}
    if events:
        frame["events"] = reader.events(events)
    if scars:
        frame["scars"] = reader.scars(scars)
    if units:
        frame["units"] = reader.changes(units, _unit_layout)
    if moves:
        frame["moves"] = _steps(moves)
    if contacts:
        frame["contacts"] = reader.changes(contacts, _contact_layout)
    if shifts:
        frame["shifts"] = _steps(shifts)
    if more:
        frame.update(more)
    return frame


def read_units(flat: list[Any]) -> list[Fields]:
    """Changes that were written with no frame, as if on turn 0 and in the map's first square."""
    return _Reader(0, 0, 0).changes(flat, _unit_layout)


def event_kinds(flat: list[Any]) -> list[str]:
    """Those of a frame's `events`, for a tenth of the cost of reading it."""
    kinds, at = [], 0
    while at < len(flat):
        head = flat[at]
        kind, width = _EVENTS[head][:2] if type(head) is int else (head[0], 1)
        kinds.append(kind)
        at += width
    return kinds


def _steps(numbers: list[int]) -> list[Step]:
    steps, thing = [], 0
    for number in numbers:
        if number < 0:
            thing = -number
        else:
            thing += number >> _STEP_GAP
            dx = (number >> STEP_BITS & _IN_STEP) - _NO_STEP
            steps.append(_new(Step, (thing, dx, (number & _IN_STEP) - _NO_STEP)))
    return steps


class _Reader:
    __slots__ = ("_east", "_north", "_places", "_turn")

    def __init__(self, turn: int, east: int, north: int) -> None:
        self._turn, self._east, self._north = turn, east, north
        self._places: list[Any] = []

    def events(self, flat: list[Any]) -> list[Any]:
        events, at, end = [], 0, len(flat)
        while at < end:
            head = flat[at]
            if type(head) is int:
                kind, width, row, readings = _EVENTS[head]
                values = flat[at : at + width]
                values[0] = kind
                events.append(_new(row, self._read(values, readings)))
                at += width
            else:
                events += read_rows(EVENT_ROWS, [head])
                at += 1
        return events

    def scars(self, flat: list[Any]) -> list[Scar]:
        width = len(SCAR)
        starts = range(0, len(flat), width)
        return [_new(Scar, self._read(flat[at : at + width], _SCAR)) for at in starts]

    def changes(self, flat: list[Any], layout: Callable[[int], Any]) -> list[Fields]:
        changes, thing, at, end = [], 0, 0, len(flat)
        while at < end:
            head = flat[at]
            if type(head) is not int:  # a newer server's fields
                at += 1
            elif head < 0:
                thing = -head
                at += 1
            else:
                width, names, readings = layout(head >> CHANGE_GAP_BITS)
                values = flat[at : at + width]
                values[0] = thing = thing + (head & _IN_GAP)
                if readings:
                    self._read(values, readings)
                changes.append(dict(zip(names, values, strict=True)))
                at += width
        return changes

    def _read(self, values: list[Any], readings: _Readings) -> list[Any]:
        for at, reading in readings:
            value = values[at]
            if reading is _PLACE:
                values[at : at + 1] = self._place(value)
            elif reading is _TURN:
                if value is not None:
                    values[at] = self._turn + value
            elif reading is _WORD:
                if type(value) is int:
                    values[at] = WORDS[value]
            else:
                values[at] = reading(self, value)
        return values

    def _place(self, value: Any) -> Any:
        if type(value) is int:
            if value < 0:
                return self._places[value]
            value = self._east + (value >> SQUARE_BITS), self._north + (value & _IN_SQUARE)
        self._places.append(value)
        return value

    def ellipse(self, value: Any) -> Any:
        return _new(Ellipse, (value, value, 0) if type(value) is int else value[:3])

    def modifiers(self, flat: list[Any]) -> list[list[Any]]:
        values = iter(flat)
        return [[WORDS[name] if type(name) is int else name, next(values)] for name in values]

    def mounts(self, rows: list[Any]) -> list[Mount]:
        mounts = []
        for loaded, stock, *rest in rows:
            task, stowed, wrecked = rest[:3] or (None, False, False)
            task = task and read_row(FireTask, task)
            mounts.append(
                _new(Mount, (sum(stock), self._turn + loaded, stock, task, stowed, wrecked))
            )
        return mounts

    def plan(self, flat: list[Any]) -> list[Any]:
        tasks, values = [], iter(flat)
        for head in values:
            if type(head) is int:
                route: list[int] = []
                for _ in range(head >> 1):
                    route += self._place(next(values))
                tasks.append(_new(MoveTask, ("move", route, head & 1 == 1)))
            else:
                tasks += read_rows(TASK_ROWS, [head])
        return tasks


def _layout(form: Form, names: list[str]) -> tuple[int, list[str], _Readings]:
    """How many values there are with those that `names` begins with, and how to read them."""
    width = len(names) + len(form)
    readings: list[tuple[int, Any]] = []
    for name, coding in form:
        if coding:
            inline = {_PLACE: _PLACE, _TURN: _TURN, _WORD: _WORD}.get(coding)
            readings.append((len(names), inline or getattr(_Reader, coding)))
        elif names[:1] == ["id"] and name in ROW_FIELDS:
            readings.append((len(names), lambda _, raw, read=ROW_FIELDS[name]: read(raw)))
        names += ["x", "y"] if coding == _PLACE else [name]
    return width, names, tuple(readings)


def _layouts(forms: dict[int, Form]) -> Callable[[int], Any]:
    @cache
    def layout(parts: int) -> Any:
        if parts > sum(forms):
            raise ValueError("a frame names a part that there is not")
        return _layout(tuple(v for bit in forms if parts & bit for v in forms[bit]), ["id"])

    return layout


def _event_layout(row: Any, form: Form) -> tuple[str, int, Any, _Readings]:
    width, _, readings = _layout(form, ["kind"])
    return next(kind for kind in EVENT_ROWS if EVENT_ROWS[kind] is row), width, row, readings


_unit_layout: Final = _layouts(UNIT_PARTS)
_contact_layout: Final = _layouts(CONTACT_PARTS)
_EVENTS: Final = {code: _event_layout(*each) for code, each in EVENTS.items()}
_SCAR: Final = _layout(SCAR, [])[2]
