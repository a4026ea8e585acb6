"""Pricing and checking designs, against the article's tables and examples."""

from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from counterfire_engine.content.unit_spec import Gear, UnitSpec
from counterfire_engine.content.workshop.appraisal import appraise, build
from counterfire_protocol.designs import Wares
from support.designs import RULES, SHOP, WARES, assert_breaks, built, design, mount, sound

ROOF_GUN = mount("universal-turret", "vehicle-mg", size="medium")
MISSILES = ["guided-missile"] * 4


def test_the_roof_gun_costs_8750_and_leaves_four_spaces_for_a_cannon():
    car = sound("groundcar", ROOF_GUN)
    assert (car["fit_cost"], car["spaces_free"], car["price"]) == (8750, 4, 5000 + 8750 + 125)
    assert sound("groundcar", ROOF_GUN, mount("recessed", "cannon"))["spaces_free"] == 0


def test_making_it_pop_up_costs_another_5000_and_hides_the_gun():
    car = sound("groundcar", ROOF_GUN | {"concealed": True})
    assert (car["fit_cost"], car["signs"]) == (13_750, [])


def test_an_aircar_with_a_full_turret_and_four_large_pods_has_twenty_spaces_of_weapons():
    turret = mount("turret", "vehicle-mg", "vehicle-ft", size="large")
    pods = [mount("pod", "vehicle-rl", "vehicle-rl", size="large")] * 4
    assert sound("aircar", turret, *pods)["spaces_free"] == 0
    mounts = built("aircar", turret, *pods).mounts
    assert sum(RULES.weapons[m.weapon].hardpoints for m in mounts) == 20
    assert mounts[0].turret == mounts[1].turret > 0 == mounts[2].turret


@pytest.mark.parametrize(
    ("chassis", "price", "coats", "coat_prices", "screen", "spaces", "turrets", "largest"),
    [
        ("hovercycle", 2000, (2, 0), (1500, 0), 0, 1, 1, "small"),
        ("groundcycle", 2000, (3, 0), (1500, 0), 0, 2, 1, "medium"),
        ("hovercar", 8000, (6, 3), (4000, 6000), 10_000, 4, 1, "medium"),
        ("groundcar", 5000, (8, 3), (4500, 7000), 10_000, 6, 1, "medium"),
        ("hover-transport", 20_000, (15, 5), (10_000, 13_000), 25_000, 16, 2, "large"),
        ("ground-transport", 15_000, (18, 5), (11_000, 15_000), 25_000, 20, 3, "large"),
        ("explorer", 20_000, (15, 5), (7000, 9000), 15_000, 12, 1, "large"),
        ("jetcopter", 40_000, (12, 3), (8000, 10_000), 15_000, 2, 1, "medium"),
        ("aircar", 50_000, (20, 5), (11_000, 13_000), 25_000, 4, 1, "large"),
    ],
)
def test_the_vehicle_table(chassis, price, coats, coat_prices, screen, spaces, turrets, largest):
    def broken(*mounts, **more):
        return appraise(design(chassis, *mounts, **more), RULES)["breaches"] != []

    assert (sound(chassis)["price"], sound(chassis)["spaces_free"]) == (price, spaces)
    most, hidden = coats
    armoured = sound(chassis, armor_coats=most, concealed_coats=hidden)
    assert armoured["fit_cost"] == (most - hidden) * coat_prices[0] + hidden * coat_prices[1]
    assert broken(armor_coats=most + 1) and broken(armor_coats=most, concealed_coats=hidden + 1)
    assert sound(chassis, reflective_paint=True)["fit_cost"] == coat_prices[0]
    for name in ("albedo", "inertia"):
        assert (
            sound(chassis, screens=[name])["fit_cost"] == screen
            if screen
            else broken(screens=[name])
        )
    turret = mount("turret", "machine-gun", size=largest)
    assert not broken(*[turret] * turrets) and broken(*[turret] * (turrets + 1))
    assert broken(turret | {"size": "large"}) == (largest != "large")


