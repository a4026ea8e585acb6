"""The workshop as a designer needs it, to offer choices without holding any rule."""

from counterfire_engine.content.budgets import Theatre, out_of_place
from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.unit_spec import MountSpec, UnitSpec
from counterfire_engine.content.workshop.bill import pack_price, upgrade_price
from counterfire_engine.content.workshop.draft import kilograms
from counterfire_engine.content.workshop.launchers import useless, volleys_of
from counterfire_engine.content.workshop.mounting import sizes_on, takes
from counterfire_engine.content.workshop.outfit import like_size, suits
from counterfire_engine.content.workshop.ship_bill import pack_dc, weapon_dc
from counterfire_engine.content.workshop.ship_wares import (
    hull_ware,
    licences,
    ship_text,
    terms_text,
    weapon_text,
)
from counterfire_engine.content.workshop.ships import bears
from counterfire_engine.content.workshop.soldiers import misfit
from counterfire_engine.content.workshop_spec import (
    Armament,
    Equipment,
    Item,
    MountKind,
    WorkshopSpec,
)
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Volley
from counterfire_protocol.designs import (
    ChassisWare,
    KitWare,
    MountWare,
    StockWare,
    VolleyWare,
    Ware,
    Wares,
    WeaponWare,
)


def wares(rules: Catalogue, shop: WorkshopSpec, theatre: Theatre | None = None) -> Wares:
    """For a battle in that `theatre`; or, for None, everything."""
    here = {key: unit for key, unit in rules.units.items() if not out_of_place(unit, theatre)}
    return {
        "chassis": {key: _chassis(rules, shop, key) for key in shop.chassis if key in here},
        "mounts": {key: _mount(rules, shop, kind) for key, kind in shop.mounts.items()},
        "weapons": {key: _weapon(rules, shop, key) for key in shop.weapons},
        "screens": {
            key: {"title": screen.title, "text": screen.text, "price": 0, "mass": 0}
            for key, screen in rules.screens.items()
        },
        "equipment": {key: _equipment(shop, item) for key, item in shop.equipment.items()},
        "extras": {key: _ware(item) for key, item in shop.extras.items()},
        "licences": licences(shop),
        "stock": {key: _stock(rules, unit) for key, unit in here.items() if unit.price},
        "designs": {key: design for key, design in rules.designs.items() if key in here},
    }


def _ware(item: Item) -> Ware:
    return {
        "title": item.title,
        "text": item.text,
        "price": item.price,
        "mass": kilograms(item.mass),
    }


def _equipment(shop: WorkshopSpec, item: Equipment) -> Ware:
    ware = _ware(item)
    if item.purchase:
        ware["price"] = shop.yard.price(item.purchase.dc)
        ware["text"] += f" {terms_text(item.purchase)}"
    return ware


def _chassis(rules: Catalogue, shop: WorkshopSpec, key: str) -> ChassisWare:
    chassis, bare = shop.chassis[key], rules.units[key]
    ware: ChassisWare = {
        "title": chassis.title,
        "text": chassis.text,
        "role": chassis.role,
        "carriage": chassis.carriage,
        "on_foot": chassis.on_foot,
        "price": bare.price,
        "spaces": chassis.spaces,
        "cargo": chassis.cargo,
        "seats": chassis.seats,
        "structure": bare.protection.structure,
        "speed": bare.movement.speed,
        "turn_speed": bare.movement.turn_speed,
        "accelerate": bare.movement.accelerate,
        "brake": bare.movement.brake,
        "coats": chassis.coats[0],
        "concealed_coats": chassis.coats[1],
        "coat_price": chassis.coat_price[0],
        "concealed_coat_price": chassis.coat_price[1],
        "screen_price": chassis.screen_price,
        "screen_prices": {
            name: chassis.screen_price * percent // 100
            for name, percent in shop.screen_percent.items()
        },
        "turrets": chassis.turrets.most,
        "pods": chassis.pods.most,
        "mounts": {
            kind: sizes_on(chassis, shop.mounts[kind])
            for kind in chassis.mounts
            if bears(chassis, shop.mounts[kind].array)
        },
        "images": like_size(shop, chassis),
        "equipment": [k for k, item in shop.equipment.items() if suits(item, chassis)],
    }
    if chassis.hull and bare.ship:
        ware["hull"] = hull_ware(chassis.hull, bare.ship)
    return ware


def _mount(rules: Catalogue, shop: WorkshopSpec, kind: MountKind) -> MountWare:
    return {
        "title": kind.title,
        "text": kind.text,
        "price": kind.price,
        "sizes": {key: {"spaces": s.spaces, "price": s.price} for key, s in kind.sizes.items()},
        "faces": len(kind.facings) > 1,
        "concealable": kind.concealable,
        "weapons": [k for k, sold in shop.weapons.items() if takes(kind, rules.weapons[k], sold)],
    }


