import pytest

from counterfire.orders import move
from support.battles import SURE, m, unit
from support.infantry import carried, soldier
from support.skirmishes import DENTS, attack, dummy, forecast, hulk, made, open_fire, skirmish
from support.vehicles import Y, at

SAPPER = made(soldier(carried("demolition-charge", 2)), 100)


def sabotage(*east, **scenario):
    field = skirmish([SAPPER], east, [DENTS], **scenario)
    told = forecast(field)
    field.west.order(attack(field), move(field.own, at(0), then=True))
    return field, told


def test_a_soldier_walks_up_leaves_the_charge_and_is_away_when_it_bursts():
    field, told = sabotage(hulk(250))

    field.play(8)
    field.restart()
    field.play(5)

    assert (told["chance"], told["fire_turn"], told["impact_turn"]) == (100, 5, 11)
    assert (field.west.turns_of("shot"), field.east.turns_of("hit")) == ([5], [11])
    assert field.east.events("hit")[0].structure >= 40
    assert (field.west.events("hit"), field.own.mounts[0].ammo) == ([], 1)


def test_laying_it_makes_no_sound_and_shows_on_no_radar():
    field, _ = sabotage(unit("radar", 250, Y))

    field.play(10)

    assert {event.kind for _, event in field.east.log} == {"found"}


def test_it_stays_where_it_was_left():
    field, _ = sabotage(hulk(250))
    field.play(6)

    field.east.order(move(field.foe, at(900)))
    field.play(8)

    assert field.west.turns_of("impact") == [11] and field.east.events("hit") == []


def test_it_kills_a_sapper_who_stays():
    field = open_fire(skirmish([SAPPER], [hulk(250)]), 12)

    assert field.west.turns_of("hit") == [11]


def test_a_rifle_grenade_bursts_and_takes_the_whole_turn():
    grenadier = made(soldier(carried("assault-rifle"), carried("rifle-grenade", 2)), 100)
    field = skirmish([grenadier], [dummy(140, stamina=900, body=30)], [SURE])
    assert forecast(field, mount=1)["blast"] == m(3)

    field.west.order(attack(field, mount=1))
    open_fire(field, 2)

    assert [(t, e.mount) for t, e in field.west.log if e.kind == "shot"] == [(1, 0), (2, 1)]


@pytest.mark.parametrize("how", [{"mode": "single"}, {"aim": 1}, {"bullets": 3}])
def test_only_a_firearm_takes_a_mode_or_aim(how):
    field = skirmish([SAPPER], [hulk(250)])

    (refused,) = field.west.try_orders(attack(field, **how))

    assert refused["code"] == "not_equipped" and "no firearm" in refused["text"]
