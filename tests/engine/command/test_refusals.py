from typing import get_args

import pytest

from counterfire_engine.command.desk import forecasts, take_orders
from counterfire_engine.command.orders import MAX_TASKS
from counterfire_engine.movement.routing import Budget
from counterfire_engine.saving.battles import save_battle
from counterfire_protocol.errors import RefusalCode
from support.battles import Field, m, patch, unit

GUN, RECRUITS, SPOTTER, RADAR, MATES, TRACTOR, DRONE, MORTAR = range(1, 9)
WEST = {
    "seats": 2,
    "zones": {"All": {"south_west": [0, 0], "north_east": [3000, 3000]}},
    "forces": [
        unit("howitzer", 1000, 1000),
        unit("howitzer", 1000, 1000, artillery=0),
        unit("spotter", 2000, 1000),
        unit("radar", 1000, 1000, power=1),
        unit("spotter", 1000, 1000, seat=1),
        unit("tractor", 1000, 1000),
        unit("drone", 1000, 1000),
        unit("mortar-team", 1000, 1000),
    ],
}
CHART = {
    "strips": [
        patch("water", (9000, 0), (9000, 8000), radius=200),
        patch("water", (2500, 2500), radius=100),
    ]
}


def order(kind, who, *point, **fields):
    return {"kind": kind, "unit": who, **dict(zip("xy", map(m, point), strict=False)), **fields}


def battle(**options):
    return Field(WEST, [unit("spotter", 19_000, 7000)], chart=CHART, **options)


# The last order of each row is refused, with a sentence that holds the given words.
CASES = [
    ("unknown_unit", "no unit 9", [order("hold", 9)]),
    ("not_yours", "Spotter 2", [order("hold", MATES)]),
    ("not_equipped", "no gun", [order("fire", SPOTTER, 5000, 1000)]),
    ("not_equipped", "no gun", [order("emplace", SPOTTER)]),
    ("not_equipped", "no radar", [order("radar", GUN, on=True)]),
    ("not_equipped", "no mount 1", [order("fire", GUN, 5000, 1000, mount=1)]),
    ("untrained", "artillery skill", [order("fire", RECRUITS, 5000, 1000)]),
    ("off_map", "20,000 m east", [order("move", GUN, 20_000, 1000)]),
    ("off_map", "8,000 m north", [order("fire", GUN, 1000, 8000)]),
    ("deployment_over", "move order", [order("deploy", GUN, 1000, 1000)]),
    ("impassable", "enter water", [order("move", GUN, 9000, 1000)]),
    ("unreachable", "cannot cross", [order("move", GUN, 12_000, 1000)]),
    ("plan_full", "Replace", [order("move", GUN, 900, 900, then=True)] * (MAX_TASKS + 1)),
    (
        "endless_plan",
        "patrol",
        [order("move", GUN, 900, 900, patrol=True), order("emplace", GUN, then=True)],
    ),
    ("no_target", "either", [order("fire", GUN)]),
    ("no_target", "either", [order("fire", GUN, 5000)]),
    ("no_target", "either", [order("fire", GUN, 5000, 1000, contact=1)]),
    ("unknown_contact", "no contact 1", [order("fire", GUN, contact=1)]),
    ("unknown_contact", "no contact 0", [order("fire", GUN, contact=0)]),
    ("too_close", "250 m", [order("fire", GUN, 1249, 1000, danger_close=True)]),
    ("out_of_range", "15,000 m", [order("fire", GUN, 16_001, 1000)]),
    (
        "out_of_range",
        "15,100 m away",
        [order("move", GUN, 900, 1000), order("fire", GUN, 16_000, 1000, then=True)],
    ),
    ("no_ammunition", "10 or fewer", [order("fire", GUN, 5000, 1000, rounds=11)]),
    (
        "no_ammunition",
        "4 or fewer",
        [order("fire", GUN, 5000, 1000, rounds=6, then=True)] * 2,
    ),
    ("no_power", "too little power", [order("radar", RADAR, on=True)]),
    ("danger_close", "Spotter 1", [order("fire", GUN, 2500, 1000)]),
    ("not_equipped", "only fire indirectly", [order("fire", MORTAR, 3000, 1000, direct=True)]),
    ("not_equipped", "no screen", [order("screen", GUN, on=True)]),
    ("not_equipped", "lie down", [order("cover", RADAR)]),
    ("not_equipped", "are: take_cover", [order("react", SPOTTER, reactions=["displace"])]),
    ("not_equipped", "cannot tow", [order("tow", RADAR, gun=GUN)]),
    ("not_equipped", "Pick an aircraft", [order("climb", GUN, z=m(100))]),
    ("cannot_tow", "Pick a gun carriage", [order("tow", TRACTOR, gun=RADAR)]),
    ("too_high", "3,500 m", [order("climb", DRONE, z=m(3501))]),
    ("wrong_munition", "Choose from", [order("fire", MORTAR, 5000, 1000, munition="heat")]),
    ("no_ammunition", "munition", [order("fire", GUN, 5000, 1000, munition="heat")]),
    ("no_line", "Spotter 1 blocks", [order("fire", GUN, 5000, 1000, direct=True)]),
    ("cannot_together", "at most 5", [order("fire", GUN, 5000, 1000, rounds=6, together=True)]),
    ("cannot_together", "Direct", [order("fire", GUN, 5000, 2000, direct=True, together=True)]),
    (
        "cannot_together",
        "a point for each",
        [order("fire", GUN, 5000, 1000, together=True, spread=[{"x": 0, "y": 0}])],
    ),
    ("too_late", "earliest is turn 4", [order("fire", GUN, 5000, 1000, impact_turn=3)]),
]
DEPLOYING = [
    ("outside_zone", "All", [order("deploy", GUN, 3001, 1000)]),
    ("impassable", "enter water", [order("deploy", GUN, 2500, 2500)]),
]