@pytest.mark.parametrize(
    ("weapon", "spaces", "fee", "price", "mass", "rounds", "load_price", "load_mass"),
    [
        ("flamethrower", 1, 500, 3000, 15, 10, 50, 10),
        ("vehicle-mg", 2, 750, 3000, 22, 20, 125, 12),
        ("recoilless-rifle", 2, 750, 5500, 20, 15, 15 * 15, 15 * 2),
        ("vehicle-rl", 2, 750, 6000, 17, 20, 20 * 25, 20 * 6),
        ("heavy-vehicle-rl", 2, 750, 8000, 20, 10, 10 * 40, 10 * 10),
        ("vehicle-hl", 2, 750, 7500, 25, 0, 1250, 25),
        ("vehicle-ft", 2, 750, 5000, 25, 10, 150, 30),
        ("cannon", 4, 1250, 10_000, 100, 15, 15 * 50, 15 * 5),
        ("howitzer", 8, 2500, 25_000, 350, 10, 10 * 200, 10 * 20),
        ("guided-missile", 1, 300, 200, 5, 1, 1000, 30),
        ("self-guided-missile", 1, 300, 200, 5, 1, 3000, 60),
        ("minedropper", 2, 500, 750, 10, 10, 250, 25),
        ("sprayer", 2, 500, 1000, 20, 10, 100, 10),
    ],
)
def test_the_weapon_tables(weapon, spaces, fee, price, mass, rounds, load_price, load_mass):
    parts = "ground-transport", mount("surface", weapon)
    truck = sound(*parts)
    assert (truck["spaces_used"], truck["fit_cost"]) == (spaces, fee + price)
    assert truck["price"] - truck["fit_cost"] - 15_000 == load_price
    assert (truck["cargo_used"], built(*parts).mounts[0].ammo) == (mass + load_mass, rounds)


@pytest.mark.parametrize(
    ("chassis", "fitted", "cost"),
    [
        *(
            ("explorer", mount(kind, "machine-gun", size=size), price + 2500)
            for kind, prices in (
                ("turret", (2000, 4000, 8000)),
                ("universal-turret", (2500, 5000, 10_000)),
            )
            for size, price in zip(("small", "medium", "large"), prices, strict=True)
        ),
        ("explorer", mount("post", "machine-gun"), 150 + 2000),
        ("explorer", mount("recessed", *MISSILES), 1200 + 800),
        ("explorer", mount("turret", "searchlight"), 2000 + 200 + 500),
        ("explorer", mount("internal", "vehicle-mg"), 3000 + 2 * 750),
        ("explorer", mount("recessed", "vehicle-mg", cyberlink=True), 3750 + 5000),
        ("aircar", mount("pod", "light-bomb"), 200 + 50),
        ("aircar", mount("pod", "heavy-bomb"), 400 + 50),
        ("aircar", mount("pod", "cannon"), 800 + 11_250),
    ],
)
def test_what_a_mount_costs(chassis, fitted, cost):
    assert sound(chassis, fitted)["fit_cost"] == cost


@pytest.mark.parametrize(
    ("name", "price", "mass"),
    [
        ("ejection-seat", 3 * 500, 3 * 15),
        ("infrared", 800, 8),
        ("jammer", 500, 4),
        ("radar", 1500, 10),
    ],
)
def test_the_equipment_table(name, price, mass):
    line = sound("explorer", equipment=[name], crew=3)["bill"][1]
    assert (line["part"], line["price"], line["mass"]) == ("fit", price, mass)


def test_a_holo_screen_has_two_emitters_a_size_and_its_extras_are_priced():
    car = sound(
        "groundcar", screens=["holo"], images=["hovercar"], equipment=["camouflage", "projector"]
    )
    assert "with 4 emitters" in car["bill"][1]["title"]
    assert [line["price"] for line in car["bill"][2:]] == [500, 1000, 2000, 1250]
    assert car["power"] == 250


def test_a_powered_carriage_costs_double_and_weighs_half_as_much_again():
    gun = mount("carriage", "howitzer")
    towed, powered = (sound("large-carriage", gun, drive=d)["bill"][0] for d in ("towed", "hover"))
    assert (powered["price"], 2 * powered["mass"]) == (2 * towed["price"], 3 * towed["mass"])
    spec = built("large-carriage", gun, mount("carriage", "vehicle-mg"), drive="tracks")
    assert (spec.movement.speed, spec.carriage.powered, spec.carriage.hardpoints) == (500, True, 10)
    assert [(m.turret, m.gunner) for m in spec.mounts] == [(1, 1), (1, 2)]
    assert (spec.crew.size, spec.crew.artillery) == (4, 3)


def test_munitions_share_a_pack_and_special_shells_cost_more():
    def load(weapon, **rounds):
        truck = sound("explorer", mount("recessed", weapon, ammunition={weapon: rounds}))
        return sum(line["price"] for line in truck["bill"] if line["part"] == "ammunition")

    assert (load("sprayer", paint=4, oil=6), load("sprayer", paint=5, oil=6)) == (100, 200)
    assert load("cannon", standard=2, heat=1) == 2 * 50 + 100


def test_an_extra_large_turret_bears_a_small_one():
    main = mount("turret", "howitzer", size="extra-large")
    sound("explorer", main, mount("turret", "machine-gun"))
    assert appraise(design("explorer", main, ROOF_GUN), RULES)["breaches"]


GUN = "machine-gun"
LINKED = mount("recessed", GUN, cyberlink=True)
HOLO = {"screens": ["holo"]}


