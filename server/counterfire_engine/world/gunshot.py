"""What one pull of a trigger sends, and how it sounds."""

from mypy_extensions import i64, mypyc_attr


@mypyc_attr(acyclic=True)
class Gunshot:
    """`level` counts from 0 for L. `armour` is the percentage of body armour that counts."""

    def __init__(self, power: i64, level: i64, armour: i64, sound: str, hearing: i64) -> None:
        self.power = power
        self.level = level
        self.armour = armour
        self.sound = sound
        self.hearing = hearing  # the target number for a listener
        self.silenced = False
        self.cracks = True
        self.clatters = True  # its action cycles by itself
        self.repeats = False  # the sound of the pull before it this turn, which stands for both
        self.successes: i64 = 0

    def code(self) -> str:
        return f"{self.power}{'LMSD'[self.level]}"
