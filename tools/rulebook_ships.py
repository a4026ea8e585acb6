"""The rulebook's tables of starships. Each yields its heading, and then its rows."""

from counterfire_engine.content.library import builtin_rules
from counterfire_engine.weapons.twenties import average
from rulebook_vehicles import RULES

YARD = RULES["workshop"]
HULLS = {key: chassis for key, chassis in YARD["chassis"].items() if "hull" in chassis}
_RATES = {"single": "Single shot", "semi": "Semi-automatic", "auto": "Automatic"}


def _squares(metres):
    return round(metres / RULES["starships"]["square"])


def _licence(part):
    return YARD["shipyard"]["licences"][part["purchase"]["licence"]]["title"]


def hulls():
    yield "Hull|Class|Size|Defense|Hardness|Hit points|Squares a turn|Purchase DC†"
    for chassis in HULLS.values():
        hull, ship = chassis["hull"], chassis["ship"]
        yield [
            chassis["title"],
            hull["weight"].capitalize(),
            ship["size"].capitalize(),
            ship["defense"],
            ship["hardness"],
            chassis["protection"]["structure"],
            _squares(chassis["movement"]["speed"]),
            hull["dc"],
        ]


def ship_crews():
    yield "Hull|Gunner|Targeting|Attacks|Pilot|Dodge|Power|Weapons|Cargo, tons|Seen within"
    optics = YARD["shipyard"]["sensors"]["optics"]
    for chassis in HULLS.values():
        ship = chassis["ship"]
        yield [
            chassis["title"],
            f"{ship['gunner']:+}",
            f"{ship['targeting']:+}",
            ship["attacks"],
            f"{ship['pilot']:+}",
            chassis["crew"]["dodge"].upper(),
            chassis["hull"]["power"],
            chassis["spaces"],
            chassis["cargo"] // 1000,
            chassis["body"]["seen_within"] * optics // 100,
        ]


def _armament(delivery):
    """Each ship's weapon of one kind, its row in the workshop, and the cells that all share."""
    for key, sold in YARD["weapons"].items():
        weapon = RULES["weapons"][key]
        if "ship" in weapon and weapon.get("delivery", "gun") == delivery:
            damage = f"{weapon['damage']} ({average(builtin_rules().weapons[key].damage)})"
            blast = RULES["munitions"][weapon["munitions"][0]]["warhead"]["increment"]
            yield weapon, sold, [weapon["title"], damage, weapon["ship"]["type"], blast]


def ship_guns():
    yield (
        "Weapon|Damage (average)|Type|Blast increment†|Range increment, squares|Rate|"
        "Least size|Purchase DC|Licence†"
    )
    for weapon, sold, cells in _armament("gun"):
        ship, purchase = weapon["ship"], sold["purchase"]
        reach = _squares(ship["increment"]), _RATES[ship["rate"]]
        yield [*cells, *reach, purchase["size"].capitalize(), purchase["dc"], _licence(sold)]


def ship_missiles():
    yield "Launcher|Damage (average)|Type†|Blast increment†|Least size|DC of a rack|Licence†"
    for _, sold, cells in _armament("missile"):
        yield [*cells, sold["purchase"]["size"].capitalize(), sold["pack"]["dc"], _licence(sold)]


def ship_equipment():
    yield "Equipment|Purchase DC|Licence|Effect"
    for item in YARD["equipment"].values():
        if "purchase" in item:
            yield [item["title"], item["purchase"]["dc"], _licence(item), item["text"]]


def ship_designs():
    yield "Design|Hull|Credits|Mounts|Also"
    for key, design in RULES["designs"].items():
        if design["chassis"] in HULLS:
            also = ", ".join(YARD["equipment"][k]["title"] for k in design.get("equipment", []))
            yield [
                design["name"],
                HULLS[design["chassis"]]["title"],
                builtin_rules().units[key].price,
                ". ".join(_array(mount) for mount in design["mounts"]),
                also.capitalize(),
            ]


def _array(mount):
    weapons = mount["weapons"]
    parts = [RULES["weapons"][weapons[0]]["title"]]
    if len(weapons) > 1:
        parts.append(f"{YARD['mounts'][mount['kind']]['title'].lower()} of {len(weapons)}")
    if "launcher" in mount:
        parts.append(YARD["volleys"][mount["launcher"]["volley"]]["title"].lower())
    return ", ".join(parts)