@pytest.mark.parametrize(("code", "words", "orders"), CASES + DEPLOYING)
def test_a_refused_order_says_why_and_changes_nothing(code, words, orders):
    field = battle(deploying=(code, words, orders) in DEPLOYING)
    field.west.order(*orders[:-1])
    before = save_battle(field.battle)

    forecast = field.west.preview(orders[-1])
    (refusal,) = field.west.try_orders(orders[-1])

    assert refusal["code"] == code
    assert words in refusal["text"]
    assert forecast == {"refusal": refusal}
    assert save_battle(field.battle) == before


def test_every_refusal_code_has_a_case():
    with_tests_of_their_own = {"malformed", "too_much_routing", "target_wrecked"}
    with_tests_of_their_own |= {
        "cannot_carry",
        "out_of_arc",
        "screened",
        "disabled",
    }  # in vehicles/

    codes = {code for code, _, _ in CASES + DEPLOYING}
    assert codes | with_tests_of_their_own == set(get_args(RefusalCode))


def test_the_other_orders_of_a_message_stand():
    field = battle()
    orders = [order("move", SPOTTER, 2030, 1000), order("hold", 9), order("fire", GUN, 5000, 1000)]

    refused = field.west.try_orders(*orders)
    field.play()

    assert [refusal["index"] for refusal in refused] == [1]
    assert (field.west.units[SPOTTER].x, field.west.turns_of("shot")) == (m(2030), [1])


def test_an_order_that_failed_validation_is_refused_with_its_fault():
    side = battle().west.knowledge
    orders = [{}, order("hold", GUN)]
    faults = {0: "Give a kind."}
    refusal = {"index": 0, "code": "malformed", "text": "Give a kind."}

    assert take_orders(side, 0, orders, faults, Budget(9)) == (orders[1:], [refusal])
    assert forecasts(side, 0, orders, faults, Budget(9)) == [{"refusal": refusal}, {}]


def test_previewing_a_long_march_is_bounded_by_the_budget():
    march = order("move", SPOTTER, 8000, 1000)

    (forecast,) = forecasts(battle().west.knowledge, 0, [march], {}, Budget(5))

    assert forecast["refusal"]["code"] == "too_much_routing"


def test_a_defeated_side_gives_no_orders():
    field = battle()

    field.battle.resign(0)

    assert field.west.try_orders(order("hold", GUN))[0]["code"] == "unknown_unit"
