"""The d20 against Defense, critical hits, and what a turn of fire does to both sides."""

import pytest

from counterfire.orders import deploy, fire, move
from support.battles import share
from support.duels import broadside, duel, hulk, losses, odds, square, warship
from support.ships import array
from support.vehicles import rolls

LASERS = [array("laser")] * 10


def volleys(field, turns):
    """Each roll of West's ten mounts, and what East lost by them in all."""
    field.west.order(*(broadside(field, mount=mount, rounds=turns) for mount in range(10)))
    field.play(turns)
    return rolls(field.west), 90_000 - field.foe.structure


def test_the_roll_adds_gunner_size_and_targeting():
    sizes = {"huge": -2, "gargantuan": -4, "colossal": -8}
    ships = [warship(array("laser"), size=size, gunner=4, targeting=3) for size in sizes]
    field = duel(ships, [hulk(defense=11)])

    for own, (size, penalty) in zip(field.west.units.values(), sizes.items(), strict=True):
        told = field.west.preview(fire(own, field.west.contacts[0]))["fire"]
        assert dict(told["modifiers"]) == {"gunner": 4, f"{size} ship": penalty, "targeting": 3}
        assert told["chance"] == 5 * (21 - (11 - 4 - penalty - 3))
        assert not told["guess"]


def test_shots_hit_as_the_preview_says_and_a_confirmed_threat_doubles_the_damage():
    field = duel([warship(*LASERS, gunner=8)], [hulk(defense=11)])
    told = odds(field)

    made, lost = volleys(field, 50)

    assert {roll.chance for roll in made} == {told["chance"]} == {50}
    assert share(roll.success for roll in made) == pytest.approx(0.5, abs=0.06)
    assert all(roll.success == (roll.dice[0] >= 11) for roll in made)
    assert all((len(roll.dice) == 2) == (roll.dice[0] == 20) for roll in made)
    confirmed = [roll.dice[1] >= 11 for roll in made if roll.dice[0] == 20]
    assert set(confirmed) == {True, False}
    assert lost == 27 * (sum(roll.success for roll in made) + sum(confirmed))
    assert [told.effect for told in field.east.events("damaged")] == ["critical"] * sum(confirmed)


@pytest.mark.parametrize(
    ("gunner", "chance", "hitting"), [(50, 95, range(2, 21)), (-20, 5, range(20, 21))]
)
def test_a_one_always_misses_and_a_twenty_always_hits(gunner, chance, hitting):
    field = duel([warship(*LASERS, gunner=gunner)], [hulk()])

    made, lost = volleys(field, 12)

    assert {roll.chance for roll in made} == {chance}
    assert {roll.dice[0] for roll in made} >= {1, 20}
    assert all(roll.success == (roll.dice[0] in hitting) for roll in made)
    assert lost == 27 * sum(die in hitting for roll in made for die in roll.dice)


def test_a_wide_threat_range_does_not_turn_a_miss_into_a_hit():
    field = duel([warship(*LASERS, gunner=-20, threat=4)], [hulk()])

    made, lost = volleys(field, 8)

    assert made[0].test.endswith("threat 16")
    assert any(16 <= roll.dice[0] < 20 for roll in made)
    assert lost == 27 * sum(die == 20 for roll in made for die in roll.dice)


def test_against_a_blip_the_chance_is_a_guess_and_the_true_defense_counts():
    field = duel([warship(*LASERS, gunner=8)], [hulk(defense=19, seen=0)])
    told = odds(field)

    made, _ = volleys(field, 20)

    assert (told["guess"], told["chance"], made) == (True, 55, [])
    assert len(field.east.events("hit")) / 200 == pytest.approx(0.1, abs=0.05)


@pytest.mark.parametrize("place", [(5, 0), (5, 4), (0, 2), (10, 2)])
def test_a_weapon_fires_in_any_direction_while_the_ship_goes_on(place):
    field = duel([warship(array("laser"), column=5, speed=1)], [hulk(), hulk(99)], play=False)
    field.east.order(deploy(field.foe, square(*place)))
    field.play()

    field.west.order(move(field.own, square(9)))

    assert losses(field, 3)
    assert (field.own.x, len(field.west.events("shot"))) == (square(8)[0], 3)


def test_two_ships_can_destroy_each_other_in_one_turn():
    sides = ([warship(array("mass-cannon"), column=c, hit_points=22)] for c in (0, 4))
    field = duel(*sides)

    field.east.order(fire(field.foe, field.east.contacts[0]))
    losses(field)

    assert field.west.turns_of("lost") == field.east.turns_of("lost") == [1]
    assert field.result == (None, "destruction")


def test_a_scenario_scales_the_hit_points_of_ships():
    field = duel([warship(hit_points=8000)], [warship(column=4, hit_points=160)], hit_points=10)

    assert (field.own.structure, field.foe.structure) == (800, 16)
