"""A replay file, read window by window as a side's bot met it."""

import io
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from counterfire.review import Review
from counterfire.view import Raw, View
from counterfire_protocol.briefing import Briefing
from counterfire_protocol.longhand import read_frames
from counterfire_protocol.orders import Order
from counterfire_protocol.records import CommandRecord, FormatError, inflate, read_records
from counterfire_protocol.replays import open_replay, past_commands
from counterfire_protocol.replies import PastCommand, RefusedOrder, Result

_MIB: Final = 1024 * 1024
_MOST_BYTES: Final = 32 * _MIB
_MOST_INFLATED: Final = 64 * _MIB
_MOST_GROWTH: Final = 32  # a real file unpacks to a few times its size


class ReplayError(ValueError):
    """A file that cannot be read as a replay."""


@dataclass(frozen=True)
class Window:
    """The `view` that the side had as the window opened, and what its seats then sent."""

    number: int
    view: View
    commands: list[PastCommand]

    @property
    def orders(self) -> list[Order]:
        """Those that stood: neither refused nor undone."""
        return [order for sent in self.commands if not sent["undone"] for order in sent["orders"]]

    @property
    def refused(self) -> list[RefusedOrder]:
        return [refusal for sent in self.commands for refusal in sent["refused"]]


class Replay(Review):
    """`players` has the name in each seat, and `sides` the side of each. A `referee` has none."""

    def __init__(self, header: Raw, windows: list[Raw], result: Result) -> None:
        super().__init__(windows)
        self.briefing: Briefing = header["briefing"]
        self.players: list[str | None] = header["players"]
        self.sides: list[int] = header["sides"]
        self.referee: str | None = header.get("referee")
        self.result = result
        self._openings: list[Raw] = header["openings"]

    def windows(self, side: int | str) -> Iterator[Window]:
        """Each window of the side with that number or name. Its view is a copy that can be kept."""
        names = [each["name"] for each in self.briefing["sides"]]
        for number, name in enumerate(names):
            if side in (number, name):
                return self._windows_of(number)
        choices = ", ".join(f"{number} or {name!r}" for number, name in enumerate(names))
        raise ValueError(f"There is no side {side!r}. Choose {choices}.")

    def _windows_of(self, side: int) -> Iterator[Window]:
        seats = [seat for seat, own in enumerate(self.sides) if own == side]
        shown, view = View(), View()
        shown.reset(self._openings[side])
        for number, past in enumerate(self._windows):
            own = [sent for sent in past["commands"] if sent["seat"] in seats]
            yield Window(number, shown, own)
            frames = past["frames"][side]
            view.events = [(f["turn"], event) for f in frames for event in view.apply(f)]
            shown = view.copy()


def read_replay(source: str | os.PathLike[str] | bytes) -> Replay:
    """Read a replay from its path or its bytes. No turn is run again, so it proves nothing."""
    if isinstance(source, bytes):
        name, data = "those bytes", source
    else:
        with Path(source).open("rb") as file:
            name, data = os.fspath(source), file.read(_MOST_BYTES + 1)
    try:
        return _read(data)
    except FormatError as error:
        raise ReplayError(f"Cannot read {name}: {error}.") from None
    except Exception as error:  # a view trusts its frames, and these came from anyone
        raise ReplayError(f"Cannot read {name}: it is damaged.") from error


def _read(data: bytes) -> Replay:
    if len(data) > _MOST_BYTES:
        raise FormatError(f"it is over {_MOST_BYTES // _MIB} MiB, the limit for a replay")
    header, chunks = open_replay(io.BytesIO(data))
    windows: list[Raw] = []
    commands: list[CommandRecord] = []
    result = None
    for record in read_records(_inflated(chunks, min(_MOST_INFLATED, _MOST_GROWTH * len(data)))):
        if result is not None:
            raise FormatError("it goes on after the end of the match")
        if isinstance(record, CommandRecord):
            commands.append(record)
            continue
        if record.window != len(windows) + 1:
            raise FormatError(f"it lacks window {len(windows)}")
        frames = [*map(read_frames, record.frames)]
        past = {"frames": frames, "facts": record.truth, "commands": past_commands(commands)}
        windows.append(past)
        commands, result = [], record.result
    if result is None:
        raise FormatError("it stops before the end of the match")
    replay = Replay(header, windows, result)
    for side in range(len(replay.briefing["sides"])):
        for _ in replay.windows(side):  # so that damage shows here, and not in the caller's loop
            pass
    return replay


def _inflated(chunks: Iterator[bytes], room: int) -> Iterator[bytes]:
    for chunk in chunks:
        records = inflate(chunk, room)
        room -= len(records)
        yield records
