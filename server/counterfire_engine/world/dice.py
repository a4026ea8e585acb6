"""Keyed dice: each roll is a hash of the match's secret and of what the roll is for.

No roll depends on how many came before it, so hidden activity shifts nobody's dice.
"""

from hashlib import blake2b
from typing import Final

from librt.strings import BytesWriter, read_u32_le, write_i64_le
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.content.fields import Roll

# Purposes. Their numbers are part of the rules.
PLACING: Final = 1
SHOT: Final = 2
BLAST: Final = 3
STRUCTURE: Final = 4
PREDICTION: Final = 5
UNIT_ERROR: Final = 6
UNIT_BEARING: Final = 7
RADAR_BEARING: Final = 8
PLACE_ERROR: Final = 9
PLACE_BEARING: Final = 10
LINGERING: Final = 11
INTERCEPT: Final = 12
RECOIL: Final = 13
SIGHTING: Final = 14
ILLUSION: Final = 15
SEEKER: Final = 16
TRAP: Final = 17
CRASH: Final = 18
HEARING: Final = 19
MINEFIELD: Final = 20

_DIGEST_BYTES: Final = 64
_UPDATE: Final = blake2b.update  # looked up once
_DIGEST: Final = blake2b.digest


class Secret:
    def __init__(self, key: bytes) -> None:
        self.key = key
        keyed = blake2b(key=key)
        keyed.update(b"\0")  # this hashes the key's block now, and not again for every roll
        self._copy = keyed.copy

    def digest(self, purpose: i64, side: i64, subject: i64, turn: i64, index: i64) -> bytes:
        label = BytesWriter()
        write_i64_le(label, purpose)
        write_i64_le(label, side)
        write_i64_le(label, subject)
        write_i64_le(label, turn)
        write_i64_le(label, index)
        return self.stretch(label.getvalue())

    def dice(self, purpose: i64, side: i64, subject: i64, turn: i64, index: i64) -> "Dice":
        return Dice(self, self.digest(purpose, side, subject, turn, index))

    def stretch(self, digest: bytes) -> bytes:
        keyed = self._copy()
        _UPDATE(keyed, digest)
        return _DIGEST(keyed)


@mypyc_attr(acyclic=True)
class Dice:
    """As many dice as one purpose needs."""

    def __init__(self, secret: Secret, digest: bytes) -> None:
        self._secret = secret
        self._digest = digest
        self._used: i64 = 0

    def die(self, sides: i64) -> i64:
        if self._used == _DIGEST_BYTES:
            self._digest = self._secret.stretch(self._digest)
            self._used = 0
        bits: int = read_u32_le(self._digest, self._used)
        self._used += 4
        return (bits * sides >> 32) + 1

    def roll(self, roll: Roll) -> i64:
        total: i64 = 0
        for _ in range(roll.dice):
            total += self.die(roll.sides)
        return total * roll.times + roll.plus

    def check(self, ability: i64) -> bool:
        return self.die(100) <= ability
