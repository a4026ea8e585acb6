"""What a match keeps of its chat and markers, and the records from which it is read back."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any, Final

from counterfire_protocol.records import TALK, versioned
from counterfire_protocol.talk import Line, Marker
from counterfire_server.bucket import Bucket
from counterfire_server.matches.seats import ACKS_KEPT, Seat

# Open chat and each side's are counted apart, so that no side can push out another's lines.
LINES_KEPT: Final = 100
_MUTES_KEPT: Final = 128  # more than a match has seats; the rest were for people who have gone
_LEAST_BYTES: Final = 128  # that a record counts for, since each is read again after a restart
_SUMMARY: Final = "summary"
LEFT: Final = "left"


def occupant(seat: Seat) -> bytes:
    """Differs for each person who holds the seat, so that no mute passes to the next."""
    return b"%d:%s" % (seat.number, seat.claim_hash[:8])


@dataclass(slots=True)
class Voice:
    """One seat's part. Each of its `mutes` is an occupant who listens, and one who speaks."""

    ids: deque[int] = field(default_factory=lambda: deque(maxlen=ACKS_KEPT))
    mutes: list[list[bytes]] = field(default_factory=list)
    window: int = 0
    spent: int = 0  # bytes stored in that window
    pace: Bucket | None = None


class Minutes:
    def __init__(self) -> None:
        self.lines: list[tuple[bytes, Line]] = []  # each with the occupant who said it
        self.markers: list[Marker] = []
        self.voices: dict[int, Voice] = {}
        self._last_markers: dict[int, int] = {}  # by side: a shared count would tell of the enemy's

    def voice(self, seat: int) -> Voice:
        return self.voices.setdefault(seat, Voice())

    def next_marker(self, side: int) -> int:
        return self._last_markers.get(side, 0) + 1

    def mutes(self, listener: Seat, speaker: bytes) -> bool:
        voice = self.voices.get(listener.number)
        return voice is not None and [occupant(listener), speaker] in voice.mutes

    def take(self, kind: str, seat: int, command_id: int, window: int, deed: list[Any]) -> bytes:
        """Do what a command asks, and return its record."""
        record = versioned(TALK, kind, seat, command_id, window, deed)
        if kind == LEFT:
            self._forget(seat)
            return record
        voice = self.voice(seat)
        voice.ids.append(command_id)
        voice.spent = max(len(record), _LEAST_BYTES) + (
            voice.spent if voice.window == window else 0
        )
        voice.window = window
        if kind == "say":
            self._add_line(*deed)
        elif kind == "mute":
            *pair, muted = deed
            others = [mute for mute in voice.mutes if mute != pair]
            voice.mutes = [*others, pair][-_MUTES_KEPT:] if muted else others
        elif kind == "mark":
            (marker,) = deed
            self.markers.append(marker)
            self._last_markers[marker["side"]] = marker["id"]
        else:
            self.markers = [each for each in self.markers if [each["side"], each["id"]] != deed]
        return record

    def summary(self) -> list[bytes]:
        """The record that stands for all the earlier ones, when the log is sealed."""
        voices = [(seat, [*voice.ids], voice.mutes) for seat, voice in self.voices.items()]
        whole = self.lines, self.markers, [*self._last_markers.items()], voices
        return [versioned(TALK, _SUMMARY, *whole)] if voices else []

    def read(self, kind: str, *fields: Any) -> None:
        if kind != _SUMMARY:
            self.take(kind, *fields)
            return
        lines, self.markers, last_markers, voices = fields
        self.lines = [(speaker, line) for speaker, line in lines]
        self._last_markers = dict(last_markers)
        self.voices = {seat: Voice(deque(ids, ACKS_KEPT), mutes) for seat, ids, mutes in voices}

    def _forget(self, seat: int) -> None:
        """What it said to everyone stays."""
        self.voices[seat] = Voice()
        self.markers = [marker for marker in self.markers if marker["seat"] != seat]
        self.lines = [
            (by, said) for by, said in self.lines if said["seat"] != seat or said["side"] is None
        ]

    def _add_line(self, speaker: bytes, line: Line) -> None:
        self.lines.append((speaker, line))
        alike = [at for at, (_, kept) in enumerate(self.lines) if kept["side"] == line["side"]]
        if len(alike) > LINES_KEPT:
            del self.lines[alike[0]]
