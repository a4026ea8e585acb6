import pytest

from counterfire.orders import move, screen
from support.battles import SURE
from support.vehicles import (
    arena,
    armed,
    at,
    built,
    mount,
    scratches,
    shoot,
    table_roll,
)

HARMLESS = [scratches("vehicle-mg", "guided-missile"), table_roll(0)]
AT_WILL = {"reactions": ["fire_at_will"]}


def test_firing_at_will_takes_the_nearest_enemy_on_the_move():
    east = [built("explorer", 800, y=50), built("explorer", 500, y=350)]
    field = arena([armed("vehicle-mg", force=AT_WILL)], east, rules=[SURE, *HARMLESS])

    field.west.order(move(field.own, at(300)))
    field.play(4)

    assert field.west.turns_of("shot") == [2, 3, 4]
    assert {hit.unit for hit in field.east.events("hit")} == {2}
    assert [event.reaction for event in field.west.events("reacted")] == ["fire_at_will"]


@pytest.mark.parametrize(
    ("weapon", "metres"), [("vehicle-mg", 701), ("guided-missile", 400)], ids=["hopeless", "dear"]
)
def test_firing_at_will_wastes_no_long_shots_and_no_missiles(weapon, metres):
    field = arena([armed(weapon, force=AT_WILL)], [built("explorer", 100 + metres)])
    load = field.own.mounts[0].ammo

    field.play(5)

    assert field.own.mounts[0].ammo == load


def test_a_hidden_gun_stays_hidden_until_it_is_shot_at_and_then_answers():
    hidden = mount("turret", "vehicle-mg", concealed=True)
    truck = built("ground-transport", 400, hidden, force={"reactions": ["return_fire"]})
    field = arena([armed("vehicle-mg")], [truck], rules=[SURE, *HARMLESS])

    field.play(3)
    assert field.foe.mounts[0].stowed
    shoot(field, 5)

    assert field.east.turns_of("shot") == [6]  # hit on 4, and out on 5


def test_a_screen_goes_up_at_the_sight_of_a_missile_before_it_strikes():
    car = built("explorer", 1100, screens=["inertia"], force={"reactions": ["raise_screens"]})
    field = arena([armed("guided-missile")], [car], rules=[SURE, *HARMLESS])
    field.east.order(screen(field.foe, on=False))

    shoot(field, 5)

    assert (field.east.turns_of("reacted"), field.east.turns_of("screened")) == ([1], [4])
