import pytest

from counterfire.orders import climb, fire, move
from support.battles import SURE, m, unit
from support.vehicles import (
    RANGE,
    Y,
    arena,
    armed,
    at,
    built,
    mount,
    onlooker,
    refusal,
    rolls,
    scratches,
    shoot,
    shot,
    table_roll,
)


@pytest.mark.parametrize(("weapon", "turns"), [("flamethrower", 3), ("vehicle-ft", 5)])
@pytest.mark.parametrize("target", [built("explorer", 160), unit("spotter", 160, Y)])
def test_a_flame_burns_on_for_1d10_a_turn(weapon, turns, target):
    rules = [SURE, scratches(weapon), table_roll(0)]
    field = arena([armed(weapon)], [target], rules=rules)

    shoot(field, 9)

    assert field.east.turns_of("hit") == list(range(1, turns + 2))
    assert all(1 <= hit.structure + hit.stamina <= 10 for hit in field.east.events("hit")[1:])


@pytest.mark.parametrize(
    ("facing", "speed", "burnt"), [("front", 40, False), ("front", 41, True), ("back", 60, False)]
)
def test_a_flame_thrown_forward_above_40_metres_a_turn_burns_its_own_vehicle(facing, speed, burnt):
    car = built("groundcar", 500, mount("recessed", "vehicle-ft", facing=facing))
    field = arena([car], [onlooker()])

    field.west.order(move(field.own, at(1900), speed=m(speed)))
    field.west.order(fire(field.own, at(650 if facing == "front" else 450)))
    field.play(8)

    assert field.west.turns_of("shot") == [1]
    assert field.west.turns_of("hit") == ([1, 2, 3, 4, 5, 6] if burnt else [])


def bomber(bomb, count=1, *, x=3000, **more):
    craft = built("aircar", 100, mount("pod", *[bomb] * count), y=500)
    target = built("explorer", x, y=500, screens=["inertia"], armor_coats=15)
    return arena([craft], [target, onlooker()], chart=RANGE, **more)


@pytest.mark.parametrize("bomb", ["light-bomb", "heavy-bomb"])
def test_a_bombs_range_is_the_height_from_which_it_falls(bomb):
    bands = {10: "point-blank", 11: "short", 30: "short", 31: "medium", 60: "medium", 61: "long"}
    for height, band in (bands | {120: "long", 121: "extreme", 400: "extreme"}).items():
        field = bomber(bomb)
        field.west.order(climb(field.own, m(height)))

        forecast = field.west.preview(shot(field))["fire"]

        assert (forecast["range"], forecast["band"]) == (m(height), band)


@pytest.mark.parametrize(("bomb", "dice"), [("light-bomb", 25), ("heavy-bomb", 50)])
def test_a_bombing_run_passes_over_the_target_and_goes_on(bomb, dice):
    field = bomber(bomb, rules=[SURE, table_roll(0)])
    forecast = field.west.preview(shot(field))["fire"]

    shoot(field, 15)

    assert field.east.turns_of("screened") == [forecast["impact_turn"]]
    assert field.east.events("screened")[0].dice == dice // 2
    assert (field.own.x, field.own.mounts[0].ammo) == (m(3600), 0)


def test_several_bombs_fall_on_one_pass_and_each_counts_as_a_weapon():
    field = bomber("light-bomb", 4, rules=[SURE, table_roll(0)])

    shoot(field, 15, rounds=3)

    assert len(set(field.west.turns_of("shot"))) == 1
    assert [dict(roll.modifiers)["several weapons"] for roll in rolls(field.west)] == [-20] * 3
    assert (field.own.mounts[0].ammo, field.own.mounts[0].task) == (1, None)


def test_a_bomb_on_a_place_bursts_among_the_people_there():
    craft = built("jetcopter", 100, mount("pod", "light-bomb"))
    people = [unit("spotter", 900 + off, Y) for off in (10, 200)]
    field = arena([craft], people, rules=[SURE])

    field.west.order(fire(field.own, at(900)))
    field.play(8)

    assert list(field.east.units) == [2]


def test_a_bomb_is_no_use_against_an_aircraft():
    field = arena([built("aircar", 100, mount("pod", "light-bomb"))], [built("jetcopter", 900)])

    assert refusal(field.west, shot(field)) == "not_equipped"
