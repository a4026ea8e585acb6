"""`counterfire odds`, against examples worked from the rules."""

import pytest

from support.commands import counterfire, refusal, report
from support.content import example


def shot(weapon, metres, flags=""):
    gunner = f"--weapon {weapon} --range {metres} --logic 60 --level 3"
    return f"odds artillery {gunner} {flags}".split()


@pytest.mark.parametrize(
    ("command", "want"),
    [
        (shot("howitzer", 5000), {"chance": 40, "flight_turns": 0, "sound_turns": 2}),
        (shot("howitzer", 7000, "--spotted-turns 2"), {"chance": 50, "flight_turns": 1}),
        (shot("howitzer", 7000, "--tracked-rounds 3"), {"chance": 55}),
        (shot("howitzer", 7000, "--sensor-penalty 15"), {"chance": 25}),
        (shot("howitzer", 7000, "--blind"), {"chance": 5}),
        (shot("howitzer", 5000, "--tot 5"), {"last_shot_turn": 20, "impact_turn": 20}),
        (shot("Howitzer", 15000, "--tot 2"), {"last_shot_turn": 8, "impact_turn": 10}),
        (shot("small-cannon", 1500), {"blast_m": 4, "secondary_m": 6}),
        (shot("howitzer", 5000, "--munition sonic"), {"blast_m": 50, "scatter_m": 100}),
    ],
)
def test_an_artillery_example(command, want):
    assert report(*command).items() >= want.items()


def test_the_modifiers_and_the_band_are_named():
    words = " ".join(counterfire(*shot("howitzer", 5000)).stdout.split())
    assert "logic 30, skill 30, heavy weapon -10, indirect fire -10 band long" in words


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (shot("howitzer", 16000), "to 15,000 m"),
        (shot("howitzer", 249), "from 250 m"),
        (shot("howitser", 5000), "Did you mean 'howitzer'?"),
        (shot("recoilless-rifle", 500), "only directly"),
        (shot("howitzer", 5000, "--tot 6"), "at most 5"),
        (shot("cannon", 900, "--tot 2"), "beyond 1,000 m"),
        (shot("railgun", 900, "--munition gas"), "Choose from standard"),
        (shot("howitzer", 5000, "--blind --spotted-turns 2"), "no spotter"),
    ],
)
def test_a_shot_that_cannot_be_fired_is_refused(command, words):
    assert words in refusal(*command)


def test_a_hosts_catalogue_is_used(tmp_path):
    command = shot("howitzer", 5000, "--tot 5")
    assert report(*command, "--content", example(tmp_path))["last_shot_turn"] == 15


def hit(chassis, dice, harm, flags=""):
    return f"odds vehicle --chassis {chassis} --dice {dice} --type {harm} {flags}".split()


@pytest.mark.parametrize(
    ("command", "want"),
    [
        (
            hit("jetcopter", 20, "laser", "--screen albedo"),
            {"seu": 40, "dice_through": 0, "results": {"none": 100}},
        ),
        (
            hit("hovercar", 50, "ballistic", "--screen inertia"),
            {"seu": 25, "dice_through": 25, "table_modifier": 25},
        ),
        (hit("groundcar", 20, "laser", "--coats 2 --reflective"), {"table_modifier": 6}),
        (
            hit("Explorer", 3, "flame", "--reflective"),
            {"table_modifier": 1, "results": {"none": 97, "turning": 2, "acceleration": 1}},
        ),
        (
            hit("aircar", 20, "laser", "--screen albedo --seu 20"),
            {"seu": 20, "dice_through": 10, "table_modifier": 6},
        ),
    ],
)
def test_a_vehicle_example(command, want):
    assert report(*command).items() >= want.items()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (hit("hovercra", 5, "laser"), "Did you mean 'hovercar'?"),
        (
            hit("hovercycle", 5, "laser", "--screen albedo --coats 3"),
            "has 3. The hovercycle takes no",
        ),
    ],
)
def test_a_vehicle_that_cannot_be_built_is_refused(command, words):
    assert words in refusal(*command)
