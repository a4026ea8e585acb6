"""The ground that a turn's bursts may touch, so that most units need look at no shell."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.world.truth import Shell

_SQUARE_BITS: Final = 7
_ACROSS: Final = 32
_LAST: Final = _ACROSS - 1
_WIDTH: Final = _ACROSS << _SQUARE_BITS
_NOWHERE: Final = vec[i64]([0] * _ACROSS)


@mypyc_attr(acyclic=True)
class Reach:
    """A bit for each square of a grid that repeats over the map. It errs only by holding more."""

    def __init__(self, landed: list[Shell]) -> None:
        self._rows = _NOWHERE[:]
        for shell in landed:
            # A warhead has a shape of its own.
            radius = i64(_WIDTH) if shell.pips else shell.round.secondary
            self._mark(shell.x, shell.y, radius)
            if shell.struck is not None:
                self._mark(shell.struck.x, shell.struck.y, 0)

    def holds(self, x: i64, y: i64) -> bool:
        return self._rows[y >> _SQUARE_BITS & _LAST] >> (x >> _SQUARE_BITS & _LAST) & 1 != 0

    def _mark(self, x: i64, y: i64, radius: i64) -> None:
        radius = min(radius, _WIDTH)
        columns: i64 = 0
        for column in range((x - radius) >> _SQUARE_BITS, ((x + radius) >> _SQUARE_BITS) + 1):
            columns |= 1 << (column & _LAST)
        for row in range((y - radius) >> _SQUARE_BITS, ((y + radius) >> _SQUARE_BITS) + 1):
            self._rows[row & _LAST] |= columns
