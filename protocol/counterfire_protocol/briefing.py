"""What everyone in a match may know from the start."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from counterfire_protocol.orders import Device, Link, Mode, Reaction, ScreenName, ShipSize

GroundLook = Literal["open", "road", "woods", "buildings", "water"]
Input = Literal["place", "switch", "length", "unit", "mission", "reactions", "choice", "count"]
Delivery = Literal["gun", "missile", "bomb", "charge", "mines", "spray"]
Family = Literal["percentile", "pool", "wild", "d20"]
Volley = Literal["single", "rapid", "autofire", "committed", "barrage"]


class Chart(TypedDict):
    """The map before any damage: `width` by `height` square cells of side `cell`.

    Both layers are zlib-compressed and run row by row from the south-west corner. `heights` has a
    little-endian 16-bit number for each cell, and `ground` a byte that indexes `grounds`. For
    each of those, `looks` says what to draw it as.
    """

    width: int
    height: int
    cell: int
    heights: bytes
    ground: bytes
    grounds: list[str]
    looks: list[GroundLook]


class Zone(TypedDict):
    """A rectangle in which units deploy."""

    name: str
    west: int
    south: int
    east: int
    north: int


class Place(TypedDict):
    """A named circle on the map."""

    name: str
    x: int
    y: int
    radius: int


class Objective(Place):
    """Only `side` can score here, unless that is nil. If `vital`, each vital unit in it scores."""

    side: int | None
    vital: bool


class SideBrief(TypedDict):
    """A side's name, its deployment zones, and the points at which its guns need no spotter."""

    name: str
    zones: list[Zone]
    surveyed: list[Place]


class MunitionBrief(TypedDict):
    """A kind of shell, and what it does in a sentence."""

    title: str
    text: str


class WeaponBrief(TypedDict):
    """A weapon's reach, its immediate blast radius, and the turns from one round to the next.

    `max_range` is 0 if it cannot fire indirectly, and `direct_range` if it cannot directly.
    `together` is how many of its rounds can land on one turn. `munitions` are keys of the
    briefing's.

    `mount` names what holds it, which covers an `arc` centred `facing` clockwise of the unit's
    heading. Mines and sprays take `drop` orders, and the rest `fire`. A `powered` weapon needs no
    ammunition, and a laser's `settings` are its least and most `power`. A `salvo` leaves at once.
    Unless it is stowed, an onlooker sees its `sign`, if that is not empty.

    A firearm, of the `pool` family, has `modes`, and the least and most `bullets` of an automatic
    pull. A launcher, of the `wild` family, fires a kind of `volley` of up to `rate` rounds at once;
    a barrage takes a square number of them, unless it is a line of bombs. A `silenced` firearm has
    a silencer or a suppressor fitted. What `disarms` is for lifting minefields.

    A weapon that is not `counted` never runs out. A ship's, of the `d20` family, is an array of
    `barrels`, with `links` to choose from if it is variable, and is worse for each `increment`.
    """

    title: str
    min_range: int
    max_range: int
    blast: int
    reload_turns: int
    direct_range: int
    anti_air: bool
    together: int
    munitions: list[str]
    delivery: Delivery
    mount: str
    facing: int
    arc: int
    powered: bool
    settings: list[int]
    salvo: bool
    sign: str
    family: Family
    modes: list[Mode]
    bullets: list[int]
    volley: Volley | None
    rate: int
    counted: bool
    barrels: int
    links: list[Link]
    increment: int
    silenced: bool
    disarms: bool


class Choice(TypedDict):
    """One `value` that a blank can take."""

    value: str
    title: str


