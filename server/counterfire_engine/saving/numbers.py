"""A stream of integers: seven bits to a byte, with the sign in the lowest bit.

It runs on every window of every match, and unlike msgpack it needs no Python object a number.
"""

from typing import Final

from librt.strings import BytesWriter
from mypy_extensions import i64, u8

# Goes up with each storage format that changes what is saved.
LAYOUT: Final = 2

UNCHANGED: Final = 0
MOVED: Final = 1
IN_FULL: Final = 2


def put(out: BytesWriter, value: i64) -> None:
    bits = value << 1 if value >= 0 else (~value << 1) | 1
    while bits >= 128:
        out.append(u8(bits & 127 | 128))
        bits >>= 7
    out.append(u8(bits))


def put_flag(out: BytesWriter, flag: bool) -> None:
    put(out, 1 if flag else 0)


def put_bytes(out: BytesWriter, data: bytes) -> None:
    put(out, len(data))
    out.write(data)


def put_change(out: BytesWriter, thing: i64, change: i64) -> None:
    """Name a contact, and say how much of it follows."""
    put(out, thing << 2 | change)


class Reader:
    def __init__(self, data: bytes, layout: i64) -> None:
        self.layout = layout
        self._data = data
        self._at: i64 = 0

    def number(self) -> i64:
        bits: i64 = 0
        shift: i64 = 0
        while True:
            if self._at >= len(self._data):
                raise ValueError("the saved battle is damaged: it stops short")
            byte: i64 = self._data[self._at]
            self._at += 1
            bits |= (byte & 127) << shift
            if byte < 128:
                return ~(bits >> 1) if bits & 1 else bits >> 1
            shift += 7

    def data(self) -> bytes:
        length = self.number()
        self._at += length
        return self._data[self._at - length : self._at]

    def change(self) -> tuple[i64, i64]:
        both = self.number()
        return both >> 2, both & 3

    def flag(self) -> bool:
        return self.number() != 0

    def finished(self) -> bool:
        return self._at == len(self._data)
