"""Fire links, batteries, rates of fire and autofire."""

import pytest

from counterfire.orders import move
from support.battles import m
from support.duels import broadside, duel, hulk, losses, odds, square, usual, warship
from support.ships import SQUARE, array
from support.vehicles import refusal, rolls

ARRAYS = {
    **{f"fixed {n}": array("rail-cannon", n) for n in (2, 3, 4, 8)},
    **{f"variable {n}": array("rail-cannon", n, "variable") for n in (2, 4, 5)},
    **{f"battery {n}": array("plasma-cannon", n, "battery") for n in (2, 5)},
    "linked missiles": array("che-missile", 2, ammo=8),
    "battery of missiles": array("che-missile", 3, "battery", ammo=8),
    "ground missiles": array("missile-launcher"),
}
MOUNT = {name: index for index, name in enumerate(ARRAYS)}
RATES = [array("laser"), array("rail-cannon"), array("needle-driver")]


def linked():
    return duel([warship(*ARRAYS.values())], [hulk()])


@pytest.mark.parametrize(
    ("name", "damage", "average"),
    [
        ("fixed 2", "9d12", 58),
        ("fixed 3", "9d12", 58),
        ("fixed 4", "12d12", 78),
        ("fixed 8", "15d12", 97),
        ("linked missiles", "9d12", 58),
    ],
)
def test_each_full_doubling_of_a_link_adds_half_the_dice_to_one_roll(name, damage, average):
    field = linked()

    assert odds(field, mount=MOUNT[name])["damage"] == damage
    assert min(losses(field, 3, mount=MOUNT[name])) == average
    assert len(rolls(field.west)) == 3


@pytest.mark.parametrize(
    ("name", "link", "attacks", "damage", "average"),
    [
        ("variable 4", "whole", 1, "12d12", 78),
        ("variable 4", "pairs", 2, "9d12", 58),
        ("variable 4", "singly", 4, "6d12", 39),
        ("variable 5", "pairs", 2, "9d12", 58),
        ("variable 2", "singly", 2, "6d12", 39),
    ],
)
def test_a_variable_link_fires_whole_in_pairs_or_singly(name, link, attacks, damage, average):
    field = linked()

    assert odds(field, mount=MOUNT[name], link=link)["damage"] == damage
    assert min(losses(field, 3, mount=MOUNT[name], link=link)) == average
    made = rolls(field.west)
    assert len(made) == 3 * attacks
    assert len({roll.test for roll in made}) == 1  # no part is at a penalty


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("variable 2", {"link": "pairs"}),
        ("fixed 4", {"link": "pairs"}),
        ("fixed 4", {"link": "singly"}),
        ("battery 5", {"link": "singly"}),
        ("ground missiles", {"link": "whole"}),
        ("fixed 2", {"mode": "auto"}),
        ("fixed 2", {"mode": "burst"}),
        ("fixed 2", {"aim": 1}),
        ("fixed 2", {"bullets": 3}),
        ("fixed 2", {"pattern": "area"}),
    ],
)
def test_what_an_array_cannot_do_is_refused(name, how):
    field = linked()

    assert refusal(field.west, broadside(field, mount=MOUNT[name], **how)) == "not_equipped"


@pytest.mark.parametrize(
    ("name", "bonus", "threat", "damage", "average"),
    [
        ("battery 2", 1, 19, "14d8", 63),
        ("battery 5", 4, 19, "14d8", 63),
        ("battery of missiles", 2, 18, "6d12", 39),
    ],
)
def test_a_battery_is_surer_and_hits_as_one_weapon(name, bonus, threat, damage, average):
    field = linked()

    told = odds(field, mount=MOUNT[name])

    assert (dict(told["modifiers"])["battery"], told["damage"]) == (bonus, damage)
    assert told["test"].endswith(f"threat {threat}")
    assert min(losses(field, 2, mount=MOUNT[name])) == average
    assert len(rolls(field.west)) == 2


def test_a_batterys_threat_range_stacks_with_the_ships_and_scores_criticals():
    field = duel([warship(array("plasma-cannon", 5, "battery"), threat=1)], [hulk()])

    dealt = losses(field, 60)

    made = [roll.dice for roll in rolls(field.west) if roll.success]
    assert {dice[0] for dice in made if len(dice) == 2} == {18, 19, 20}
    assert dealt == [126 if dice[0] >= 18 and dice[1] > 1 else 63 for dice in made]


@pytest.mark.parametrize(("name", "left"), [("linked missiles", 4), ("battery of missiles", 2)])
def test_joined_launchers_each_spend_a_missile(name, left):
    field = linked()

    losses(field, 2, mount=MOUNT[name])

    assert field.own.mounts[MOUNT[name]].stock == [left]
    assert refusal(field.west, broadside(field, mount=MOUNT[name], rounds=3)) == "no_ammunition"


@pytest.mark.parametrize(("mount", "penalties"), [(0, [0]), (1, [0, -5, -10]), (2, [0, -5, -10])])
def test_a_gunners_further_attacks_need_more_than_a_single_shot_weapon(mount, penalties):
    field = duel([warship(*RATES, attacks=3)], [hulk()])

    losses(field, mount=mount)

    totals = [sum(value for _, value in roll.modifiers) for roll in rolls(field.west)]
    assert sorted(totals, reverse=True) == [50 - 8 + penalty for penalty in penalties]


def test_autofire_hits_every_ship_in_two_squares_by_two_with_one_roll():
    east = [hulk(4), hulk(5), hulk(4, row=3), hulk(5, row=3), hulk(6), hulk(4, row=1)]
    field = duel([warship(*RATES, attacks=3)], east)
    corner = m(5 * SQUARE, 3 * SQUARE)

    told = odds(field, corner, mount=2, mode="auto")
    dealt = losses(field, 1, corner, mount=2, mode="auto")

    assert told["area"][1:] == [m(2 * SQUARE)] * 2
    assert len(rolls(field.west)) == 1
    assert dealt == [52] * 4
    assert {hit.unit for hit in field.east.events("hit")} == {1, 2, 3, 4}


def test_autofire_is_no_worse_in_its_very_middle_and_harmless_if_its_roll_fails():
    field = duel([warship(*RATES, gunner=11)], [hulk()])

    dealt = losses(field, 20, mount=2, mode="auto")

    made = [roll.success for roll in rolls(field.west)]
    assert set(made) == {True, False}
    assert dealt == [52] * sum(made)


def test_a_ship_under_way_may_dodge_autofire():
    field = duel([warship(*RATES)], [hulk(speed=0.1)])
    field.east.order(move(field.foe, (square(4)[0] + m(60), square(4)[1]), patrol=True))

    dealt = losses(field, 20, square(4), mount=2, mode="auto")

    dodges = [dodge.success for dodge in field.east.events("dodged")]
    assert set(dodges) == {True, False}
    assert (len(dealt), usual(dealt)) == (dodges.count(False), 52)
