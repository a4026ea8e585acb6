"""The rulebook's tables of firearms and launchers. Each yields its heading, and then its rows."""

from counterfire_engine.content.library import builtin_rules
from rulebook_vehicles import RULES, SHOP


def _sold(trait):
    """Each weapon that has the trait, with its row in the workshop."""
    weapons = RULES["weapons"]
    return [(weapons[k], sold) for k, sold in SHOP["weapons"].items() if trait in weapons[k]]


def firearms():
    yield "Firearm|Short|Medium|Long|Extreme|Damage|Modes†|Credits†|Kg†|Usual load†"
    for weapon, sold in _sold("firearm"):
        firearm = weapon["firearm"]
        yield [
            weapon["title"] + ("†" if weapon is RULES["weapons"]["assault-cannon"] else ""),
            *weapon["direct"].values(),
            f"{firearm['power']}{firearm['code'].upper()}",
            ", ".join(firearm["modes"]),
            *(sold[key] for key in ("price", "mass", "rounds")),
        ]


def bullets():
    yield "Round|Body armour counts|Subsonic"
    for key in RULES["weapons"]["assault-rifle"]["munitions"]:
        load = RULES["munitions"][key]
        yield [load["title"], f"{load.get('armour_percent', 100)}%", load.get("subsonic")]


def kit():
    grips = list(RULES["firearms"]["one_handed"])
    yield "Kit|Credits|Kg on a pistol|Submachine gun|Rifle|Shotgun|With it"
    for part in SHOP["kit"].values():
        extra = part.get("also") or part.get("spare")
        yield [
            part["title"] + ("" if "silencing" in part["gives"] else "†"),
            part["price"],
            *(part["mass"].get(grip) for grip in grips),
            extra and f"{extra['title']}: {extra['price']} credits, {extra['mass']} kg",
        ]


def postures():
    yield "Posture|Seen within†|Metres a turn, at most†"
    run = SHOP["chassis"]["soldier"]["movement"]["speed"]
    for name, posture in RULES["firearms"]["postures"].items():
        yield [name.capitalize(), f"{posture['seen']}%", min(posture["pace"], run)]


def explosives():
    yield "Weapon|Reach|Damage|Immediate radius|Credits each|Kg each"
    for weapon, sold in _sold("blast"):
        if sold.get("personal"):
            damage = weapon["damage"].replace("x", " × ")
            reach, pack = max(weapon["direct"].values()), sold["pack"]
            yield [weapon["title"], reach, damage, weapon["blast"], pack["price"], pack["mass"]]


def soldiers():
    yield "Design|Credits|Weapons|Also"
    for key, design in RULES["designs"].items():
        if design["chassis"] == "soldier":
            arms = ". ".join(_carried(mount) for mount in design["mounts"])
            also = ", ".join(SHOP["equipment"][name]["title"] for name in design["equipment"])
            yield [design["name"], builtin_rules().units[key].price, arms, also.capitalize()]


def _carried(mount):
    (weapon,) = mount["weapons"]
    parts = [RULES["weapons"][weapon], *(SHOP["kit"][name] for name in mount.get("kit", []))]
    return ", ".join(part["title"] for part in parts).capitalize()


def launchers():
    yield (
        "Launcher|Point-blank†|Short|Medium|Long|Least range†|Speed|Fire control|"
        "Seeker's reach†|Turns a shot†|Credits†|Kg†|Holds†"
    )
    for weapon, sold in _sold("ordnance"):
        yield [
            weapon["title"] + ("" if weapon is RULES["weapons"]["missile-launcher"] else "†"),
            *weapon["direct"].values(),
            weapon.get("min_range"),
            weapon["ordnance"].get("speed"),
            weapon["ordnance"]["fire_control"].upper(),
            weapon.get("seeker", {}).get("reach"),
            weapon["reload_turns"],
            *(sold[key] for key in ("price", "mass", "rounds")),
        ]


def volleys():
    yield "Kind|Usual rounds at once†|Least†|Most†"
    for volley in SHOP["volleys"].values():
        yield [volley["title"], volley["rate"], *volley["rates"]]


def upgrades():
    yield "Upgrade|Of the launcher's price†|At most†|Effect†"
    for upgrade in SHOP["upgrades"].values():
        yield [upgrade["title"], f"{upgrade['percent']}%", upgrade["most"], upgrade["text"]]


def warheads():
    yield "Warhead|Damage|Increment†|Notes"
    ships = {key for w in RULES["weapons"].values() if "ship" in w for key in w["munitions"]}
    for key, load in RULES["munitions"].items():
        if key not in ships and (head := load.get("warhead")):
            yield [load["title"], head["damage"].upper(), head.get("increment"), load["text"]]
