"""`counterfire odds firearm` and `odds missile`, against examples worked from the rules."""

import json
import random

import pytest
from typer.testing import CliRunner

from counterfire_engine.weapons.sixes import Wild
from counterfire_server.cli.odds import odds
from counterfire_server.cli.output import CommandError
from support.commands import refusal, report


def answer(command):
    done = CliRunner().invoke(odds, [*command.split(), "--json"], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


RIFLE = "firearm --weapon assault-rifle --range 30"
SMG = "firearm --weapon smg --range 8"
PISTOL = "firearm --weapon light-pistol --range 5"
SNIPER = "firearm --weapon sniper-rifle --range 300"
NEAR = "missile --range 40 --skill 0D"  # 2D of fire control against 5


@pytest.mark.parametrize(
    ("command", "want"),
    [
        (f"{RIFLE} --posture prone", {"target_number": 3, "power": 8, "code": "M"}),
        (
            f"{SMG} --unsighted --one-handed --suppressed",
            {"target_number": 8, "power": 4, "code": "L"},
        ),
        (f"{RIFLE} --cover --pace running --target-pace running", {"target_number": 15}),
        (f"{RIFLE} --pace walking --target-pace still --wounds 3", {"target_number": 7}),
        (f"{SNIPER} --aim 4", {"target_number": 5}),
        (f"{SNIPER} --aim 4 --unsighted", {"target_number": 11}),
        (f"{SNIPER} --aim 4 --unsighted --kit smartlink", {"target_number": 7}),
        (f"{RIFLE} --second", {"target_number": 6}),
        (f"{RIFLE} --mode burst", {"target_number": 8, "power": 11, "code": "S"}),
        (f"{RIFLE} --mode burst --kit stock --kit shock-pads", {"target_number": 6}),
        (f"{SMG} --mode auto --bullets 6 --one-handed", {"target_number": 14, "code": "D"}),
        (f"{SNIPER} --suppressed", {"power": 10, "code": "M", "cracks": False}),
        (f"{SNIPER} --suppressed --suppressor-off", {"power": 14, "hearing_target": 2}),
        (f"{SNIPER} --suppressed --repeater", {"hearing_target": 5}),
        (f"{SNIPER} --suppressed --listener aside --perception 1", {"hearing_chance": 17}),
        (f"{SMG} --kit silencer --munition subsonic --mode burst", {"silenced": False}),
        (f"{RIFLE} --armour 4 --munition armour-piercing", {"resisting_target": 6}),
        (f"{SNIPER} --armour 4 --munition subsonic-piercing", {"resisting_target": 7}),
        (
            f"{PISTOL} --skill 2 --body 2 --unaware --armour 4",
            {
                "chance": 75,
                "wounds": {"none": 25, "light": 70.83, "moderate": 4.17, "serious": 0, "deadly": 0},
            },
        ),
        ("missile --damage 7D --volley 4", {"damage": "8D", "dodge_modifier": -3}),
        ("missile --damage 7D --barrage-depth 2", {"damage": "7D", "dodge_difficulty": 20}),
        ("missile --damage 9D --blast-increments 2", {"damage": "7D"}),
        ("missile --damage 7D --blast --barrage-depth 2", {"damage": "9D"}),
        ("missile --warhead cluster --barrage-depth 0 --dodge 1D", {"dodge_chance": 8.33}),
        ("missile --warhead torpedo --autofire 4 --step 2", {"damage": "11D"}),
        ("missile --volley 20", {"dodge_modifier": 0, "dodge_difficulty": 25}),
        (f"{NEAR} --rapid 2", {"damage": "7D", "chance": 83, "any_hit": 97.22}),
        (f"{NEAR} --autofire 2", {"missiles": {"1": 27.78, "2": 72.22}}),
        ("missile --range 3000", {"roll": "6D against 20", "speed_m": 1050, "flight_turns": 2}),
        ("missile --range 9000 --range-upgrades 1", {"fuel_turns": 8, "flight_turns": 7}),
    ],
)
def test_an_example(command, want):
    figures = answer(command)
    assert {key: figures[key] for key in want} == want


def test_the_chance_against_a_dodge_matches_rolls():
    dice = random.Random(1)

    def succeeds(roll, pips):
        roll.add("skill", pips)
        return roll.succeeds(lambda sides: dice.randint(1, sides))

    hits = 0
    for _ in range(4000):
        launch = Wild(15)
        hits += succeeds(launch, 18) and not succeeds(Wild(launch.rolled + 1 + 3), 21)
    figures = answer("missile --range 400 --volley 4 --dodge 7D")
    assert figures["chance_if_dodging"] == pytest.approx(hits / 40, abs=2.5)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("firearm --weapon howitzer --range 5", "no firearm 'howitzer'"),
        ("firearm --weapon smg --range 151", "to 150 m"),
        (f"{RIFLE} --kit silencer", "subsonic rounds"),
        (f"{RIFLE} --kit smartlnk", "Did you mean 'smartlink'"),
        (f"{SNIPER} --mode burst", "Choose from single"),
        (f"{RIFLE} --bullets 5", "--mode auto"),
        (f"{RIFLE} --mode auto --bullets 11", "3 to 10"),
        (f"{RIFLE} --mode auto --second", "whole turn"),
        (f"{RIFLE} --repeater", "gas suppressor"),
        (f"{RIFLE} --suppressor-off", "needs a suppressor"),
        (f"{RIFLE} --aim 1 --pace walking", "lost by moving"),
        (f"{RIFLE} --wounds 10", "dead"),
        ("missile --damage 7", "like 7D"),
        ("missile --volley 3 --barrage-depth 1", "Give one of"),
        ("missile --volley 3 --step 2", "Only autofire"),
        ("missile --warhead torpedo --blast-increments 1", "no blast"),
        ("missile --warhead ion --damage 7D", "its own damage"),
        ("missile --weapon bomb-rack --range-upgrades 1", "Only a missile"),
        ("missile --range 7351", "to 7,350 m"),
    ],
)
def test_an_attack_that_cannot_be_made_is_refused(command, words):
    with pytest.raises(CommandError, match=words):
        answer(command)


def test_the_command_itself_answers_and_refuses():
    assert report("odds", "missile", "--warhead", "Torpedo")["damage"] == "9D"
    silenced = "odds firearm --weapon shotgun --range 8 --suppressed"
    assert "cannot be silenced" in refusal(*silenced.split())
