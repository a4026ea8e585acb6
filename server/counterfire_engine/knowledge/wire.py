"""Writes msgpack straight from the engine's own integers.

Building each frame as dicts and tuples for the library to pack took a fifth of a whole turn.
"""

from typing import Final

from librt.strings import BytesWriter, write_i16_be, write_i32_be
from mypy_extensions import i16, i32, i64, mypyc_attr, u8

_SHORT_MAP: Final = 0x80
_SHORT_ARRAY: Final = 0x90
_MOST_SHORT: Final = 15
_NIL: Final = 0xC0
_FALSE: Final = 0xC2
_TRUE: Final = 0xC3
_UINT8: Final = 0xCC
_UINT16: Final = 0xCD
_INT32: Final = 0xD2
_ARRAY32: Final = 0xDD
_MAP16: Final = 0xDE


@mypyc_attr(acyclic=True)
class Wire:
    """Keys and other text come ready packed."""

    def __init__(self) -> None:
        self._out = BytesWriter()
        self.count: i64 = 0  # rows or entries, for whoever puts a header before these bytes

    def take(self) -> bytes:
        return self._out.getvalue()

    def clear(self) -> "Wire":
        self._out.truncate(0)
        self.count = 0
        return self

    def packed(self, packed: bytes) -> "Wire":
        self._out.write(packed)
        return self

    def number(self, value: i64) -> "Wire":
        out = self._out
        if value < 0 or value > 0xFFFF:
            out.append(_INT32)
            write_i32_be(out, i32(value))
        elif value > 0xFF:
            out.append(_UINT16)
            write_i16_be(out, i16((value ^ 0x8000) - 0x8000))
        else:
            if value > 0x7F:
                out.append(_UINT8)
            out.append(u8(value))
        return self

    def number_or_nil(self, value: i64, absent: i64) -> "Wire":
        return self.nil() if value == absent else self.number(value)

    def nil(self) -> "Wire":
        self._out.append(_NIL)
        return self

    def flag(self, value: bool) -> "Wire":
        self._out.append(u8(_TRUE if value else _FALSE))
        return self

    def array(self, length: i64) -> "Wire":
        if length > _MOST_SHORT:
            self._out.append(_ARRAY32)
            write_i32_be(self._out, i32(length))
        else:
            self._out.append(u8(_SHORT_ARRAY | length))
        return self

    def row(self, length: i64) -> "Wire":
        """Begin one of the arrays that `count` counts."""
        self.count += 1
        return self.array(length)

    def item(self, value: i64) -> None:
        self.count += 1
        self.number(value)

    def open_map(self, long: bool) -> i64:
        """Returns the place that `key` needs. A short map takes 15 keys, and a long one 255."""
        if long:
            self._out.append(_MAP16)
            self._out.append(0)
        self._out.append(u8(0 if long else _SHORT_MAP))
        return len(self._out) - 1

    def key(self, opened: i64, key: bytes) -> "Wire":
        keys = self._out[opened]
        assert keys != _SHORT_MAP + _MOST_SHORT
        self._out[opened] = keys + 1
        return self.packed(key)

    def flush(self, into: "Wire", opened: i64, key: bytes) -> None:
        """If any rows have gathered here, move them to an array under a key of another's map."""
        if self.count:
            into.key(opened, key).array(self.count).packed(self.take())
            self.clear()
