"""Writes msgpack straight from the engine's own integers.

Building each frame as dicts and tuples for the library to pack took a fifth of a whole turn.
"""

from typing import Final

from librt.strings import BytesWriter, write_i16_be, write_i32_be
from librt.vecs import vec
from mypy_extensions import i16, i32, i64, mypyc_attr, u8

from counterfire_protocol.shorthand import CORNER_UNIT, RECALLED, SQUARE_BITS

_SQUARE: Final = 1 << SQUARE_BITS

_SHORT_MAP: Final = 0x80
_SHORT_ARRAY: Final = 0x90
_MOST_SHORT: Final = 15
_NIL: Final = 0xC0
_FALSE: Final = 0xC2
_TRUE: Final = 0xC3
_UINT8: Final = 0xCC
_UINT16: Final = 0xCD
_UINT32: Final = 0xCE
_INT16: Final = 0xD1
_INT32: Final = 0xD2
_ARRAY16: Final = 0xDC
_ARRAY32: Final = 0xDD


@mypyc_attr(acyclic=True)
class Wire:
    """Text comes ready packed."""

    def __init__(self) -> None:
        self._out = BytesWriter()
        self.count: i64 = 0  # values, for whoever puts an array's header before these bytes
        self._last: i64 = 0

    def take(self) -> bytes:
        return self._out.getvalue()

    def clear(self) -> "Wire":
        self._out.truncate(0)
        self.count = self._last = 0
        return self

    def packed(self, packed: bytes) -> "Wire":
        self._out.write(packed)
        return self

    def number(self, value: i64) -> "Wire":
        out = self._out
        if -32 <= value <= 0x7F:
            out.append(u8(value & 0xFF))
        elif value > 0xFFFF:
            out.append(_UINT32)
            write_i32_be(out, i32((value ^ 0x80000000) - 0x80000000))
        elif value > 0xFF:
            out.append(_UINT16)
            write_i16_be(out, i16((value ^ 0x8000) - 0x8000))
        elif value > 0:
            out.append(_UINT8)
            out.append(u8(value))
        elif value >= -0x8000:
            out.append(_INT16)
            write_i16_be(out, i16(value))
        else:
            out.append(_INT32)
            write_i32_be(out, i32(value))
        return self

    def number_or_nil(self, value: i64, absent: i64) -> "Wire":
        return self.nil() if value == absent else self.number(value)

    def turn_or_nil(self, turn: i64, absent: i64, now: i64) -> "Wire":
        return self.nil() if turn == absent else self.number(turn - now)

    def nil(self) -> "Wire":
        self._out.append(_NIL)
        return self

    def flag(self, value: bool) -> "Wire":
        self._out.append(u8(_TRUE if value else _FALSE))
        return self

    def array(self, length: i64) -> "Wire":
        if length <= _MOST_SHORT:
            self._out.append(u8(_SHORT_ARRAY | length))
        elif length <= 0x7FFF:
            self._out.append(_ARRAY16)
            write_i16_be(self._out, i16(length))
        else:
            self._out.append(_ARRAY32)
            write_i32_be(self._out, i32(length))
        return self

    def short_map(self, length: i64) -> "Wire":
        self._out.append(u8(_SHORT_MAP | length))
        return self

    def counted(self, values: i64) -> "Wire":
        """So many values are about to be written."""
        self.count += values
        return self

    def item(self, value: i64) -> None:
        self.count += 1
        self.number(value)

    def gap(self, thing: i64, bits: i64) -> i64:
        """How far an id is above the last in this list. If that does not fit, it is named."""
        gap = thing - self._last
        self._last = thing
        if gap >> bits:
            self.item(-thing)
            return 0
        return gap

    def flush(self, into: "Wire") -> None:
        """Move what has gathered here to an array in another."""
        into.array(self.count)
        if self.count:
            into.packed(self.take())
            self.clear()


@mypyc_attr(acyclic=True)
class Places:
    """Writes one frame's places, which must come in the order that they have in the frame."""

    def __init__(self, middle_x: i64, middle_y: i64) -> None:
        self.east: i64 = max(0, middle_x - _SQUARE // 2) // CORNER_UNIT
        self.north: i64 = max(0, middle_y - _SQUARE // 2) // CORNER_UNIT
        self._latest = vec[i64]([0] * RECALLED)  # a ring
        self._count: i64 = 0

    def clear(self) -> None:
        self._count = 0

    def write(self, out: Wire, x: i64, y: i64) -> Wire:
        dx = x - self.east * CORNER_UNIT
        dy = y - self.north * CORNER_UNIT
        place = (dx << 32) + dy
        latest = self._latest
        count = self._count
        back: i64 = 1
        while back <= count and back <= RECALLED:
            if latest[(count - back) & (RECALLED - 1)] == place:
                return out.number(-back)
            back += 1
        latest[count & (RECALLED - 1)] = place
        self._count = count + 1
        if (dx | dy) >> SQUARE_BITS:
            return out.array(2).number(x).number(y)
        return out.number(dx << SQUARE_BITS | dy)
