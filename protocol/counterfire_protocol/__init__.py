"""Everything that crosses the wire between a Counterfire server and its clients."""

from typing import Final

VERSION: Final = 1

# Every position and length is a whole number of decimetres: x runs east, y north, z up from
# the ground. Bearings are tenths of a degree, clockwise from north.
METRE: Final = 10
DEGREE: Final = 10
