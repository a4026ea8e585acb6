"""Launchers, warheads and minefields. catalogue/ordnance.toml explains each figure."""

from typing import Annotated, Literal

from pydantic import Field

from counterfire_engine.content.fields import Code, Count, Length, Positive, Spec
from counterfire_protocol.briefing import Volley

Trigger = Literal["pressure", "motion", "heat", "sound"]
Stride = Annotated[Length, Field(gt=0)]


class OrdnanceRules(Spec):
    difficulties: dict[str, int]
    unit: Stride
    d10_a_die: Positive
    level: Positive
    easy: int
    great_volley: Positive
    missiles_a_level: Positive
    person_space: Stride
    vehicle_space: Stride
    mine_height: Length
    disarm_percent: Annotated[int, Field(ge=1, le=100)]


class Ordnance(Spec):
    fire_control: Code = 0
    speed: Annotated[int, Field(ge=0, le=50)] = 0


class Warhead(Spec):
    damage: Code
    increment: Length = 0
    ion: bool = False
    homing: bool = False
    heads: Annotated[int, Field(ge=1, le=8)] = 1


class Launcher(Spec):
    """How one mount launches its ordnance, and its upgrades."""

    volley: Volley = "single"
    rate: Annotated[int, Field(ge=1, le=400)] = 1
    step: Annotated[int, Field(ge=1, le=3)] = 1
    range: Annotated[int, Field(ge=0, le=10)] = 0
    damage: Annotated[int, Field(ge=0, le=9)] = 0


class Minefield(Spec):
    trigger: Trigger
    weapon: str
    side: Stride
    mines: Positive
    chain: Count
