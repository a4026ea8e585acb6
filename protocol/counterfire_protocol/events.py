"""What a side notices in a turn. Each is an array that starts with its kind.

Later versions add kinds, and add fields at the end: a client skips what it does not know.
"""

from typing import Literal, NamedTuple

from counterfire_protocol.briefing import Family
from counterfire_protocol.errors import RefusalCode
from counterfire_protocol.orders import Reaction, ScreenName


class Shot(NamedTuple):
    """An own gun fired at `x`, `y`, with `chance` in 100 of landing there on `impact_turn`."""

    kind: Literal["shot"]
    unit: int
    x: int
    y: int
    impact_turn: int
    chance: int
    mount: int = 0


class Launched(NamedTuple):
    """An own unit launched a `missile` with `chance` in 100, at `contact` or at a place if nil.

    A volley or a barrage of `rounds` flies as one.
    """

    kind: Literal["launched"]
    unit: int
    mount: int
    missile: int
    contact: int | None
    chance: int
    rounds: int


class Missile(NamedTuple):
    """A guided missile is in the air at the end of this turn, flying along `heading`.

    An own one has the number `missile`. An enemy one has nil, and lies within `error` of the
    place given; `alarm` is set when it is making for an own unit.
    """

    kind: Literal["missile"]
    missile: int | None
    x: int
    y: int
    z: int
    heading: int
    error: int
    alarm: bool


class Spent(NamedTuple):
    """An own `missile` is gone: it `arrived`, to whatever effect, or it ran out of range."""

    kind: Literal["spent"]
    missile: int
    arrived: bool


class Dropped(NamedTuple):
    """An own unit laid a `munition` behind it."""

    kind: Literal["dropped"]
    unit: int
    munition: str


class Cleared(NamedTuple):
    """The scar `what` at `x`, `y` has gone before its time, as a mine does when it bursts."""

    kind: Literal["cleared"]
    what: str
    x: int
    y: int
    until: int | None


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
    """A round was seen to burst or strike. `unit` is the own gun that fired it, or nil."""

    kind: Literal["impact"]
    x: int
    y: int
    unit: int | None


class Barrage(NamedTuple):
    """A rectangle was seen to be covered in bursts. Its `length` lies along `heading`."""

    kind: Literal["barrage"]
    x: int
    y: int
    heading: int
    width: int
    length: int


class Dodged(NamedTuple):
    """An own unit tried to dodge a `missile` or a `barrage`."""

    kind: Literal["dodged"]
    unit: int
    what: str
    success: bool


class Silent(NamedTuple):
    """An own unit that is `lost` on this turn was in fact destroyed earlier, unnoticed.

    The side learnt of it by a missed radio `check`, by finding the `remains`, by its failure to
    `answer` when it was needed, or at the `end`.
    """

    kind: Literal["silent"]
    unit: int
    how: str


class Heard(NamedTuple):
    """An own unit at `x`, `y` heard a `sound`, such as `artillery`, `engine` or `tremor`.

    Nine times in ten, the source lay within `error` either side of `bearing`. The `crack` of a
    passing bullet has an error of half a circle.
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
    """An own unit was hit: points of `structure` and `stamina` lost, and turns `stunned`."""

    kind: Literal["hit"]
    unit: int
    structure: int
    stamina: int
    stunned: int


class Screened(NamedTuple):
    """An own unit's `screen` stopped some `dice` of a hit, and used `power` to do it."""

    kind: Literal["screened"]
    unit: int
    screen: ScreenName
    dice: int
    power: int


class Damaged(NamedTuple):
    """What a hit did to an own vehicle: an `effect` from the damage table, told in `text`."""

    kind: Literal["damaged"]
    unit: int
    effect: str
    text: str


class Crashed(NamedTuple):
    """An own vehicle hit the ground or an obstacle at `speed`."""

    kind: Literal["crashed"]
    unit: int
    speed: int


class Ejected(NamedTuple):
    """The crew left an own vehicle. They are the unit `crew`, or nil if they came down badly."""

    kind: Literal["ejected"]
    unit: int
    crew: int | None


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

    `purpose` is `shot`, `intercept`, `control` or `pilot`. It had `chance` in 100 of `success`. In
    the `percentile` family, the die must come to that or less, and `modifiers` are the names and
    values that make it up. In a `pool`, they make up the target number that any of the `dice` must
    reach. With a `wild` die, the first, they are pips of skill, and the dice are added up. With a
    `d20`, they are added to the first die, and a second is rolled to confirm a critical hit. For
    all but the first family, `test` says in words what was needed.
    """

    kind: Literal["roll"]
    unit: int
    purpose: str
    turn: int
    dice: list[int]
    chance: int
    success: bool
    modifiers: list[tuple[str, int]]
    family: Family = "percentile"
    test: str = ""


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
    | Launched
    | Missile
    | Spent
    | Dropped
    | Cleared
    | Screened
    | Damaged
    | Crashed
    | Ejected
    | Barrage
    | Dodged
    | Silent
)
