"""What a player can tell a unit to do."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field

from counterfire_protocol.bounds import Coordinate, Inbound, Number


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


class Fire(Inbound):
    """Fire `rounds` (default 1) from a `mount` (default 0) at a `contact`, or at `x` and `y`.

    The gun emplaces first if it must. Each round at a contact goes to the side's latest estimate
    of it. Aiming near one's own units needs `danger_close`.
    """

    kind: Literal["fire"]
    unit: Number
    contact: NotRequired[Number]
    x: NotRequired[Coordinate]
    y: NotRequired[Coordinate]
    rounds: NotRequired[Annotated[int, Field(ge=1, le=99)]]
    mount: NotRequired[Number]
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


Order = Deploy | Move | Fire | Emplace | Hold | Radar
TaggedOrder = Annotated[Order, Field(discriminator="kind")]
