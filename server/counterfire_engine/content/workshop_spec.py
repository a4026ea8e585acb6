"""What designs are made of. catalogue/workshop.toml explains each figure."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, ValidationError

from counterfire_engine.content.fields import Count, Percent, Positive, Spec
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
from counterfire_protocol.briefing import Delivery
from counterfire_protocol.designs import Facing
from counterfire_protocol.orders import ScreenName

Traits = dict[str, Any]  # part of a unit, as a file writes it
Limit = Literal["turrets", "pods", "posts"]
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
    price: Positive
    mass: Count = 0
    size: Positive
    spaces: Count
    cargo: Count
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
    counts: Limit | None = None
    sizes: dict[str, Size] = Field(default={})
    price: Count = 0
    fees: Percent = 100
    mass: Count = 0
    outside: bool = False
    arc: Annotated[int, Field(ge=1, le=360)] = 360
    facings: list[Facing] = Field(default=[])
    min_range: Count = 0
    sign: Sign
    concealable: bool = False
    concealed: bool = False
    exposed: bool = False
    universal: bool = False
    tubes: bool = False


class Pack(Spec):
    rounds: Positive = 1
    price: Count
    mass: Count


class Armament(Spec):
    text: str = ""
    price: Count
    fee: Count
    mass: Count
    rounds: Annotated[int, Field(ge=1, le=999)] = 1
    pack: Pack | None = None
    single: bool = False
    portable: bool = False
    rocket: bool = False
    turreted: bool = False
    gear: Gear | None = None


class Item(Spec):
    title: str
    text: str
    price: Count
    mass: Count


class Equipment(Item):
    powered: bool = False
    each_seat: bool = False
    needs: ScreenName | None = None


class Adapters(Spec):
    weapons: Positive
    other: Positive


class WorkshopSpec(Spec):
    structure_a_coat: Count
    emitters_a_size: Count
    emitter_mass: Count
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
    equipment: dict[Gear | Literal["radar"], Equipment]
    extras: dict[Extra, Item]
