"""Tiny battles between hand-made soldiers and launchers, on the street of vehicles.py."""

from counterfire.orders import fire, switch
from support.battles import merged, unit
from support.infantry import carried, platform, soldier
from support.vehicles import STREET, Y, arena, at, rolls

COARSE = STREET | {"width": 20, "height": 5, "cell": 100}  # few cells are quick to set up

# Changes to the catalogue. Contacts lie where their units are, even close to a soldier.
UNBLURRED = {"perception": {"close": []}}
# Every die of a shot succeeds, so that its successes are the shooter's skill.
UNERRING = {
    "firearms": {
        "least_target": 1,
        "targets": dict.fromkeys(["short", "medium", "long", "extreme"], -50),
    }
}
PLACED = {
    "ordnance": {"difficulties": dict.fromkeys(["point-blank", "short", "medium", "long"], 0)}
}


def made(spec, x, y=Y, **force):
    """A line of a side's forces, with the type of unit that it needs."""
    return unit("made", x, y, **force) | {"spec": spec}


def rifleman(weapon="assault-rifle", x=100, y=Y, crew=None, force=None, **kit):
    slow = weapon not in ("carbine", "shotgun", "assault-cannon")
    stock = dict.fromkeys(["armour-piercing", "subsonic", "subsonic-piercing"] if slow else [], 60)
    mount = carried(weapon, kit=kit, stock=stock)
    return made(soldier(mount, **(crew or {})), x, y, **(force or {}))


def dummy(x, y=Y, eyes=True, **crew):
    """An unarmed soldier. Without `eyes` it is deaf too, so its side stays unaware."""
    senses = {} if eyes else {"sensors": {"optics": 0}}
    return made(soldier(**crew) | senses, x, y)


def battery(volley="single", x=100, y=Y, weapon="missile-launcher", crew=None, **launcher):
    """A truck with every warhead, or a bomber with both bombs."""
    bomber = weapon == "bomb-rack"
    loads = ["piercing-bomb"] if bomber else ["torpedo", "ion", "cluster", "multiple", "homing"]
    launcher = {"volley": volley, "rate": 1 if volley == "single" else 100} | launcher
    mount = carried(weapon, stock=dict.fromkeys(loads, 100), launcher=launcher)
    return made(merged(platform(mount, flies=bomber), {"crew": crew or {}}), x, y)


def hulk(x, y=Y, flies=False, speed=100, **crew):
    """A closed vehicle that outlasts any test. With `DENTS`, each hit shows its damage."""
    sturdy = {"protection": {"structure": 90_000, "closed": True}, "movement": {"speed": speed}}
    return made(merged(platform(flies=flies), sturdy | {"crew": crew}), x, y)


_SCRAPE = [{"roll": 0, "effect": "turning", "text": ""}]
DENTS = {"damage_table": {"ground": _SCRAPE, "air": _SCRAPE}}


def skirmish(west, east, rules=(), chart=COARSE, **scenario):
    """As `arena`. Each side also has a post far away, deaf and blind, to keep it in the battle."""
    keeper = soldier(firearms=0, robot=True) | {"sensors": {"optics": 0}}
    keeper["body"] = {"nature": "person", "height": 1, "seen_within": 0}
    sides = [[*side, made(keeper, 1900, 10)] for side in (west, east)]
    return arena(*sides, rules=[UNBLURRED, *rules], chart=chart, **scenario)


def sighted(field):
    """West's first soldier spends a turn raising its sights."""
    field.west.order(switch(field.own, "sights", on=True))
    field.play()
    return field


def nearest(side):
    """The side's westernmost contact, be it a minefield."""
    return min(side.contacts, key=lambda contact: contact.x)


def attack(field, target=None, **how):
    """At West's nearest contact, or at a place `target` metres along the street."""
    where = nearest(field.west) if target is None else at(target)
    return fire(field.own, where, **({"danger_close": True} | how))


def forecast(field, target=None, **how):
    return field.west.preview(attack(field, target, **how))["fire"]


def open_fire(field, turns=1, target=None, **how):
    field.west.order(attack(field, target, **how))
    field.play(turns)
    return field


def shown(field, name):
    """One modifier of each of West's shots."""
    return [dict(roll.modifiers).get(name, 0) for roll in rolls(field.west)]
