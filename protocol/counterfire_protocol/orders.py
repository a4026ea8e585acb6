"""What a player can tell a unit to do."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field

from counterfire_protocol.bounds import Coordinate, Inbound, Key, Number

Reaction = Literal[
    "return_fire",
    "take_cover",
    "raise_screens",
    "answer_guns",
    "displace",
    "fire_at_will",
    "bail_out",
]
ScreenName = Literal["inertia", "albedo", "gauss", "sonic", "shimmer", "holo"]
Device = Literal[
    "infrared",
    "jammer",
    "searchlight",
    "headlights",
    "dodging",
    "sights",
    "one-handed",
    "low-gas",
    "repeater",
    "cloak",
    "stealth",
]
PostureName = Literal["standing", "kneeling", "prone"]
Mode = Literal["single", "burst", "auto"]
Pattern = Literal["line", "area"]
Link = Literal["whole", "pairs", "singly"]
ShipSize = Literal["huge", "gargantuan", "colossal"]
Ships = Annotated[int, Field(ge=1, le=4)]
Rounds = Annotated[int, Field(ge=1, le=400)]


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
    A soldier, or a vehicle with momentum, keeps to `speed` a turn, if that is given. With `near`, a
    place that the unit cannot get to is changed for the nearest that it can, within a few cells.
    """

    kind: Literal["move"]
    unit: Number
    x: Coordinate
    y: Coordinate
    patrol: NotRequired[bool]
    near: NotRequired[bool]
    speed: NotRequired[Annotated[int, Field(ge=10, le=100_000_000)]]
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

    Where a type `engages`, direct fire goes to the mount and leaves the plan standing: the mount
    fires whenever it can as the unit moves. A bomb's order plans the run over its target. `power`
    is a laser's setting, by default its highest. `at_mount` aims at a contact's surface mount.

    A firearm's `rounds` are pulls of the trigger, in a `mode` (default `single`); an `auto` pull
    fires `bullets`. The soldier spends `aim` actions aiming before each. A launcher's `rounds` make
    up its volley or barrage, and bombs from a barrage rack fall in a `pattern` (default `line`).
    For both, `munition` defaults to the first in stock. A charge's order plans the walk to its
    target.

    A ship's `rounds` are turns of firing, or missiles. A variable `link` fires `whole` unless told
    otherwise, and an automatic weapon in `auto` mode covers an area. Fire at a place, or at a
    contact that is not held, is a guess at what is in that square.
    """

    kind: Literal["fire"]
    unit: Number
    contact: NotRequired[Number]
    x: NotRequired[Coordinate]
    y: NotRequired[Coordinate]
    rounds: NotRequired[Rounds]
    mount: NotRequired[Number]
    munition: NotRequired[Key]
    direct: NotRequired[bool]
    together: NotRequired[bool]
    impact_turn: NotRequired[Number]
    spread: NotRequired[Annotated[list[AimPoint], Field(max_length=7)]]
    danger_close: NotRequired[bool]
    power: NotRequired[Number]
    at_mount: NotRequired[bool]
    mode: NotRequired[Mode]
    bullets: NotRequired[Number]
    aim: NotRequired[Annotated[int, Field(ge=0, le=12)]]
    pattern: NotRequired[Pattern]
    link: NotRequired[Link]
    then: NotRequired[bool]


class Drop(Inbound):
    """Lay mines, smoke, paint or oil behind a vehicle, on each of `rounds` turns (default 1).

    `mount` defaults to the first that can drop that. The plan stands; with `then`, the dropping
    starts when the plan so far is done. A ship's mines become units, with the
    conditions of a `fuse` order.
    """

    kind: Literal["drop"]
    unit: Number
    mount: NotRequired[Number]
    munition: NotRequired[Key]
    rounds: NotRequired[Rounds]
    size: NotRequired[ShipSize]
    ships: NotRequired[Ships]
    then: NotRequired[bool]


class Fuse(Inbound):
    """Have a ship's mine wait for this many enemy `ships` (default 1) of `size` or more (any)."""

    kind: Literal["fuse"]
    unit: Number
    size: NotRequired[ShipSize]
    ships: NotRequired[Ships]


class Cease(Inbound):
    """Call off what one `mount` is engaging, or what all are. The plan stands."""

    kind: Literal["cease"]
    unit: Number
    mount: NotRequired[Number]


class Emplace(Inbound):
    """Set a gun up now, so that it can fire as soon as it has a target."""

    kind: Literal["emplace"]
    unit: Number
    then: NotRequired[bool]


class Hold(Inbound):
    """Clear the unit's plan and its mounts' tasks. A vehicle with momentum brakes to a halt."""

    kind: Literal["hold"]
    unit: Number


class Radar(Inbound):
    """Switch the unit's radar on or off. Its plan stands."""

    kind: Literal["radar"]
    unit: Number
    on: bool


class Screen(Inbound):
    """Raise or lower the unit's screen; `screen` picks one of several. Its plan stands.

    A holo-screen shows an `image`: one of the type's `images`, or `camouflage`.
    """

    kind: Literal["screen"]
    unit: Number
    on: bool
    screen: NotRequired[ScreenName]
    image: NotRequired[Key]


class Project(Inbound):
    """Raise the holo-screen, and throw a decoy `image` a short way towards `x`, `y`.

    The decoy keeps its place beside the unit. Without an image, it is switched off.
    """

    kind: Literal["project"]
    unit: Number
    image: NotRequired[Key]
    x: NotRequired[Coordinate]
    y: NotRequired[Coordinate]


class Switch(Inbound):
    """Turn one of the type's `devices` on or off. The plan stands.

    A soldier's are parts of its stance, which it spends its actions to reach.
    """

    kind: Literal["switch"]
    unit: Number
    device: Device
    on: bool


class Posture(Inbound):
    """Have a soldier stand, kneel or lie, at an action for each step. The plan stands."""

    kind: Literal["posture"]
    unit: Number
    posture: PostureName


class Face(Inbound):
    """Turn a soldier towards a place, until it moves or takes aim. The plan stands."""

    kind: Literal["face"]
    unit: Number
    x: Coordinate
    y: Coordinate


class Refit(Inbound):
    """Have a soldier put a spare insert in its suppressor, for an action. The plan stands."""

    kind: Literal["refit"]
    unit: Number


class Unmask(Inbound):
    """Bring out the concealed mounts, or stow them. Either takes them a turn. The plan stands."""

    kind: Literal["unmask"]
    unit: Number
    on: bool


class Eject(Inbound):
    """The crew leave by their ejection seats on the next turn, and the vehicle is lost."""

    kind: Literal["eject"]
    unit: Number


class Carry(Inbound):
    """Take aboard a `passenger` on foot who stands close by, or without one set all down.

    Passengers ride unseen, and get off when they are given a plan of their own.
    """

    kind: Literal["carry"]
    unit: Number
    passenger: NotRequired[Number]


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


Order = (
    Deploy
    | Move
    | Fire
    | Drop
    | Fuse
    | Cease
    | Emplace
    | Hold
    | Radar
    | Screen
    | Project
    | Switch
    | Posture
    | Face
    | Refit
    | Unmask
    | Eject
    | Carry
    | Cover
    | React
    | Tow
    | Climb
)
TaggedOrder = Annotated[Order, Field(discriminator="kind")]
