"""The weapon table: damage, range increments, ammunition, damage types and average damage."""

from statistics import mean

import pytest
from pydantic import ValidationError

from counterfire_engine.content.ship_spec import Ship
from support.duels import broadside, duel, hulk, losses, odds, usual, warship
from support.ships import array
from support.vehicles import refusal

# Damage, its average rounded down, and the increment in feet.
BEAMS = {
    "laser": ("6d8", 27, 3000),
    "fusion-beam": ("10d8", 45, 3000),
    "particle-beam": ("12d8", 54, 4000),
    "plasma-cannon": ("14d8", 63, 3000),
}
PROJECTILES = {
    "rail-cannon": ("6d12", 39, 3000),
    "gauss-gun": ("8d12", 52, 4000),
    "needle-driver": ("8d12", 52, 4000),
    "mass-cannon": ("8d12", 52, 5000),
}
MISSILES = {
    "ke-missile": ("4d12", 26, None),
    "che-missile": ("6d12", 39, None),
    "nuclear-missile": ("16d8", 72, None),
}
GUNS = BEAMS | PROJECTILES
TABLE = GUNS | MISSILES
ARSENAL = [warship(*(array(name, ammo=8 * (name in MISSILES)) for name in TABLE))]
MOUNT = {name: index for index, name in enumerate(TABLE)}


def range_penalty(name, feet):
    told = odds(duel(ARSENAL, [hulk()], feet=feet), mount=MOUNT[name])
    return dict(told["modifiers"]).get("range", 0)


@pytest.mark.parametrize("name", TABLE)
def test_each_weapon_has_its_damage_its_average_and_its_threat(name):
    field = duel(ARSENAL, [hulk()])

    told = odds(field, mount=MOUNT[name])

    assert (told["family"], told["damage"]) == ("d20", TABLE[name][0])
    assert told["test"].endswith("threat 19" if name in MISSILES else "threat 20")
    assert min(losses(field, 4, mount=MOUNT[name])) == TABLE[name][1]


@pytest.mark.parametrize("name", GUNS)
def test_each_full_increment_is_two_off_the_roll(name):
    step = GUNS[name][2]

    assert [range_penalty(name, feet) for feet in (step - 1, step, 3 * step - 1)] == [0, -2, -4]


@pytest.mark.parametrize("name", BEAMS)
def test_a_beam_stops_past_ten_increments(name):
    reach = 10 * BEAMS[name][2]
    beyond = duel(ARSENAL, [hulk()], feet=reach + 1)

    told = beyond.west.preview(broadside(beyond, mount=MOUNT[name]))

    assert range_penalty(name, reach) == -20
    assert told["refusal"]["code"] == "out_of_range"
    assert refusal(beyond.west, broadside(beyond, mount=MOUNT[name])) == "out_of_range"


@pytest.mark.parametrize("name", PROJECTILES)
def test_a_projectile_does_not(name):
    assert range_penalty(name, 12 * PROJECTILES[name][2]) == -24


@pytest.mark.parametrize("name", MISSILES)
def test_a_missile_takes_no_penalty_for_range(name):
    assert range_penalty(name, 40_000) == 0


@pytest.mark.parametrize("name", ["laser", "rail-cannon"])
def test_beams_and_projectiles_never_run_out(name):
    field = duel(ARSENAL, [hulk()])

    losses(field, 20, mount=MOUNT[name])

    assert len(field.west.events("shot")) == 20
    assert field.own.power == 500


def test_without_the_option_damage_is_rolled():
    field = duel(ARSENAL, [hulk()], average=False)

    dealt = losses(field, 60, mount=MOUNT["laser"])

    assert len(set(dealt)) > 10 and min(dealt) >= 6
    assert mean(dealt) == pytest.approx(27 * 1.05, abs=3)  # one hit in twenty is doubled


@pytest.mark.parametrize(
    ("name", "lost"),
    [("laser", 27 - 20 - 5), ("rail-cannon", 39 - 20 - 11), ("fusion-beam", 45 - 20)],
)
def test_hardness_comes_off_each_hit_and_resistance_off_those_of_its_type(name, lost):
    field = duel(ARSENAL, [hulk(hardness=20, resists={"fire": 5, "ballistic": 11})])

    assert usual(losses(field, 5, mount=MOUNT[name])) == lost


def test_a_hit_within_the_hardness_costs_nothing():
    assert usual(losses(duel(ARSENAL, [hulk(hardness=30)]), 5, mount=MOUNT["laser"])) == 0


def test_nothing_can_resist_plain_energy():
    with pytest.raises(ValidationError, match="'fire' or 'ballistic'"):
        Ship(size="huge", defense=5, hardness=0, resists={"energy": 5})
