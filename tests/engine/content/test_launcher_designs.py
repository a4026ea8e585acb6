"""Launchers and bomb racks in designs."""

from typing import get_args

import pytest

from counterfire_protocol import METRE
from counterfire_protocol.briefing import Volley
from support.designs import RULES, WARES, assert_breaks, built, design, mount, sound

HOMES = {
    "missile-launcher": ("ground-transport", "surface"),
    "bomb-rack": ("aircar", "pod"),
    "shoulder-launcher": ("soldier", "carried"),
}


def armed(weapon="missile-launcher", load=None, **launcher):
    """A chassis and its one mount."""
    chassis, kind = HOMES[weapon]
    loads = {} if load is None else {weapon: load}
    return chassis, mount(kind, weapon, launcher=launcher, ammunition=loads)


@pytest.mark.parametrize("volley", ["rapid", "autofire", "committed", "barrage"])
@pytest.mark.parametrize("weapon", HOMES)
def test_a_volley_launcher_costs_and_weighs_four_times_as_much(weapon, volley):
    first = RULES.weapons[weapon].munitions[0]
    single, several = (
        next(line for line in sound(*made)["bill"] if line["place"] == "mounts.0.weapons")
        for made in (armed(weapon), armed(weapon, {first: 4}, volley=volley))
    )
    assert (several["price"], several["mass"]) == (4 * single["price"], 4 * single["mass"])
    offered = WARES["weapons"][weapon]["volleys"][volley]
    assert (offered["price"], offered["mass"]) == (several["price"], several["mass"])


def test_it_takes_four_times_the_room_on_a_vehicle_or_a_carriage():
    assert [sound(*armed(volley=v))["spaces_used"] for v in ("single", "rapid")] == [1, 4]
    rapid = mount("carriage", "missile-launcher", launcher={"volley": "rapid"})
    assert sound("medium-carriage", rapid)["spaces_free"] == 0
    assert_breaks(
        design("small-carriage", rapid | {"ammunition": {"missile-launcher": {}}}),
        "mounts",
        "need 4",
    )


def test_a_universal_launcher_costs_double_and_mixes_its_rounds():
    assert sound(*armed(universal=True))["price"] - sound(*armed())["price"] == 3000
    (fitted,) = built(*armed(load={"concussion": 1, "torpedo": 3}, universal=True)).mounts
    assert (fitted.ammo, fitted.stock) == (1, {"torpedo": 3})


@pytest.mark.parametrize(
    ("launcher", "rounds"),
    [
        ({}, 4),
        ({"ammunition": 2}, 12),
        ({"volley": "rapid"}, 16),
        ({"volley": "barrage", "rate": 144, "ammunition": 1}, 288),
    ],
)
def test_it_comes_full_and_holds_no_more(launcher, rounds):
    assert built(*armed(**launcher)).mounts[0].ammo == rounds
    overfull = design(*armed(load={"ion": rounds + 1}, **launcher))
    assert_breaks(overfull, "mounts.0.ammunition.missile-launcher", f"holds {rounds} rounds")


def test_upgrades_are_paid_for_and_reach_the_unit():
    plain = armed(volley="autofire", rate=5)
    upgraded = armed(volley="autofire", rate=5, step=2, range=1, damage=3)
    assert sound(*upgraded)["price"] - sound(*plain)["price"] == 120 * (2 * 25 + 20 + 3 * 15)
    truck = built(*upgraded)
    made = truck.mounts[0].launcher.model_dump()
    assert made == {"volley": "autofire", "rate": 5, "step": 3, "range": 1, "damage": 3}
    assert truck.crew.vehicle_weapons and built(*armed("shoulder-launcher")).crew.missile_weapons
    (shot,) = sound(*upgraded)["mounts"][0]["shots"]
    assert (shot["damage"], shot["range"]) == ("8D", 8 * 8 * 150 * METRE)


@pytest.mark.parametrize(
    ("faulty", "place", "words"),
    [
        (armed(load={"ion": 1, "homing": 1}), "ammunition.missile-launcher", "one type of round"),
        (armed(load={"blast-bomb": 1}), "ammunition.missile-launcher", "fires no 'blast-bomb'"),
        (armed(rate=2), "launcher.rate", "is 1, not 2"),
        (armed(volley="committed", rate=41), "launcher.rate", "2 to 40"),
        (armed(volley="barrage", rate=120), "launcher.rate", "Try 100"),
        (armed(volley="rapid", step=1), "launcher.step", "Only autofire"),
        (armed(volley="autofire", step=3), "launcher.step", "2 upgrades"),
        (armed(damage=4), "launcher.damage", "3 upgrades"),
        (armed("bomb-rack", range=1), "launcher.range", "no range"),
        (("groundcar", mount("turret", "bomb-rack")), "weapons", "cannot carry one"),
        (("groundcar", mount("surface", "cannon", launcher={"rate": 2})), "launcher", "volleys"),
    ],
)
def test_a_broken_rule_is_named_with_its_field(faulty, place, words):
    assert_breaks(design(*faulty), f"mounts.0.{place}", words)


def test_the_stock_designs_use_every_volley_and_warhead():
    mounts = [m for unit in RULES.units.values() for m in unit.mounts if m.weapon in HOMES]
    assert {m.launcher.volley for m in mounts} == set(get_args(Volley))
    loaded = {name for m in mounts for name in m.stock}
    loaded |= {RULES.weapons[m.weapon].munitions[0] for m in mounts if m.ammo}
    assert loaded == {name for weapon in HOMES for name in RULES.weapons[weapon].munitions}
