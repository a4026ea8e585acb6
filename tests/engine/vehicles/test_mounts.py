import math

import pytest

from counterfire.orders import cease, climb, emplace, fire, move, unmask
from counterfire_protocol import DEGREE
from support.battles import SURE, WILD, m, unit
from support.vehicles import (
    RANGE,
    Y,
    arena,
    armed,
    at,
    built,
    effects,
    mount,
    onlooker,
    quarry,
    refusal,
    scratches,
    shoot,
    shot,
    table_roll,
)

WEST = 500  # room to fire all round


def towards(degrees, metres=150, x=WEST):
    """A point on this bearing from the nose of a vehicle that faces east."""
    angle = math.radians(degrees)
    return at(x + metres * math.cos(angle), Y - metres * math.sin(angle))


def bears(chassis, fitted, degrees):
    """Whether it can fire that way without turning first."""
    field = arena([built(chassis, WEST, fitted)], [onlooker()])
    return field.west.preview(fire(field.own, towards(degrees)))["fire"]["fire_turn"] == 1


@pytest.mark.parametrize("kind", ["recessed", "surface"])
@pytest.mark.parametrize(
    ("facing", "centre"), [("front", 0), ("right", 90), ("back", 180), ("left", 270)]
)
def test_a_fixed_mount_covers_90_degrees(kind, facing, centre):
    fitted = mount(kind, "vehicle-mg", facing=facing)

    covered = [
        off for off in (-46, -44, 0, 44, 46, 180) if bears("groundcar", fitted, centre + off)
    ]

    assert covered == [-44, 0, 44]


@pytest.mark.parametrize(
    ("chassis", "fitted", "covered"),
    [
        ("groundcycle", mount("sidecar", "vehicle-mg", facing="right"), [1, 90, 179]),
        ("groundcycle", mount("sidecar", "vehicle-mg", facing="left"), [181, 270, 359]),
        ("jetcopter", mount("pod", "vehicle-mg"), [1, 359]),
        *(
            ("groundcar", mount(kind, "machine-gun"), [1, 90, 179, 181, 270, 359])
            for kind in ("turret", "universal-turret", "open-turret", "post")
        ),
    ],
)
def test_sidecars_cover_a_side_pods_the_front_and_turrets_everything(chassis, fitted, covered):
    assert [d for d in (1, 90, 179, 181, 270, 359) if bears(chassis, fitted, d)] == covered


def test_a_halted_vehicle_spends_a_turn_bringing_its_weapon_to_bear():
    field = arena([built("groundcar", WEST, mount("recessed", "vehicle-mg"))], [onlooker()])

    field.west.order(fire(field.own, towards(90)))
    field.play(3)

    assert (field.west.turns_of("shot"), field.own.heading) == ([2], 180 * DEGREE)


def test_a_moving_vehicle_fires_when_its_route_brings_the_target_into_the_arc():
    side_gun = mount("recessed", "vehicle-mg", facing="right")
    field = arena([built("groundcar", 100, side_gun)], [onlooker()])
    field.west.order(move(field.own, at(1900), speed=m(50)))

    assert refusal(field.west, fire(field.own, at(500, Y + 100), rounds=20)) is not None
    field.west.order(fire(field.own, at(500, Y - 110), rounds=20))
    field.play(14)

    assert field.west.turns_of("shot") == [6, 7, 8, 9, 10]  # from 400 m to 600 m along


def test_a_target_that_never_comes_into_the_arc_is_refused():
    field = arena([built("groundcar", WEST, mount("recessed", "vehicle-mg"))], [onlooker()])
    field.west.order(move(field.own, at(1900), speed=m(10)))

    assert refusal(field.west, fire(field.own, towards(180))) == "out_of_arc"


def test_a_turret_swings_right_round_and_fires_every_turn():
    field = arena([built("groundcar", WEST, mount("turret", "vehicle-mg"))], [onlooker()])

    for degrees in (0, 180, 90):
        field.west.order(fire(field.own, towards(degrees)))
        field.play()

    assert field.west.turns_of("shot") == [1, 2, 3]


