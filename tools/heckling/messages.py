"""Requests drawn from the protocol's schema, and ways to spoil them."""

from collections import defaultdict
from copy import deepcopy
from random import Random
from typing import Any, Final

from counterfire_protocol import VERSION
from counterfire_protocol.bounds import MAX_MESSAGE_BYTES
from counterfire_protocol.codec import Raw, pack
from counterfire_protocol.generate.schema import Schema, build, choices, referent
from heckling.traps import MALFORMED, TEXTS, VALUES

_SHAPES: Final = build()["$defs"]
REQUESTS: Final = {
    shape["properties"]["type"]["const"]: shape
    for shape in (_SHAPES[referent(choice)] for choice in choices(_SHAPES["Request"]))
}
_WHOLE_TRAPS: Final = list(MALFORMED.values())
_LONG_LISTS: Final = 0.05  # the share of extreme lists that are as long as they may be


class Author:
    """Writes requests that fit the schema. Its `words` are the likely values of each field."""

    def __init__(self, dice: Random) -> None:
        self.dice = dice
        self.words: defaultdict[str, list[Any]] = defaultdict(list, v=[VERSION])
        self.models: dict[str, list[Any]] = {}  # maps that chance would seldom get right
        self._extremes = 0.0

    def learn(self, field: str, news: object) -> None:
        """Note the names in a briefing or a workshop, under the fields that take them."""
        if isinstance(news, dict):
            names = [key for key in news if key not in self.words[field]]
            self.words[field] += names
            for key, value in news.items():
                self.learn(key, value)
        elif isinstance(news, list):
            for item in news:
                if isinstance(item, dict):
                    self.learn(field, item)

    def see(self, snapshot: dict[str, Any]) -> None:
        units = [unit["id"] for unit in snapshot["units"]]
        for axis in "xy":
            places = [unit[axis] for unit in snapshot["units"]] * 4
            self.words[axis] = [abs(at + self.dice.randint(-3000, 3000)) for at in places]
        self.words.update(dict.fromkeys(("unit", "units", "gun", "passenger"), units))

    def request(self, kind: str, request_id: int, extremes: float) -> dict[str, Any]:
        """`extremes` is the share of its values that are at the edge of what the schema allows."""
        self._extremes = extremes
        return self._value("", REQUESTS[kind]) | {"id": request_id}

    def _value(self, field: str, shape: Schema) -> Any:
        dice = self.dice
        if "$ref" in shape:
            return self._value(field, _SHAPES[referent(shape)])
        if "const" in shape:
            return shape["const"]
        if "enum" in shape:
            return dice.choice(shape["enum"])
        if "type" not in shape:
            return self._value(field, dice.choice(choices(shape)))
        kind, extreme = shape["type"], dice.random() < self._extremes and field != "v"
        if kind == "object":
            if not extreme and (models := self.models.get(field)):
                return deepcopy(dice.choice(models))
            return self._map(field, shape)
        if kind == "array":
            most = shape.get("maxItems", 1000)
            long = extreme and dice.random() < _LONG_LISTS
            count = most if long else min(most, dice.choice((0, 1, 1, 2, 2, 3)))
            return [self._value(field, shape["items"]) for _ in range(count)]
        if kind == "boolean":
            return dice.random() < 0.5
        if kind == "null":
            return None
        known = self.words[field] or self.words[field + "s"]
        if kind == "string":
            if known and not extreme and isinstance(word := dice.choice(known), str):
                return word
            return dice.choice(TEXTS) if extreme else "a" * max(shape.get("minLength", 0), 8)
        least, most = shape.get("minimum", -(2**63)), shape.get("maximum", 2**64 - 1)
        if extreme:
            return dice.choice((least, most, most - 1, dice.randint(least, most)))
        if known and isinstance(word := dice.choice(known), int):
            return word
        return min(max(least, 0) + dice.randrange(3), most)

    def _map(self, field: str, shape: Schema) -> dict[str, Any]:
        if "properties" not in shape:
            key = self._value("munition", {"type": "string"})
            return {key: self._value(field, shape["additionalProperties"])}
        required, fullness = shape.get("required", ()), self.dice.choice((0.1, 0.3, 0.8))
        return {
            name: self._value(name, inner)
            for name, inner in shape["properties"].items()
            if name in required or self.dice.random() < fullness
        }


def _slot(dice: Random, message: dict[str, Any]) -> tuple[Any, Any]:
    """A map or list at any depth, and one of its keys."""
    holder: Any = message
    while True:
        key = dice.choice(list(holder)) if isinstance(holder, dict) else dice.randrange(len(holder))
        if not (isinstance(holder[key], dict | list) and holder[key]) or dice.random() < 0.2:
            return holder, key
        holder = holder[key]


def with_trap(dice: Random, message: dict[str, Any]) -> bytes:
    for _ in range(dice.choice((1, 1, 2))):
        holder, key = _slot(dice, message)
        holder[key] = Raw(dice.choice(VALUES))
    return pack(message)


def with_wrong_fields(dice: Random, message: dict[str, Any]) -> bytes:
    holder, key = _slot(dice, message)
    roll = dice.random()
    if roll < 0.4:
        del holder[key]
    elif roll < 0.6 and isinstance(holder, dict):
        holder[dice.choice(TEXTS)] = holder[key]
    elif roll < 0.8:
        message["type"] = dice.choice(list(REQUESTS))
    elif (data := pack(message))[0] < 0x8F:  # a short map, which now gets one of its keys again
        return bytes([data[0] + 1]) + data[1:] + pack(dice.choice([*message])) + dice.choice(VALUES)
    return pack(message)


def damaged(dice: Random, data: bytes) -> bytes:
    spoilt = bytearray(data)
    for _ in range(dice.choice((1, 1, 2, 5))):
        at = dice.randrange(len(spoilt) + 1)
        spoilt[at : at + dice.choice((0, 1, 1, 1, 4, len(data)))] = dice.randbytes(
            dice.choice((0, 1, 1, 1, 3))
        )
    return bytes(spoilt)


def noise(dice: Random) -> bytes:
    roll = dice.random()
    if roll < 0.002:
        return dice.randbytes(MAX_MESSAGE_BYTES + dice.randrange(2))
    if roll < 0.3:
        return dice.choice(_WHOLE_TRAPS if roll < 0.15 else VALUES)
    return dice.randbytes(dice.choice((1, 2, 8, 60, 500)))
