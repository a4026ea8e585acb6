"""What a side believes about something of the enemy's. A copy: it never follows the truth."""

from typing import Final

from mypy_extensions import i32, i64, mypyc_attr

from counterfire_engine.world.unit import UNTOLD

UNSENSED: Final = -1
HEARD: Final = 0
BLIP: Final = 1
SEEN: Final = 2
IDENTIFIED: Final = 3

UNKNOWN: Final = 0
PERSON: Final = 1
VEHICLE: Final = 2
FIRING_POSITION: Final = 3
EMITTER: Final = 4
MINEFIELD: Final = 5

STILL: Final = 0
RUNNING: Final = 1
WALKING: Final = 2

UNIDENTIFIED: Final = -1
HELD: Final = -1  # in place of a last turn, while sensors hold the contact

# Which parts of a contact the next frame must tell.
FOUND: Final = 1
SHIFTED: Final = 2
ERROR: Final = 4
AGE: Final = 8
IDENTITY: Final = 16
ROUNDS: Final = 32
WRECKED: Final = 64
WHOLE: Final = 127


@mypyc_attr(acyclic=True)
class Contact:
    def __init__(self) -> None:
        self.id: i64 = 0
        self.x: i64 = 0
        self.y: i64 = 0
        self.z: i64 = 0
        self.major: i64 = 0
        self.minor: i64 = 0
        self.angle: i64 = 0
        self.quality: i64 = HEARD
        self.last_turn: i64 = HELD
        self.nature: i64 = UNKNOWN
        self.type: i64 = UNIDENTIFIED
        self.side: i64 = UNIDENTIFIED
        self.signs: i64 = 0
        self.rounds: i64 = 0
        self.pace: i64 = STILL  # as seen on the last turn
        self.news: i64 = WHOLE
        self.unsaved: i64 = 0
        self.told_x: i32 = 0  # where the last frame left it
        self.told_y: i32 = 0
        self.told_z: i32 = UNTOLD
        self.wrecked = False
        self.forgotten = False

    def put(self, x: i64, y: i64, z: i64) -> None:
        if x != self.x or y != self.y or z != self.z:
            self.x = x
            self.y = y
            self.z = z
            self.news |= SHIFTED

    def grade(self, quality: i64, major: i64, minor: i64, angle: i64) -> None:
        same_shape = major == self.major and minor == self.minor and angle == self.angle
        if quality != self.quality or not same_shape:
            self.quality = quality
            self.major = major
            self.minor = minor
            self.angle = angle
            self.news |= ERROR

    def date(self, last_turn: i64) -> None:
        if last_turn != self.last_turn:
            self.last_turn = last_turn
            self.news |= AGE

    def told(self) -> None:
        """Its side's clients now have it as it is."""
        self.news = 0
        self.told_x = i32(self.x)
        self.told_y = i32(self.y)
        self.told_z = i32(self.z)

    def in_sight(self) -> bool:
        return self.last_turn == HELD and self.quality >= SEEN
