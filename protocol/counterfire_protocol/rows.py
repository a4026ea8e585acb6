"""Arrays from the wire as the protocol's named tuples, less whatever a newer server added."""

from collections.abc import Callable, Iterable
from typing import Any, Final, get_args

from counterfire_protocol.events import Event
from counterfire_protocol.views import (
    Condition,
    Decoy,
    Drill,
    Ellipse,
    FireTask,
    Fusing,
    Mount,
    Task,
)


def by_kind(union: Any) -> dict[str, Any]:
    return {get_args(row.__annotations__["kind"])[0]: row for row in get_args(union)}


EVENT_ROWS: Final = by_kind(Event)
TASK_ROWS: Final = by_kind(Task)


def read_row(row: Any, raw: list[Any]) -> Any:
    return tuple.__new__(row, raw[: len(row._fields)])


def read_rows(kinds: dict[str, Any], raws: Iterable[list[Any]]) -> list[Any]:
    return [read_row(kinds[raw[0]], raw) for raw in raws if raw[0] in kinds]


def _mount(raw: list[Any]) -> Any:
    return read_row(Mount, [*raw[:3], raw[3] and read_row(FireTask, raw[3]), *raw[4:]])


# The fields of units and contacts that hold rows.
ROW_FIELDS: Final[dict[str, Callable[[Any], Any]]] = {
    "plan": lambda tasks: read_rows(TASK_ROWS, tasks),
    "mounts": lambda mounts: [_mount(mount) for mount in mounts],
    "drill": lambda drill: drill and read_row(Drill, drill),
    "fuse": lambda fuse: fuse and read_row(Fusing, fuse),
    "decoy": lambda decoy: decoy and read_row(Decoy, decoy),
    "conditions": lambda conditions: [read_row(Condition, row) for row in conditions],
    "error": lambda error: read_row(Ellipse, error),
}
