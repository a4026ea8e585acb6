from statistics import mean

import pytest

from counterfire.orders import fire, move
from support.battles import SURE, Field, m, share, unit


def shelled(gun, metres, *, reaction=0, count=100):
    """What one shell does to people who stand this far from it, and are too tough to die."""
    crew = {"units": {"spotter": {"crew": {"stamina": 1000, "reaction": reaction}}}}
    crowd = [unit("spotter", 4000 + metres, 1000, count=count)]
    field = Field([unit(gun, 1000, 1000)], crowd, catalogue=SURE | crew)
    field.west.order(fire(field.west.units[1], m(4000, 1000)))
    field.play()
    return field.east.events("hit")


def test_a_howitzer_does_5d10_times_10_plus_50_in_its_immediate_radius():
    damage = [hit.stamina for hit in shelled("howitzer", 25)]

    assert set(damage) <= set(range(100, 551, 10))
    assert mean(damage) == pytest.approx(325, abs=20)


def test_a_small_cannon_does_8d10_and_stuns_for_3d10_turns_within_four_metres():
    hits = shelled("gun-truck", 4)

    assert mean(hit.stamina for hit in hits) == pytest.approx(44, abs=2.5)
    assert mean(hit.stunned for hit in hits) == pytest.approx(16.5, abs=1.5)


def test_a_reaction_check_halves_the_damage_but_not_the_stun():
    caught, ducked = (shelled("howitzer", 25, reaction=reaction) for reaction in (0, 100))

    assert [hit.stamina * 2 for hit in ducked] == [hit.stamina for hit in caught]
    assert [hit.stunned for hit in ducked] == [hit.stunned for hit in caught]


@pytest.mark.parametrize(("gun", "metres", "dice"), [("howitzer", 25.1, 2), ("gun-truck", 4.1, 1)])
def test_the_secondary_area_has_its_own_dice_without_multiplier_or_additive(gun, metres, dice):
    hits = shelled(gun, metres)

    for rolls in ([hit.stamina for hit in hits], [hit.stunned for hit in hits]):
        assert set(rolls) <= set(range(dice, dice * 10 + 1))
        assert mean(rolls) == pytest.approx(dice * 5.5, abs=1.3)


@pytest.mark.parametrize(("gun", "edge"), [("howitzer", 38), ("gun-car", 15), ("gun-truck", 6)])
def test_the_secondary_area_reaches_half_as_far_again_rounded_up(gun, edge):
    assert len(shelled(gun, edge, count=1)) == 1
    assert shelled(gun, edge + 0.1, count=1) == []


def test_a_reaction_check_dives_clear_of_the_secondary_area():
    hits = shelled("howitzer", 30, reaction=70, count=200)

    assert share((hit.stamina, hit.stunned) == (0, 0) for hit in hits) == pytest.approx(0.7, 0.15)


def test_a_stunned_unit_loses_that_many_turns_and_then_goes_on_with_its_plan():
    clumsy = SURE | {"units": {"spotter": {"crew": {"reaction": 0}}}}
    field = Field([unit("howitzer", 1000, 1000)], [unit("spotter", 4000, 1000)], catalogue=clumsy)
    spotter = field.east.units[1]
    field.west.order(fire(field.west.units[1], m(4000, 1000)))
    field.east.order(move(spotter, m(5000, 1000)))
    field.play()
    (hit,) = field.east.events("hit")

    field.play(hit.stunned)
    assert (spotter.x, spotter.stamina) == (m(4030), 45 - hit.stamina)

    field.play()
    assert (spotter.x, spotter.recovers_turn) == (m(4060), field.turn)
