"""Cloaks, stealth screens, and the silence of space."""

import pytest

from counterfire.orders import fire, switch
from support.battles import merged, patch
from support.duels import STRIP, broadside, duel, hulk, losses, middle, square, warship
from support.ships import array
from support.vehicles import refusal

GUNSHIP = [warship(*[array("laser")] * 10, array("che-missile", ammo=80))]
CLOAKED = [hulk(gear=["cloak"])]
LOW = {"starships": {"orbit": 100}}
SCREENED = [hulk(gear=["stealth"])]


def hit_rate(field, at=None, turns=30):
    """Of the shots that do not roll a 1."""
    field.west.order(*(broadside(field, at, mount=mount, rounds=turns) for mount in range(10)))
    field.play(turns)
    return len(field.east.events("hit")) / (10 * turns * 0.95)


def test_neither_eyes_nor_radar_find_a_cloaked_ship_until_it_drops_the_cloak():
    field = duel(GUNSHIP, CLOAKED)
    assert [contact for contact in field.west.contacts if contact.nature == "vehicle"] == []

    field.east.order(switch(field.foe, "cloak", on=False))
    field.play()

    assert "identified" in [contact.quality for contact in field.west.contacts]


def test_a_right_guess_at_a_cloak_misses_half_the_time_and_shows_no_roll():
    field = duel(GUNSHIP, CLOAKED)

    assert field.west.preview(broadside(field, square(4)))["fire"]["guess"]
    assert hit_rate(field, square(4)) == pytest.approx(0.5, abs=0.07)
    assert field.west.events("roll") == []


@pytest.mark.parametrize("wrong", [(3, 2), (5, 2), (4, 3)])
def test_a_wrong_guess_hits_nothing(wrong):
    assert hit_rate(duel(GUNSHIP, CLOAKED), square(*wrong), turns=2) == 0


def test_a_missile_too_must_be_sent_to_the_right_square():
    right, wrong = (losses(duel(GUNSHIP, CLOAKED), 40, square(c), mount=10) for c in (4, 5))

    assert len(right) == pytest.approx(19, abs=7)
    assert wrong == []


def test_a_stealth_screen_turns_one_hit_in_five():
    assert hit_rate(duel(GUNSHIP, SCREENED)) == pytest.approx(0.8, abs=0.06)


@pytest.mark.parametrize(("on", "found"), [(True, False), (False, True)])
def test_a_stealth_screen_halves_the_reach_of_radar(on, found):
    field = duel(GUNSHIP, [hulk(45, gear=["stealth"], seen=0)])  # 6.9 km, of the radar's 12

    field.east.order(switch(field.foe, "stealth", on=on))
    field.play()

    assert ("blip" in [contact.quality for contact in field.west.contacts]) == found


@pytest.mark.parametrize(("east", "draw"), [(CLOAKED, 20), (SCREENED, 5)])
def test_each_draws_power_by_the_minute(east, draw):
    field = duel(GUNSHIP, east)

    field.play(20)

    assert field.foe.power == 500 - 2 * draw


def test_sitting_out_the_last_turn_of_a_minute_saves_only_that_turns_power():
    field = duel(GUNSHIP, CLOAKED)
    field.play(9)

    field.east.order(switch(field.foe, "cloak", on=False))
    field.play()

    assert field.foe.power == 500 - 18


def test_a_cloak_fails_when_the_power_is_gone():
    field = duel(GUNSHIP, [CLOAKED[0] | {"power": 20}])

    field.play(21)

    assert field.foe.running == []
    assert "identified" in [contact.quality for contact in field.west.contacts]


@pytest.mark.parametrize(("power", "refused"), [(1, ["no_power"]), (2, [])])
def test_a_cloak_is_switched_on_only_with_the_power_for_a_turn(power, refused):
    field = duel(GUNSHIP, [CLOAKED[0] | {"power": power}])
    field.east.order(switch(field.foe, "cloak", on=False))

    refusals = field.east.try_orders(switch(field.foe, "cloak", on=True))

    assert [each["code"] for each in refusals] == refused


def test_asteroids_stop_a_beam_but_not_radar_or_a_missile():
    rocks = STRIP | {"strips": [patch("asteroids", middle(2), radius=100)]}
    field = duel(GUNSHIP, [hulk()], chart=rocks)

    assert "blip" in [contact.quality for contact in field.west.contacts]
    assert field.west.preview(broadside(field))["refusal"]["code"] == "no_line"
    assert losses(field, 3, mount=10)


def test_a_ship_cannot_switch_what_it_does_not_carry():
    field = duel(GUNSHIP, SCREENED)

    assert refusal(field.east, switch(field.foe, "cloak", on=True)) == "not_equipped"


def test_in_space_nothing_is_heard_but_a_radar_gives_a_bearing():
    def listening(space):
        ears = {"spec": {"sensors": {"hearing": 15}}}
        gun = {"spec": {"crew": {"artillery": 3}}}
        west = merged(warship(array("vehicle-mg"), seen=0), gun)
        field = duel([west], [merged(hulk(), ears)], space=space, rules=[LOW])
        field.west.order(fire(field.own, square(1), rounds=3, danger_close=True))
        field.play(6)
        assert field.west.events("shot")
        return field.east

    assert listening(space=False).events("heard")
    assert listening(space=True).events("heard") == []
    assert listening(space=True).events("emission")


@pytest.mark.parametrize(("gear", "marks"), [(["cloak"], 1), ([], 0)])
def test_radar_marks_where_a_missile_came_from_unless_it_holds_the_ship(gear, marks):
    field = duel([warship(array("che-missile"), gear=gear)], [hulk()], feet=60 * 500)

    losses(field, 2, rounds=1)

    assert field.east.events("missile")
    assert [contact.nature for contact in field.east.contacts].count("firing-position") == marks


def test_a_guess_at_a_lost_contact_is_fired_for_all_its_turns():
    field = duel(GUNSHIP, CLOAKED)
    for cloaked in (False, True):
        field.east.order(switch(field.foe, "cloak", on=cloaked))
        field.play()
    (lost,) = [contact for contact in field.west.contacts if contact.nature == "vehicle"]

    field.west.order(fire(field.own, lost, rounds=10))
    field.play(10)

    assert len(field.west.events("shot")) == 10