class Blank(TypedDict):
    """What a player fills in for the field `name` of an order.

    By `input`: a `place` gives `x` and `y` instead; a `switch` is true or false; a `length` or a
    `count` runs from `least` to `most`; a `choice` is one of `choices`; a `unit` is an own unit
    whose type is one of `types`, or `looks_like` one; `reactions` are some of the type's; and a
    `mission` is every field of a `fire` order. An `optional` blank can be left out.

    `shows` names the field of the unit that holds the present value. With `matches`, a switch is
    on if that field is the text given, or is a list that holds it.
    """

    name: str
    title: str
    input: Input
    shows: NotRequired[str]
    matches: NotRequired[str]
    choices: NotRequired[list[Choice]]
    optional: NotRequired[bool]
    least: NotRequired[int]
    most: NotRequired[int]
    types: NotRequired[list[str]]


class Form(TypedDict):
    """An order that a type of unit takes: its `kind`, the `fixed` fields, and the `blanks`.

    A type can have several forms of one kind. `key` is a letter that no other form of the type has,
    or empty. If it `queues`, it takes `then`. A `deployment` form is only for window 0.
    """

    kind: str
    title: str
    text: str
    key: str
    fixed: dict[str, int | str | bool]
    blanks: list[Blank]
    queues: bool
    deployment: bool


class ReactionBrief(TypedDict):
    """A standing reaction: its name, what it does, and a few words for when a unit acts on it."""

    title: str
    text: str
    report: str


class ShipBrief(TypedDict):
    """What it takes to hit a ship, and what comes off each hit. Its `structure` is hit points."""

    size: ShipSize
    defense: int
    hardness: int


class TypeBrief(TypedDict):
    """A type of unit. `orders` lists the kinds it accepts; `weapons` has one entry a mount.

    `role` picks its map symbol. `speed` is for one turn on the best ground. `radar_range` is 0
    without a radar, `shell_range` if it tracks no shells, `seismic_range` if it feels no vehicles
    move, and `ceiling` if it cannot fly. `reactions` are those that it can use. A `towed` gun can
    be hitched to a unit that takes `tow` orders. `forms` say how to write each order.

    A design `looks_like` its bare chassis. With a `brake` it has momentum, and slows to
    `turn_speed` for corners. If it `engages`, each mount takes its own target. It `carries` that
    many people. `price` is 0 if it cannot be bought. `signs` are those of its body. In a briefing,
    `forms` is empty unless the scenario fields the type: a side that buys one gets it again, whole.
    A `soldier` has a stance. For a `minefield`, that is the side of its square; otherwise it is 0.
    """

    title: str
    role: str
    speed: int
    structure: int
    stamina: int
    radar_range: int
    shell_range: int
    seismic_range: int
    weapons: list[WeaponBrief]
    orders: list[str]
    reactions: list[Reaction]
    ceiling: int
    towed: bool
    forms: list[Form]
    looks_like: str | None
    price: int
    coats: int
    accelerate: int
    brake: int
    turn_speed: int
    carries: int
    engages: bool
    screens: list[ScreenName]
    images: list[str]
    devices: list[Device]
    infrared_range: int
    searchlight_range: int
    signs: list[str]
    soldier: bool
    minefield: int
    ship: ShipBrief | None


class Briefing(TypedDict):
    """The scenario. A side scores for each of the `objectives` where it halts and sees no enemy.

    Fire aimed within `danger_close` of one's own units must say so. Each sound carries as far as
    `audible` says. A soldier who goes faster than `walk` is running, and one whose sights are up
    notices more within `front_arc` and less outside it. Each side holds a radio check every
    `check_turns`.

    In `space`, the chart is a star map, whose woods are asteroids and whose water is dust.
    Elsewhere, ships are overhead.
    """

    name: str
    title: str
    text: str
    window_turns: int
    turn_limit: int
    points_to_win: int | None
    light: Literal["day", "dusk", "night"]
    atmosphere: Literal["air", "vacuum"]
    space: bool
    sides: list[SideBrief]
    objectives: list[Objective]
    types: dict[str, TypeBrief]
    munitions: dict[str, MunitionBrief]
    reactions: dict[str, ReactionBrief]
    danger_close: int
    scar_radii: dict[str, int]
    audible: dict[str, int]
    walk: int
    front_arc: int
    check_turns: int
    chart: Chart
