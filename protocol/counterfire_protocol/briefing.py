"""What everyone in a match may know from the start."""

from typing import Literal

from typing_extensions import TypedDict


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


class WeaponBrief(TypedDict):
    """A weapon's reach, its immediate blast radius, and the turns from one round to the next."""

    title: str
    min_range: int
    max_range: int
    blast: int
    reload_turns: int


class TypeBrief(TypedDict):
    """A type of unit. `orders` lists the kinds it accepts; `weapons` has one entry a mount.

    `role` picks its map symbol. `speed` is for one turn on the best ground. `radar_range` is 0
    without a radar.
    """

    title: str
    role: str
    speed: int
    structure: int
    stamina: int
    radar_range: int
    weapons: list[WeaponBrief]
    orders: list[str]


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
    chart: Chart