def _weapon(rules: Catalogue, shop: WorkshopSpec, key: str) -> WeaponWare:
    spec, sold = rules.weapons[key], shop.weapons[key]
    munitions: dict[str, Ware] = {}
    if sold.pack is not None:
        for name in spec.munitions:
            munitions[name] = {
                "title": rules.munitions[name].title,
                "text": rules.munitions[name].text,
                "price": shop.yard.price(pack_dc(shop.yard, sold, name))
                if sold.purchase
                else pack_price(shop, sold.pack, name),
                "mass": kilograms(sold.pack.mass),
            }
    return {
        "title": spec.title,
        "text": weapon_text(spec, sold),
        "price": _price(shop, sold, "single"),
        "mass": kilograms(sold.mass),
        "fee": sold.fee,
        "spaces": spec.hardpoints,
        "dice": 0
        if sold.purchase
        else spec.table_dice * (spec.settings[1] if spec.settings else 1),
        "range": 0 if sold.purchase else max([0, *spec.bands.values(), *spec.direct.values()]),
        "reload_turns": spec.reload_turns,
        "rounds": sold.rounds if sold.pack else 0,
        "pack": sold.pack.rounds if sold.pack else 0,
        "single": sold.single,
        "munitions": munitions,
        "kit": _kit(rules, shop, key),
        "volleys": _volleys(rules, shop, key) if spec.ordnance else {},
    }


def _kit(rules: Catalogue, shop: WorkshopSpec, key: str) -> dict[str, KitWare]:
    spec = rules.weapons[key]
    return {
        name: {
            "title": part.title,
            "text": part.text,
            "price": part.price + (part.also.price if part.also else 0),
            "mass": kilograms(part.mass[spec.firearm.grip] + (part.also.mass if part.also else 0)),
            "slot": next(iter(part.gives), name),
            "spare": _ware(part.spare) if part.spare else None,
        }
        for name, part in shop.kit.items()
        if spec.firearm and not misfit(part, spec, shop.weapons[key])
    }


def _volleys(rules: Catalogue, shop: WorkshopSpec, key: str) -> dict[str, VolleyWare]:
    spec, sold = rules.weapons[key], shop.weapons[key]
    return {
        volley: {
            "title": kind.title,
            "text": kind.text,
            "price": _price(shop, sold, volley),
            "mass": kilograms(sold.mass * kind.times),
            "spaces": spec.hardpoints * kind.times,
            "least_rate": kind.rates[0],
            "most_rate": kind.rates[1],
            "upgrades": {
                name: {
                    "title": upgrade.title,
                    "text": upgrade.text,
                    "price": upgrade_price(upgrade, sold.price * kind.times),
                    "mass": 0,
                    "most": upgrade.most,
                }
                for name, upgrade in shop.upgrades.items()
                if not useless(name, spec, volley)
            },
        }
        for volley, kind in shop.volleys.items()
        if volley in volleys_of(shop, sold)
    }


def _price(shop: WorkshopSpec, sold: Armament, volley: Volley) -> int:
    if sold.purchase:
        return shop.yard.price(weapon_dc(shop.yard, sold, None, volley))
    return sold.price * (1 if volley == "single" else shop.volleys[volley].times)


def _stock(rules: Catalogue, unit: UnitSpec) -> StockWare:
    if unit.ship is not None:
        text = ship_text(rules, unit)
        return {"title": unit.title, "text": text, "role": unit.role, "price": unit.price}
    if (field := unit.minefield) is not None:
        side = field.side // METRE
        text = f"{field.mines} mines in a square of {side} m, set off by {field.trigger}."
        return {"title": unit.title, "text": text, "role": unit.role, "price": unit.price}
    weapons = dict.fromkeys(_armed_with(rules, mount) for mount in unit.mounts)
    parts = [*(weapons or ["Unarmed"]), *(rules.screens[s].title for s in unit.protection.screens)]
    if unit.protection.coats:
        parts.append(f"armour {unit.protection.coats}")
    if unit.protection.vest:
        parts.append(f"body armour {unit.protection.vest}")
    if unit.sensors.radar is not None:
        parts.append("radar")
    text = ", ".join(parts).capitalize()
    return {"title": unit.title, "text": f"{text}.", "role": unit.role, "price": unit.price}


def _armed_with(rules: Catalogue, mount: MountSpec) -> str:
    title, launcher = rules.weapons[mount.weapon].title, mount.launcher
    if launcher.volley != "single":
        return f"{title} ({launcher.volley}, {launcher.rate} at once)"
    return title if mount.kit.silencing == "none" else f"Silenced {title}"
