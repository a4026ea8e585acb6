"""`counterfire odds starship`, against examples worked from the rules."""

import json

import pytest
from typer.testing import CliRunner

from counterfire_server.cli.app import app
from counterfire_server.cli.output import CommandError


def odds(weapon, feet, flags=""):
    words = f"odds starship --weapon {weapon} --range-ft {feet} {flags} --json"
    return json.loads(CliRunner().invoke(app, words, catch_exceptions=False).stdout)


@pytest.mark.parametrize(
    ("attack", "want"),
    [
        (("rail-cannon", 1000, "--linked 2"), {"damage": "9d12", "average": 58, "purchase_dc": 31}),
        (
            ("plasma-cannon", 1000, "--battery 5"),
            {"damage": "14d8", "attack_modifier": 4, "threat": 19, "purchase_dc": 37},
        ),
        (("laser", 7000), {"attack_modifier": -4}),
        (("laser", 2999), {"attack_modifier": 0}),
        (("laser", 30_000), {"attack_modifier": -20, "chance": 5}),
        (("rail-cannon", 33_000), {"attack_modifier": -22}),
        (("che-missile", 40_000), {"attack_modifier": 0, "purchase_dc": 20, "rack_dc": 25}),
        (("laser", 0, "--linked 8 --variable"), {"damage": "15d8", "purchase_dc": 31}),
        (("laser", 0, "--linked 4 --variable --fire pairs"), {"damage": "9d8"}),
        (("needle-driver", 0, "--autofire"), {"attack_modifier": -4}),
        # +8 -4 needs a 15: 6 faces in 20, and one of those is confirmed as often.
        (("laser", 0, "--size gargantuan --defense 19"), {"chance": 30, "critical_chance": 1.5}),
        (("laser", 0, "--defense 11 --cloak"), {"chance": 25, "critical_chance": 1.25}),
        (("laser", 0, "--defense 11 --stealth"), {"chance": 40}),
        (("laser", 0, "--hardness 6"), {"hit_points_a_hit": 21}),
        (
            ("laser", 0, "--defense 11 --hardness 20 --resistance 10 --average-damage"),
            {"hit_points_a_hit": 0, "hit_points_an_attack": 0.6},  # 2.5% of 54 - 30
        ),
    ],
)
def test_an_example(attack, want):
    assert odds(*attack).items() >= want.items()


@pytest.mark.parametrize(
    ("attack", "words"),
    [
        (("laser", 30_001), "30,000 ft, which is 10 increments"),
        (("laser", 0, "--autofire"), "not automatic"),
        (("laser", 0, "--battery 6"), "At most 5"),
        (("laser", 0, "--battery 17"), "At most 5"),
        (("laser", 0, "--battery 2 --linked 2"), "one of the two"),
        (("laser", 0, "--linked 4 --fire pairs"), "Only a `--variable` link"),
        (("laser", 0, "--linked 2 --variable --fire pairs"), "no way to fire 2 weapons 'pairs'"),
        (("fusion-beam", 0, "--resistance 5"), "Nothing resists"),
        (("gauss-gun", 0, "--size huge"), "at least gargantuan"),
    ],
)
def test_what_the_rules_forbid_is_refused(attack, words):
    with pytest.raises(CommandError, match=words):
        odds(*attack)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("vehicle --chassis fighter --dice 5", "is a ship"),
        ("missile --weapon ke-missile", "no launcher"),
    ],
)
def test_the_other_families_refuse_what_is_a_ships(command, words):
    with pytest.raises(CommandError, match=words):
        CliRunner().invoke(app, f"odds {command}", catch_exceptions=False)
