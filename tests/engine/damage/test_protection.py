import pytest

from counterfire.orders import fire
from support.battles import SURE, Field, m, share, unit


def shelled(gun, target="gun-car", *, metres=0, coats=3, **force):
    """A hundred vehicles after one shell."""
    armour = {"units": {"gun-car": {"protection": {"coats": coats}}}}
    park = [unit(target, 4500 + metres, 1000, count=100, **force)]
    field = Field([unit(gun, 1000, 1000)], park, catalogue=SURE | armour)
    field.west.order(fire(field.west.units[1], m(4500, 1000)))
    field.play()
    return field.east


def test_a_howitzer_shell_wrecks_even_an_armoured_and_screened_vehicle():
    assert shelled("howitzer").units == {}


@pytest.mark.parametrize(("coats", "chance"), [(0, 0.45), (2, 0.15), (5, 0)])
def test_a_shell_tells_on_20_or_more_from_2d10_plus_its_dice_less_two_a_coat(coats, chance):
    hits = shelled("gun-truck", coats=coats, power=0).events("hit")

    assert share(hit.structure > 0 for hit in hits) == pytest.approx(chance, rel=0.5, abs=0)


@pytest.mark.parametrize(("power", "left"), [(100, 96), (3, 0)])
def test_a_screen_soaks_half_the_dice_for_a_point_of_power_each(power, left):
    assert {car.power for car in shelled("gun-truck", power=power).units.values()} == {left}


def test_a_screen_acts_before_the_armour_and_cuts_the_points_too():
    bare, screened = (shelled("gun-truck", coats=0, power=p).events("hit") for p in (0, 100))
    through = [(b.structure, s.structure) for b, s in zip(bare, screened, strict=True)]

    assert {s == b // 2 for b, s in through if s} == {True}
    assert any(b and not s for b, s in through)


def test_closed_armour_shelters_the_crew():
    hits = shelled("gun-truck", coats=0, power=0).events("hit")

    assert {(hit.stamina, hit.stunned) for hit in hits} == {(0, 0)}


def test_the_secondary_area_hurts_an_open_crew_but_no_vehicle():
    exposed = shelled("howitzer", "scout-car", metres=30).events("hit")
    sheltered = shelled("howitzer", "gun-car", metres=30).events("hit")

    assert any(hit.stamina for hit in exposed)
    assert {hit.structure for hit in exposed} == {0}
    assert {hit[2:] for hit in sheltered} == {(0, 0, 0)}


def test_a_vehicle_is_lost_with_its_crew():
    side = shelled("gun-truck", "howitzer")

    dead = {hit.unit for hit in side.events("hit") if hit.stamina == 45}
    assert dead == {lost.unit for lost in side.events("lost")} != set()
