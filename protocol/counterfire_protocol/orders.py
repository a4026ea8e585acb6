"""What a player can tell a unit to do."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field

from counterfire_protocol.bounds import Coordinate, Inbound, Key, Number

Reaction = Literal["return_fire", "take_cover", "raise_screens", "answer_guns", "displace"]


class Deploy(Inbound):
    """Place a unit inside its zone and clear its plan. Only in window 0."""

    kind: Literal["deploy"]
    unit: Number
    x: Coordinate
    y: Coordinate


class Move(Inbound):
    """Go to a place, around whatever the unit cannot cross. An emplaced gun packs first.

    With `then`, the order joins the end of the unit's plan instead of replacing it; a chain of
    moves makes waypoints. With `patrol`, the unit shuttles along the route until told otherwise.
    """

    kind: Literal["move"]
    unit: Number
    x: Coordinate
    y: Coordinate
    patrol: NotRequired[bool]
    then: NotRequired[bool]


class AimPoint(Inbound):
    """A place for one round."""

    x: Coordinate
    y: Coordinate


class Fire(Inbound):
    """Fire `rounds` (default 1) from a `mount` (default 0) at a `contact`, or at `x` and `y`.

    The gun emplaces first if it must. Each round at a contact goes to the side's latest estimate
    of it. Aiming near one's own units needs `danger_close`. `munition` defaults to the weapon's
    first. `direct` fire needs a clear line and no emplacing; it is implied for a weapon that has
    no other kind, and at a contact in the air.

    With `together` the rounds land on one turn, the earliest possible; with `impact_turn`, on that
    turn, so that several guns can share it. `spread` gives the second and later of those rounds
    their own aim points.
    """

    kind: Literal["fire"]
    unit: Number
    contact: NotRequired[Number]
    x: NotRequired[Coordinate]
    y: NotRequired[Coordinate]
    rounds: NotRequired[Annotated[int, Field(ge=1, le=99)]]
    mount: NotRequired[Number]
    munition: NotRequired[Key]
    direct: NotRequired[bool]
    together: NotRequired[bool]
    impact_turn: NotRequired[Number]
    spread: NotRequired[Annotated[list[AimPoint], Field(max_length=7)]]
    danger_close: NotRequired[bool]
    then: NotRequired[bool]


class Emplace(Inbound):
    """Set a gun up now, so that it can fire as soon as it has a target."""

    kind: Literal["emplace"]
    unit: Number
    then: NotRequired[bool]


class Hold(Inbound):
    """Clear the unit's plan."""

    kind: Literal["hold"]
    unit: Number


class Radar(Inbound):
    """Switch the unit's radar on or off. Its plan stands."""

    kind: Literal["radar"]
    unit: Number
    on: bool


class Screen(Inbound):
    """Raise or lower the unit's screen. Its plan stands."""

    kind: Literal["screen"]
    unit: Number
    on: bool


class Cover(Inbound):
    """People on foot, or the crew of a carriage, drop their plan and lie prone until they act."""

    kind: Literal["cover"]
    unit: Number


class React(Inbound):
    """Replace the unit's standing reactions. Its plan stands."""

    kind: Literal["react"]
    unit: Number
    reactions: Annotated[list[Reaction], Field(max_length=8)]


class Tow(Inbound):
    """Hitch a towed `gun` that stands close by, or without one unhitch.

    The gun packs, and then goes wherever the unit does until it is given a plan of its own.
    """

    kind: Literal["tow"]
    unit: Number
    gun: NotRequired[Number]


class Climb(Inbound):
    """Have an aircraft climb or sink to a height `z` above the ground. Its plan stands."""

    kind: Literal["climb"]
    unit: Number
    z: Coordinate


Order = Deploy | Move | Fire | Emplace | Hold | Radar | Screen | Cover | React | Tow | Climb
TaggedOrder = Annotated[Order, Field(discriminator="kind")]
