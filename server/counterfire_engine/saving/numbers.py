"""A stream of integers: seven bits to a byte, with the sign in the lowest bit.

It runs on every window of every match, and unlike msgpack it needs no Python object a number.
"""

from typing import Final

from librt.strings import BytesWriter, write_u16_le
from mypy_extensions import i64, u8, u16

UNCHANGED: Final = 0
MOVED: Final = 1
IN_FULL: Final = 2

_WIDE_BITS: Final = 15
_MORE: Final = 1 << _WIDE_BITS


def put(out: BytesWriter, value: i64) -> None:
    if 0 <= value < 64:
        out.append(u8(value << 1))
    else:
        _put_long(out, value << 1 if value >= 0 else (~value << 1) | 1)


def _put_long(out: BytesWriter, bits: i64) -> None:
    while bits >= 128:
        out.append(u8(bits & 127 | 128))
        bits >>= 7
    out.append(u8(bits))


def put_wide(out: BytesWriter, value: i64) -> None:
    """For a coordinate, or the like: most take two bytes, with no loop."""
    rest = value >> _WIDE_BITS
    if rest == 0:
        write_u16_le(out, u16(value))
    else:
        write_u16_le(out, u16(value & (_MORE - 1) | _MORE))
        put(out, rest)


def put_flag(out: BytesWriter, flag: bool) -> None:
    out.append(u8(flag))


def put_bytes(out: BytesWriter, data: bytes) -> None:
    put(out, len(data))
    out.write(data)


def put_change(out: BytesWriter, step: i64, change: i64) -> None:
    """Name a thing by the step from the one before, and say how much of it follows."""
    put(out, step << 2 | change)


class Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at: i64 = 0

    def number(self) -> i64:
        bits: i64 = 0
        shift: i64 = 0
        while True:
            byte = self._byte()
            bits |= (byte & 127) << shift
            if byte < 128:
                return ~(bits >> 1) if bits & 1 else bits >> 1
            shift += 7

    def wide(self) -> i64:
        low = self._byte()
        low |= self._byte() << 8
        return low if low < _MORE else low - _MORE + self.number() * _MORE

    def data(self) -> bytes:
        length = self.number()
        self._at += length
        return self._data[self._at - length : self._at]

    def change(self) -> tuple[i64, i64]:
        both = self.number()
        return both >> 2, both & 3

    def flag(self) -> bool:
        return self._byte() != 0

    def finished(self) -> bool:
        return self._at == len(self._data)

    def _byte(self) -> i64:
        if self._at >= len(self._data):
            raise ValueError("the saved battle is damaged: it stops short")
        byte: i64 = self._data[self._at]
        self._at += 1
        return byte
