"""How a soldier stands and holds its weapon."""

from typing import Final, get_args

from mypy_extensions import i64, mypyc_attr

from counterfire_protocol.orders import Mode, PostureName

POSTURES: Final[tuple[PostureName, ...]] = get_args(PostureName)
STANDING: Final = 0
PRONE: Final = 2

MODES: Final[tuple[Mode, ...]] = get_args(Mode)
SINGLE: Final = 0
BURST: Final = 1
AUTO: Final = 2


@mypyc_attr(acyclic=True)
class Drill:
    def __init__(self) -> None:
        self.posture: i64 = STANDING
        self.wanted: i64 = STANDING
        self.sighted = False
        self.low_gas = False
        self.cocked = True
        self.aimed: i64 = 0  # actions spent on the next shot
        self.insert: i64 = 0  # rounds left in it
        self.spares: i64 = 0
        self.refitting = False

        # These describe the present turn alone.
        self.actions: i64 = 0
        self.one_handed = False
        self.repeater = False
        self.recoil: i64 = 0

    def copy(self) -> "Drill":
        copy = Drill()
        copy.load(self.figures())
        return copy

    def figures(self) -> list[int]:
        return [
            self.posture,
            self.wanted,
            self.aimed,
            self.insert,
            self.spares,
            int(self.sighted),
            int(self.low_gas),
            int(self.cocked),
            int(self.refitting),
        ]

    def load(self, figures: list[int]) -> None:
        self.posture, self.wanted, self.aimed, self.insert, self.spares = figures[:5]
        self.sighted, self.low_gas, self.cocked, self.refitting = [n != 0 for n in figures[5:]]
