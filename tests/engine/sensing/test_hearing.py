import pytest

from counterfire.orders import fire, move, radar
from support.battles import Field, m, metres_between, ridge, unit

RIDGE = {"ridges": [ridge(2000)]}


def one_shot(*listeners, gun="howitzer", at=(1000, 1000), turns=10, **scenario):
    """The gun fires on turn 1, with the listeners' radars off."""
    field = Field([unit(gun, *at)], list(listeners), **scenario)
    field.east.order(*(radar(own, on=False) for own in field.east.units.values() if own.radar))
    field.west.order(fire(field.west.units[1], m(at[0], at[1] + 3000)))
    field.play(turns)
    return field


@pytest.mark.parametrize(
    ("metres", "later"), [(0, 0), (1988, 0), (1989, 1), (3976, 1), (3977, 2), (15_000, 7)]
)
def test_a_shot_is_heard_a_turn_later_for_each_1988_metres(metres, later):
    field = one_shot(unit("spotter", 1000 + metres, 1000))

    assert [turn for turn, _ in field.east.heard("artillery")] == [1 + later]


@pytest.mark.parametrize(
    ("gun", "sound", "metres"), [("howitzer", "artillery", 15_000), ("gun-car", "cannon", 6000)]
)
def test_a_sound_carries_only_so_far(gun, sound, metres):
    assert one_shot(unit("spotter", 1000 + metres, 1000), gun=gun).east.heard(sound)
    assert not one_shot(unit("spotter", 1001 + metres, 1000), gun=gun).east.heard(sound)


def test_a_sound_crosses_hills_and_gives_a_bearing_but_no_contact():
    field = one_shot(unit("spotter", 9000, 1000), chart=RIDGE)

    ((_, heard),) = field.east.heard("artillery")
    assert (heard.unit, heard.x, heard.y, heard.error) == (1, *m(9000, 1000), 150)
    assert heard.bearing == pytest.approx(2700, abs=300)
    assert field.east.contacts == []


def test_a_side_does_not_report_its_own_guns():
    assert one_shot(unit("spotter", 9000, 1000)).west.heard("artillery") == []


def test_a_vacuum_is_silent():
    field = one_shot(unit("spotter", 1000, 1000), unit("radar", 1500, 1000), atmosphere="vacuum")

    assert field.shells
    assert field.east.events("heard") == []


def test_a_burst_out_of_sight_is_heard():
    field = one_shot(unit("spotter", 4000, 4000), chart=RIDGE)

    assert field.east.events("impact") == []
    assert [turn for turn, _ in field.east.heard("impact")] == [2]


@pytest.mark.parametrize("towards", [3000, 7000])
@pytest.mark.parametrize("start", range(4700, 5300, 100))
def test_a_listener_who_drives_across_the_front_of_a_sound_hears_it_once(start, towards):
    east = [unit("scout-car", start, 1000), unit("spotter", 15_000, 1000)]
    field = Field([unit("howitzer", 1000, 1000)], east)

    field.west.order(fire(field.west.units[1], m(1000, 7000)))
    field.east.order(move(field.east.units[1], m(towards, 1000)))
    field.play(9)

    assert [heard.unit for _, heard in field.east.heard("artillery")] == [1, 2]


def test_of_those_that_a_sound_reaches_in_a_turn_each_array_and_the_nearest_ear_report():
    ears = unit("spotter", 8500, 1000), unit("spotter", 8000, 1000)
    field = one_shot(*ears, unit("radar", 8600, 1000, count=2))

    reports = [(heard.unit, heard.error) for _, heard in field.east.heard("artillery")]
    assert reports == [(2, 150), (3, 10), (4, 10)]


def test_an_unseen_engine_is_heard_only_while_it_moves():
    field = Field([unit("scout-car", 1300, 1000)], [unit("spotter", 2700, 1000)], chart=RIDGE)

    field.west.order(move(field.west.units[1], m(1300, 1200)))
    field.east.order(move(field.east.units[1], m(2700, 1200)))
    field.play(4)

    assert [turn for turn, _ in field.east.heard("engine")] == [1, 2]
    assert field.west.events("heard") == []


def test_bearings_taken_on_different_turns_cross_into_a_fix_that_guns_can_fire_on():
    arrays = unit("radar", 7000, 1000), unit("radar", 8000, 7000)
    field = one_shot(*arrays, unit("howitzer", 12_000, 1000), chart=RIDGE)

    (fix,) = field.east.contacts
    assert [turn for turn, _ in field.east.heard("artillery")] == [4, 5, 6]
    assert field.east.turns_of("found") == [5]
    assert (fix.quality, fix.nature, fix.type) == ("heard", "firing-position", None)
    assert m(50) < fix.error.minor < fix.error.major < m(500)
    assert m(metres_between(fix, field.west.units[1])) < 2 * fix.error.major
    assert field.east.modifiers(fire(field.east.units[3], fix))["remote sensor"] == -15


def test_bearings_that_run_nearly_together_give_no_fix():
    field = one_shot(unit("spotter", 7000, 1000), unit("spotter", 12_000, 1200), chart=RIDGE)

    assert len(field.east.heard("artillery")) == 2
    assert field.east.contacts == []


def test_the_bearings_of_different_sides_do_not_cross():
    deaf = {"units": {"radar": {"sensors": {"radar": None}}}}
    arrays = [unit("radar", 7000, 1000)], [unit("radar", 8000, 7000)]
    field = Field([unit("howitzer", 1000, 1000)], *arrays, chart=RIDGE, catalogue=deaf)

    field.west.order(fire(field.west.units[1], m(1000, 4000)))
    field.play(6)

    for side in field.sides[1:]:
        assert (len(side.heard("artillery")), side.contacts) == (1, [])
