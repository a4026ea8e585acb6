"""Chat and map markers. These commands share the rising ids of a seat's orders."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from counterfire_protocol.bounds import PLAIN_TEXT, Coordinate, Inbound, Name, Number

Words = Annotated[str, Field(min_length=1, max_length=300, pattern=PLAIN_TEXT)]
MarkerKind = Literal["note", "enemy", "attack", "defend", "danger"]


class Say(Inbound):
    """Say something to `all`, or to the seat's `side`. Reply: `ack`; each listener gets `said`.

    A spectator speaks only to its side. A referee names the `side` that it speaks to.
    """

    type: Literal["say"]
    id: Number
    to: Literal["all", "side"]
    text: Words
    side: NotRequired[Number]


class Mute(Inbound):
    """Stop being sent a `seat`'s chat, or start again. Nobody else is told. Reply: `ack`."""

    type: Literal["mute"]
    id: Number
    seat: Number
    muted: bool


class Mark(Inbound):
    """Put a marker on the side's map. Reply: `ack`; all the side gets `markers`."""

    type: Literal["mark"]
    id: Number
    kind: MarkerKind
    x: Coordinate
    y: Coordinate
    label: NotRequired[Name]


class Unmark(Inbound):
    """Take a `marker` off the side's map. Reply: `ack`; all the side gets `markers`."""

    type: Literal["unmark"]
    id: Number
    marker: Number


class Line(TypedDict):
    """What a `seat` said, `at` a time in milliseconds since 1970. `side` is nil in open chat."""

    seat: int
    name: str
    side: int | None
    text: str
    at: int


class Marker(TypedDict):
    """A note that a `seat` put on its side's map. Each `side` numbers its own."""

    id: int
    seat: int
    side: int
    kind: MarkerKind
    x: int
    y: int
    label: str


class Conversation(TypedDict):
    """The latest `chat` that a seat can hear, the `markers` that it sees, and the seats `muted`."""

    chat: list[Line]
    markers: list[Marker]
    muted: list[int]


class Said(TypedDict):
    """A line of chat."""

    type: Literal["said"]
    line: Line


class Markers(TypedDict):
    """All of a `side`'s markers, after a change."""

    type: Literal["markers"]
    side: int
    markers: list[Marker]


Talk = Say | Mute | Mark | Unmark
