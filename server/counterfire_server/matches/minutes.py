"""What a match keeps of its chat and markers, and the records from which it is read back."""

from collections import deque
from dataclasses import dataclass, field
from heapq import merge
from typing import Any, Final

from counterfire_protocol.records import TALK, versioned
from counterfire_protocol.talk import Line, Marker
from counterfire_server.bucket import Bucket
from counterfire_server.matches.acks import ACKS_KEPT
from counterfire_server.matches.seats import Seat

# Open chat and each side's are counted apart, so that no side can push out another's lines.
LINES_KEPT: Final = 100
_MUTES_KEPT: Final = 128  # more than a match has seats; the rest were for people who have gone
_LEAST_BYTES: Final = 128  # that a record counts for, since each is read again after a restart
_SUMMARY: Final = "summary"
LEFT: Final = "left"
SENT_AWAY: Final = "sent away"  # only its id matters here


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
        self.markers: list[Marker] = []
        self.voices: dict[int, Voice] = {}
        self._last_markers: dict[int, int] = {}  # by side: a shared count would tell of the enemy's
        self._chats: dict[int | None, deque[tuple[int, bytes, Line]]] = {}
        self._said = 0  # orders the lines of different chats, and is never sent

    @property
    def lines(self) -> list[tuple[bytes, Line]]:
        """Oldest first, each with the occupant who said it."""
        return [(speaker, line) for _, speaker, line in merge(*self._chats.values())]

    def voice(self, seat: int) -> Voice:
        if seat not in self.voices:
            self.voices[seat] = Voice()
        return self.voices[seat]

    def next_marker(self, side: int) -> int:
        return self._last_markers.get(side, 0) + 1

    def mutes(self, listener: Seat, speaker: bytes) -> bool:
        voice = self.voices.get(listener.number)
        return voice is not None and [occupant(listener), speaker] in voice.mutes

    def take(self, kind: str, seat: int, command_id: int, window: int, deed: list[Any]) -> bytes:
        """Do what a command asks, and return its record."""
        record = versioned(TALK, kind, seat, command_id, window, deed)
        self._do(len(record), kind, seat, command_id, window, deed)
        return record

    def _do(
        self, size: int, kind: str, seat: int, command_id: int, window: int, deed: list[Any]
    ) -> None:
        if kind == LEFT:
            self._forget(seat)
            return
        voice = self.voice(seat)
        voice.ids.append(command_id)
        if voice.window != window:
            voice.window, voice.spent = window, 0
        voice.spent += max(size, _LEAST_BYTES)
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
        elif kind == "unmark":
            self.markers = [each for each in self.markers if [each["side"], each["id"]] != deed]

    def summary(self) -> list[bytes]:
        """The record that stands for all the earlier ones, when the log is sealed."""
        voices = [(seat, [*voice.ids], voice.mutes) for seat, voice in self.voices.items()]
        whole = self.lines, self.markers, [*self._last_markers.items()], voices
        return [versioned(TALK, _SUMMARY, *whole)] if voices else []

    def read(self, size: int, kind: str, *fields: Any) -> None:
        """Take up a stored record of `size` bytes."""
        if kind != _SUMMARY:
            self._do(size, kind, *fields)
            return
        lines, self.markers, last_markers, voices = fields
        self._chats = {}
        for speaker, line in lines:
            self._add_line(speaker, line)
        self._last_markers = dict(last_markers)
        self.voices = {seat: Voice(deque(ids, ACKS_KEPT), mutes) for seat, ids, mutes in voices}

    def _forget(self, seat: int) -> None:
        """What it said to everyone stays."""
        self.voices[seat] = Voice()
        self.markers = [marker for marker in self.markers if marker["seat"] != seat]
        for side, chat in self._chats.items():
            if side is not None:
                self._chats[side] = deque((n for n in chat if n[2]["seat"] != seat), LINES_KEPT)

    def _add_line(self, speaker: bytes, line: Line) -> None:
        if line["side"] not in self._chats:
            self._chats[line["side"]] = deque(maxlen=LINES_KEPT)
        self._said += 1
        self._chats[line["side"]].append((self._said, speaker, line))
