"""Writes a sound design out as a unit type, in the form of units.toml."""

from collections import Counter

from counterfire_engine.content.workshop.draft import Arm, Draft, Fitting
from counterfire_engine.content.workshop_spec import Traits


def structure(draft: Draft) -> int:
    armour = draft.design.get("armor_coats", 0) * draft.shop.structure_a_coat
    return int(draft.chassis.protection.get("structure", 0)) + armour


def body_signs(draft: Draft) -> list[str]:
    design = draft.design
    shown = {
        "armour": design.get("armor_coats", 0) > design.get("concealed_coats", 0),
        "reflective paint": design.get("reflective_paint", False),
    }
    return [sign for sign, showing in shown.items() if showing]


def unit_table(draft: Draft, price: int) -> Traits:
    design, shop, chassis = draft.design, draft.shop, draft.chassis
    indirect = any(arm.spec.bands for arm in draft.arms)
    gear = [key for key in draft.gear if key != "radar"]
    gear += dict.fromkeys(arm.sold.gear for arm in draft.arms if arm.sold.gear)
    table: Traits = {
        "title": design["name"],
        "role": draft.role,
        "price": price,
        "power": draft.power,
        "body": chassis.body | {"looks_like": design["chassis"], "signs": body_signs(draft)},
        "movement": chassis.movement | {"carries": max(chassis.places - draft.crew, 0)},
        "sensors": shop.sensors | ({"radar": shop.radar} if "radar" in draft.equipment else {}),
        "mounts": [
            _mount(draft, fitting, arm)
            for fitting in draft.fittings
            for arm in fitting.arms
            for _ in range(arm.triggers)
        ],
        "gear": gear,
        "protection": chassis.protection
        | {
            "structure": structure(draft),
            "coats": design.get("armor_coats", 0),
            "vest": sum(item.vest for item in draft.equipment.values()),
            "reflective": design.get("reflective_paint", False),
            "screens": draft.screens,
            "images": design.get("images", []),
        },
        "reactions": _reactions(draft),
        "crew": shop.crew
        | chassis.crew
        | {"size": draft.crew, "artillery": shop.artillery if indirect else 0},
    }
    if chassis.carriage:
        table["carriage"] = {
            "hardpoints": chassis.spaces,
            "powered": draft.powered,
            "shield": design.get("shield", True),
            "recoil": design.get("recoil", True),
            "autoloader": design.get("autoloader", False),
        }
    if chassis.ship is not None:
        table |= {"ship": _ship(draft, chassis.ship), "sensors": shop.yard.sensors}
    if draft.powered:
        table["movement"] = shop.powered | {
            "going": design["drive"],
            "hovers": design["drive"] == "hover",
        }
    return table


def _ship(draft: Draft, bare: Traits) -> Traits:
    resists = Counter[str](bare.get("resists", {}))
    for item in draft.equipment.values():
        resists.update(item.resists)
    threat = max([bare.get("threat", 0), *(item.threat for item in draft.equipment.values())])
    return bare | {"resists": dict(resists), "threat": threat}


def _mount(draft: Draft, fitting: Fitting, arm: Arm) -> Traits:
    kind, delivery = fitting.kind, arm.spec.delivery
    stock = {name: n * arm.count // arm.triggers for name, n in arm.load.items()}
    turret = fitting.index + 1 if kind.counts == "turrets" else 0
    mount: Traits = {
        "weapon": arm.key,
        "ammo": stock.pop(arm.spec.munitions[0], 0),
        "stock": stock,
        "title": fitting.title,
        "gunner": fitting.gunner,
        "facing": fitting.bearing,
        "arc": fitting.arc(arm),
        "min_range": kind.min_range,
        "turret": 1 if draft.chassis.carriage else turret,
        "universal": kind.universal,
        "sign": kind.sign,
        "concealed": fitting.concealed,
        "exposed": kind.exposed,
        "salvo": (delivery == "missile" and not arm.launcher) or (arm.sold.rocket and kind.tubes),
        "cyberlink": fitting.cyberlink,
    }
    if kind.array is not None:
        mount["array"] = {"barrels": arm.count, "link": kind.array.link}
    if arm.kit:
        mount["kit"] = arm.fitted | {"spares": arm.spares}
    if (launcher := arm.launcher) is not None:
        mount["launcher"] = {
            "volley": launcher.volley,
            "rate": launcher.rate,
            "step": 1 + launcher.upgrades["step"],
            "range": launcher.upgrades["range"],
            "damage": launcher.upgrades["damage"],
        }
    return mount


def _reactions(draft: Draft) -> list[str]:
    """A unit with a silenced weapon, or only hidden ones, holds its fire until it is shot at."""
    armed = [f for f in draft.fittings if any(arm.spec.direct for arm in f.arms)]
    waits = any("silencing" in arm.fitted for arm in draft.arms)
    openly = not waits and any(not fitting.concealed for fitting in armed)
    shields = [draft.rules.screens[name] for name in draft.screens]
    wanted = {
        "fire_at_will": openly,
        "return_fire": bool(armed) and not openly,
        "take_cover": draft.chassis.carriage or draft.chassis.on_foot,
        "raise_screens": any(screen.stops and not screen.seals for screen in shields),
        "bail_out": "ejection-seat" in draft.equipment,
    }
    return [reaction for reaction, fits in wanted.items() if fits]