@pytest.mark.parametrize(
    ("faulty", "place", "words"),
    [
        (design("tank"), "chassis", "no chassis 'tank'"),
        (design("groundcar", mount("hatch", GUN)), "mounts.0.kind", "no mount 'hatch'"),
        (design("groundcar", mount("pod", GUN)), "mounts.0.kind", "takes no pod"),
        (design("groundcar", mount("turret")), "mounts.0.weapons", "Put a weapon"),
        (design("groundcar", mount("turret", "sling")), "mounts.0.weapons", "no weapon 'sling'"),
        (design("groundcar", mount("turret", GUN, size="big")), "mounts.0.size", "no size"),
        (design("groundcar", ROOF_GUN | {"size": "small"}), "mounts.0.weapons", "holds 1 space"),
        (design("groundcar", mount("recessed", "howitzer")), "mounts", "has 6 spaces"),
        (design("groundcar", ROOF_GUN, ROOF_GUN), "mounts.1", "takes 1 turret"),
        (design("groundcar", *[mount("post", GUN)] * 2), "mounts.1", "takes 1 post"),
        (design("jetcopter", *[mount("pod", GUN)] * 3), "mounts.2", "takes 2 pods"),
        (design("aircar", *[mount("pod", GUN)] * 5), "mounts.4", "takes 4 pods"),
        (design("jetcopter", mount("pod", GUN, size="large")), "mounts.0.size", "no large pod"),
        (design("aircar", mount("pod", GUN, facing="back")), "mounts.0.facing", "faces front"),
        (design("aircar", mount("pod", GUN, concealed=True)), "mounts.0.concealed", "cannot be"),
        (design("aircar", mount("recessed", "light-bomb")), "mounts.0.weapons", "Use pod"),
        (design("hovercycle", mount("turret", GUN, facing="front")), "mounts.0.facing", "or left"),
        (design("explorer", mount("post", "vehicle-mg")), "mounts.0.weapons", "post takes no"),
        (design("explorer", mount("post", GUN, GUN)), "mounts.0.weapons", "one weapon"),
        (design("explorer", mount("post", GUN), crew=1), "mounts.0.gunner", "driver cannot"),
        (design("explorer", mount("surface", "searchlight")), "mounts.0.weapons", "turret"),
        (design("explorer", mount("turret", "sprayer")), "mounts.0.weapons", "takes no sprayer"),
        (design("explorer", mount("surface", *MISSILES, MISSILES[0])), "mounts.0.weapons", "4"),
        (design("explorer", mount("turret", GUN, gunner=2), crew=2), "mounts.0.gunner", "0 to 1"),
        (design("explorer", crew=6), "crew", "1 to 5"),
        (design("explorer", *[LINKED] * 4), "mounts.3.cyberlink", "driver can use 3"),
        (design("explorer", *[LINKED | {"gunner": 1}] * 6), "mounts.5.cyberlink", "can use 5"),
        (
            design("explorer", mount("surface", *["heavy-laser"] * 5), power_packs=1),
            "power_packs",
            "2",
        ),
        (design("explorer", screens=["gauss"], power_packs=0), "power_packs", "1 power pack"),
        (design("explorer", screens=["gauss", "gauss"]), "screens", "twice"),
        (design("explorer", armor_coats=1, concealed_coats=2), "concealed_coats", "only 1"),
        (design("explorer", images=["explorer"]), "images", "need a holo-screen"),
        (design("explorer", **HOLO), "images", "nothing to show"),
        (design("explorer", **HOLO, images=["hovercycle"]), "images.0", "cannot pass for"),
        (
            design("explorer", **HOLO, images=WARES["chassis"]["explorer"]["images"][:4]),
            "images",
            "3",
        ),
        (design("explorer", equipment=["projector"]), "equipment.0", "needs a holo-screen"),
        (design("explorer", equipment=["radar", "winch"]), "equipment.1", "no equipment 'winch'"),
        (design("explorer", equipment=["searchlight"]), "equipment.0", "`weapons`"),
        (design("explorer", equipment=["cyberlink"]), "equipment.0", "on each mount"),
        (design("explorer", drive="hover"), "drive", "Only a gun carriage"),
        (design("groundcycle", power_packs=11), "chassis", "250 kg of cargo"),
        (design("small-carriage", armor_coats=1), "armor_coats", "no coats"),
        (design("small-carriage", reflective_paint=True), "reflective_paint", "no coats"),
        (design("small-carriage", equipment=["ejection-seat"]), "equipment.0", "no seats"),
        (design("small-carriage", mount("carriage", "cannon")), "mounts", "has 1 space"),
        (design("small-carriage", mount("carriage", GUN, gunner=0)), "mounts.0.gunner", "1 to 3"),
        *(
            (
                design("explorer", mount("surface", weapon, ammunition={key: load})),
                f"mounts.0.{at}",
                words,
            )
            for weapon, key, load, at, words in (
                (GUN, GUN, {"heat": 1}, f"ammunition.{GUN}", "fires no 'heat'"),
                (GUN, "cannon", {}, "ammunition", "no weapon 'cannon'"),
                ("vehicle-hl", "vehicle-hl", {}, "ammunition.vehicle-hl", "runs on power"),
                (MISSILES[0], MISSILES[0], {}, "ammunition.guided-missile", "name it again"),
            )
        ),
    ],
)
def test_a_broken_rule_is_named_with_its_place(faulty, place, words):
    assert_breaks(faulty, place, words)


