"""What everyone in a match may know from the start."""

from typing import Literal

from typing_extensions import TypedDict

from counterfire_protocol.orders import Reaction


class Chart(TypedDict):
    """The map before any damage: `width` by `height` square cells of side `cell`.

    Both layers are zlib-compressed and run row by row from the south-west corner. `heights` has a
    little-endian 16-bit number for each cell, and `ground` a byte that indexes `grounds`.
    """

    width: int
    height: int
    cell: int
    heights: bytes
    ground: bytes
    grounds: list[str]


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


class TypeBrief(TypedDict):
    """A type of unit. `orders` lists the kinds it accepts; `weapons` has one entry a mount.

    `role` picks its map symbol. `speed` is for one turn on the best ground. `radar_range` is 0
    without a radar, and `ceiling` if it cannot fly. `reactions` are those that it can use. A
    `towed` gun can be hitched to a unit that takes `tow` orders.
    """

    title: str
    role: str
    speed: int
    structure: int
    stamina: int
    radar_range: int
    weapons: list[WeaponBrief]
    orders: list[str]
    reactions: list[Reaction]
    ceiling: int
    towed: bool


class Briefing(TypedDict):
    """The scenario. A side scores for each of the `objectives` where it halts and sees no enemy."""

    name: str
    title: str
    text: str
    window_turns: int
    turn_limit: int
    points_to_win: int | None
    light: Literal["day", "dusk", "night"]
    atmosphere: Literal["air", "vacuum"]
    sides: list[SideBrief]
    objectives: list[Place]
    types: dict[str, TypeBrief]
    munitions: dict[str, MunitionBrief]
    scar_radii: dict[str, int]
    chart: Chart
