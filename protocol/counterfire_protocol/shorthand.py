"""How frames travel: bare values in a fixed order, with no names. docs/protocol.md explains it.

These forms never change within a version. Whatever is new goes in an event written out in full,
a map among the changes, the frame's `more`, or the end of an array.
"""

from typing import Any, Final, Literal, NamedTuple, cast

from counterfire_protocol import events
from counterfire_protocol.replies import Result

Coding = Literal["", "place", "turn", "word", "ellipse", "modifiers", "mounts", "plan"]


class ShortWindow(NamedTuple):
    """A `window` message, the only one that is an array."""

    window: int
    due: int | None
    mark: int
    frames: list[list[Any]]
    result: Result | None


class ShortFrame(NamedTuple):
    """`east` and `north` are where its square begins. `more` has any other fields, by name."""

    turn: int
    east: int
    north: int
    events: list[Any]
    scars: list[Any]
    units: list[Any]
    moves: list[int]
    contacts: list[Any]
    shifts: list[int]
    more: dict[str, Any] | None


class Value(NamedTuple):
    """One value on the wire. A place stands for two fields, `x` and `y`."""

    name: str
    coding: Coding


Form = tuple[Value, ...]


def _form(values: str) -> Form:
    parted = [value.partition(":") for value in values.split()]
    return tuple(Value(name, cast(Coding, coding)) for name, _, coding in parted)


# A place in the frame's square is one number, and one of its latest places can be named again.
SQUARE_BITS: Final = 16
CORNER_UNIT: Final = 1000
RECALLED: Final = 32

# Each step, and each thing's changes, begins with how far its id is above the one before.
STEP_BITS: Final = 13
STEP_GAP_BITS: Final = 6
CHANGE_GAP_BITS: Final = 4

SHOT: Final = 0
TRACK: Final = 1
IMPACT: Final = 2
HEARD: Final = 3
EMISSION: Final = 4
FOUND: Final = 5
WRECKED: Final = 6
HIT: Final = 7
ROLL: Final = 8

EVENTS: Final[dict[int, tuple[Any, Form]]] = {
    SHOT: (events.Shot, _form("unit x:place impact_turn:turn chance mount")),
    TRACK: (events.Track, _form("contact x:place error impact_turn:turn alarm")),
    IMPACT: (events.Impact, _form("x:place unit")),
    HEARD: (events.Heard, _form("unit x:place bearing error sound:word")),
    EMISSION: (events.Emission, _form("unit x:place bearing error")),
    FOUND: (events.Found, _form("contact")),
    WRECKED: (events.Wrecked, _form("contact")),
    HIT: (events.Hit, _form("unit structure stamina stunned")),
    ROLL: (
        events.Roll,
        _form("unit purpose:word turn dice chance success modifiers:modifiers family:word test"),
    ),
}

SCAR: Final = _form("what:word x:place until:turn")

# The parts that change most have the low bits, which share one byte with the gap.
UNIT_PLAN: Final = 1
UNIT_MOUNTS: Final = 2
UNIT_POWER: Final = 4
UNIT_PLACE: Final = 8
UNIT_DRIVE: Final = 16
UNIT_HEALTH: Final = 32
UNIT_STANCE: Final = 64
UNIT_RADAR: Final = 128
UNIT_STATE: Final = 256
UNIT_GEAR: Final = 512
UNIT_DRILL: Final = 1024
UNIT_NAME: Final = 2048

# In the order in which they are written.
UNIT_PARTS: Final = {
    UNIT_NAME: _form("name type seat vital zone"),
    UNIT_PLACE: _form("x:place z"),
    UNIT_STANCE: _form("stance:word"),
    UNIT_HEALTH: _form("structure stamina recovers_turn"),
    UNIT_RADAR: _form("radar"),
    UNIT_POWER: _form("power"),
    UNIT_MOUNTS: _form("mounts:mounts"),
    UNIT_DRIVE: _form("heading speed"),
    UNIT_DRILL: _form("posture drill"),
    UNIT_GEAR: _form("top_speed faults running screen_name image fuse decoy unmasked"),
    UNIT_STATE: _form("screen prone conditions reactions towed_by climbing_to"),
    UNIT_PLAN: _form("plan:plan"),
}

CONTACT_AGE: Final = 1
CONTACT_ROUNDS: Final = 2
CONTACT_ERROR: Final = 4
CONTACT_PLACE: Final = 8
CONTACT_IDENTITY: Final = 16
CONTACT_WRECKED: Final = 32

CONTACT_PARTS: Final = {
    CONTACT_PLACE: _form("x:place z"),
    CONTACT_ERROR: _form("quality:word error:ellipse"),
    CONTACT_AGE: _form("last_turn:turn"),
    CONTACT_IDENTITY: _form("nature:word signs side type"),
    CONTACT_ROUNDS: _form("rounds"),
    CONTACT_WRECKED: _form("wrecked"),
}

# Each is sent as its index. Any other word is sent as text.
WORDS: Final = (
    *("mobile", "emplacing", "emplaced", "packing"),
    *("heard", "blip", "seen", "identified"),
    *("unknown", "person", "vehicle", "firing-position", "emitter", "minefield"),
    *("crater", "wreck", "rubble", "smoke", "gas", "flare", "smokescreen", "paint", "oil", "mine"),
    *("artillery", "cannon", "mortar", "tremor", "impact", "engine", "machine-gun", "rocket"),
    *("aircraft", "rifle", "suppressed", "subsonic", "crack", "action"),
    *("shot", "intercept", "control", "pilot", "percentile", "pool", "wild", "d20"),
    *("logic", "dexterity", "skill", "heavy weapon", "indirect fire", "registering", "range"),
    *("target moving", "target running", "target still", "target dodging", "targeting", "gunner"),
    *("soft cover", "hard cover", "cover", "fire control", "remote sensor", "point defence"),
)
