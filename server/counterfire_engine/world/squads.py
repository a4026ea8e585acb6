"""A set of up to 63 neighbours in a list, as the bits of one number.

Loops that build such a set store nothing and take no branch, so the processor overlaps their turns.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

SQUAD: Final = 63
_DE_BRUIJN: Final = 0x03F79D71B4CB0A89  # each shift of it begins with six different bits


def first_of(members: i64) -> i64:
    """Where `RANKS` has the number of the lowest bit. A hot loop keeps the table at hand."""
    return (members & -members) * _DE_BRUIJN >> 58 & 63


RANKS: Final = vec[i64](sorted(range(64), key=lambda bit: _DE_BRUIJN << bit >> 58 & 63))
