"""A soldier has two actions a turn, and previews count them as the turn does."""

import pytest

from counterfire.orders import cover, face, move, posture, refit, switch
from support.battles import m, unit
from support.skirmishes import attack, forecast, hulk, open_fire, rifleman, sighted, skirmish
from support.undoing import check_undoing
from support.vehicles import Y, at, refusal


def range_day(**kit):
    return skirmish([rifleman(**kit)], [hulk(130)])


STANCES = {
    "none": (lambda own: [], 0),
    "kneel": (lambda own: [posture(own, "kneeling")], 1),
    "lie": (lambda own: [posture(own, "prone")], 2),
    "cover": (lambda own: [cover(own)], 2),
    "sights": (lambda own: [switch(own, "sights", on=True)], 1),
    "lie, sights": (lambda own: [posture(own, "prone"), switch(own, "sights", on=True)], 3),
    "high gas": (lambda own: [switch(own, "low-gas", on=False)], 1),
    "one hand": (lambda own: [switch(own, "one-handed", on=True)], 0),
    "face": (lambda own: [face(own, at(0))], 0),
}


@pytest.mark.parametrize("stance", STANCES)
def test_each_step_towards_a_stance_costs_an_action_and_the_rest_are_shots(stance):
    orders, cost = STANCES[stance]
    field = range_day(silencing="gas")
    field.west.order(*orders(field.own))

    open_fire(field, 3, rounds=9)

    assert field.west.turns_of("shot") == [1, 1, 2, 2, 3, 3][cost:]


def test_getting_up_goes_by_way_of_kneeling():
    field = range_day()
    field.west.order(posture(field.own, "prone"))
    field.play()
    field.west.order(posture(field.own, "standing"))

    assert open_fire(field, 2).west.turns_of("shot") == [3]
    assert (field.own.drill.posture, field.own.prone) == ("standing", False)


def test_lowering_the_sights_is_free():
    field = sighted(range_day())
    field.west.order(switch(field.own, "sights", on=False))

    assert open_fire(field, rounds=2).west.turns_of("shot") == [2, 2]
    assert not field.own.drill.sighted


def test_a_smartlink_switches_the_gas_for_nothing():
    field = range_day(silencing="gas", sight="smartlink")
    field.west.order(switch(field.own, "low-gas", on=False))

    assert open_fire(field, rounds=2).west.turns_of("shot") == [1, 1]
    assert not field.own.drill.low_gas


def test_a_repeater_is_cocked_by_hand_between_shots():
    field = range_day(silencing="gas")
    field.west.order(switch(field.own, "repeater", on=True))

    assert open_fire(field, 4, rounds=3).west.turns_of("shot") == [1, 2, 3]


def test_aim_takes_an_action_a_point_and_is_lost_by_changing_posture():
    field = open_fire(sighted(range_day()), aim=4)
    assert field.own.drill.aimed == 2

    field.west.order(posture(field.own, "kneeling"))
    field.play()

    assert field.own.drill.aimed == 1


@pytest.mark.parametrize("stance", ["none", "kneel", "lie, sights"])
@pytest.mark.parametrize("repeater", [False, True])
def test_a_preview_gives_the_turns_of_the_first_and_last_shots(stance, repeater):
    manners = [
        {"mode": mode, "aim": aim} for mode in ("single", "burst", "auto") for aim in range(3)
    ]
    for how in (manner | {"rounds": rounds} for manner in manners for rounds in (1, 2, 5)):
        field = range_day(silencing="gas")
        field.west.order(*STANCES[stance][0](field.own), switch(field.own, "repeater", on=repeater))
        told = forecast(field, **how)

        turns = open_fire(field, told["last_fire_turn"], **how).west.turns_of("shot")

        assert len(turns) == how["rounds"], how
        assert (turns[0], turns[-1]) == (told["fire_turn"], told["last_fire_turn"]), how


@pytest.mark.parametrize(
    ("name", "pace", "turns"),
    [("standing", None, 2), ("standing", 10, 6), ("kneeling", None, 6), ("prone", None, 12)],
)
def test_a_soldier_runs_walks_or_crawls_and_arrives_as_previewed(name, pace, turns):
    field = range_day()
    field.west.order(posture(field.own, name))
    order = move(field.own, at(40), speed=pace and m(pace))
    assert field.west.preview(order)["move"]["arrival_turn"] == turns

    field.west.order(order)
    field.play(turns - 1)
    assert field.own.x > m(40)
    field.play()
    assert (field.own.x, field.own.drill.posture) == (m(40), name)


def test_only_a_soldier_has_a_stance_and_only_its_own_kit():
    field = skirmish([rifleman(), unit("spotter", 50, Y)], [hulk(130)])
    spotter = field.west.units[2]
    orders = [posture(spotter, "prone"), face(spotter, at(0)), refit(spotter), refit(field.own)]
    orders += [switch(spotter, "sights", on=True), move(spotter, at(0), speed=m(5))]
    orders += [switch(field.own, device, on=True) for device in ("low-gas", "repeater")]

    assert {refusal(field.west, order) for order in orders} == {"not_equipped"}


UNDONE = {
    "posture": lambda field: posture(field.own, "prone"),
    "cover": lambda field: cover(field.own),
    "face": lambda field: face(field.own, at(0)),
    "refit": lambda field: refit(field.own),
    "one hand": lambda field: switch(field.own, "one-handed", on=True),
    "fire": lambda field: attack(field, mode="auto", bullets=4, aim=1),
    "walk": lambda field: move(field.own, at(0), speed=m(10)),
}


@pytest.mark.parametrize("kind", UNDONE)
def test_an_order_that_is_undone_or_only_previewed_leaves_no_trace(kind):
    def stage():
        field = range_day(silencing="insert", spares=1)
        if kind != "face":  # taking aim would turn it back
            open_fire(field, aim=4)
        return field, UNDONE[kind](field)

    check_undoing(stage)
