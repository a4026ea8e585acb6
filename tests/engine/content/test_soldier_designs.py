"""Soldiers and their kit, against the article's weights, prices and restrictions."""

import pytest

from counterfire_engine.content.arms_checks import check_arms
from counterfire_engine.content.workshop.appraisal import appraise
from counterfire_protocol import METRE
from support.designs import RULES, SHOP, WARES, assert_breaks, built, design, mount, sound


def carried(weapon, *kit, load=None, **more):
    if load:
        more["ammunition"] = {weapon: load}
    return mount("carried", weapon, kit=list(kit), **more)


def soldier(*mounts, **more):
    return design("soldier", *mounts, **more)


def added(weapon, *kit, **more):
    """The credits and kilograms that this kit adds."""
    bare, fitted = (
        sound("soldier", arm) for arm in (carried(weapon), carried(weapon, *kit, **more))
    )
    return fitted["price"] - bare["price"], round(fitted["cargo_used"] - bare["cargo_used"], 3)


SUBSONIC = {"subsonic": 120}


@pytest.mark.parametrize(
    ("weapon", "part", "load", "price", "mass"),
    [
        ("light-pistol", "silencer", None, 500, 0.2),
        ("smg", "silencer", SUBSONIC, 500, 0.2),
        ("assault-rifle", "silencer", SUBSONIC, 500, 0.2),
        ("heavy-pistol", "insert-suppressor", None, 750, 0.4),
        ("smg", "insert-suppressor", None, 750, 0.5),
        ("sniper-rifle", "insert-suppressor", None, 750, 0.75),
        ("smg", "gas-suppressor", None, 750, 0.6),
        ("heavy-pistol", "gas-conversion", None, 750 + 600, 0.5),
        ("smg", "gas-conversion", None, 750 + 600, 0.6),
        ("assault-rifle", "gas-conversion", None, 750 + 600, 1.1),
    ],
)
def test_silencing_costs_and_weighs_what_is_listed(weapon, part, load, price, mass):
    assert added(weapon, part, load=load) == (price, mass)
    offered = WARES["weapons"][weapon]["kit"][part]
    assert (offered["price"], offered["mass"]) == (price, mass)


def test_a_spare_insert_costs_100():
    assert added("smg", "insert-suppressor", spares=3)[0] == 750 + 300


def test_subsonic_rounds_cost_what_their_base_rounds_do():
    ball, slow, piercing, both = (
        added("smg", load={name: 120})[0]
        for name in ("ball", "subsonic", "armour-piercing", "subsonic-piercing")
    )
    assert ball == slow < piercing == both


INSERT = carried("smg", "insert-suppressor")
GRENADES = carried("rifle-grenade")


@pytest.mark.parametrize(
    ("faulty", "place", "words"),
    [
        (soldier(carried("carbine", "insert-suppressor")), "mounts.0.kit", "cannot be silenced"),
        (soldier(carried("shotgun", "silencer")), "mounts.0.kit", "cannot be silenced"),
        (soldier(carried("assault-cannon", "gas-conversion")), "mounts.0.kit", "cannot be silen"),
        (soldier(carried("carbine"), GRENADES), "mounts.1.weapons", "Only the assault rifle"),
        (soldier(carried("heavy-pistol", "silencer")), "mounts.0.kit", "L, or subsonic"),
        (soldier(carried("sniper-rifle", "gas-suppressor")), "mounts.0.kit", "Have it converted"),
        (soldier(INSERT, INSERT), "mounts.1.kit", "one insert suppressor"),
        (soldier(carried("smg", spares=1)), "mounts.0.spares", "for an insert suppressor"),
        (soldier(carried("smg", "gas-suppressor", "silencer")), "mounts.0.kit", "Choose between"),
        (soldier(carried("smg", "laser-sight", "smartlink")), "mounts.0.kit", "Choose between"),
        (soldier(carried("smg", "stock", "stock")), "mounts.0.kit", "listed twice"),
        (soldier(carried("smg", "shock-pads")), "mounts.0.kit", "Fit a stock"),
        (soldier(carried("light-pistol", "stock")), "mounts.0.kit", "takes no stock"),
        (soldier(carried("smg", "bayonet")), "mounts.0.kit", "no kit 'bayonet'"),
        (soldier(carried("mine-tools", "stock")), "mounts.0.kit", "no firearm"),
        (soldier(carried("shotgun", load=SUBSONIC)), "mounts.0.ammunition.shotgun", "fires no"),
        (soldier(mount("carried", "smg", "smg")), "mounts.0.weapons", "a mount of its own"),
        (soldier(carried("flamethrower")), "mounts.0.weapons", "cannot carry one"),
        (design("groundcar", mount("turret", "smg")), "mounts.0.weapons", "cannot carry one"),
        (soldier(*[carried("assault-cannon")] * 2), "chassis", "30 kg, and this has 35"),
        (soldier(equipment=["jacket", "coat"]), "equipment.1", "one piece of body armour"),
        (soldier(equipment=["radar"]), "equipment.0", "Only a vehicle"),
        (design("groundcar", equipment=["jacket"]), "equipment.0", "Only a soldier"),
        (soldier(carried("smg", cyberlink=True)), "mounts.0.cyberlink", "no cyberlink"),
        (soldier(carried("smg", gunner=0)), "mounts.0.gunner", "numbered 1 to 1"),
        (soldier(power_packs=1), "power_packs", "no power packs"),
        (soldier(armor_coats=1), "armor_coats", "no coats"),
        (soldier(crew=2), "crew", "a crew of 1."),
        (design("groundcar", screens=["holo"], images=["soldier"]), "images.0", "cannot pass for"),
    ],
)
def test_a_broken_rule_is_named_with_its_field(faulty, place, words):
    assert_breaks(faulty, place, words)


