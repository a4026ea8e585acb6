"""The rulebook's tables of vehicles. Each yields its heading, and then its rows."""

from collections import Counter
from itertools import zip_longest

from counterfire_engine.content.library import builtin_catalogue, builtin_rules

RULES = builtin_catalogue()  # as the files have it, in metres and degrees
_FOR_SHIPS = {"chassis": "hull", "mounts": "array", "weapons": "purchase", "equipment": "purchase"}
SHOP = RULES["workshop"] | {
    table: {key: row for key, row in RULES["workshop"][table].items() if mark not in row}
    for table, mark in _FOR_SHIPS.items()
}
DESIGNS = {
    key: each for key, each in RULES["designs"].items() if each["chassis"] in SHOP["chassis"]
}
WEAPONS = {
    key: RULES["weapons"][key]
    for key, sold in SHOP["weapons"].items()
    if not (sold.get("personal") or "ordnance" in RULES["weapons"][key])
}
VEHICLES = [c for c in SHOP["chassis"].values() if "coats" in c]


def chassis():
    yield "Chassis|Credits|Spaces|Coats|Credits a coat|Screen|Turrets|Pods|Posts†|Cargo, kg†"
    for c in VEHICLES:
        yield [
            c["title"],
            c["price"],
            c["spaces"],
            _pair(c["coats"]),
            _pair(c["coat_price"]),
            c.get("screen_price"),
            *(_room(c.get(limit)) for limit in ("turrets", "pods", "posts")),
            c["cargo"],
        ]


def handling():
    yield (
        "Chassis|Top speed|Turn speed|Accelerates|Brakes|Damage roll|"
        "Going†|Structure†|Seen within†|Seats, places†|Tows†"
    )
    for c in VEHICLES:
        moves, armour = c["movement"], c["protection"]
        yield [
            c["title"],
            *(moves.get(key) for key in ("speed", "turn_speed", "accelerate", "brake")),
            _signed(armour.get("table", 0)),
            moves["going"],
            armour["structure"],
            c["body"]["seen_within"],
            f"{c['seats']}, {c['places']}",
            moves.get("tows"),
        ]


def aircraft():
    yield "Aircraft|Starts at|Lowest|Ceiling|Climbs or sinks|Turns"
    for c in VEHICLES:
        if flight := c["movement"].get("flight"):
            heights = (flight[key] for key in ("cruise", "lowest", "ceiling", "climb"))
            yield [c["title"], *heights, f"{flight['swing']}°"]


def carriages():
    yield "Carriage|Spaces|Credits†|Screen†|Cargo, kg†|Seats†|Structure†|Pushed by hand†"
    for c in SHOP["chassis"].values():
        if c.get("carriage"):
            figures = (c[key] for key in ("spaces", "price", "screen_price", "cargo", "seats"))
            yield [c["title"], *figures, c["protection"]["structure"], c["movement"]["speed"]]


def mounts():
    yield "Mount|Arc|Credits (spaces)|Reaches high aircraft|Notes"
    for mount in SHOP["mounts"].values():
        if mount.get("personal"):
            continue
        sizes = [f"{s['price']:,} ({s['spaces']})" for s in mount.get("sizes", {}).values()]
        price = ", ".join(sizes) or mount.get("price")
        arc = f"{mount.get('arc', 360)}°"
        yield [mount["title"], arc, price, mount.get("universal"), mount["text"]]


def weapons():
    yield "Weapon|Credits|Mounting fee|Spaces|Mass, kg|Damage|Turns a shot|Blast†|At aircraft†"
    for key, weapon in WEAPONS.items():
        sold = SHOP["weapons"][key]
        damage = weapon.get("damage", "").replace("x", " × ").replace("+", " + ")
        if "settings" in weapon:
            damage += " a point of power, {} to {}".format(*weapon["settings"])
        if "mines" in weapon:
            damage += " a mine"
        if "burn_turns" in weapon:
            damage += f", and burns {weapon['burn_turns']} turns"
        yield [
            weapon["title"],
            sold["price"],
            sold["fee"],
            weapon.get("hardpoints", 1),
            sold["mass"],
            damage,
            weapon["reload_turns"],
            weapon.get("blast"),
            weapon.get("anti_air"),
        ]