@pytest.mark.parametrize(
    ("kind", "metres", "code"),
    [("turret", 9, "too_close"), ("turret", 10, None), ("universal-turret", 1, None)],
)
def test_only_a_universal_turret_fires_within_10_metres(kind, metres, code):
    field = arena([built("groundcar", WEST, mount(kind, "vehicle-mg"))], [onlooker()])

    assert refusal(field.west, fire(field.own, towards(0, metres))) == code


@pytest.mark.parametrize(("kind", "code"), [("turret", "too_high"), ("universal-turret", None)])
def test_only_a_universal_turret_reaches_a_high_aircraft(kind, code):
    field = arena([built("groundcar", WEST, mount(kind, "vehicle-mg"))], [built("aircar", 600)])

    assert refusal(field.west, shot(field)) is None
    field.west.order(cease(field.own))
    field.east.order(climb(field.foe, m(101)))
    field.play()
    assert refusal(field.west, shot(field)) == code


@pytest.mark.parametrize(("apart", "turns"), [(5, [1, 1]), (90, [1, 2])])
@pytest.mark.parametrize(
    ("chassis", "kind"), [("explorer", "turret"), ("medium-carriage", "carriage")]
)
def test_weapons_in_one_turret_or_on_one_carriage_point_one_way(chassis, kind, apart, turns):
    field = arena([built(chassis, WEST, mount(kind, "vehicle-mg", "machine-gun"))], [onlooker()])

    field.west.order(fire(field.own, towards(0)), fire(field.own, towards(apart), mount=1))
    field.play(3)

    assert field.west.turns_of("shot") == turns


def test_a_powered_carriage_never_moves_and_fires_in_one_turn():
    gun = built("medium-carriage", 100, mount("carriage", "vehicle-mg"), drive="tracks")
    field = arena([gun], [onlooker()])

    field.west.order(move(field.own, at(225)), fire(field.own, at(500)))
    field.play(5)

    assert field.west.turns_of("shot") == [4]  # after 25, 50 and 50 m


def test_a_mount_takes_a_task_that_is_queued_behind_a_needless_emplacing():
    gun = built("large-carriage", 100, mount("carriage", "howitzer", "machine-gun"))
    field = arena([gun], [onlooker()])
    burst = fire(field.own, at(200), mount=1, then=True)

    field.west.order(emplace(field.own), burst)
    field.play(5)

    assert (field.west.turns_of("shot"), field.own.plan) == ([1], [])


def test_a_queued_task_whose_rounds_have_gone_meanwhile_is_given_up():
    gun = built("large-carriage", 100, mount("carriage", "howitzer", "machine-gun"))
    field = arena([gun], [onlooker()])
    field.west.order(emplace(field.own), fire(field.own, at(200), mount=1, then=True))
    field.battle.sides[0].units[0].mounts[1].stock[0] = 0

    field.play(2)

    assert (field.west.turns_of("shot"), field.west.turns_of("aborted")) == ([], [1])


@pytest.mark.parametrize(("kind", "turns"), [("pod", [1, 1, 1, 2]), ("recessed", [1, 3, 5, 7])])
def test_any_number_of_a_pods_rockets_leave_in_a_turn(kind, turns):
    field = arena([built("jetcopter", 100, mount(kind, "vehicle-rl"))], [onlooker()])

    field.west.order(fire(field.own, at(500), rounds=3))
    while len(field.west.events("shot")) < 3:
        field.play()
    field.west.order(fire(field.own, at(500)))
    field.play(2)

    assert (field.west.turns_of("shot"), field.own.mounts[0].ammo) == (turns, 16)


