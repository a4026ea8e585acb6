import pytest

from counterfire.orders import move
from counterfire_engine.weapons.ordnance import volley_dodge
from support.battles import share
from support.infantry import carried, soldier
from support.skirmishes import (
    DENTS,
    PLACED,
    attack,
    battery,
    forecast,
    hulk,
    made,
    open_fire,
    skirmish,
)
from support.vehicles import RANGE, at, rolls


def total(roll):
    return sum(roll.dice) + sum(pips for _, pips in roll.modifiers) % 3


def test_the_difficulty_goes_by_range_in_units_of_150_metres():
    field = skirmish([battery()], [hulk(9000)], chart=RANGE)
    steps = {50: 5, 51: 10, 150: 10, 151: 15, 450: 15, 451: 20, 1050: 20, 7 * 1050: 20}

    for metres, difficulty in steps.items():
        assert forecast(field, 100 + metres)["test"] == f"6D against {difficulty}"
    for metres, code in ((29, "too_close"), (7351, "out_of_range")):
        assert field.west.preview(attack(field, 100 + metres))["refusal"]["code"] == code


def test_the_skill_follows_the_platform_and_fire_control_adds_to_it():
    skills = {"missile_weapons": "3D+1", "vehicle_weapons": "5D"}
    on_foot = made(soldier(carried("missile-launcher"), **skills), 100)

    def modifiers(shooter):
        return dict(forecast(skirmish([shooter], [hulk(400)]))["modifiers"])

    assert modifiers(on_foot) == {"missile weapons": 10, "fire control": 6}
    assert modifiers(battery(crew=skills)) == {"vehicle weapons": 15, "fire control": 6}


def test_a_single_launcher_reloads_between_counted_rounds():
    field = skirmish([battery()], [hulk(400)], [DENTS])
    assert forecast(field, rounds=3)["last_fire_turn"] == 5

    assert open_fire(field, 8, rounds=3).west.turns_of("launched") == [1, 3, 5]
    assert field.own.mounts[0].stock[0] == 197


def test_a_rapid_volley_rolls_for_each_missile_with_no_penalty():
    field = skirmish([battery("rapid", rate=8)], [hulk(600)], [DENTS])
    assert forecast(field, rounds=10)["last_fire_turn"] == 3

    made = rolls(open_fire(field, 4, rounds=10).west)

    assert field.west.turns_of("launched") == [1] * 8 + [3] * 2
    assert {roll.test for roll in made} == {"6D against 20"}
    assert 0 < len(field.east.events("hit")) == sum(roll.success for roll in made) < 10


# Each d10 of damage comes to about 5.5, and a D is four of them.
def mean_dice(fields):
    return sum(hit.structure for f in fields for hit in f.east.events("hit")) / len(fields) / 22


@pytest.mark.parametrize("step", [1, 2, 3])
def test_autofire_spends_a_missile_and_gains_a_step_for_each_point_of_margin(step):
    shooter = battery("autofire", rate=12, step=step)
    fields = [skirmish([shooter], [hulk(400)], [DENTS], seed=seed) for seed in range(40)]
    expected = 0

    for field in fields:
        (roll,) = rolls(open_fire(field, rounds=12).west)
        spent = min(max(1 + total(roll) - 15, 1), 12)
        assert (
            field.west.events("launched")[0].rounds == 200 - field.own.mounts[0].stock[0] == spent
        )
        expected += roll.success * (7 + (spent - 1) * step / 3)

    assert mean_dice(fields) == pytest.approx(expected / 40, abs=0.4)


@pytest.mark.parametrize(("rounds", "damage"), [(1, "7D"), (2, "7D+1"), (4, "8D"), (19, "13D")])
def test_each_committed_missile_after_the_first_adds_a_pip(rounds, damage):
    fields = [
        skirmish([battery("committed")], [hulk(400)], [DENTS, PLACED], seed=s) for s in range(30)
    ]
    assert forecast(fields[0], rounds=rounds)["damage"] == damage

    for field in fields:
        assert len(rolls(open_fire(field, rounds=rounds).west)) == 1
        assert field.own.mounts[0].stock[0] == 200 - rounds

    assert mean_dice(fields) == pytest.approx(7 + (rounds - 1) / 3, abs=0.5)


@pytest.mark.parametrize(
    ("rounds", "modifier", "difficulty"),
    [(1, 0, 0), (4, -3, 0), (15, -14, 0), (16, 0, 20), (20, 0, 25), (29, 0, 30), (100, 0, 105)],
)
def test_a_volley_takes_one_off_the_dodge_a_missile_or_if_great_a_level_for_five(
    rounds, modifier, difficulty
):
    rules = skirmish([battery()], [hulk(400)]).setup.rules.ordnance

    assert volley_dodge(rules, rounds) == (modifier, difficulty)


@pytest.mark.parametrize(
    ("volley", "rounds", "chance"),
    [("single", 1, 1), ("committed", 3, 4 / 6), ("committed", 6, 1 / 6), ("committed", 16, 0)],
)
def test_a_moving_target_must_beat_the_launch_roll_and_the_volley(volley, rounds, chance):
    # With a pip and no dice the launch roll is 1, so a dodge of 1D+1 must make 2, 4, 7 or 20.
    unaided = {"weapons": {"missile-launcher": {"ordnance": {"fire_control": "0D"}}}}
    shooter = battery(volley, crew={"vehicle_weapons": "0D+1"})

    def dodged(seed):
        field = skirmish([shooter], [hulk(400, dodge="1D+1")], [PLACED, unaided, DENTS], seed=seed)
        field.east.order(move(field.foe, at(900)))
        (event,) = open_fire(field, rounds=rounds).east.events("dodged")
        assert bool(field.east.events("hit")) != event.success
        return event.success

    assert share(map(dodged, range(150))) == pytest.approx(chance, abs=0.08)


def test_upgrades_add_damage_and_range():
    field = skirmish([battery(damage=4, range=1)], [hulk(19_000)], chart=RANGE)

    told = forecast(field, 100 + 8 * 1200)

    assert (told["damage"], told["impact_turn"]) == ("8D+1", 8)
    assert open_fire(field, 9, target=100 + 8 * 1200).west.turns_of("spent") == [8]
    assert field.west.events("spent")[0].arrived


@pytest.mark.parametrize(
    ("shooter", "how", "code", "words"),
    [
        (battery("committed", rate=4), {"rounds": 5}, "no_ammunition", "at most 4"),
        (battery("barrage", rate=9), {"rounds": 16}, "no_ammunition", "at most 9"),
        (battery("barrage"), {"rounds": 10}, "no_ammunition", "Ask for 9"),
        (battery("barrage"), {"pattern": "line"}, "not_equipped", "pattern"),
        (battery(), {"rounds": 201}, "no_ammunition", "200 or fewer"),
        (battery(), {"munition": "ball"}, "wrong_munition", "torpedo"),
        (battery(), {"mode": "burst"}, "not_equipped", "no firearm"),
        (battery(crew={"vehicle_weapons": "0D"}), {}, "untrained", "no skill"),
    ],
)
def test_what_a_launcher_cannot_do_is_refused_with_the_reason(shooter, how, code, words):
    field = skirmish([shooter], [hulk(400)])

    (refused,) = field.west.try_orders(attack(field, **how))

    assert refused["code"] == code and words in refused["text"]
