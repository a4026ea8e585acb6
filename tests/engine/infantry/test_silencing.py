import pytest

from counterfire.orders import refit, switch
from support.battles import m
from support.skirmishes import dummy, forecast, hulk, open_fire, rifleman, skirmish
from support.vehicles import refusal

LOUD, SUPPRESSED, SUBSONIC = 2500, 400, 150


def range_day(weapon="assault-rifle", **kit):
    return skirmish([rifleman(weapon, **kit)], [hulk(130, perception=30)])


def trade(field, **how):
    """What a hit does, and how many metres the shot carries."""
    told = forecast(field, **how)
    return told["damage"], told["noise"] // m(1)


@pytest.mark.parametrize("silencing", ["insert", "gas"])
@pytest.mark.parametrize(
    ("weapon", "damage"),
    [
        *[("light-pistol", "4L"), ("heavy-pistol", "6L"), ("smg", "4L")],
        *[("assault-rifle", "6L"), ("sniper-rifle", "10M")],
    ],
)
def test_a_suppressor_costs_a_quarter_of_the_power_and_a_level_once(weapon, damage, silencing):
    field = range_day(weapon, silencing=silencing)

    assert trade(field) == (damage, SUPPRESSED)
    assert trade(field, munition="subsonic") == (damage, SUBSONIC)


def test_a_suppressor_quietens_a_burst_which_adds_to_what_is_left():
    assert trade(range_day(silencing="gas"), mode="burst") == ("9M", SUPPRESSED)


def test_a_silencer_needs_a_light_round_or_a_subsonic_one_and_single_shots():
    rifle = range_day(silencing="silencer")

    assert trade(range_day("light-pistol", silencing="silencer")) == ("4L", SUBSONIC)
    assert trade(rifle) == ("8M", LOUD)
    assert trade(rifle, munition="subsonic") == ("6L", SUBSONIC)
    assert trade(rifle, munition="subsonic", mode="burst") == ("9M", LOUD)


def test_subsonic_rounds_alone_are_weak_and_loud():
    assert trade(range_day(), munition="subsonic") == ("6L", LOUD)


def test_on_high_gas_only_subsonic_rounds_are_quiet():
    field = range_day(silencing="gas")
    field.west.order(switch(field.own, "low-gas", on=False))

    assert trade(field) == ("8M", LOUD)
    assert trade(field, munition="subsonic") == ("6L", SUBSONIC)


def worn(bullets):
    field = open_fire(range_day(silencing="insert", spares=1), 4, rounds=4, mode="auto")
    return open_fire(field, mode="auto", bullets=bullets - 40)


def test_an_insert_lasts_fifty_rounds_and_a_spare_takes_an_action():
    field = worn(50)
    assert (field.east.heard("rifle"), len(field.east.heard("suppressed"))) == ([], 5)
    assert (field.own.drill.insert, trade(field)) == (0, ("8M", LOUD))

    field.west.order(refit(field.own))
    open_fire(field, rounds=2)

    assert field.west.turns_of("shot")[5:] == [6]
    assert (field.own.drill.insert, field.own.drill.spares, trade(field)[1]) == (49, 0, SUPPRESSED)
    assert refusal(field.west, refit(field.own)) == "not_equipped"


def test_a_burst_that_outlasts_the_insert_is_loud():
    field = worn(48)

    assert (trade(field)[1], trade(field, mode="burst")[1]) == (SUPPRESSED, LOUD)


def test_the_fifty_first_round_is_heard_even_in_the_turn_of_the_fiftieth():
    field = open_fire(worn(49), rounds=2)

    assert [turn for turn, _ in field.east.heard("rifle")] == [6]


def test_a_gas_suppressor_never_wears_out():
    field = open_fire(range_day(silencing="gas"), 8, rounds=8, mode="auto")

    assert trade(field) == ("6L", SUPPRESSED)


@pytest.mark.parametrize("weapon", ["carbine", "shotgun", "assault-cannon"])
@pytest.mark.parametrize("silencing", ["silencer", "insert", "gas"])
def test_some_firearms_cannot_be_silenced(weapon, silencing):
    with pytest.raises(Exception, match=f"{weapon} cannot be silenced"):
        range_day(weapon, silencing=silencing)


@pytest.mark.parametrize(("silencing", "seen"), [("none", True), ("gas", False)])
def test_only_a_loud_shot_shows_a_flash_by_night(silencing, seen):
    field = skirmish([rifleman(silencing=silencing)], [dummy(800)], light="night")

    assert bool(open_fire(field, target=50).east.events("found")) == seen
