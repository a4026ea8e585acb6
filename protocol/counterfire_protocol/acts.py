"""What a referee can do. Each is a command: it has a rising id, and its reply is `ack`."""

from typing import Annotated, Final, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from counterfire_protocol.bounds import Coordinate, Inbound, Key, Number

LONGEST_PLANT: Final = 1000  # turns


class PlaceUnit(Inbound):
    """A unit of one of the briefing's types joins a `side`, under its first seat or this `seat`."""

    kind: Literal["place"]
    side: Number
    type: Key
    x: Coordinate
    y: Coordinate
    seat: NotRequired[Number]


class RemoveUnit(Inbound):
    """A `side` loses a `unit`, which leaves no wreck.

    What it carried or towed is set down, or is lost too if it cannot stand there.
    """

    kind: Literal["remove"]
    side: Number
    unit: Number


class PlantContact(Inbound):
    """For some `turns`, one `side` senses a halted unit that is not there, as it would a real one.

    It `seems` to belong to the next side, unless another is named. Nothing harms it.
    """

    kind: Literal["plant"]
    side: Number
    type: Key
    x: Coordinate
    y: Coordinate
    turns: Annotated[int, Field(ge=1, le=LONGEST_PLANT)]
    seems: NotRequired[Number]


Act = PlaceUnit | RemoveUnit | PlantContact


class Enact(Inbound):
    """Put an `act` on the docket. It takes effect when the open `window` resolves."""

    type: Literal["act"]
    id: Number
    window: Number
    act: Annotated[Act, Field(discriminator="kind")]


class Retract(Inbound):
    """Take an act off the docket. `act` is the id of the command that put it there."""

    type: Literal["retract"]
    id: Number
    window: Number
    act: Number


class StopClock(Inbound):
    """Call a recess, which players cannot end; or, if not `stopped`, end any recess."""

    type: Literal["recess"]
    id: Number
    stopped: bool


class Rule(Inbound):
    """End the match now. `winner` is a side, or nil for a draw."""

    type: Literal["rule"]
    id: Number
    window: Number
    winner: Number | None


RefereeCommand = Enact | Retract | StopClock | Rule


class Docketed(TypedDict):
    """An `act` that is waiting, with the `id` of its command."""

    id: int
    act: Act


class Docket(TypedDict):
    """All the acts that wait for `window` to resolve. The referee gets it after each change."""

    type: Literal["docket"]
    window: int
    acts: list[Docketed]
