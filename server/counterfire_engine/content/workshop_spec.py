"""What designs are made of. catalogue/workshop.toml explains each figure."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, ValidationError, model_validator

from counterfire_engine.content.fields import Count, Mass, Percent, Positive, Spec
from counterfire_engine.content.infantry_spec import Dice, Grip, Kit
from counterfire_engine.content.ship_spec import Resisted, Ship
from counterfire_engine.content.shipyard_spec import (
    DC,
    AddedDC,
    ArrayKind,
    Hull,
    Licence,
    PurchaseTerms,
)
from counterfire_engine.content.unit_spec import (
    Body,
    Crew,
    Gear,
    Movement,
    Protection,
    RadarSpec,
    Sensors,
    Sign,
)
from counterfire_protocol.briefing import Delivery, Volley
from counterfire_protocol.designs import Facing
from counterfire_protocol.orders import ScreenName

Traits = dict[str, Any]  # part of a unit, as a file writes it
Limit = Literal["turrets", "pods", "posts"]
UpgradeName = Literal["step", "range", "damage", "ammunition", "universal"]
Extra = Literal[
    "power_packs",
    "images",
    "cyberlink",
    "reflective_paint",
    "drive",
    "shield",
    "recoil",
    "autoloader",
]


def _sound(part: type[Spec]) -> AfterValidator:
    """Checks traits as that part of a unit, but keeps them in the file's metres and degrees."""

    def check(traits: Traits) -> Traits:
        try:
            part.model_validate(traits)
        except ValidationError as error:
            first = error.errors()[0]
            raise ValueError(f"in `{first['loc'][0]}`: {first['msg']}") from None
        return traits

    return AfterValidator(check)


class Room(Spec):
    most: Count = 0
    sizes: list[str] = Field(default=[])


class Chassis(Spec):
    title: str
    text: str
    role: str
    carriage: bool = False
    price: Count = 0
    mass: Mass = 0
    size: Positive
    spaces: Count
    cargo: Annotated[int, Field(ge=0, le=1_000_000_000)]
    seats: Annotated[int, Field(ge=1, le=15)]
    places: Count = 0
    coats: tuple[Count, Count] = (0, 0)
    coat_price: tuple[Count, Count] = (0, 0)
    screen_price: Count = 0
    mounts: list[str]
    turrets: Room = Room()
    pods: Room = Room()
    posts: Room = Room()
    body: Annotated[Traits, _sound(Body)]
    movement: Annotated[Traits, _sound(Movement)]
    protection: Annotated[Traits, _sound(Protection)]
    crew: Traits = Field(default={})
    hull: Hull | None = None
    ship: Annotated[Traits, _sound(Ship)] | None = None

    @property
    def on_foot(self) -> bool:
        return bool(self.body["nature"] == "person")

    def room(self, limit: Limit) -> Room:
        return {"turrets": self.turrets, "pods": self.pods, "posts": self.posts}[limit]


class Size(Spec):
    spaces: Positive
    price: Count
    bears: str | None = None


class MountKind(Spec):
    title: str
    text: str
    stands_for: str | None = None
    holds: list[Delivery]
    portable: bool = False
    personal: bool = False
    counts: Limit | None = None
    sizes: dict[str, Size] = Field(default={})
    price: Count = 0
    fees: Percent = 100
    mass: Mass = 0
    outside: bool = False
    arc: Annotated[int, Field(ge=1, le=360)] = 360
    facings: list[Facing] = Field(default=[])
    min_range: Count = 0
    sign: Sign | None = None
    concealable: bool = False
    concealed: bool = False
    exposed: bool = False
    universal: bool = False
    tubes: bool = False
    array: ArrayKind | None = None


class Priced(Spec):
    """A ship's part is priced by its DC, and need not weigh anything."""

    price: Count = 0
    mass: Mass = 0

    @model_validator(mode="after")
    def _has_a_price(self) -> Self:
        given = self.model_fields_set
        if given.isdisjoint({"dc", "purchase"}) and not given >= {"price", "mass"}:
            raise ValueError("give a `price` and a `mass`")
        return self


