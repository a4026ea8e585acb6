"""Sensor errors that are honest, and that a patient observer cannot average away.

Most of an error is fixed for its observer and subject; a small part drifts. A wide error is a
narrow one plus independent steps, so comparing reports of different quality teaches nothing that
the best of them does not.
"""

from typing import Final

from librt.strings import read_i64_le
from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.world.dice import Secret
from counterfire_engine.world.geometry import CIRCLE, scramble
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.unit import Unit

_DRAWS: Final = 32  # two bytes of a digest each
_WORDS: Final = 8  # of a digest
_FOR_EVER: Final = -1
_SHELF: Final = 4  # the biases among which the stalest makes way for a new one
_SPARE: Final = 8  # room for biases about places, beyond one for each enemy unit
_MOST_KEPT: Final = 96  # in a crowd, few are asked for twice in a spell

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

    def __init__(self, words: vec[i64], at: i64, fixed_weight: i64, drift_weight: i64) -> None:
        """From `at`, `words` has a digest that is fixed and then one that drifts."""
        self._words = words
        self._at = at
        self._fixed_weight = fixed_weight
        self._drift_weight = drift_weight

    def _draw(self, fixed: i64, drift: i64) -> i64:
        return _difference(fixed) * self._fixed_weight + _difference(drift) * self._drift_weight

    def skew(self, angle: i64, listener: Unit, error: i64) -> i64:
        """A true bearing as this listener reports it.

        Part of the error goes with the ground underfoot. If it were all the listener's own, one
        that drove past a source could solve for it.
        """
        key = self._words[self._at + (listener.id >> 1) % _WORDS] >> 32 * (listener.id & 1)
        stirred = scramble(key & 0xFFFFFF, listener.cell, listener.id)
        local = _difference(stirred) * 100
        at = self._at + listener.id % _DRAWS // 4
        shift = 16 * (listener.id % 4)
        own = self._draw(self._words[at] >> shift, self._words[at + _WORDS] >> shift)
        draw = (own * _OWN_PERCENT + local * _LOCAL_PERCENT) // 100
        return (angle + (draw * error + _ON_A_LINE // 2) // _ON_A_LINE) % CIRCLE

    def offset(self, setup: Setup, radius: i64) -> tuple[i64, i64]:
        """How far a reported position lies from the truth, at one of the radii."""
        dx: i64 = 0
        dy: i64 = 0
        inner: i64 = 0
        index: i64 = 0
        while inner < radius:
            # A word has the draws for two steps.
            fixed = self._words[self._at + (index >> 1)] >> 32 * (index & 1)
            drift = self._words[self._at + _WORDS + (index >> 1)] >> 32 * (index & 1)
            step = setup.radius_steps[index]
            dx += self._draw(fixed, drift) * step
            dy += self._draw(fixed >> 16, drift >> 16) * step
            inner = setup.radii[index]
            index += 1
        return dx // _ON_A_PLANE, dy // _ON_A_PLANE


def _difference(bits: i64) -> i64:
    return (bits & 255) - (bits >> 8 & 255)


def stated(radii: vec[i64], error: i64) -> i64:
    """An error rounded up to one of the radii, since an exact one would give the range away."""
    for radius in radii:
        if radius >= error:
            return radius
    return radii[-1]


class Biases:
    """Makes a side's biases as they are needed, and keeps those that it has used lately."""

    def __init__(self, setup: Setup, secret: Secret, side: i64) -> None:
        self._setup = setup
        self._secret = secret
        self._side = side
        self._turn: i64 = 0
        self._spell: i64 = 0
        self._labels = vec[i64]([0] * (2 * _SHELF))  # for each: its key, and when it was last used
        self._words = vec[i64]([0] * (2 * _WORDS * _SHELF))

    def begin_turn(self, turn: i64, enemies: i64) -> bool:
        """Whether they have drifted."""
        enemies = min(enemies, _MOST_KEPT)
        if len(self._labels) < 2 * enemies + _SPARE:
            room = (enemies + enemies // 8 + _SPARE) // _SHELF * _SHELF
            self._labels = vec[i64]([0] * (2 * room))
            self._words = vec[i64]([0] * (2 * _WORDS * room))
        before = self._spell
        self._turn = turn
        self._spell = turn // self._setup.drift_turns
        return self._spell != before

    def of(self, purpose: i64, subject: i64) -> Bias:
        """It holds good until the next is asked for, which may take its room."""
        setup = self._setup
        labels = self._labels
        key = subject << 5 | purpose
        shelves = len(labels) // (2 * _SHELF)
        first = (scramble(purpose, subject & 0x7FFFFF, subject >> 23) * shelves >> 31) * _SHELF
        slot = first
        for other in range(first, first + _SHELF):
            if labels[2 * other] == key:
                slot = other
                break
            if labels[2 * other + 1] < labels[2 * slot + 1]:
                slot = other
        at = 2 * _WORDS * slot
        new = labels[2 * slot] != key
        if new:
            _lay_out(
                self._secret.digest(purpose, self._side, subject, _FOR_EVER, 0), self._words, at
            )
        if new or labels[2 * slot + 1] < self._spell * setup.drift_turns:
            drift = self._secret.digest(purpose, self._side, subject, self._spell, 0)
            _lay_out(drift, self._words, at + _WORDS)
        labels[2 * slot] = key
        labels[2 * slot + 1] = self._turn
        return Bias(self._words, at, setup.fixed_weight, setup.drift_weight)

    def once(self, purpose: i64, subject: i64, turn: i64) -> Bias:
        """For something that happens only once, and so cannot be averaged."""
        words = vec[i64]([0] * (2 * _WORDS))
        _lay_out(self._secret.digest(purpose, self._side, subject, turn, 1), words, 0)
        return Bias(words, 0, 100, 0)


def _lay_out(digest: bytes, words: vec[i64], at: i64) -> None:
    for word in range(i64(_WORDS)):
        words[at + word] = read_i64_le(digest, 8 * word)
