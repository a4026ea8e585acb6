"""Each weapon of the catalogue, on each kind of target, resolves or is refused with a reason."""

from functools import cache

import pytest

from counterfire.orders import deploy, fire, project
from counterfire_engine.content.library import builtin_rules
from counterfire_engine.saving.battles import load_battle, save_battle
from counterfire_protocol.longhand import read_frames
from support.battles import SURE, m, merged, patch, unit
from support.infantry import carried, platform, soldier
from support.ships import ship
from support.skirmishes import PLACED, UNERRING, dummy, hulk, made, skirmish
from support.vehicles import STREET, TARMAC, Y, at, built

RULES = builtin_rules()
LAID = {"field-mine", "fusion-mine"}  # no mount carries them
X = 1410  # of the target
HOLOGRAM = {"screens": ["holo"], "images": ["groundcar"], "equipment": ["projector"]}
SOLID = {
    "soldier": dummy(X, body=0),
    "crew": unit("howitzer", X, Y),
    "robot": unit("camera", X, Y),
    "open vehicle": made(platform(), X),
    "closed vehicle": hulk(X),
    "screened vehicle": made(
        platform() | {"power": 100, "protection": {"structure": 150, "screens": ["inertia"]}}, X
    ),
    "aircraft": made(merged(platform(flies=True), {"movement": {"flight": {"cruise": 10}}}), X),
    "ship": made(ship(hardness=0, defense=0), X),
}
MINES = {"minefield": unit("pressure-mines", X, Y), "ship's mine": unit("fusion-mine", X, Y)}
PLACES = ["building", "bare ground"]
TARGETS = {
    **SOLID,
    **MINES,
    "decoy": built("groundcar", X, y=Y + 20, **HOLOGRAM),
    "firing position": unit("mortar-team", X, Y),
    **dict.fromkeys(PLACES, unit("seismic-post", 1900, 400)),
}
CHANGES = [SURE, PLACED, UNERRING, {"gear": {"illusion_chance": 100}}]
# Ships are within reach of all that can fire upwards, and clear of mines.
CHANGES += [{"starships": {"orbit": 10}, "ordnance": {"mine_height": 5}}]
CHANGES += [
    {
        "units": {"mortar-team": {"body": {"seen_within": 0}}},
        "weapons": {"mortar": {"flash": False}},
    }
]


def carrier(weapon):
    if weapon.ship:
        return "ship"
    if weapon.firearm or weapon.delivery == "charge":
        return "soldier"
    return "bomber" if weapon.delivery == "bomb" else "truck"


def arsenal():
    """Units that between them carry every weapon, and each weapon's unit and mount."""
    lines, slots = [], {}
    for kind in ("soldier", "bomber", "truck", "ship"):
        names = [name for name, w in RULES.weapons.items() if carrier(w) == kind]
        names = [name for name in names if name not in LAID]
        for first in range(0, len(names), 12):
            share = names[first : first + 12]
            mounts = [carried(name, 9, universal=True) for name in share]
            spec = (
                soldier(*mounts) if kind == "soldier" else platform(*mounts, flies=kind == "bomber")
            )
            spec = ship(*mounts, gunner=50) if kind == "ship" else spec
            lines.append(made(merged(spec, {"power": 200, "crew": {"artillery": 3}}), 10, 400))
            slots |= {name: (len(lines), mount) for mount, name in enumerate(share)}
    return lines, slots


LINES, SLOTS = arsenal()


@cache
def stage(target, number, least, seed):
    """The carrier `number` stands just beyond its weapon's `least` range. It is saved for reuse."""
    house = [patch("buildings", (X, Y), radius=5)] if target == "building" else []
    eyes = unit("radar" if target == "firing position" else "spotter", X, Y - 60)
    chart = STREET | {"strips": TARMAC + house}
    sides = [*LINES, eyes], [TARGETS[target]]
    field = skirmish(*sides, CHANGES, chart=chart, seed=seed, deploying=True)
    field.west.order(
        deploy(field.west.units[number], at(X - (least + 200 if least > 40 else least + 25)))
    )
    if target == "decoy":
        field.east.order(project(field.foe, "groundcar", at(X)))
    if target == "firing position":
        field.east.order(fire(field.foe, at(1900, 400), danger_close=True))
    field.play(2 if target in ("decoy", "firing position") else 1)
    return field, save_battle(field.battle)


def events_until(field, until):
    """Each side's events up to that turn. The views are left as they were staged."""
    rows = [], []
    while field.turn < until:
        for own, frames in zip(rows, field.battle.resolve_window().frames(), strict=True):
            own += [row for frame in read_frames(frames) for row in frame.get("events", ())]
    return rows


def use(name, target, seed=0):
    """The code of the refusal, or else what the weapon has changed."""
    number, mount = SLOTS[name]
    field, saved = stage(target, number, RULES.weapons[name].min_range // m(1), seed)
    west = field.west
    where = at(X) if target in PLACES else min(west.contacts, key=lambda contact: contact.y)
    order = fire(west.units[number], where, mount=mount, danger_close=True)
    told = west.preview(order)
    if "refusal" in told:
        assert told["refusal"]["text"].endswith(".")
        return told["refusal"]["code"]
    west.order(order)
    ours, theirs = events_until(field, told["fire"]["impact_turn"])
    world, field.battle = field.battle.world, load_battle(field.setup, field.secret, saved)
    assert {event.kind for event in ours} & {"shot", "launched"}
    if any(e.kind == "roll" and e.family == "d20" and e.dice[0] == 1 for e in ours):
        return use(name, target, seed + 1)  # no skill saves that
    struck = {event.kind for event in theirs} & {"hit", "screened"}
    return "harms" if struck or world.hushes or world.battered or world.razed else "nothing"


def expected(name, target):
    weapon = RULES.weapons[name]
    effect = RULES.munitions[weapon.munitions[0]].effect
    guided = weapon.seeker is not None and weapon.ordnance is None
    if weapon.delivery in ("mines", "spray"):
        return {"not_equipped"}
    if effect == "disarm":
        return {"harms" if target in MINES else "no_target"}
    if target in ("aircraft", "ship") and not weapon.anti_air:
        return {"not_equipped"}
    if target in SOLID:
        return {"nothing" if effect == "dazzle" else "harms"}
    if target in MINES:
        return {"harms" if effect == "explosive" else "wrong_munition"}
    if target in PLACES and guided:
        return {"no_target"}
    if target in PLACES:
        return {"harms" if target == "building" and effect == "explosive" else "nothing"}
    by_eye = (weapon.delivery == "gun" and not weapon.bands) or name == "guided-missile"
    if target == "firing position" and by_eye and not weapon.ship:
        return {"no_line", "out_of_range"}
    # Only a blast can reach the unit behind a decoy or a firing position.
    return {"harms", "nothing"} if effect == "explosive" else {"nothing"}


@pytest.mark.parametrize("target", TARGETS)
def test_every_weapon_resolves_or_is_refused(target):
    outcomes = {name: use(name, target) for name in SLOTS}

    assert set(RULES.weapons) - set(SLOTS) == LAID
    assert {n: got for n, got in outcomes.items() if got not in expected(n, target)} == {}