def ranges():
    bands = RULES["direct"]["bands"]
    heads = [
        f"{band.replace('-', ' ').capitalize()}, {_signed(v) or 0}" for band, v in bands.items()
    ]
    yield "|".join(["Weapon", *heads])
    for weapon in WEAPONS.values():
        if "direct" in weapon:
            yield [weapon["title"], *(weapon["direct"].get(band) for band in bands)]


def ammunition():
    yield "Weapon|Usual load|Shots a pack|Credits a pack|Kg a pack"
    for key, sold in SHOP["weapons"].items():
        if key in WEAPONS and (pack := sold.get("pack")):
            shots = sold.get("rounds", 1), pack.get("rounds", 1)
            yield [WEAPONS[key]["title"], *shots, pack["price"], pack["mass"]]


def screens():
    yield "Screen|Stops|Of the dice|Power a die|Of the chassis's screen price"
    for key, screen in RULES["screens"].items():
        effect = ["Nothing", None, None]
        if "stops" in screen:
            stops = ", ".join(screen["stops"]).capitalize()
            effect = [stops, f"{screen.get('percent', 100)}%", screen.get("cost", 1)]
        yield [screen["title"], *effect, f"{SHOP['screen_percent'][key]}%"]


def equipment():
    yield "Equipment|Credits|Mass, kg|Power a minute|Use"
    draws = {key.removesuffix("_draw"): value for key, value in RULES["gear"].items()}
    draws["radar"] = SHOP["radar"]["draw"]
    for key, item in (SHOP["equipment"] | SHOP["extras"]).items():
        if item["price"] and not item.get("personal"):
            yield [item["title"], item["price"], item["mass"], draws.get(key), item["text"]]


def ground_damage():
    return _damage(RULES["damage_table"]["ground"])


def air_damage():
    return _damage(RULES["damage_table"]["air"])


def designs():
    return _vehicles(launching=False)


def launching_designs():
    return _vehicles(launching=True)


def _vehicles(launching):
    yield "Design|Chassis|Credits|Coats|Mounts|Also"
    for key, design in DESIGNS.items():
        arms = {weapon for mount in design.get("mounts", []) for weapon in mount["weapons"]}
        if design["chassis"] == "soldier" or bool(arms - set(WEAPONS)) != launching:
            continue
        also = [RULES["screens"][name]["title"] for name in design.get("screens", [])]
        also += [SHOP["equipment"][name]["title"] for name in design.get("equipment", [])]
        also += [SHOP["extras"][name]["title"] for name in _FLAGS if design.get(name)]
        also += [design["drive"]] if "drive" in design else []
        coats = design.get("armor_coats")
        if "concealed_coats" in design:
            coats = f"{coats}, {design['concealed_coats']} concealed"
        yield [
            design["name"],
            SHOP["chassis"][design["chassis"]]["title"],
            builtin_rules().units[key].price,
            coats,
            ". ".join(_armament(mount) for mount in design.get("mounts", [])),
            ", ".join(also).capitalize(),
        ]


_FLAGS = ("reflective_paint", "autoloader")


def _armament(mount):
    title = SHOP["mounts"][mount["kind"]]["title"]
    marks = [
        word for key, word in (("concealed", "concealed"), ("cyberlink", "linked")) if key in mount
    ]
    names = [
        (f"{count} × " if count > 1 else "") + RULES["weapons"][key]["title"].lower()
        for key, count in Counter(mount["weapons"]).items()
    ]
    if volley := mount.get("launcher", {}).get("volley"):
        names.append(SHOP["volleys"][volley]["title"].lower())
    return f"{' '.join([*marks, title]).capitalize()}: {', '.join(names)}"


def _damage(rows):
    yield "Roll|Result|By, metres a turn|Turns"
    for row, above in zip_longest(rows, rows[1:]):
        span = f"{row['roll']} or more"
        if above is not None:
            span = "–".join(map(str, sorted({row["roll"], above["roll"] - 1})))
        yield [span, row["text"], row.get("by"), row.get("turns")]


def _room(room):
    if room is None or "sizes" not in room:
        return room and room["most"]
    return f"{room['most']}, to {room['sizes'][-1]}"


def _pair(figures):
    return " / ".join(f"{figure:,}" for figure in figures if figure)


def _signed(value):
    return f"{value:+}".replace("-", "−") if value else ""
