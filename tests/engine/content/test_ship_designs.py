"""Starships in the workshop, with the article's numbers."""

import pytest
from pydantic import ValidationError

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.library import builtin_catalogue
from counterfire_engine.content.workshop.appraisal import appraise
from counterfire_engine.content.workshop.stock import changed, undesigned
from counterfire_protocol import METRE
from support.designs import RULES, SHOP, WARES, assert_breaks, built, design, mount, sound

ANY = {"licence": "strategic"}


def joined(kind, weapon, count=1, **more):
    return mount(kind, *[weapon] * count, **more)


def loaded(weapon, kind="bank", count=1, **rounds):
    load = {name.replace("_", "-"): number for name, number in rounds.items()}
    return joined(kind, weapon, count, ammunition={weapon: load})


def bought(array):
    """The count and purchase DC of each line that a cruiser's mount adds to its bill."""
    lines = sound("cruiser", array, **ANY)["bill"]
    return [(line["count"], line["dc"]) for line in lines if line["place"].startswith("mounts")]


def with_workshop(changes):
    return Catalogue.model_validate(undesigned(changed(builtin_catalogue(), {"workshop": changes})))


@pytest.mark.parametrize(
    ("key", "figures"),
    [
        ("fighter", ("ultralight", "gargantuan", 19, 20, 160, 3500)),
        ("corvette", ("light", "colossal", 7, 30, 800, 3500)),
        ("destroyer", ("light", "colossal", 11, 30, 1600, 3000)),
        ("cruiser", ("mediumweight", "colossal", 7, 30, 4000, 3000)),
        ("battleship", ("heavy", "colossal", 11, 30, 8000, 3000)),
    ],
)
def test_a_hull(key, figures):
    unit, weight = built(key), WARES["chassis"][key]["hull"]["weight"]
    ship, feet = unit.ship, round(unit.movement.speed / METRE / 0.3048)
    points = unit.protection.structure
    assert (weight, ship.size, ship.defense, ship.hardness, points, feet) == figures


def test_each_gun_has_its_purchase_dc():
    want = {"laser": 28, "fusion-beam": 33, "particle-beam": 36, "plasma-cannon": 36}
    want |= {"rail-cannon": 30, "gauss-gun": 35, "needle-driver": 36, "mass-cannon": 37}
    assert {gun: bought(joined("bank", gun)) for gun in want} == {
        gun: [(1, dc)] for gun, dc in want.items()
    }


@pytest.mark.parametrize(
    ("array", "lines"),
    [
        (joined("fixed-link", "rail-cannon", 2), [(2, 31)]),
        (joined("variable-link", "rail-cannon", 4), [(4, 33)]),
        (joined("battery", "plasma-cannon", 5), [(5, 37)]),
        (loaded("ke-missile", ship_missile=8), [(1, 20), (1, 22)]),
        (loaded("che-missile", "fixed-link", 2, ship_missile=24), [(2, 21), (6, 25)]),
        (loaded("nuclear-missile", nuclear_warhead=8), [(1, 20), (1, 45)]),
        (loaded("minelayer", fusion_mine=3, cloaked_mine=2), [(1, 25), (3, 33), (2, 37)]),
    ],
)
def test_links_batteries_launchers_and_mines_have_their_purchase_dcs(array, lines):
    assert bought(array) == lines


def test_credits_follow_from_the_purchase_dcs():
    assert [SHOP.yard.price(dc) for dc in (20, 21, 24, 31, 42)] == [2000, 2400, 4000, 13600, 89600]
    assert built("fighter", joined("fixed-link", "rail-cannon", 2)).price == 89_600 + 2 * 13_600
    assert RULES.units["fusion-mine"].price == SHOP.yard.price(33)


def test_an_array_is_one_mount_with_all_its_missiles():
    racks = loaded("che-missile", "variable-link", 4, ship_missile=8)
    (fitted,) = built("corvette", racks, **ANY).mounts
    assert (fitted.array.barrels, fitted.array.link, fitted.ammo) == (4, "variable", 32)
    (shown,) = sound("fighter", joined("fixed-link", "rail-cannon", 2))["mounts"]
    assert shown["shots"][0]["damage"] == "9d12"


def test_equipment_gives_gear_resistance_and_threat():
    unit = built("corvette", equipment=["cloak", "heat-shielding", "targeting-software"], **ANY)
    assert (unit.gear, unit.ship.resists, unit.ship.threat) == (["cloak"], {"fire": 15}, 1)


