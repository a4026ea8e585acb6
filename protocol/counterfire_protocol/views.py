"""What a side knows: a snapshot of it, and the frames that keep the snapshot current."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, NotRequired

from typing_extensions import TypedDict

from counterfire_protocol.briefing import TypeBrief
from counterfire_protocol.events import Event, Shot, Track
from counterfire_protocol.orders import Device, PostureName, Reaction, ScreenName, ShipSize

Stance = Literal["mobile", "emplacing", "emplaced", "packing"]
Quality = Literal["heard", "blip", "seen", "identified"]


class MoveTask(NamedTuple):
    """The corners that are left of a route, as x, y, x, y and so on."""

    kind: Literal["move"]
    route: list[int]
    patrol: bool


class FireTask(NamedTuple):
    """A fire mission with `rounds` left, at `contact` or, when that is nil, at `x`, `y`.

    `munition` indexes the weapon's. `impact_turn` is nil unless the rounds land together, and 0
    until their turn is settled. The task of a mount that drops things has no target.
    """

    kind: Literal["fire"]
    contact: int | None
    x: int
    y: int
    rounds: int
    mount: int
    munition: int
    direct: bool
    impact_turn: int | None


class EmplaceTask(NamedTuple):
    """Setting the gun up."""

    kind: Literal["emplace"]


Task = MoveTask | FireTask | EmplaceTask


class Mount(NamedTuple):
    """One weapon: its rounds in all, the first turn on which it is loaded, and each munition's.

    Where the type `engages`, it may have a `task` of its own, be `stowed` out of sight, or be
    `wrecked`.
    """

    ammo: int
    loaded_turn: int
    stock: list[int]
    task: FireTask | None = None
    stowed: bool = False
    wrecked: bool = False


class Drill(NamedTuple):
    """How far a soldier has got towards its stance, and the actions that it has spent `aimed`.

    `insert` is the rounds left in its suppressor's insert, and `spares` counts the fresh ones.
    """

    posture: PostureName
    sighted: bool
    low_gas: bool
    cocked: bool
    aimed: int
    insert: int
    spares: int


class Fusing(NamedTuple):
    """What a ship's mine waits for. It is `armed` once its layer has left."""

    size: ShipSize
    ships: int
    armed: bool


class Decoy(NamedTuple):
    """A projected `image` of a type, `dx` east and `dy` north of its unit."""

    image: str
    dx: int
    dy: int


class Condition(NamedTuple):
    """What ails a unit on every turn before `until`.

    It is `tangled`, `foamed`, `shorted`, `burning`, `ducking`, `blinded`, `painted`, `skidding`,
    `falling` or `ejecting`.
    """

    name: str
    until: int


@dataclass(slots=True)
class Unit:
    """One of the side's own units.

    `type` is a key of the briefing's `types`, `seat` commands it, and `zone` is an index into its
    side's zones. It cannot act before `recovers_turn`. `structure` is the vehicle's and `stamina`
    the crew's. `radar` says whether its radar is on, and `power` is what is left to run it,
    its `screen` and its other gear. `towed_by` is the unit that it is hitched to, or rides in. An
    aircraft is making for the height `climbing_to`.

    A side that has `vital` units is defeated when they are all lost.

    `heading` and last turn's `speed` are kept for types with a `brake`. `faults` are the lasting
    effects of damage, which may have lowered `top_speed`. `running` lists the devices that are on.
    `screen_name` is the screen that is up, or would be raised, and `image` is what it shows if it
    is a holo-screen. `unmasked` says that a concealed mount is out.

    A soldier keeps a `heading`, and has the `posture` that it was told to take and a `drill`.
    A unit that was killed unawares goes on as if it lived, until the side finds out.
    """

    id: int
    name: str
    type: str
    seat: int
    zone: int
    vital: bool
    x: int
    y: int
    z: int
    stance: Stance
    structure: int
    stamina: int
    recovers_turn: int
    radar: bool
    power: int
    screen: bool
    prone: bool
    conditions: list[Condition]
    reactions: list[Reaction]
    towed_by: int | None
    climbing_to: int
    mounts: list[Mount]
    plan: list[Task]
    heading: int
    speed: int
    top_speed: int
    faults: list[str]
    running: list[Device]
    screen_name: ScreenName | None
    image: str | None
    decoy: Decoy | None
    unmasked: bool
    posture: PostureName | None
    drill: Drill | None
    fuse: Fusing | None


class Ellipse(NamedTuple):
    """The truth lies inside nine times in ten: half-axes, and the bearing of the longer."""

    major: int
    minor: int
    bearing: int


@dataclass(slots=True)
class Contact:
    """Something of the enemy's that the side has sensed. Its `id` is the side's own.

    `last_turn` is nil while sensors hold it; otherwise it is a ghost, last sensed on that turn.
    `nature` is `unknown`, `person`, `vehicle`, `firing-position`, `emitter` or `minefield`; it is
    in the air if `z` is above 0. `type` and `side` are nil until it is identified.
    `rounds` counts the shells that radar has tracked from it.

    A designed vehicle's `type` is what it looks like: a bare chassis. `signs` lists what has been
    seen on it: `armour`, `reflective paint`, `turret`, `surface mount`, `weapons`, `pods`, or a
    `holo-screen` that fooled nobody. With none, it passes for civilian.
    """

    id: int
    x: int
    y: int
    z: int
    error: Ellipse
    quality: Quality
    last_turn: int | None
    nature: str
    type: str | None
    side: int | None
    rounds: int
    wrecked: bool
    signs: list[str]


class Scar(NamedTuple):
    """Something on the ground that the side has seen. It goes on turn `until`, if that is set.

    It is a `crater`, `wreck`, `rubble`, `smoke`, `gas`, `flare`, `smokescreen`, `paint`, `oil` or
    `mine`.
    """

    what: str
    x: int
    y: int
    until: int | None


class Step(NamedTuple):
    """The unit or contact with this `id` is `dx` further east and `dy` further north."""

    id: int
    dx: int
    dy: int


class Snapshot(TypedDict):
    """All that a side knows after `turn`. `flying` holds the shells that have yet to land.

    `types` adds those that the side has bought, designed or been given, to the briefing's.
    """

    turn: int
    units: list[Unit]
    contacts: list[Contact]
    scars: list[Scar]
    flying: list[Shot | Track]
    score: int
    defeated: bool
    types: NotRequired[dict[str, TypeBrief]]


class Frame(TypedDict):
    """What one turn changed in a side's snapshot. Empty fields are left out.

    Each entry of `units` and `contacts` has an `id` and the fields that changed, or all fields if
    it is new. `moves` are steps of units and `shifts` of contacts; one that climbs, goes far or was
    put somewhere by an order has `x`, `y` and `z` in its entry instead. `lost` units and
    `forgotten` contacts leave the snapshot. A `shot` or `track` event is `flying` until its
    `impact_turn`, and a `cleared` event takes a scar away. The first frame repeats the snapshot's
    `types`, and a later one has them all again if a referee's unit adds to them.

    It travels in shorthand.
    """

    turn: int
    units: NotRequired[list[dict[str, Any]]]
    moves: NotRequired[list[Step]]
    lost: NotRequired[list[int]]
    contacts: NotRequired[list[dict[str, Any]]]
    shifts: NotRequired[list[Step]]
    forgotten: NotRequired[list[int]]
    scars: NotRequired[list[Scar]]
    events: NotRequired[list[Event]]
    score: NotRequired[int]
    defeated: NotRequired[bool]
    types: NotRequired[dict[str, TypeBrief]]
