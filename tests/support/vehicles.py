"""Tiny battles between designed vehicles. A unit west of the map's middle starts facing east."""

from functools import reduce

from counterfire.orders import fire
from support.battles import Field, m, merged, patch, pinned, unit

TARMAC = [patch("road", (0, 0), radius=99_000)]
STREET = {"width": 100, "height": 21, "cell": 20, "strips": TARMAC}  # 2 km long
RANGE = {"width": 100, "height": 5, "cell": 200, "strips": TARMAC}  # 20 km long
Y = 210  # the middle of the street

# Contacts lie where their units are, so that ranges and bearings are exact.
EXACT = {
    "sight": {"seen_error": 0, "identified_error": 0},
    "artillery": {"corrected_to": 0},
    "tracking": {"radii": [0, 50, 150, 300]},
}

# Every shot hits, but none is automatic, and other checks are left to the dice.
STEADY = {"percentile": {"always_hits": 0, "always_misses": 101, "heavy_weapon": 200}}

_pinned = {}


def mount(kind, *weapons, **more):
    return {"kind": kind, "weapons": list(weapons), **more}


def built(chassis, x, *mounts, y=Y, force=None, **design):
    """A line of a side's forces, with the design that it is built to."""
    design = {"name": chassis, "chassis": chassis, "mounts": list(mounts), **design}
    return unit(chassis, x, y, **(force or {})) | {"design": design}


def armed(weapon, x=100, **design):
    """A transport whose gunner has the weapon in the freest mount that takes it."""
    turret = mount("universal-turret", weapon)
    return built("ground-transport", x, turret, **({"crew": 4} | design))


def onlooker(x=1900, y=10):
    """It keeps a side in the battle."""
    return unit("sound-post", x, y)


def arena(*sides, seed=0, deploying=False, **scenario):
    """`rules` are changes to the catalogue. `field.own` and `field.foe` are the first units."""
    key = repr((sides, scenario))
    if key not in _pinned:
        _pinned[key] = _pin(*sides, **scenario)
    field = Field(content=_pinned[key], seed=seed, deploying=deploying)
    field.own, field.foe = field.west.units[1], field.east.units[1]
    return field


def _pin(*sides, rules=(), chart=STREET, **scenario):
    made = {"design": {}, "spec": {}}

    def enrol(line):
        """A line may bring its own design, or its own row of the catalogue's `units`."""
        for key, table in made.items():
            if key in line:
                name = f"{key}-{len(table)}"
                table[name] = line[key]
                return {k: value for k, value in line.items() if k != key} | {"type": name}
        return line

    forces = [[enrol(line) for line in side] for side in sides]
    catalogue = reduce(merged, [*rules, {"units": made["spec"]}], EXACT)
    catalogue["designs"] = made["design"]
    return pinned(*forces, chart=chart, catalogue=catalogue, **scenario)


def at(x, y=Y):
    return m(x, y)


def table_roll(total):
    """The damage table's 2d10 always comes to this."""
    return {"damage_table": {"roll": f"0d10+{total}"}}


def scratches(*weapons):
    """These keep their dice on the damage table, but cost only a point."""
    return {"weapons": {weapon: {"damage": "0d10+1"} for weapon in weapons}}


def quarry(side):
    """The side's westernmost contact on a unit, and a ghost only if it has nothing better."""
    units = [contact for contact in side.contacts if contact.nature in ("vehicle", "person")]
    return min(units, key=lambda contact: (contact.last_turn is not None, contact.x))


def shot(field, **how):
    """West's first unit fires directly at its quarry."""
    return fire(field.own, quarry(field.west), **({"direct": True, "danger_close": True} | how))


def shoot(field, turns=1, **how):
    field.west.order(shot(field, **how))
    field.play(turns)
    return field


def refusal(side, order):
    """The code with which the order is refused, or None."""
    return next((refused["code"] for refused in side.try_orders(order)), None)


def each_turn(field, turns, read):
    values = []
    for _ in range(turns):
        field.play()
        values.append(read())
    return values


def speeds(field, vehicle, turns):
    """In metres, on each of the next turns."""
    return each_turn(field, turns, lambda: vehicle.speed / m(1))


def conditions(own):
    return {condition.name: condition.until for condition in own.conditions}


def effects(side):
    return [event.effect for event in side.events("damaged")]


def scars(side, what):
    return [scar for scar in side.view.scars if scar.what == what]


def rolls(side, purpose="shot"):
    return [roll for roll in side.events("roll") if roll.purpose == purpose]
