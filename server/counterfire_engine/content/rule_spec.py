"""The figures of the general rules. catalogue/rules.toml and ground.toml explain each."""

from typing import Annotated, Literal

from pydantic import Field

from counterfire_engine.content.fields import Count, Length, Percent, Positive, Rolled, Spec

Light = Literal["day", "dusk", "night"]
ScarName = Literal[
    "crater", "wreck", "rubble", "smoke", "gas", "flare", "smokescreen", "paint", "oil", "mine"
]


class PercentileRules(Spec):
    always_hits: Count
    always_misses: Count
    per_level: int
    heavy_weapon: int


class ArtilleryRules(Spec):
    indirect: int
    registering_step: Positive
    registering_cap: Count
    radar_spotting: int
    sound_spotting: int
    spotting_range: Length
    spotting_height: Length
    corrected_to: Length
    shell_speed: Length
    scatter_roll: Rolled
    scatter: dict[str, Length]
    danger_close: Length
    emplace_turns: Positive
    pack_turns: Positive
    together_from: str
    no_recoil: Rolled
    short_crew: int
    autoloader_hands: Count
    hitch: Length


class DirectRules(Spec):
    bands: dict[str, int]
    still: int
    moving: int
    soft_cover: int
    hard_cover: int
    width: Length


class AntiAirRules(Spec):
    modifier: int
    near_miss: Count
    ceiling_percent: Percent
    low: Length


class ReactionRules(Spec):
    near: Length
    duck_turns: Count
    displace: Length


class DamageRules(Spec):
    prone_percent: Percent
    burning: Rolled
    gas: Rolled
    resistance: Count
    screen_turns: Positive
    secondary_percent: Percent
    stun: Rolled
    ducked: Percent
    dived: Percent


class SightRules(Spec):
    light: dict[Light, Percent]
    moving: Percent
    firing: Percent
    low: Percent
    identify: Percent
    flash: Length
    seen_error: Length
    identified_error: Length
    burst: Length
    burst_height: Length


class ScarRules(Spec):
    seen_within: Length
    height: Length
    turns: Positive | None = None
    radius: Length = 0


class TrackingRules(Spec):
    relink_turns: Positive
    forget_turns: Positive
    search_turns: Positive
    drift_turns: Positive
    drift_percent: Annotated[int, Field(ge=0, le=100)]
    radii: Annotated[list[Length], Field(min_length=1, max_length=16)]


class RadarRules(Spec):
    first_round_error: Length
    least_error: Length
    error_per_km: Length
    impact_error: Length
    warning_percent: Percent
    warning_turns: Positive
    warning_reports: Positive


class SoundRules(Spec):
    speed: Length
    least_cut_percent: Percent
    audible: dict[str, Length]


class Ground(Spec):
    cover: Length = 0
    concealment: Percent = 100
    structure: Count = 0
    graded: bool = False


class Going(Spec):
    max_slope: Percent
    flies: bool = False
    pace: dict[str, Annotated[int, Field(ge=1, le=100)]]
