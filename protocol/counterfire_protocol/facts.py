"""The truth that no side's frames hold, told only after the end. Each row starts with its kind.

Later versions add kinds, and add fields at the end: a client skips what it does not know.
"""

from typing import Literal, NamedTuple

from counterfire_protocol.briefing import Delivery


class Shell(NamedTuple):
    """A round left `unit` of `side` on `turn`, and really came down at `x`, `y`.

    It was aimed at that side's `contact`, or at a place if that is nil. `delivery` is its weapon's.
    """

    kind: Literal["shell"]
    turn: int
    side: int
    unit: int
    x: int
    y: int
    impact_turn: int
    contact: int | None
    delivery: Delivery


class Flown(NamedTuple):
    """Where a guided `missile` of `side` really was at the end of `turn`."""

    kind: Literal["flown"]
    turn: int
    side: int
    missile: int
    x: int
    y: int
    z: int
    heading: int


class Downed(NamedTuple):
    """The shell that would have come down at `x`, `y` on `turn` was shot out of the air."""

    kind: Literal["downed"]
    turn: int
    x: int
    y: int


class Marked(NamedTuple):
    """A scar other than a crater appeared, whether or not anyone saw it."""

    kind: Literal["marked"]
    turn: int
    what: str
    x: int
    y: int
    until: int | None


class Finding(NamedTuple):
    """The unit `by` of `side` gained `contact`, which was really `unit` of `unit_side`.

    `means` is `sight`, `infrared`, `searchlight`, `radar`, `seismic`, `shell-track`, `sound` or
    `emission`. The unit was `doing` one of `still`, `moving`, `firing`, `emitting` or `lit`; or
    `projecting`, and the contact was its decoy. A contact has a finding each time that it is
    gained again, or comes into sight.
    """

    kind: Literal["finding"]
    turn: int
    side: int
    by: int
    contact: int
    means: str
    unit_side: int
    unit: int
    doing: str


class Loss(NamedTuple):
    """`unit` of `side` was destroyed. `cause` is `shell`, `fire`, `gas`, `crash` or `abandoned`;
    or `referee`, who removed it.

    A shell is any round, missile, bomb, charge or mine. For one, `shell` gives the side and unit
    that it came from, and the x and y of its own row.
    """

    kind: Literal["loss"]
    turn: int
    side: int
    unit: int
    cause: str
    shell: list[int] | None


class Placed(NamedTuple):
    """The referee gave `side` this `unit`."""

    kind: Literal["placed"]
    turn: int
    side: int
    unit: int


class Planted(NamedTuple):
    """The referee planted a false contact for `side`, which is gone on turn `until`.

    It seemed to be a `type` of `unit_side`. A finding of it names this `unit`, which no side has.
    """

    kind: Literal["planted"]
    turn: int
    side: int
    unit_side: int
    unit: int
    type: str
    x: int
    y: int
    until: int


Fact = Shell | Flown | Downed | Marked | Finding | Loss | Placed | Planted
