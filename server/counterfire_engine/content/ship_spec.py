"""Starships and their weapons. catalogue/starships.toml explains each figure."""

from typing import Annotated, Literal

from pydantic import Field

from counterfire_engine.content.fields import Count, Length, Percent, Positive, Spec
from counterfire_protocol.orders import ShipSize

DamageType = Literal["energy", "fire", "ballistic"]
Resisted = Literal["fire", "ballistic"]  # nothing resists plain energy
Bonus = Annotated[int, Field(ge=-50, le=50)]


class StarshipRules(Spec):
    square: Annotated[Length, Field(gt=0)]
    sizes: dict[ShipSize, int]
    increment: int
    further_attack: int
    battery: int
    autofire_spaces: Positive
    autofire: int
    area_defense: int
    place_defense: int
    ground_defense: int
    assumed_defense: int
    cloak_miss: Count
    stealth_miss: Count
    stealth_radar: Percent
    cloak_draw: Count
    stealth_draw: Count
    flash_error: Length
    orbit: Annotated[Length, Field(gt=0)]
    mines_a_square: Positive
    mine_pilot: int
    mine_set_off: Count


class ShipWeapon(Spec):
    increment: Length = 0
    threat: Annotated[int, Field(ge=2, le=20)] = 20
    type: DamageType = "energy"
    rate: Literal["single", "semi", "auto"] = "single"


class Array(Spec):
    """Like weapons that one mount fires with one roll."""

    barrels: Annotated[int, Field(ge=1, le=16)] = 1
    link: Literal["fixed", "variable", "battery"] = "fixed"


class Ship(Spec):
    size: ShipSize
    defense: Bonus
    hardness: Count
    resists: dict[Resisted, Count] = Field(default={})
    gunner: Bonus = 0
    attacks: Annotated[int, Field(ge=1, le=4)] = 1
    pilot: Bonus = 0
    targeting: Bonus = 0
    threat: Annotated[int, Field(ge=0, le=4)] = 0
