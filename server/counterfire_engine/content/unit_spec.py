"""The traits of which a unit is made. catalogue/units.toml explains each figure."""

from typing import Annotated, Literal

from pydantic import Field

from counterfire_engine.content.fields import (
    Angle,
    Code,
    Count,
    Length,
    Percent,
    Positive,
    Spec,
    Sweep,
)
from counterfire_engine.content.infantry_spec import Dice, Kit
from counterfire_engine.content.ordnance_spec import Launcher, Minefield
from counterfire_engine.content.ship_spec import Array, Ship
from counterfire_protocol.orders import Reaction, ScreenName

Sign = Literal[
    "armour", "reflective paint", "turret", "surface mount", "weapons", "pods", "holo-screen"
]
Gear = Literal[
    "infrared",
    "jammer",
    "searchlight",
    "ejection-seat",
    "goggles",
    "camouflage",
    "projector",
    "cloak",
    "stealth",
]


class Flight(Spec):
    cruise: Annotated[Length, Field(gt=0)]
    lowest: Annotated[Length, Field(gt=0)]
    ceiling: Length
    climb: Length
    swing: Annotated[Sweep, Field(gt=0)] = 1800


class Movement(Spec):
    going: str
    speed: Length
    accelerate: Length = 0
    brake: Length = 0
    turn_speed: Length = 0
    hovers: bool = False
    grip: Count = 0
    tows: bool = False
    carries: Count = 0
    flight: Flight | None = None
    sound: str | None = None


class Body(Spec):
    nature: Literal["person", "vehicle"]
    height: Length
    seen_within: Length
    looks_like: str | None = None
    signs: list[Sign] = Field(default=[])


class RadarSpec(Spec):
    mast: Length
    range: Length
    error: Length
    shell_range: Length = 0
    draw: Count
    draw_turns: Positive = 1


class Seismic(Spec):
    foot: Length
    vehicle: Length
    error: Annotated[Length, Field(gt=0)]
    bearing: Annotated[Angle, Field(gt=0)]


class Passes(Spec):
    every: Positive
    turns: Positive


class Sensors(Spec):
    optics: Percent
    hearing: Angle | None = None
    array: bool = False
    receiver: Angle | None = None
    radar: RadarSpec | None = None
    seismic: Seismic | None = None
    passes: Passes | None = None
    grade: Annotated[int, Field(ge=-100, le=0)] = 0


class MountSpec(Spec):
    weapon: str
    ammo: Count
    stock: dict[str, Count] = Field(default={})
    universal: bool = False
    title: str = ""
    gunner: Annotated[int, Field(ge=0, le=15)] | None = None
    facing: Sweep = 0
    arc: Sweep = 3600
    min_range: Length = 0
    turret: Count = 0
    sign: Sign | None = None
    concealed: bool = False
    exposed: bool = False
    salvo: bool = False
    cyberlink: bool = False
    kit: Kit = Kit()
    launcher: Launcher = Launcher()
    array: Array = Array()


class Carriage(Spec):
    hardpoints: Literal[1, 4, 10, 20]
    powered: bool = False
    shield: bool = True
    recoil: bool = True
    autoloader: bool = False


class Laser(Spec):
    range: Length
    chance: Count
    draw: Count


class Protection(Spec):
    structure: Count = 0
    coats: Count = 0
    closed: bool = False
    vest: Dice = 0
    reflective: bool = False
    table: Annotated[int, Field(ge=-100, le=100)] = 0
    screens: list[ScreenName] = Field(default=[])
    images: list[str] = Field(default=[])
    insulated: bool = False
    laser: Laser | None = None


class Crew(Spec):
    stamina: Positive
    reaction: Count
    logic: Count
    artillery: Count = 0
    dexterity: Count = 0
    projectile: Count = 0
    size: Positive = 1
    robot: bool = False
    firearms: Dice = 0
    body: Dice = 4
    perception: Dice = 4
    dodge: Code = 9
    missile_weapons: Code = 0
    vehicle_weapons: Code = 0


class UnitSpec(Spec):
    title: str
    role: str
    price: Annotated[int, Field(ge=0, le=1_000_000_000)] = 0
    power: Count = 0
    body: Body
    movement: Movement
    sensors: Sensors
    mounts: list[MountSpec] = Field(default=[], max_length=32)
    gear: list[Gear] = Field(default=[])
    protection: Protection = Protection()
    carriage: Carriage | None = None
    minefield: Minefield | None = None
    ship: Ship | None = None
    reactions: list[Reaction] = Field(default=[])
    crew: Crew
