"""Ships' missiles fly, volley and barrage as those on the ground do, with a d20 for the roll."""

import pytest

from counterfire.orders import move
from support.battles import m
from support.duels import broadside, duel, hulk, losses, odds, square, warship
from support.ships import SQUARE, array
from support.vehicles import refusal, rolls

VOLLEYS = {"single": 1, "rapid": 3, "autofire": 10, "committed": 20, "barrage": 9}
MOUNT = {name: index for index, name in enumerate(VOLLEYS)}
RACKS = [
    array("che-missile", ammo=8 * rate, launcher={"volley": volley, "rate": rate})
    for volley, rate in VOLLEYS.items()
]
SURE, FAIR = [warship(*RACKS)], [warship(*RACKS, gunner=8)]


def test_a_rack_of_eight_runs_out_and_holds_only_its_own_kind():
    field = duel(SURE, [hulk()])
    assert refusal(field.west, broadside(field, munition="nuclear-warhead")) == "wrong_munition"

    losses(field, 8)

    assert len(field.west.events("launched")) == 8
    assert refusal(field.west, broadside(field)) == "no_ammunition"


def test_a_missile_flies_ten_squares_a_turn_on_the_roll_that_it_left_with():
    field = duel(SURE, [hulk()], feet=35 * 500)
    told = odds(field)

    losses(field, 5, rounds=1)

    flown = [missile.x - field.own.x for missile in field.west.events("missile")]
    assert flown == [m(squares * SQUARE) for squares in (10, 20, 30)]
    assert field.west.turns_of("roll") == [1]
    assert field.east.turns_of("hit") == [told["impact_turn"]] == [4]


def test_radar_shows_it_coming():
    field = duel(SURE, [hulk()], feet=60 * 500)

    losses(field, 2, rounds=1)

    first = field.east.events("missile")[0]
    assert first.missile is None and first.alarm
    assert field.foe.x - first.x > m(5000)  # far beyond the reach of eyes


@pytest.mark.parametrize(("speed", "caught"), [(6, True), (11, False)])
def test_a_faster_ship_outruns_it(speed, caught):
    field = duel(SURE, [hulk(15, speed=speed)])
    field.east.order(move(field.foe, square(139)))

    dealt = losses(field, 10, rounds=1)

    assert [spent.arrived for spent in field.west.events("spent")] == [caught]
    assert bool(dealt) == caught


def test_a_rapid_launcher_rolls_for_each_missile_at_no_penalty():
    field = duel(FAIR, [hulk()])

    dealt = losses(field, mount=MOUNT["rapid"], rounds=3)

    made = rolls(field.west)
    assert [roll.chance for roll in made] == [70] * 3
    assert len(dealt) == sum(roll.success for roll in made) > 0


@pytest.mark.parametrize("seed", range(4))
def test_an_autofire_launcher_sends_a_missile_and_a_point_for_each_of_margin(seed):
    field = duel(FAIR, [hulk()], seed=seed)

    dealt = losses(field, mount=MOUNT["autofire"], rounds=10)

    (roll,), (sent,) = rolls(field.west), field.west.events("launched")
    assert sent.rounds == min(max(1 + roll.dice[0] - 7, 1), 10)
    dice, points = divmod(18 + sent.rounds - 1, 3)  # three pips make a die
    doubled = 2 if field.east.events("damaged") else 1
    assert dealt == [(dice * 13 // 2 + points) * doubled] * roll.success


@pytest.mark.parametrize(("missiles", "bonus", "damage"), [(5, 4, "7d12+1"), (20, 14, "12d12+1")])
def test_each_further_missile_of_a_committed_volley_adds_to_the_roll_and_the_damage(
    missiles, bonus, damage
):
    for seed in range(8):
        field = duel(FAIR, [hulk(defense=19)], seed=seed)
        told = odds(field, mount=MOUNT["committed"], rounds=missiles)

        dealt = losses(field, mount=MOUNT["committed"], rounds=missiles)

        (roll,) = rolls(field.west)
        assert (told["chance"], told["damage"]) == (5 * (2 + bonus), damage)
        assert bool(dealt) == roll.success == (roll.dice[0] + bonus >= 19)


def test_a_barrage_covers_a_square_a_missile_and_is_worse_in_the_middle():
    field = duel(SURE, [hulk(5), hulk(6, row=3), hulk(7)])
    short = broadside(field, square(5), mount=MOUNT["barrage"], rounds=8)
    assert refusal(field.west, short) == "no_ammunition"

    losses(field, 1, square(5), mount=MOUNT["barrage"], rounds=9)

    assert [(hit.unit, hit.structure) for hit in field.east.events("hit")] == [(1, 45), (2, 39)]
    assert field.own.mounts[MOUNT["barrage"]].stock == [72 - 9]


def test_a_barrage_whose_roll_fails_is_lost_in_space():
    fields = [duel(FAIR, [hulk()], seed=seed) for seed in range(6)]

    hit = [bool(losses(field, mount=MOUNT["barrage"], rounds=9)) for field in fields]

    assert hit == [rolls(field.west)[0].success for field in fields]
    assert set(hit) == {True, False}
