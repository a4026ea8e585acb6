"""Sensor errors that are honest, and that a patient observer cannot average away.

Most of an error is fixed for its observer and subject; a small part drifts. A wide error is a
narrow one plus independent steps, so comparing reports of different quality teaches nothing that
the best of them does not.
"""

from typing import Final

from librt.strings import read_u32_le
from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.world.dice import Secret
from counterfire_engine.world.geometry import CIRCLE, scramble, square_root
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.unit import Unit

_DRAWS: Final = 32  # two bytes of a digest each
_FOR_EVER: Final = -1

# A draw is the difference of two bytes, in hundredths: its standard deviation is 10,450. Nine
# results in ten lie within 1.645 deviations on a line, and 2.146 on a plane.
_ON_A_LINE: Final = 17_190
_ON_A_PLANE: Final = 22_426

# The two parts of a bearing's error. Their squares add up to the whole.
_OWN_PERCENT: Final = 87
_LOCAL_PERCENT: Final = 50


@mypyc_attr(acyclic=True)
class Bias:
    """One side's errors about one subject, for one spell of drift."""

    def __init__(self, fixed: bytes, drift: bytes, drift_percent: i64) -> None:
        self._fixed = fixed
        self._drift = drift
        self._drift_weight = drift_percent
        self._fixed_weight = square_root(100 * 100 - drift_percent * drift_percent)

    def _draw(self, index: i64) -> i64:
        fixed = _difference(self._fixed, index)
        return fixed * self._fixed_weight + _difference(self._drift, index) * self._drift_weight

    def skew(self, angle: i64, listener: Unit, error: i64) -> i64:
        """A true bearing as this listener reports it.

        Part of the error goes with the ground underfoot. If it were all the listener's own, one
        that drove past a source could solve for it.
        """
        key: int = read_u32_le(self._fixed, 4 * (listener.id % (_DRAWS // 2)))
        stirred = scramble(key & 0xFFFFFF, listener.cell, listener.id)
        local = ((stirred & 255) - (stirred >> 8 & 255)) * 100
        draw = (self._draw(listener.id % _DRAWS) * _OWN_PERCENT + local * _LOCAL_PERCENT) // 100
        return (angle + (draw * error + _ON_A_LINE // 2) // _ON_A_LINE) % CIRCLE

    def offset(self, setup: Setup, radius: i64) -> tuple[i64, i64]:
        """How far a reported position lies from the truth, at one of the radii."""
        dx: i64 = 0
        dy: i64 = 0
        inner: i64 = 0
        index: i64 = 0
        while inner < radius:
            step = setup.radius_steps[index]
            dx += self._draw(2 * index) * step
            dy += self._draw(2 * index + 1) * step
            inner = setup.radii[index]
            index += 1
        return dx // _ON_A_PLANE, dy // _ON_A_PLANE


def _difference(digest: bytes, index: i64) -> i64:
    first: i64 = digest[2 * index]
    second: i64 = digest[2 * index + 1]
    return first - second


def stated(radii: vec[i64], error: i64) -> i64:
    """An error rounded up to one of the radii, since an exact one would give the range away."""
    for radius in radii:
        if radius >= error:
            return radius
    return radii[-1]


class Biases:
    """Makes a side's biases as they are needed, and keeps them until they drift."""

    def __init__(self, setup: Setup, secret: Secret, side: i64) -> None:
        self._setup = setup
        self._secret = secret
        self._side = side
        self._kept: dict[int, Bias] = {}
        self.spell: i64 = 0

    def begin_turn(self, turn: i64) -> None:
        spell: i64 = turn // self._setup.drift_turns
        if spell != self.spell:
            self.spell = spell
            self._kept.clear()

    def of(self, purpose: i64, subject: i64) -> Bias:
        key: int = subject << 5 | purpose
        bias = self._kept.get(key)
        if bias is None:
            fixed = self._secret.digest(purpose, self._side, subject, _FOR_EVER, 0)
            drift = self._secret.digest(purpose, self._side, subject, self.spell, 0)
            bias = Bias(fixed, drift, self._setup.rules.tracking.drift_percent)
            self._kept[key] = bias
        return bias

    def once(self, purpose: i64, subject: i64, turn: i64) -> Bias:
        """For something that happens only once, and so cannot be averaged."""
        digest = self._secret.digest(purpose, self._side, subject, turn, 1)
        return Bias(digest, digest, 0)
