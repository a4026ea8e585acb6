"""The figures of the vehicle rules. catalogue/vehicles.toml explains each."""

from typing import Annotated, Literal

from pydantic import Field

from counterfire_engine.content.fields import (
    Angle,
    Count,
    Length,
    Percent,
    Positive,
    Rolled,
    Spec,
    Sweep,
)
from counterfire_engine.content.weapon_spec import Harm

Effect = Literal[
    "turning", "acceleration", "speed", "engine", "steering", "spin", "control", "fire", "rolled"
]
Stride = Annotated[Length, Field(gt=0)]


class DrivingRules(Spec):
    bend: Angle
    crawl: Stride
    blind_speed: Stride
    dodging_percent: Annotated[int, Field(ge=1, le=100)]
    skid: Angle
    skid_turns: Positive
    scrub_turns: Positive
    least_patch_percent: Percent
    landing: Length
    crash_die: Rolled
    crash_speed: Stride
    crash_coats: Positive
    crew: str | None = None


class GunneryRules(Spec):
    moving: int
    fast: int
    fast_speed: Length
    dodging: int
    extra_weapon: int
    driving: int
    at_mount: int
    cyberlink_draw: Count
    coaxial: Sweep
    backdraught_speed: Length
    backdraught_arc: Sweep
    release: Length
    run_on: Length
    mine_chance: Count
    mine_drop: Length
    patience: Positive
    least_chance: Count


class MissileRules(Spec):
    accelerate: Stride
    top_speed: Stride
    range: Stride
    height: Length
    goggles: Count
    jammed: int
    seen_within: Length
    error: Length
    alarm: Sweep


class GearRules(Spec):
    infrared_range: Length
    infrared_draw: Count
    jammer_draw: Count
    searchlight_range: Length
    searchlight_draw: Count
    dazzle_range: Length
    dazzle_less: Count
    illusion_chance: Count
    throw: Length


class ScreenSpec(Spec):
    title: str
    text: str
    stops: list[Harm] = Field(default=[])
    percent: Annotated[int, Field(ge=0, le=100)] = 100
    cost: Positive = 1
    gaps: bool = False
    seals: bool = False


class Result(Spec):
    roll: int
    effect: Effect
    text: str
    by: Length = 0
    turns: Count = 0


class DamageTable(Spec):
    roll: Rolled
    per_coat: Count
    reflective: int
    overload_points: Positive
    drop: Rolled
    ground: Annotated[list[Result], Field(min_length=1)]
    air: Annotated[list[Result], Field(min_length=1)]
