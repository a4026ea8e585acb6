"""What a catalogue holds, and whether its parts agree with one another."""

from typing import Self, get_args

from pydantic import Field, model_validator

from counterfire_engine.content.arms_checks import check_arms, check_for_sale, check_shipyard
from counterfire_engine.content.fields import Spec
from counterfire_engine.content.infantry_spec import (
    FirearmRules,
    Grip,
    PerceptionRules,
    Sight,
    SurpriseRules,
)
from counterfire_engine.content.ordnance_spec import OrdnanceRules
from counterfire_engine.content.rule_spec import (
    AntiAirRules,
    ArtilleryRules,
    DamageRules,
    DirectRules,
    Going,
    Ground,
    Light,
    PercentileRules,
    RadarRules,
    ReactionRules,
    ScarName,
    ScarRules,
    SightRules,
    SoundRules,
    TrackingRules,
)
from counterfire_engine.content.ship_spec import StarshipRules
from counterfire_engine.content.unit_spec import Gear, UnitSpec
from counterfire_engine.content.vehicle_spec import (
    DamageTable,
    DrivingRules,
    GearRules,
    GunneryRules,
    MissileRules,
    ScreenSpec,
)
from counterfire_engine.content.weapon_spec import MunitionSpec, WeaponSpec
from counterfire_engine.content.workshop_spec import Extra, WorkshopSpec
from counterfire_protocol.designs import Design
from counterfire_protocol.orders import Mode, PostureName, ScreenName, ShipSize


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
    driving: DrivingRules
    gunnery: GunneryRules
    missiles: MissileRules
    gear: GearRules
    damage_table: DamageTable
    firearms: FirearmRules
    perception: PerceptionRules
    surprise: SurpriseRules
    ordnance: OrdnanceRules
    starships: StarshipRules
    screens: dict[ScreenName, ScreenSpec]
    grounds: dict[str, Ground]
    goings: dict[str, Going]
    munitions: dict[str, MunitionSpec]
    weapons: dict[str, WeaponSpec]
    units: dict[str, UnitSpec]
    workshop: WorkshopSpec | None = None
    designs: dict[str, Design] = Field(default={})

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        for field, needed, table in (
            (
                "sound.audible",
                ["impact", "tremor", "suppressed", "subsonic", "crack", "action"],
                self.sound.audible,
            ),
            ("scars", get_args(ScarName), self.scars),
            ("screens", get_args(ScreenName), self.screens),
            ("firearms.postures", get_args(PostureName), self.firearms.postures),
            ("firearms.sights", get_args(Sight), self.firearms.sights),
            ("firearms.one_handed", get_args(Grip), self.firearms.one_handed),
            ("perception.loud", get_args(Mode), self.perception.loud),
            ("perception.silenced", get_args(Mode), self.perception.silenced),
            ("starships.sizes", get_args(ShipSize), self.starships.sizes),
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
            if not weapon.bands and not weapon.direct and weapon.delivery not in ("mines", "spray"):
                raise ValueError(f"weapons.{name} needs `bands`, `direct` or both")
            if weapon.bands and (weapon.delivery != "gun" or weapon.powered):
                raise ValueError(f"weapons.{name}: only a gun that fires shells can have `bands`")
            if (weapon.delivery == "missile") != (weapon.seeker is not None):
                raise ValueError(f"weapons.{name}: `seeker` goes with, and only with, a missile")
            if weapon.anti_air:
                require(f"weapons.{name}.bands", list(weapon.bands), list(self.direct.bands))
            if weapon.firearm is not None:
                require(f"weapons.{name}.direct", list(weapon.direct), list(self.firearms.targets))
            if weapon.ordnance is not None:
                bands = list(self.ordnance.difficulties)
                require(f"weapons.{name}.direct", list(weapon.direct), bands)
            if weapon.sound:
                require(f"weapons.{name}.sound", [weapon.sound], list(self.sound.audible))
        for name, unit in self.units.items():
            require(f"units.{name}.mounts", [m.weapon for m in unit.mounts], list(self.weapons))
            require(f"units.{name}.movement.going", [unit.movement.going], list(self.goings))
            if unit.movement.sound:
                require(f"units.{name}.movement", [unit.movement.sound], list(self.sound.audible))
            self.check_unit(name, unit)
        for name, munition in self.munitions.items():
            if (munition.effect == "cloud") != (munition.cloud is not None):
                raise ValueError(
                    f"munitions.{name}: `cloud` goes with, and only with, effect 'cloud'"
                )
        check_arms(self.weapons, self.munitions, self.units)
        if self.driving.crew:
            require("driving.crew", [self.driving.crew], list(self.units))
        for cloud in ("smoke", "gas", "flare", "smokescreen", "paint", "oil", "mine"):
            if self.scars[cloud].turns is None:
                raise ValueError(f"scars.{cloud} needs `turns`")
        require(
            "artillery.together_from", [self.artillery.together_from], list(self.artillery.scatter)
        )
        if self.workshop is not None:
            self._check_workshop(self.workshop)
        return self

    def _check_workshop(self, shop: WorkshopSpec) -> None:
        for field, needed, table in (
            ("workshop.screen_percent", get_args(ScreenName), shop.screen_percent),
            ("workshop.extras", get_args(Extra), shop.extras),
        ):
            if missing := [name for name in needed if name not in table]:
                raise ValueError(f"{field} needs an entry for {missing[0]!r}")
        require("workshop.weapons", list(shop.weapons), list(self.weapons))
        require("workshop.munition_percent", list(shop.munition_percent), list(self.munitions))
        for name, sold in shop.weapons.items():
            if not sold.purchase and (sold.pack is None) != self.weapons[name].powered:
                raise ValueError(f"workshop.weapons.{name} needs a `pack`, unless it runs on power")
            require(f"workshop.weapons.{name}.fired_from", sold.fired_from, list(shop.weapons))
        for name, item in shop.equipment.items():
            if not (item.gear or item.passive):
                require("workshop.equipment", [name], [*get_args(Gear), "radar"])
        for name, part in shop.kit.items():
            require(f"workshop.kit.{name}.needs", [part.needs or name], list(shop.kit))
        check_for_sale(shop, self.weapons)
        check_shipyard(shop, self.weapons)
        for name, chassis in shop.chassis.items():
            require(f"workshop.chassis.{name}.mounts", chassis.mounts, list(shop.mounts))
            if name in self.designs:
                raise ValueError(f"designs.{name} has the name of a chassis: give it another")

    def check_unit(self, name: str, unit: UnitSpec) -> None:
        for mount in unit.mounts:
            require(
                f"units.{name}.mounts.stock",
                list(mount.stock),
                self.weapons[mount.weapon].munitions,
            )
            weapon = self.weapons[mount.weapon]
            if mount.gunner is None and (weapon.delivery != "gun" or weapon.powered):
                raise ValueError(f"units.{name}.mounts: {mount.weapon} needs a `gunner`")
        if unit.movement.brake and not unit.movement.accelerate:
            raise ValueError(f"units.{name}.movement: `brake` needs `accelerate`")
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
