"""Firearms, and the figures of their rules. catalogue/infantry.toml explains each."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from counterfire_engine.content.fields import Count, Length, Percent, Positive, Spec, Sweep
from counterfire_protocol.orders import Mode, PostureName

Grip = Literal["pistol", "smg", "rifle", "shotgun"]
Level = Literal["L", "M", "S", "D"]
Silencing = Literal["none", "silencer", "insert", "gas"]
Sight = Literal["iron", "laser", "ultrasound", "smartlink"]
Dice = Annotated[int, Field(ge=0, le=30)]


class Firearm(Spec):
    grip: Grip
    power: Annotated[int, Field(ge=1, le=99)]
    code: Annotated[Level, BeforeValidator(lambda code: str(code).upper())]
    modes: Annotated[list[Mode], Field(min_length=1)]
    silences: bool = True


class Kit(Spec):
    """What is fitted to one soldier's firearm."""

    silencing: Silencing = "none"
    spares: Annotated[int, Field(ge=0, le=99)] = 0
    sight: Sight = "iron"
    stock: bool = False
    shock_pads: bool = False
    gas_vent: bool = False
    gyro: bool = False


class PostureRules(Spec):
    modifier: int
    braced: Count
    seen: Percent
    pace: Annotated[Length, Field(gt=0)]


class SightAid(Spec):
    modifier: int
    hip_aim: Count


class FirearmRules(Spec):
    targets: dict[str, int]
    least_target: Positive
    actions: Annotated[int, Field(ge=2, le=8)]
    postures: dict[PostureName, PostureRules]
    unsighted: int
    sights: dict[Sight, SightAid]
    one_handed: dict[Grip, int]
    cover: int
    walk: Length
    walking: int
    running: int
    target_running: int
    target_still: int
    second_shot: Count
    burst: Positive
    most_bullets: Annotated[int, Field(ge=1, le=30)]
    bullets_a_step: Positive
    stock: Count
    shock_pads: Count
    gas_vent: Count
    gyro: Count
    silencer: Count
    suppressor: Count
    insert_rounds: Positive
    silenced_percent: Percent
    boxes: Annotated[list[Positive], Field(min_length=4, max_length=4)]
    successes_a_level: Positive
    power_a_die: Positive
    stray_percent: Percent


class PerceptionRules(Spec):
    target: int
    loud: dict[Mode, int]
    silenced: dict[Mode, int]
    repeater: int
    front_arc: Sweep
    front: int
    aside: int
    front_percent: Percent
    aside_percent: Percent
    close: list[tuple[Length, Length]]


class SurpriseRules(Spec):
    body_percent: Percent
    alert_turns: Count
    check_turns: Positive
