"""Messages that no client should send."""

import copy
import random

from msgpack import ExtType, Timestamp
from msgpack import packb as pack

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
