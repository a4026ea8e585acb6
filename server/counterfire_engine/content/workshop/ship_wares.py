"""Starships and their parts, as a designer is told of them."""

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.ship_spec import Array, Ship
from counterfire_engine.content.shipyard_spec import Hull, PurchaseTerms
from counterfire_engine.content.unit_spec import MountSpec, UnitSpec
from counterfire_engine.content.weapon_spec import WeaponSpec
from counterfire_engine.content.workshop_spec import Armament, WorkshopSpec
from counterfire_engine.weapons.twenties import linked_dice, roll_text
from counterfire_protocol import METRE
from counterfire_protocol.designs import HullWare, Ware


def licences(shop: WorkshopSpec) -> dict[str, Ware]:
    return {
        key: {
            "title": each.title,
            "text": each.text,
            "price": shop.yard.price(each.dc) if each.dc else 0,
            "mass": 0,
        }
        for key, each in (shop.shipyard.licences.items() if shop.shipyard else ())
    }


def hull_ware(hull: Hull, ship: Ship) -> HullWare:
    return {
        "weight": hull.weight,
        "size": ship.size,
        "defense": ship.defense,
        "hardness": ship.hardness,
        "dc": hull.dc,
    }


def terms_text(terms: PurchaseTerms) -> str:
    return f"DC {terms.dc}, {terms.licence} licence."


def weapon_text(spec: WeaponSpec, sold: Armament) -> str:
    if sold.purchase is None:
        return sold.text
    figures = ""
    if spec.ship is not None:
        step = spec.ship.increment // METRE
        figures = f" {roll_text(spec.damage)}" + (
            f", in increments of {step:,} m." if step else "."
        )
    return f"{sold.text}{figures} {terms_text(sold.purchase)}"


def array_damage(spec: WeaponSpec, array: Array) -> str:
    """Of one hit, when all of it fires."""
    dice = linked_dice(spec.damage.dice, array, array.barrels)
    return roll_text(spec.damage._replace(dice=dice))


def ship_text(rules: Catalogue, unit: UnitSpec) -> str:
    if unit.minefield is not None:
        parts = [f"One mine of {roll_text(rules.weapons[unit.minefield.weapon].damage)}"]
    else:
        parts = [_array_text(rules.weapons[m.weapon], m) for m in unit.mounts] or ["Unarmed"]
    return f"{', '.join([*parts, *unit.gear])}."


def _array_text(spec: WeaponSpec, mount: MountSpec) -> str:
    if mount.launcher.volley != "single":
        return f"{spec.title} ({mount.launcher.volley}, {mount.launcher.rate} at once)"
    if mount.array.barrels == 1:
        return spec.title
    joined = "in battery" if mount.array.link == "battery" else "linked"
    return f"{spec.title} × {mount.array.barrels} {joined} ({array_damage(spec, mount.array)})"
