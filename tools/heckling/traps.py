"""What msgpack and pydantic let through, or choke on."""

from typing import Final

from msgpack import ExtType, Timestamp
from msgpack import packb as pack


def _ready(**fields: object) -> bytes:
    return pack({"type": "ready", "id": 1, "window": 0, "ready": True, **fields})


MALFORMED: Final = {
    "empty": b"",
    "not msgpack": b"\xc1",
    "not a map": pack([1, 2]),
    "cut short": _ready()[:-3],
    "trailing bytes": _ready() + b"\x00",
    "no type": pack({"id": 1}),
    "unknown type": _ready(type="dance"),
    "list for a type": _ready(type=[]),
    "misspelt field": _ready(redy=True),
    "NaN": _ready(window=float("nan")),
    "float": _ready(window=0.0),
    "text for a number": _ready(window="0"),
    "true for a number": _ready(window=True),
    "huge integer": _ready(id=2**64 - 1),
    "negative integer": _ready(window=-(2**63)),
    "extension": _ready(window=ExtType(5, b"x")),
    "timestamp": _ready(window=Timestamp(1)),
    "bad timestamp": b"\x81\xa1a\xd4\xff\x00",
    "deep nesting": _ready(window=None)[:-1].replace(b"\xc0", b"\x91" * 1000 + b"\xc0") + b"\xc3",
    "deeper nesting": b"\x91" * 2000 + b"\xc0",
    "integer key": pack({"type": "resign", "id": 1, 5: 5}),
    "bytes key": pack({"type": "resign", "id": 1, b"\xff": 5}),
    "list key": b"\x81\x90\x00",
    "bad UTF-8": b"\x81\xa1\xff\x00",
    "a promise of four billion items": b"\xdd\xff\xff\xff\xff",
    "too many orders": pack({"type": "preview", "id": 1, "orders": [None] * 33}),
}

_NUMBERS: Final = [-1, 0, 1, 255, 10**8 + 1, 2**31 - 1, 2**31, 2**53, 2**63, -(2**63), 2**64 - 1]
_FLOATS: Final = [0.0, 1.0, -0.0, 1e308, float("nan"), float("inf"), float("-inf")]
TEXTS: Final = [
    *("", " ", "1", "true", "\0", "a\r\nb", "\x1b[2J", "\u202eabc", "\u200b", "\U0010ffff"),
    *("\ufdfa" * 32, "e" + "\u0301" * 31, "\U0001f4a5" * 32, "\u0130\xdf", "\u0661\xb2"),
    *("x" * 64, "x" * 65, "x" * 301, "../../a", "/", "{0}%s", "<b>", "'; --", "__class__"),
    *(".", "a.b", "~~", "a~zz~b", "a~000000000000~b"),
]
_OTHERS: Final = [
    *(None, True, False, b"", b"\xff", [], {}, [[]], [None] * 300, {b"k": 1}, {5: 5}, {"": {}}),
    *({"kind": []}, {"kind": {}}, ExtType(0, b""), ExtType(5, b"x"), Timestamp(0)),
    *(Timestamp(2**63 - 1), Timestamp(-(2**63)), Timestamp(1, 999_999_999)),
]

# Each is packed, and can stand in for any value of a message.
VALUES: Final = [
    *map(pack, [*_NUMBERS, *_FLOATS, *TEXTS, *_OTHERS]),
    *(nest * depth + b"\xc0" for nest in (b"\x91", b"\x81\xa1a") for depth in (200, 1000, 5000)),
    *(bytes([promise]) + b"\xff" * 4 for promise in (0xC6, 0xC9, 0xDB, 0xDD, 0xDF)),
    b"\xcf" + bytes(8),  # 0, the long way
    b"\xca\x7f\xc0\x00\x00",  # NaN in 32 bits
    b"\xa3\xed\xa0\x80",  # a lone surrogate
    b"\xa2\xc0\x80",  # overlong UTF-8
    b"\xd4\xff\x00",  # a timestamp of no known length
    b"\xd7\xff" + b"\xff" * 8,  # one with too many nanoseconds
    b"\x82\xa1x\x01\xa1x\x02",  # a key twice
    *(b"\x81" + key + b"\x00" for key in (b"\x90", b"\x80", b"\xc0", b"\xd4\x05\x00")),
    b"\xc1",
]
