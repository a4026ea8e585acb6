"""Messages that no client should send."""

import copy
import random

from msgpack import ExtType, Timestamp
from msgpack import packb as pack


def _ready(**fields):
    return pack({"type": "ready", "id": 1, "window": 0, "ready": True, **fields})


MALFORMED = {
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

_ODD = [None, True, -1, 0, 1, 99, 2**31 - 1, 10**8, 2**64 - 1, float("nan"), "", "fire", b"\xff"]
_ODD += [[], {}, [[]], {b"k": 1}, ExtType(1, b""), Timestamp(0), "x" * 300]


def mutants(count, unit=1):
    """Good messages with a field or two swapped or dropped, or a byte changed. Always the same."""
    dice = random.Random(1)
    at = {"unit": unit, "x": 64_000, "y": 64_000}
    orders = [
        {"kind": "move", **at, "patrol": False, "then": True},
        {"kind": "fire", **at, "rounds": 2, "mount": 0},
        {"kind": "fire", "unit": unit, "contact": 1},
        {"kind": "deploy", **at},
        {"kind": "radar", "unit": unit, "on": True},
    ]
    for number in range(count):
        some = copy.deepcopy(dice.sample(orders, 2))
        message = dice.choice(
            [
                {"type": "orders", "window": 0, "orders": some},
                {"type": "preview", "orders": some},
                {"type": "invite", "seat": 1},
                {"type": "replay", "part": 0},
                {"type": "join", "v": 1, "invite": "i", "name": "Ann", "nonce": "n" * 16},
                {"type": "create", "v": 1, "scenario": "duel", "bots": [None, "veteran"]},
            ]
        )
        message["id"] = 100 + number
        for _ in range(dice.randrange(3)):
            holder = dice.choice([message, *some])
            key = dice.choice(list(holder))
            holder[key] = dice.choice(_ODD)
            if dice.random() < 0.2:
                del holder[key]
        data = bytearray(pack(message))
        if dice.random() < 0.3:
            data[dice.randrange(len(data))] = dice.randrange(256)
        yield bytes(data)
