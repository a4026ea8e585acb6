"""Weapons and what they fire. catalogue/weapons.toml and munitions.toml explain each figure."""

from typing import Annotated, Literal

from pydantic import Field

from counterfire_engine.content.fields import (
    Angle,
    Count,
    Length,
    Percent,
    Positive,
    Roll,
    Rolled,
    Spec,
)
from counterfire_engine.content.infantry_spec import Firearm
from counterfire_engine.content.ordnance_spec import Ordnance, Warhead
from counterfire_engine.content.ship_spec import ShipWeapon
from counterfire_protocol.briefing import Delivery

NO_ROLL = Roll(0, 1, 1, 0)

Harm = Literal["ballistic", "laser", "flame", "crash", "electrical", "sonic"]


class Secondary(Spec):
    damage: Rolled
    stun: Rolled


class MunitionSpec(Spec):
    title: str
    text: str
    effect: Literal[
        "explosive",
        "strike",
        "shock",
        "fire",
        "stun",
        "tangle",
        "foam",
        "crush",
        "dazzle",
        "disarm",
        "cloud",
    ]
    prone: Literal["quarter", "secondary"] = "quarter"
    proximity: bool = False
    blast_percent: Percent = 100
    soft_percent: Percent = 100
    armour_percent: Percent = 100
    cone: Angle = 0
    damage: Rolled = NO_ROLL
    turns: Rolled = NO_ROLL
    subsonic: bool = False
    lays: str | None = None
    warhead: Warhead | None = None
    cloud: Literal["smoke", "gas", "flare", "smokescreen", "paint", "oil"] | None = None


class Seeker(Spec):
    reach: Length
    steering: Count = 0
    chance: Count | None = None
    program_turns: Count = 0


class WeaponSpec(Spec):
    title: str
    delivery: Delivery = "gun"
    harm: Harm = "ballistic"
    min_range: Length = 0
    bands: dict[str, Length] = Field(default={})
    direct: dict[str, Length] = Field(default={})
    reload_turns: Positive
    damage: Rolled = NO_ROLL
    table_dice: Count = 0
    blast: Length = 0
    secondary: Secondary | None = None
    burn_turns: Count = 0
    settings: tuple[Positive, Annotated[int, Field(ge=1, le=99)]] | None = None
    powered: bool = False
    seeker: Seeker | None = None
    firearm: Firearm | None = None
    ordnance: Ordnance | None = None
    ship: ShipWeapon | None = None
    fuse_turns: Count = 0
    mines: Annotated[int, Field(ge=1, le=20)] = 1
    sound: str | None = None
    flash: bool = True
    together: Annotated[int, Field(ge=0, le=8)] = 2
    anti_air: bool = False
    hardpoints: Positive = 1
    crew: Positive = 1
    munitions: Annotated[list[str], Field(min_length=1, max_length=15)] = Field(
        default=["standard"]
    )
