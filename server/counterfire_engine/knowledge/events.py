"""The events that a side gathers during a turn, in the protocol's shorthand."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.knowledge.wire import Places, Wire
from counterfire_engine.world.unit import Unit
from counterfire_engine.world.words import packed_word
from counterfire_protocol.codec import pack
from counterfire_protocol.shorthand import (
    EMISSION,
    FOUND,
    HEARD,
    HIT,
    IMPACT,
    ROLL,
    SHOT,
    TRACK,
    WRECKED,
)

NO_UNIT: Final = 0

_NO_TEST: Final = pack("")
_SCRATCH: Final = Wire()


class Events(Wire):
    """They come first in a frame, so its other parts go on with their `places`."""

    def __init__(self, places: Places) -> None:
        super().__init__()
        self.places = places

    def shot(self, gun: i64, x: i64, y: i64, turns: i64, chance: i64, mount: i64) -> None:
        self.counted(6).number(SHOT).number(gun)
        self.places.write(self, x, y).number(turns).number(chance).number(mount)

    def track(self, origin: i64, x: i64, y: i64, error: i64, turns: i64, alarm: bool) -> None:
        self.counted(6).number(TRACK).number(origin)
        self.places.write(self, x, y).number(error).number(turns).flag(alarm)

    def impact(self, x: i64, y: i64, gun: i64) -> None:
        self.counted(3).number(IMPACT)
        self.places.write(self, x, y).number_or_nil(gun, NO_UNIT)

    def heard(self, listener: Unit, angle: i64, error: i64, sound: bytes) -> None:
        self.counted(6).number(HEARD)
        self._bearing(listener, angle, error)
        self.packed(sound)

    def emission(self, listener: Unit, angle: i64) -> None:
        self.counted(5).number(EMISSION)
        self._bearing(listener, angle, listener.kind.receiver)

    def found(self, contact: i64) -> None:
        self.counted(2).number(FOUND).number(contact)

    def wrecked(self, contact: i64) -> None:
        self.counted(2).number(WRECKED).number(contact)

    def hit(self, unit: i64, structure: i64, stamina: i64, stun: i64) -> None:
        self.counted(5).number(HIT).number(unit).number(structure).number(stamina).number(stun)

    def rare(self, event: tuple[object, ...]) -> None:
        """Any other event, written out in full."""
        self.counted(1).packed(pack(event))

    def ready(self, roll: bytes) -> None:
        """One from `packed_roll`."""
        self.counted(10).packed(roll)

    def _bearing(self, listener: Unit, angle: i64, error: i64) -> None:
        self.number(listener.id)
        self.places.write(self, listener.x, listener.y).number(angle).number(error)


def packed_roll(
    unit: i64,
    purpose: str,
    turn: i64,
    dice: list[int],
    chance: i64,
    success: bool,
    modifiers: vec[str],
    values: vec[i64],
    family: str,
    test: str,
) -> bytes:
    out = _SCRATCH.clear().number(ROLL).number(unit).packed(packed_word(purpose)).number(turn)
    out.array(len(dice))
    for die in dice:
        out.number(die)
    out.number(chance).flag(success).array(2 * len(modifiers))
    for i in range(len(modifiers)):
        out.packed(packed_word(modifiers[i])).number(values[i])
    return out.packed(packed_word(family)).packed(pack(test) if test else _NO_TEST).take()