class Pack(Priced):
    rounds: Positive = 1
    dc: DC | None = None


class Armament(Priced):
    text: str = ""
    purchase: PurchaseTerms | None = None
    fee: Count = 0
    rounds: Annotated[int, Field(ge=1, le=999)] = 1
    pack: Pack | None = None
    single: bool = False
    portable: bool = False
    rocket: bool = False
    turreted: bool = False
    gear: Gear | None = None
    personal: bool = False
    role: str | None = None
    ported: bool = False
    fired_from: list[str] = Field(default=[])


class Item(Priced):
    title: str
    text: str


class Equipment(Item):
    powered: bool = False
    each_seat: bool = False
    needs: ScreenName | None = None
    personal: bool = False
    gear: Gear | None = None
    power: Count = 0
    vest: Dice = 0
    purchase: PurchaseTerms | None = None
    resists: dict[Resisted, Annotated[int, Field(ge=1, le=1000)]] = Field(default={})
    threat: Annotated[int, Field(ge=0, le=4)] = 0

    @property
    def passive(self) -> bool:
        """It changes a figure of its unit, and is no gear."""
        return bool(self.vest or self.resists or self.threat)


class Accessory(Spec):
    title: str
    text: str
    price: Count
    mass: dict[Grip, Mass]
    gives: Annotated[Traits, _sound(Kit)]
    needs: str | None = None
    ported: bool = False
    also: Item | None = None
    spare: Item | None = None


class VolleyKind(Spec):
    title: str
    text: str
    times: Annotated[int, Field(ge=1, le=20)]
    rate: Positive
    rates: tuple[Positive, Annotated[int, Field(ge=1, le=400)]]


class Upgrade(Spec):
    title: str
    text: str
    percent: Count
    most: Annotated[int, Field(ge=1, le=9)]


class Adapters(Spec):
    weapons: Positive
    other: Positive


class Shipyard(Spec):
    credits_dc: DC
    credits: Annotated[list[Positive], Field(min_length=1)]
    volleys: dict[Volley, AddedDC]
    munitions: dict[str, AddedDC]
    sensors: Annotated[Traits, _sound(Sensors)]
    licences: Annotated[dict[str, Licence], Field(min_length=1)]

    def price(self, dc: int) -> int:
        doublings, step = divmod(dc - self.credits_dc, len(self.credits))
        return max(int(self.credits[step] * 2**doublings), 1)


class WorkshopSpec(Spec):
    structure_a_coat: Count
    emitters_a_size: Count
    emitter_mass: Mass
    images: Count
    like_size: Count
    platform: Positive
    links: Count
    driver_links: Count
    pack_power: Annotated[int, Field(ge=1, le=10_000)]
    adapters: Adapters
    powered_percent: Count
    powered_mass_percent: Count
    stripped_percent: Annotated[int, Field(ge=0, le=49)]
    artillery: Count
    sensors: Annotated[Traits, _sound(Sensors)]
    radar: Annotated[Traits, _sound(RadarSpec)]
    crew: Annotated[Traits, _sound(Crew)]
    powered: Traits
    screen_percent: dict[ScreenName, Count]
    munition_percent: dict[str, Count]
    chassis: dict[str, Chassis]
    mounts: dict[str, MountKind]
    weapons: dict[str, Armament]
    equipment: dict[str, Equipment]
    extras: dict[Extra, Item]
    kit: dict[str, Accessory] = Field(default={})
    volleys: dict[Volley, VolleyKind] = Field(default={})
    upgrades: dict[UpgradeName, Upgrade] = Field(default={})
    shipyard: Shipyard | None = None

    @property
    def yard(self) -> Shipyard:
        """A workshop that sells any part of a ship has one."""
        assert self.shipyard is not None
        return self.shipyard
