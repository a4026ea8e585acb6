"""What fire leaves on the ground."""

from typing import Final

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.world.setup import Setup

CRATER: Final = 0
WRECK: Final = 1
RUBBLE: Final = 2
SMOKE: Final = 3
GAS: Final = 4
FLARE: Final = 5
SMOKESCREEN: Final = 6  # from here on they are traps, which act on what drives into them
PAINT: Final = 7
OIL: Final = 8
MINE: Final = 9
FOR_GOOD: Final = 0


@mypyc_attr(acyclic=True)
class Scar:
    """It never changes, so the world and the sides that have seen it can share one."""

    def __init__(self, what: i64, x: i64, y: i64, until: i64) -> None:
        self.what = what
        self.x = x
        self.y = y
        self.until = until

    def gone(self, turn: i64) -> bool:
        return self.until != FOR_GOOD and turn >= self.until


def is_cloud(what: i64) -> bool:
    """A cloud acts on what is in it or behind it, and is looked for on every turn."""
    return SMOKE <= what <= SMOKESCREEN


def new_scar(setup: Setup, what: i64, x: i64, y: i64, turn: i64) -> Scar:
    turns = setup.scar_turns[what]
    return Scar(what, x, y, turn + turns if turns else i64(FOR_GOOD))
