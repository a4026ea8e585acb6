"""What a catalogue holds. The files in catalogue/ explain each number."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from counterfire_engine.content.fields import Angle, Count, Length, Percent, Positive, Rolled, Spec

Light = Literal["day", "dusk", "night"]
ScarName = Literal["crater", "wreck", "rubble"]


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


class DamageRules(Spec):
    secondary_percent: Percent
    stun: Rolled
    ducked: Percent
    dived: Percent
    screen_percent: Percent
    table_roll: Rolled
    per_coat: Count
    has_effect: Count
    wrecks: Count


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
    pace: dict[str, Annotated[int, Field(ge=1, le=100)]]


class Secondary(Spec):
    damage: Rolled
    stun: Rolled


class WeaponSpec(Spec):
    title: str
    min_range: Length
    bands: Annotated[dict[str, Length], Field(min_length=1)]
    reload_turns: Positive
    damage: Rolled
    table_dice: Positive
    blast: Length
    secondary: Secondary
    sound: str
    flash: bool = True


class Movement(Spec):
    going: str
    speed: Annotated[Length, Field(gt=0)]
    sound: str | None = None


class Body(Spec):
    nature: Literal["person", "vehicle"]
    height: Length
    seen_within: Length


class RadarSpec(Spec):
    mast: Length
    range: Length
    error: Length
    shell_range: Length = 0
    draw: Count


class Sensors(Spec):
    optics: Percent
    hearing: Angle | None = None
    array: bool = False
    receiver: Angle | None = None
    radar: RadarSpec | None = None


class MountSpec(Spec):
    weapon: str
    ammo: Count


class Protection(Spec):
    structure: Count = 0
    coats: Count = 0
    closed: bool = False
    screen: bool = False


class Crew(Spec):
    stamina: Positive
    reaction: Count
    logic: Count
    artillery: Count = 0


class UnitSpec(Spec):
    title: str
    role: str
    power: Count = 0
    body: Body
    movement: Movement
    sensors: Sensors
    mounts: list[MountSpec] = Field(default=[])
    protection: Protection = Protection()
    crew: Crew


class Catalogue(Spec):
    percentile: PercentileRules
    artillery: ArtilleryRules
    damage: DamageRules
    sight: SightRules
    scars: dict[ScarName, ScarRules]
    tracking: TrackingRules
    radar: RadarRules
    sound: SoundRules
    grounds: dict[str, Ground]
    goings: dict[str, Going]
    weapons: dict[str, WeaponSpec]
    units: dict[str, UnitSpec]

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        for field, needed, table in (
            ("sound.audible", ["impact"], self.sound.audible),
            ("scars", get_args(ScarName), self.scars),
            ("sight.light", get_args(Light), self.sight.light),
            ("grounds", ["open", "woods", "water"], self.grounds),
        ):
            if missing := [name for name in needed if name not in table]:
                raise ValueError(f"{field} needs an entry for {missing[0]!r}")
        for name, going in self.goings.items():
            require(f"goings.{name}.pace", list(going.pace), list(self.grounds))
        for name, weapon in self.weapons.items():
            require(f"weapons.{name}.bands", list(weapon.bands), list(self.artillery.scatter))
            edges = [weapon.min_range, *weapon.bands.values()]
            if edges != sorted(edges):
                raise ValueError(f"weapons.{name}.bands must rise from min_range, nearest first")
            require(f"weapons.{name}.sound", [weapon.sound], list(self.sound.audible))
        for name, unit in self.units.items():
            require(f"units.{name}.mounts", [m.weapon for m in unit.mounts], list(self.weapons))
            require(f"units.{name}.movement.going", [unit.movement.going], list(self.goings))
            if unit.movement.sound:
                require(f"units.{name}.movement", [unit.movement.sound], list(self.sound.audible))
        return self


def require(field: str, used: list[str], known: list[str]) -> None:
    for name in used:
        if name not in known:
            raise ValueError(f"{field} names {name!r}; choose from {', '.join(known)}")