def test_each_rocket_of_a_salvo_has_its_own_roll():
    field = arena([built("jetcopter", 100, mount("pod", "vehicle-rl"))], [onlooker()], rules=[WILD])

    field.west.order(fire(field.own, at(500), rounds=8))
    field.play()

    assert len({row[3:5] for row in field.shells}) == 8


@pytest.mark.parametrize(
    ("kind", "firing", "lost"),
    [("post", True, 22), ("open-turret", True, 22), ("post", False, 0), ("turret", True, 0)],
)
def test_a_gunner_at_a_post_or_open_turret_is_outside_the_armour(kind, firing, lost):
    target = built("explorer", 400, mount(kind, "machine-gun"), armor_coats=15)
    field = arena([armed("heavy-vehicle-rl")], [target], rules=[SURE, table_roll(2)])
    if firing:
        field.east.order(fire(field.foe, at(900)))

    shoot(field)

    assert (field.foe.stamina, field.foe.structure) == (45 - lost, 375)  # one of a crew of two


def test_a_surface_mount_can_be_shot_off():
    target = built("explorer", 400, mount("surface", "vehicle-mg"), armor_coats=15)
    field = arena([armed("vehicle-mg")], [target], rules=[SURE])

    assert field.west.modifiers(shot(field, at_mount=True))["aimed at a mount"] == -20
    shoot(field, at_mount=True)

    assert (effects(field.east), field.foe.mounts[0].wrecked) == (["mount"], True)
    assert refusal(field.east, fire(field.foe, at(900))) == "disabled"


def test_a_turret_cannot_be_aimed_at():
    field = arena([armed("vehicle-mg")], [armed("vehicle-mg", 400)])

    assert refusal(field.west, shot(field, at_mount=True)) == "no_target"


@pytest.mark.parametrize(
    ("fitted", "sign"),
    [
        (mount("internal", "vehicle-mg"), "weapons"),
        (mount("turret", "vehicle-mg", concealed=True), "turret"),
    ],
)
def test_a_concealed_mount_passes_for_civilian_until_it_takes_a_turn_to_come_out(fitted, sign):
    truck = built("ground-transport", 100, fitted, armor_coats=5, concealed_coats=5)
    field = arena([truck], [unit("spotter", 500, 10)])
    seen = quarry(field.east)

    assert (seen.type, seen.signs) == ("ground-transport", [])
    field.west.order(fire(field.own, at(300)))
    field.play(2)
    assert (field.west.turns_of("shot"), seen.signs) == ([2], [sign])
    field.west.order(unmask(field.own, on=False))
    field.play()
    assert field.own.mounts[0].stowed


def test_a_mount_brought_out_beforehand_fires_at_once():
    field = arena([built("groundcar", 100, mount("internal", "vehicle-mg"))], [onlooker()])

    field.west.order(unmask(field.own, on=True))
    field.play()
    field.west.order(fire(field.own, at(300)))
    field.play()

    assert field.west.turns_of("shot") == [2]


@pytest.mark.parametrize(
    ("design", "signs"),
    [
        ({"armor_coats": 3, "concealed_coats": 3}, []),
        ({"armor_coats": 4, "concealed_coats": 3}, ["armour"]),
        ({"reflective_paint": True}, ["reflective paint"]),
    ],
)
def test_plain_coats_and_reflective_paint_show(design, signs):
    field = arena([unit("spotter", 100, Y)], [built("groundcar", 400, **design)])

    assert quarry(field.west).signs == signs


def test_a_mount_waits_for_its_target_to_come_into_range_and_can_be_called_off():
    rules = [scratches("vehicle-mg"), table_roll(0)]
    field = arena([armed("vehicle-mg")], [built("explorer", 2000)], chart=RANGE, rules=rules)

    assert refusal(field.west, shot(field)) == "out_of_range"
    field.west.order(move(field.own, at(1500)), shot(field, rounds=10))
    field.play(6)
    field.west.order(cease(field.own))
    field.play(2)

    assert field.west.turns_of("shot") == [5, 6]  # after 40, 80, 120, 125 and 125 m
