"""A seat's last acknowledgements, for a client that sends a command again."""

from typing import Final

from librt.strings import BytesWriter, read_i32_le, write_i32_le
from mypy_extensions import i32, i64

ACKS_KEPT: Final = 32
_HEAD: Final = 8  # the command's id, and the ack's length


class Acks:
    """They are seldom read, and as separate objects they would take six times the memory."""

    def __init__(self) -> None:
        self._packed = b""
        self._count: i64 = 0

    def add(self, command_id: int, ack: bytes) -> None:
        out = BytesWriter()
        if self._count < ACKS_KEPT:
            self._count += 1
            out.write(self._packed)
        else:
            out.write(self._packed[self._end_of(0) :])
        write_i32_le(out, i32(command_id))
        write_i32_le(out, i32(len(ack)))
        out.write(ack)
        self._packed = out.getvalue()

    def clear(self) -> None:
        self._packed, self._count = b"", 0

    def by_id(self) -> dict[int, bytes]:
        acks: dict[int, bytes] = {}
        at: i64 = 0
        while at < len(self._packed):
            end = self._end_of(at)
            acks[read_i32_le(self._packed, at)] = self._packed[at + _HEAD : end]
            at = end
        return acks

    def _end_of(self, start: i64) -> i64:
        return start + _HEAD + i64(read_i32_le(self._packed, start + 4))
