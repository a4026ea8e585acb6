"""Whether a catalogue's firearms, launchers and minefields are put together as they must be."""

from counterfire_engine.content.unit_spec import UnitSpec
from counterfire_engine.content.weapon_spec import MunitionSpec, WeaponSpec
from counterfire_engine.content.workshop_spec import WorkshopSpec


def check_arms(
    weapons: dict[str, WeaponSpec], munitions: dict[str, MunitionSpec], units: dict[str, UnitSpec]
) -> None:
    for name, weapon in weapons.items():
        loads = [munitions[key] for key in weapon.munitions]
        if any((load.warhead is None) != (not (weapon.ordnance or weapon.ship)) for load in loads):
            raise ValueError(
                f"weapons.{name}: warheads go with, and only with, `ordnance` or `ship`"
            )
        if weapon.ordnance and weapon.delivery not in ("missile", "bomb", "mines"):
            raise ValueError(f"weapons.{name}: `ordnance` is for a missile, a bomb or mines")
        if weapon.ordnance and weapon.delivery == "missile" and not weapon.ordnance.speed:
            raise ValueError(f"weapons.{name}.ordnance: a missile needs a `speed`")
        bullets = weapon.delivery == "gun" and all(load.effect == "strike" for load in loads)
        if weapon.firearm and (weapon.bands or weapon.powered or not bullets):
            raise ValueError(f"weapons.{name}: a `firearm` is a direct gun whose rounds strike")
        if weapon.ship and (weapon.bands or weapon.powered or not weapon.damage.dice):
            raise ValueError(
                f"weapons.{name}: a `ship` weapon is direct, unpowered and has `damage`"
            )
        if weapon.ship and (weapon.delivery == "missile") != (weapon.ordnance is not None):
            raise ValueError(f"weapons.{name}: a ship's missile, and only that, has `ordnance`")
    for name, munition in munitions.items():
        laid = units.get(munition.lays or "")
        if munition.lays is not None and not (laid and laid.ship and laid.minefield):
            raise ValueError(f"munitions.{name}: `lays` must name a unit that is a ship's mine")
    for name, unit in units.items():
        _check_unit(f"units.{name}", unit, weapons)


def _check_unit(field: str, unit: UnitSpec, weapons: dict[str, WeaponSpec]) -> None:
    if unit.crew.firearms and (unit.body.nature != "person" or unit.movement.brake):
        raise ValueError(f"{field}.crew: only a person on foot has the `firearms` skill")
    for mount in unit.mounts:
        weapon = weapons[mount.weapon]
        if weapon.firearm and (not unit.crew.firearms or mount.gunner is None):
            raise ValueError(f"{field}: {mount.weapon} needs a `gunner` with the `firearms` skill")
        if mount.kit.silencing != "none" and not (weapon.firearm and weapon.firearm.silences):
            raise ValueError(f"{field}.mounts.kit: {mount.weapon} cannot be silenced")
        if weapon.ship and (unit.ship is None or mount.gunner is None):
            raise ValueError(f"{field}: {mount.weapon} needs a `gunner` on a `ship`")
        if mount.array.barrels > 1 and (weapon.ship is None or mount.launcher.volley != "single"):
            raise ValueError(f"{field}.mounts.array: only a ship's single weapons can be joined")
        if (weapon.ordnance or weapon.ship) and weapon.delivery == "mines":
            raise ValueError(f"{field}.mounts: {mount.weapon} goes in a `minefield`")
    if unit.minefield is not None:
        mine = weapons.get(unit.minefield.weapon)
        if mine is None or (mine.ship if unit.ship else mine.ordnance) is None:
            raise ValueError(
                f"{field}.minefield: `weapon` must name one that has `ordnance`, or `ship`"
            )
        if unit.movement.speed or unit.mounts or unit.body.nature != "person":
            raise ValueError(f"{field}: a minefield is an unarmed `person` with no speed")


def check_for_sale(shop: WorkshopSpec, weapons: dict[str, WeaponSpec]) -> None:
    """So that no sound design breaks the rules above."""
    for name, sold in shop.weapons.items():
        weapon = weapons[name]
        if weapon.firearm and not sold.personal:
            raise ValueError(f"workshop.weapons.{name}: a firearm needs `personal = true`")
        if weapon.ordnance and weapon.delivery == "mines":
            raise ValueError(f"workshop.weapons.{name}: it goes in a `minefield`, not on a mount")
        if weapon.ordnance and "single" not in shop.volleys:
            raise ValueError("workshop.volleys needs an entry for 'single'")
    if "step" in shop.upgrades and shop.upgrades["step"].most > 2:
        raise ValueError("workshop.upgrades.step: `most` is 2, which makes a whole die")


def check_shipyard(shop: WorkshopSpec, weapons: dict[str, WeaponSpec]) -> None:
    """Ships and their parts are bought at a DC, and nothing else is."""
    licences = shop.shipyard.licences if shop.shipyard else {}
    for name, chassis in shop.chassis.items():
        field, ship = f"workshop.chassis.{name}", chassis.hull is not None
        if ship != (chassis.ship is not None) or ship == bool(chassis.price):
            raise ValueError(f"{field} needs either a `price`, or a `hull` and a `ship`")
        if ship and not licences:
            raise ValueError(f"{field}: a `hull` needs workshop.shipyard")
        kinds = [shop.mounts[key] for key in chassis.mounts if key in shop.mounts]
        if any((kind.array is not None) != ship for kind in kinds):
            raise ValueError(f"{field}.mounts: an `array` goes on, and only on, a ship")
    for name, sold in shop.weapons.items():
        field, weapon = f"workshop.weapons.{name}", weapons[name]
        if weapon.ship and (not sold.purchase or weapon.delivery == "mines"):
            raise ValueError(f"{field}: a ship's gun or launcher is sold, with a `purchase`")
        if sold.purchase and (weapon.delivery == "gun") == bool(sold.pack):
            raise ValueError(f"{field}: a ship's gun has no `pack`, and its other weapons need one")
        if sold.pack and bool(sold.purchase) != bool(sold.pack.dc):
            raise ValueError(f"{field}.pack: `dc` goes with, and only with, a `purchase`")
    for table, parts in (("weapons", shop.weapons), ("equipment", shop.equipment)):
        for name, part in parts.items():
            if part.purchase and part.purchase.licence not in licences:
                known = ", ".join(licences)
                raise ValueError(f"workshop.{table}.{name}.purchase: choose a licence of {known}")
