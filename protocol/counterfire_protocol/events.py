"""What a side notices in a turn. Each is an array that starts with its kind.

Later versions add kinds, and add fields at the end: a client skips what it does not know.
"""

from typing import Literal, NamedTuple

from counterfire_protocol.errors import RefusalCode
from counterfire_protocol.orders import Reaction


class Shot(NamedTuple):
    """An own gun fired at `x`, `y`, with `chance` in 100 of landing there on `impact_turn`."""

    kind: Literal["shot"]
    unit: int
    x: int
    y: int
    impact_turn: int
    chance: int


class Track(NamedTuple):
    """Radar tracks an enemy shell, fired from `contact`.

    It should land within `error` of `x`, `y` on `impact_turn`. `alarm` is set when an own unit
    stands where it could be hurt.
    """

    kind: Literal["track"]
    contact: int
    x: int
    y: int
    error: int
    impact_turn: int
    alarm: bool


class Impact(NamedTuple):
    """A shell was seen to burst. `unit` is the own gun that fired it, or nil."""

    kind: Literal["impact"]
    x: int
    y: int
    unit: int | None


class Heard(NamedTuple):
    """An own unit at `x`, `y` heard a `sound`, such as `artillery`, `engine` or `tremor`.

    Nine times in ten, the source lay within `error` either side of `bearing`.
    """

    kind: Literal["heard"]
    unit: int
    x: int
    y: int
    bearing: int
    error: int
    sound: str


class Emission(NamedTuple):
    """An own unit's warning receiver at `x`, `y` has a bearing on an enemy radar."""

    kind: Literal["emission"]
    unit: int
    x: int
    y: int
    bearing: int
    error: int


class Found(NamedTuple):
    """The side has a new contact."""

    kind: Literal["found"]
    contact: int


class Wrecked(NamedTuple):
    """A contact was seen to be destroyed."""

    kind: Literal["wrecked"]
    contact: int


class Hit(NamedTuple):
    """A blast caught an own unit: points of `structure` and `stamina` lost, and turns `stunned`."""

    kind: Literal["hit"]
    unit: int
    structure: int
    stamina: int
    stunned: int


class Lost(NamedTuple):
    """An own unit was destroyed at `x`, `y`."""

    kind: Literal["lost"]
    unit: int
    name: str
    x: int
    y: int


class Reinforced(NamedTuple):
    """An own unit joined the battle."""

    kind: Literal["reinforced"]
    unit: int


class Aborted(NamedTuple):
    """An own gun gave up a fire mission, and goes on with the rest of its plan."""

    kind: Literal["aborted"]
    unit: int
    code: RefusalCode
    text: str


class Roll(NamedTuple):
    """A roll whose inputs and outcome the side knows, by an own unit on `turn`.

    `purpose` is `shot` or `intercept`. It is a `success` if `dice` come to `chance` or less;
    `modifiers` are the names and values that make up the chance.
    """

    kind: Literal["roll"]
    unit: int
    purpose: str
    turn: int
    dice: list[int]
    chance: int
    success: bool
    modifiers: list[tuple[str, int]]


class Intercepted(NamedTuple):
    """An own unit's point-defence laser destroyed a shell."""

    kind: Literal["intercepted"]
    unit: int


class Reacted(NamedTuple):
    """An own unit acted on a standing `reaction`."""

    kind: Literal["reacted"]
    unit: int
    reaction: Reaction


class Afflicted(NamedTuple):
    """An own unit has a `condition` before turn `until`."""

    kind: Literal["afflicted"]
    unit: int
    condition: str
    until: int


Event = (
    Shot
    | Track
    | Impact
    | Heard
    | Emission
    | Found
    | Wrecked
    | Hit
    | Lost
    | Reinforced
    | Aborted
    | Roll
    | Intercepted
    | Reacted
    | Afflicted
)
