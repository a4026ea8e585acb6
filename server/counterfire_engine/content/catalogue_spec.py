"""What a catalogue holds. The files in catalogue/ explain each number."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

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
from counterfire_protocol.orders import Reaction

NO_ROLL = Roll(0, 1, 1, 0)

Light = Literal["day", "dusk", "night"]
ScarName = Literal["crater", "wreck", "rubble", "smoke", "gas", "flare"]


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


class Secondary(Spec):
    damage: Rolled
    stun: Rolled


class MunitionSpec(Spec):
    title: str
    text: str
    effect: Literal["explosive", "shock", "fire", "stun", "tangle", "foam", "crush", "cloud"]
    prone: Literal["quarter", "secondary"] = "quarter"
    proximity: bool = False
    blast_percent: Percent = 100
    soft_percent: Percent = 100
    armour_percent: Percent = 100
    cone: Angle = 0
    damage: Rolled = NO_ROLL
    turns: Rolled = NO_ROLL
    cloud: Literal["smoke", "gas", "flare"] | None = None


class WeaponSpec(Spec):
    title: str
    min_range: Length
    bands: dict[str, Length] = Field(default={})
    direct: dict[str, Length] = Field(default={})
    reload_turns: Positive
    damage: Rolled
    table_dice: Positive
    blast: Length
    secondary: Secondary
    sound: str
    flash: bool = True
    together: Annotated[int, Field(ge=0, le=8)] = 2
    anti_air: bool = False
    hardpoints: Positive = 1
    crew: Positive = 1
    munitions: Annotated[list[str], Field(min_length=1, max_length=15)] = Field(
        default=["standard"]
    )


class Flight(Spec):
    cruise: Annotated[Length, Field(gt=0)]
    lowest: Annotated[Length, Field(gt=0)]
    ceiling: Length
    climb: Length


class Movement(Spec):
    going: str
    speed: Length
    accelerate: Length = 0
    tows: bool = False
    flight: Flight | None = None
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
    screen: bool = False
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


class UnitSpec(Spec):
    title: str
    role: str
    power: Count = 0
    body: Body
    movement: Movement
    sensors: Sensors
    mounts: list[MountSpec] = Field(default=[])
    protection: Protection = Protection()
    carriage: Carriage | None = None
    reactions: list[Reaction] = Field(default=[])
    crew: Crew


class Catalogue(Spec):
    percentile: PercentileRules
    artillery: ArtilleryRules
    direct: DirectRules
    anti_air: AntiAirRules
    reactions: ReactionRules
    damage: DamageRules
    sight: SightRules
    scars: dict[ScarName, ScarRules]
    tracking: TrackingRules
    radar: RadarRules
    sound: SoundRules
    grounds: dict[str, Ground]
    goings: dict[str, Going]
    munitions: dict[str, MunitionSpec]
    weapons: dict[str, WeaponSpec]
    units: dict[str, UnitSpec]

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        for field, needed, table in (
            ("sound.audible", ["impact", "tremor"], self.sound.audible),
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
            require(f"weapons.{name}.direct", list(weapon.direct), list(self.direct.bands))
            require(f"weapons.{name}.direct", list(weapon.direct), list(self.artillery.scatter))
            require(f"weapons.{name}.munitions", weapon.munitions, list(self.munitions))
            if list(weapon.direct.values()) != sorted(weapon.direct.values()):
                raise ValueError(f"weapons.{name}.direct must rise, nearest first")
            if not weapon.bands and not weapon.direct:
                raise ValueError(f"weapons.{name} needs `bands`, `direct` or both")
            if weapon.anti_air:
                require(f"weapons.{name}.bands", list(weapon.bands), list(self.direct.bands))
            require(f"weapons.{name}.sound", [weapon.sound], list(self.sound.audible))
        for name, unit in self.units.items():
            require(f"units.{name}.mounts", [m.weapon for m in unit.mounts], list(self.weapons))
            require(f"units.{name}.movement.going", [unit.movement.going], list(self.goings))
            if unit.movement.sound:
                require(f"units.{name}.movement", [unit.movement.sound], list(self.sound.audible))
            self._check_unit(name, unit)
        for name, munition in self.munitions.items():
            if (munition.effect == "cloud") != (munition.cloud is not None):
                raise ValueError(
                    f"munitions.{name}: `cloud` goes with, and only with, effect 'cloud'"
                )
        for cloud in ("smoke", "gas", "flare"):
            if self.scars[cloud].turns is None:
                raise ValueError(f"scars.{cloud} needs `turns`")
        require(
            "artillery.together_from", [self.artillery.together_from], list(self.artillery.scatter)
        )
        return self

    def _check_unit(self, name: str, unit: UnitSpec) -> None:
        for mount in unit.mounts:
            require(
                f"units.{name}.mounts.stock",
                list(mount.stock),
                self.weapons[mount.weapon].munitions,
            )
        if (unit.movement.flight is not None) != self.goings[unit.movement.going].flies:
            raise ValueError(
                f"units.{name}.movement: `flight` goes with, and only with, a going that flies"
            )
        if unit.carriage is not None:
            needed = sum(self.weapons[mount.weapon].hardpoints for mount in unit.mounts)
            if needed > unit.carriage.hardpoints:
                raise ValueError(
                    f"units.{name}.carriage needs {needed} hardpoints: pick a larger one"
                )
            if unit.protection.coats or unit.protection.closed:
                raise ValueError(
                    f"units.{name}.protection: a carriage takes a screen, but no armour"
                )


def require(field: str, used: list[str], known: list[str]) -> None:
    for name in used:
        if name not in known:
            raise ValueError(f"{field} names {name!r}; choose from {', '.join(known)}")
