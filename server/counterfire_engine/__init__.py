"""The game: no I/O, no clock, and no randomness but the dice keyed by a match's secret."""

from typing import Final

# Raised whenever the same scenario, secret and orders would give different frames or facts.
RULES: Final = 3
