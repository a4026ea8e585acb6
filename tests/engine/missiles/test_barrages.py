"""Barrages, and the bombing that follows their rules."""

import pytest

from counterfire.orders import fire, move
from support.battles import SURE, m, share, unit
from support.infantry import carried, soldier
from support.skirmishes import (
    DENTS,
    PLACED,
    attack,
    battery,
    dummy,
    forecast,
    hulk,
    made,
    open_fire,
    skirmish,
)
from support.undoing import check_undoing
from support.vehicles import Y, at, quarry, rolls, table_roll

BOMBER = battery("barrage", weapon="bomb-rack")


def struck(field):
    return sorted({hit.unit for hit in field.east.events("hit")})


def test_a_barrage_spends_a_missile_for_each_space_and_hits_all_that_it_covers():
    east = [hulk(600), hulk(624, Y + 24), hulk(626), hulk(600, Y - 26)]
    field = skirmish([battery("barrage")], east, [PLACED, DENTS])
    assert forecast(field, 600, rounds=25)["area"] == [900, m(50), m(50)]

    open_fire(field, target=600, rounds=25)

    assert (struck(field), field.own.mounts[0].stock[0]) == ([1, 2], 175)
    assert len(rolls(field.west)) == 1
    assert field.east.events("barrage")[0][1:] == (*at(600), 900, m(50), m(50))


def test_a_soldiers_spaces_are_two_metres():
    mount = carried("shoulder-launcher", launcher={"volley": "barrage", "rate": 9})
    field = skirmish([made(soldier(mount), 100)], [hulk(1900)])

    assert forecast(field, 300, rounds=9)["area"][1:] == [m(6), m(6)]


def test_the_roll_only_places_it():
    shooter = battery("barrage")
    fields = [skirmish([shooter], [hulk(1900)], seed=seed) for seed in range(20)]

    told = [open_fire(field, target=700, rounds=4).west for field in fields]

    placed = [side.events("barrage")[0][1:3] == at(700) for side in told]
    assert placed == [rolls(side)[0].success for side in told] and 0 < sum(placed) < 20


# The chances that 4D, one of them wild, make 10, 15 and 20.
@pytest.mark.parametrize(("inside", "chance"), [(9, 0.90), (10, 0.48), (25, 0.15)])
def test_the_dodge_is_ten_and_five_more_for_each_space_from_the_edge(inside, chance):
    crowd = [dummy(575 + inside, stamina=900, dodge="4D")] * 20

    def dodges(seed):
        field = skirmish([battery("barrage")], crowd, [PLACED], seed=seed)
        told = open_fire(field, target=600, rounds=25).east.events("dodged")
        assert struck(field) == [event.unit for event in told if not event.success]
        return [event.success for event in told]

    assert share(d for seed in range(20) for d in dodges(seed)) == pytest.approx(chance, abs=0.06)


@pytest.mark.parametrize(
    ("munition", "dice"), [("cluster", [3, 4, 5, 6]), ("concussion", [0, 7, 7, 7])]
)
def test_each_such_space_adds_a_die_to_a_warhead_with_a_blast(munition, dice):
    row = [hulk(x) for x in (560, 580, 590, 600)]
    points = [0] * 4
    for seed in range(40):
        field = skirmish([battery("barrage")], row, [PLACED, DENTS], seed=seed)
        open_fire(field, target=600, rounds=25, munition=munition)
        for hit in field.east.events("hit"):
            points[hit.unit - 1] += hit.structure

    assert [total / 40 / 22 for total in points] == pytest.approx(dice, abs=0.4)


def test_a_barrage_falls_on_the_place_however_its_target_moves():
    field = skirmish([battery("barrage")], [hulk(1500)], [PLACED])
    open_fire(field, rounds=9)
    field.east.order(move(field.foe, at(1900)))
    field.play()

    assert field.west.events("barrage")[0][1:3] == at(1500) and struck(field) == []


def test_it_is_danger_close_to_a_friend_in_its_square_and_no_use_against_aircraft():
    field = skirmish([battery("barrage"), hulk(640)], [hulk(900, flies=True)])

    close = field.west.preview(attack(field, 600, rounds=100, danger_close=False))
    (high,) = field.west.try_orders(attack(field, rounds=4))

    assert (close["refusal"]["code"], high["code"]) == ("danger_close", "too_high")
    assert "fire" in field.west.preview(attack(field, 600, rounds=4, danger_close=False))


def bombed(**how):
    east = [hulk(1000), hulk(955), hulk(1000, Y + 14), hulk(1000, Y + 95)]
    field = skirmish([BOMBER], east, [PLACED, DENTS])
    told = forecast(field, 1000, **how)
    open_fire(field, 5, target=1000, **how)
    assert field.west.turns_of("barrage") == [told["impact_turn"]]
    return told["area"], struck(field)


def test_a_bombing_run_lies_along_the_bombers_course():
    assert bombed(rounds=10, munition="piercing-bomb") == ([900, m(10), m(100)], [1, 2])


def test_saturation_bombing_covers_a_square():
    area = bombed(rounds=9, munition="piercing-bomb", pattern="area")

    assert area == ([900, m(30), m(30)], [1, 3])


def test_bombs_with_a_blast_fall_further_apart():
    assert bombed(rounds=10) == ([900, m(20), m(200)], [1, 2, 3])


def test_a_bomber_that_is_shot_down_on_its_way_drops_nothing():
    field = skirmish(
        [BOMBER],
        [unit("flak-gun", 1500, Y)],
        [SURE, table_roll(20), {"weapons": {"cannon": {"damage": "0d10+900"}}}],
    )
    field.east.order(fire(field.foe, quarry(field.east)))

    open_fire(field, 8, rounds=9)

    assert field.west.events("lost") and field.east.events("barrage") == []


def test_a_bomb_that_is_dodged_still_bursts():
    field = skirmish([battery(weapon="bomb-rack")], [hulk(300, speed=5, dodge="30D")], [PLACED])
    field.east.order(move(field.foe, at(900)))

    open_fire(field, 2)

    assert [event.success for event in field.east.events("dodged")] == [True]
    assert len(field.west.events("impact")) == 1


@pytest.mark.parametrize("shooter", [battery("barrage"), BOMBER])
def test_an_order_that_is_undone_or_only_previewed_leaves_no_trace(shooter):
    def stage():
        field = skirmish([shooter], [hulk(600)])
        return field, attack(field, rounds=9)

    check_undoing(stage)


def test_the_forecast_of_a_run_over_its_own_side_says_that_it_is_danger_close():
    field = skirmish([BOMBER, dummy(900)], [hulk(1500)])
    run = fire(field.own, at(900), rounds=9)

    assert field.west.preview(run)["refusal"]["code"] == "danger_close"
    assert "fire" in field.west.preview(run | {"danger_close": True})