def test_a_mine_takes_a_hundred_tons():
    assert sound("corvette", loaded("minelayer", fusion_mine=4), **ANY)["cargo_free"] == 0
    over = design("corvette", loaded("minelayer", fusion_mine=3, cloaked_mine=2), **ANY)
    assert_breaks(over, "chassis", "400 tons of cargo, and this has 500")


VOLLEY = {"launcher": {"volley": "committed", "rate": 9}}


@pytest.mark.parametrize(
    ("hull", "array", "place", "words"),
    [
        ("destroyer", joined("battery", "laser", 2), "kind", "mediumweight or heavier"),
        ("cruiser", joined("battery", "laser", 6), "weapons", "2 to 5 weapons, not 6"),
        ("cruiser", joined("fixed-link", "laser"), "weapons", "2 to 16 weapons, not 1"),
        ("cruiser", joined("bank", "laser", 2), "weapons", "1 weapon, not 2"),
        ("cruiser", mount("fixed-link", "laser", "gauss-gun"), "weapons", "all alike"),
        ("cruiser", joined("fixed-link", "minelayer", 2), "weapons", "Use bank"),
        ("cruiser", joined("bank", "cannon"), "weapons", "cannot carry one"),
        ("cruiser", joined("bank", "laser", gunner=2), "gunner", "takes no `gunner`"),
        ("cruiser", loaded("laser", ship_beam=5), "ammunition.laser", "never runs out"),
        ("fighter", loaded("minelayer"), "weapons", "at least colossal"),
        ("fighter", loaded("ke-missile", ship_missile=9), "ammunition.ke-missile", "racks of 8"),
        ("fighter", loaded("ke-missile", nuclear_warhead=8), "ammunition.ke-missile", "fires no"),
        ("cruiser", joined("battery", "ke-missile", 2, **VOLLEY), "launcher.volley", "alone"),
        (
            "cruiser",
            loaded("ke-missile", ship_missile=8) | VOLLEY,
            "ammunition.ke-missile",
            "one volley of 9",
        ),
        ("cruiser", joined("bank", "ke-missile", launcher={"range": 1}), "launcher.range", "no up"),
    ],
)
def test_a_mount_that_breaks_a_rule(hull, array, place, words):
    assert_breaks(design(hull, array, **ANY), f"mounts.0.{place}", words)


@pytest.mark.parametrize(
    ("faulty", "place", "words"),
    [
        (design("fighter", joined("fixed-link", "laser", 5)), "mounts", "4 spaces"),
        (design("fighter", joined("bank", "gauss-gun")), "licence", "needs a restricted licence"),
        (design("fighter", equipment=["cloak"], licence="military"), "licence", "a strategic"),
        (design("fighter", licence="pirate"), "licence", "Choose from civil, restricted"),
        (design("fighter", crew=2), "crew", "Leave it out"),
        (design("fighter", equipment=["jammer"]), "equipment.0", "Only a vehicle"),
        (design("groundcar", equipment=["cloak"]), "equipment.0", "Only a starship"),
        (design("groundcar", licence="civil"), "licence", "Only a starship"),
        (design("groundcar", mount("turret", "laser")), "mounts.0.weapons", "cannot carry one"),
    ],
)
def test_a_design_that_breaks_a_rule(faulty, place, words):
    assert_breaks(faulty, place, words)


def test_a_huge_ship_takes_a_laser_and_no_other_weapon():
    rules = with_workshop({"chassis": {"fighter": {"ship": {"size": "huge"}}}})
    arms = WARES["mounts"]["bank"]["weapons"]
    trials = {key: design("fighter", joined("bank", key), **ANY) for key in arms}
    assert [key for key, each in trials.items() if not appraise(each, rules)["breaches"]] == [
        "laser"
    ]


def test_a_design_looks_like_its_bare_hull():
    for key, made in RULES.designs.items():
        unit = RULES.units[key]
        if unit.ship:
            assert (unit.body.looks_like, appraise(made, RULES)["signs"]) == (made["chassis"], [])


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"weapons": {"laser": {"purchase": {"licence": "pirate"}}}}, "choose a licence of civil"),
        ({"weapons": {"laser": {"pack": {"dc": 20}}}}, "a ship's gun has no `pack`"),
        ({"weapons": {"field-mine": {"mass": 1}}}, "give a `price` and a `mass`"),
        ({"chassis": {"fighter": {"price": 5}}}, "either a `price`, or a `hull`"),
        ({"chassis": {"fighter": {"mounts": ["turret"]}}}, "only on, a ship"),
    ],
)
def test_a_hosts_unsound_shipyard_is_refused(changes, words):
    with pytest.raises(ValidationError, match=words):
        with_workshop(changes)
