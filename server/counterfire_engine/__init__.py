"""The game: no I/O, no clock, and no randomness but the dice keyed by a match's secret."""

from importlib.util import find_spec
from typing import Final

# Raised whenever the same scenario, secret and orders would give different frames or facts.
RULES: Final = 3


def is_compiled() -> bool:
    """Without importing the engine, which takes a while."""
    spec = find_spec(f"{__name__}.battle")
    return spec is not None and not (spec.origin or "").endswith(".py")
