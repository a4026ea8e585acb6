"""A seat's last acknowledgements, for a client that sends a command again."""

from typing import Final

from librt.strings import BytesWriter, read_i32_le, write_i32_le
from mypy_extensions import i32, i64

ACKS_KEPT: Final = 32
_SPARE: Final = 8  # the oldest are dropped this many at a time
_HEAD: Final = 8  # the command's id, and the ack's length


class Acks:
    """They are seldom read, and as separate objects they would take four times the memory."""

    def __init__(self) -> None:
        self._packed = BytesWriter()
        self._count: i64 = 0

    def add(self, command_id: int, ack: bytes) -> None:
        out = self._packed
        if self._count == ACKS_KEPT + _SPARE:
            kept = self._kept()
            out.truncate(0)
            out.write(kept)
            self._count = ACKS_KEPT
        write_i32_le(out, i32(command_id))
        write_i32_le(out, i32(len(ack)))
        out.write(ack)
        self._count += 1

    def clear(self) -> None:
        self._packed, self._count = BytesWriter(), 0

    def by_id(self) -> dict[int, bytes]:
        kept = self._kept()
        acks: dict[int, bytes] = {}
        at: i64 = 0
        while at < len(kept):
            end = _end_of(kept, at)
            acks[read_i32_le(kept, at)] = kept[at + _HEAD : end]
            at = end
        return acks

    def _kept(self) -> bytes:
        packed = self._packed.getvalue()
        at: i64 = 0
        for _ in range(self._count - ACKS_KEPT):
            at = _end_of(packed, at)
        return packed[at:]


def _end_of(packed: bytes, start: i64) -> i64:
    return start + _HEAD + i64(read_i32_le(packed, start + 4))