def test_a_load_of_exactly_30_kg_is_carried_and_no_more():
    charges = carried("demolition-charge", load={"standard": 7})
    assert sound("soldier", charges, equipment=["jacket"])["cargo_free"] == 0
    assert_breaks(soldier(charges, equipment=["jacket", "night-sight"]), "chassis", "has 31")


def test_a_soldier_is_built_with_its_skills_armour_kit_and_night_sight():
    rifle = carried("assault-rifle", "insert-suppressor", "laser-sight", "stock", spares=2)
    made = built("soldier", rifle, GRENADES, equipment=["jacket", "night-sight"])
    assert (made.crew.firearms, made.crew.body, made.protection.vest) == (6, 4, 5)
    assert built("soldier", equipment=["coat"]).protection.vest == 4
    assert made.gear == ["infrared"] and made.power > 0
    assert [m.gunner for m in made.mounts] == [1, 1]
    assert made.mounts[0].kit.model_dump(exclude_defaults=True) == {
        "silencing": "insert",
        "spares": 2,
        "sight": "laser",
        "stock": True,
    }


def test_the_appraisal_shows_that_a_quiet_weapon_hits_softer():
    def shots(*kit):
        rifle = carried("sniper-rifle", *kit, load={"ball": 5, "subsonic": 5})
        found = sound("soldier", rifle)["mounts"][0]["shots"]
        return [(s["damage"], s["noise"] // METRE, s["cracks"]) for s in found]

    assert shots() == [("14S", 2500, True), ("10M", 2500, False)]
    assert shots("silencer") == [("14S", 2500, True), ("10M", 150, False)]
    assert shots("gas-conversion") == [("10M", 400, False), ("10M", 150, False)]


def test_raiders_hold_their_fire_and_guards_do_not():
    for raider in ("sniper", "marksman", "commando", "infiltrator", "sapper"):
        assert set(RULES.units[raider].reactions) == {"return_fire", "take_cover"}
    assert "fire_at_will" in RULES.units["guard"].reactions


def test_the_stock_soldiers_use_all_the_kit_and_look_alike():
    designs = {key: made for key, made in RULES.designs.items() if made["chassis"] == "soldier"}
    kit = {part for made in designs.values() for m in made["mounts"] for part in m.get("kit", [])}
    assert kit == set(SHOP.kit)
    plain = RULES.units["soldier"].body.model_copy(update={"looks_like": "soldier"})
    for key in designs:
        assert RULES.units[key].body == plain
        assert not any(m.sign for m in RULES.units[key].mounts)


@pytest.mark.parametrize("weapon", WARES["mounts"]["carried"]["weapons"])
def test_kit_is_offered_if_and_only_if_it_can_be_fitted(weapon):
    slow = {"subsonic": 10} if "subsonic" in RULES.weapons[weapon].munitions else None
    for name, part in SHOP.kit.items():
        arms = (
            carried(weapon, *filter(None, [part.needs, name]), load=slow),
            carried("assault-rifle"),
        )
        fits = not appraise(soldier(*arms), RULES)["breaches"]
        assert fits == (name in WARES["weapons"][weapon]["kit"])
        if fits:
            check_arms(
                RULES.weapons, RULES.munitions, RULES.units | {name: built("soldier", *arms)}
            )