def test_each_kind_of_mount_has_its_arc_and_gunner():
    truck = built(
        "ground-transport",
        mount("recessed", GUN, facing="left"),
        mount("turret", GUN),
        mount("post", GUN),
        mount("internal", "sprayer"),
        mount("surface", *MISSILES),
    )
    assert [(m.facing, m.arc, m.min_range, m.gunner, m.ammo) for m in truck.mounts] == [
        (2700, 900, 0, 0, 20),
        (0, 3600, 100, 1, 20),
        (0, 3600, 0, 2, 20),
        (1800, 3600, 0, 0, 10),
        (0, 3600, 0, 3, 4),
    ]
    flags = [[f for f in ("exposed", "concealed", "salvo") if getattr(m, f)] for m in truck.mounts]
    assert flags == [[], [], ["exposed"], ["concealed"], ["salvo"]]
    assert (truck.crew.size, truck.movement.carries) == (4, 12)
    (sidecar,) = built("groundcycle", mount("turret", GUN, facing="left"), crew=1).mounts
    assert (sidecar.facing, sidecar.arc, sidecar.gunner) == (2700, 1800, 0)
    rockets = built("aircar", mount("pod", "vehicle-rl"), mount("recessed", "vehicle-rl"))
    assert [m.salvo for m in rockets.mounts] == [True, False]


def test_an_appraisal_shows_how_each_mount_was_fitted():
    mounts = mount("turret", GUN), mount("hatch", GUN), mount("internal", "sprayer")
    plain = {"rate": 0, "holds": 0, "shots": []}
    assert appraise(design("groundcycle", *mounts), RULES)["mounts"] == [
        {
            "title": "Right small sidecar",
            "size": "small",
            "facing": 900,
            "arc": 1800,
            "concealed": False,
            "ammunition": {GUN: {"bullets": 20}},
            **plain,
        },
        None,
        {
            "title": "Back internal mount",
            "size": None,
            "facing": 1800,
            "arc": 3600,
            "concealed": True,
            "ammunition": {"sprayer": {"smokescreen": 10}},
            **plain,
        },
    ]


def test_the_q_truck_looks_like_a_bare_transport_and_holds_its_fire():
    armed, bare = RULES.units["q-truck"], RULES.units["ground-transport"]
    assert armed.body == bare.body.model_copy(update={"looks_like": "ground-transport"})
    assert armed.protection.coats and all(m.concealed for m in armed.mounts)
    assert "fire_at_will" not in armed.reactions and "return_fire" in armed.reactions


def test_the_stock_units_use_every_weapon_screen_and_piece_of_gear():
    units = RULES.units.values()
    mounted = {m.weapon for unit in units for m in unit.mounts}
    assert mounted == set(RULES.weapons) - {"field-mine", "fusion-mine"} == set(SHOP.weapons)
    assert {name for unit in units for name in unit.protection.screens} == set(RULES.screens)
    assert {name for unit in units for name in unit.gear} == set(get_args(Gear))


def test_the_wares_fit_the_protocol():
    assert TypeAdapter(Wares).validate_python(WARES, strict=True) == WARES


def _some(names, most, least=0):
    return st.lists(st.sampled_from(list(names)), min_size=least, max_size=most)


@settings(max_examples=150)
@given(st.data())
def test_a_design_of_offered_parts_is_refused_or_builds_a_unit_at_its_price(data):
    chassis = data.draw(st.sampled_from(list(WARES["chassis"])))
    mounts = [
        mount(kind, *data.draw(_some(WARES["mounts"][kind]["weapons"], 3, 1)))
        for kind in data.draw(_some(WARES["chassis"][chassis]["mounts"], 3))
    ]
    made = design(chassis, *mounts, equipment=data.draw(_some(WARES["equipment"], 1)))
    appraisal = appraise(made, RULES)
    assert not any(breach["place"].endswith(".kind") for breach in appraisal["breaches"])
    if not appraisal["breaches"]:
        spec = UnitSpec.model_validate(build(made, RULES))
        RULES.check_unit("trial", spec)
        assert spec.price == appraisal["price"]
