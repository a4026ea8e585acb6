import pytest

from counterfire.orders import fire, move
from counterfire_engine.command.desk import forecasts
from counterfire_engine.movement.routing import Budget
from support.battles import SURE, m
from support.vehicles import (
    RANGE,
    arena,
    armed,
    at,
    built,
    mount,
    onlooker,
    quarry,
    refusal,
    rolls,
    scratches,
    shoot,
    shot,
    table_roll,
)

HARMLESS = [scratches("machine-gun"), table_roll(0)]


def guns(count, gunner, **more):
    return [mount("recessed", "machine-gun", gunner=gunner, **more)] * count


def volley(*mounts, driving=True, **design):
    """The penalty on each weapon's roll for how busy its gunner is."""
    truck = built("ground-transport", 100, *mounts, y=500, **design)
    field = arena([truck], [built("jetcopter", 400, y=500)], chart=RANGE, rules=HARMLESS)
    if driving:
        field.west.order(move(field.own, at(9000, 500)))
    for index in range(len(mounts)):
        field.west.order(fire(field.own, quarry(field.west), mount=index))
    field.play()
    busy = ("several weapons", "also driving")
    return field, [sum(v for name, v in r.modifiers if name in busy) for r in rolls(field.west)]


def test_a_driver_with_two_weapons_and_a_gunner_with_three_are_each_at_minus_20():
    assert volley(*guns(2, 0), *guns(3, 1))[1] == [-20] * 5


@pytest.mark.parametrize(
    ("count", "gunner", "driving", "penalty"),
    [(1, 1, True, 0), (2, 1, True, -10), (1, 0, True, -10), (1, 0, False, 0), (4, 0, False, -30)],
)
def test_each_weapon_after_the_first_costs_10_and_so_does_driving(count, gunner, driving, penalty):
    assert volley(*guns(count, gunner), driving=driving)[1] == [penalty] * count


@pytest.mark.parametrize(("count", "gunner"), [(3, 0), (5, 1)])
def test_cyberlinks_lift_the_penalties_for_2_power_a_weapon(count, gunner):
    field, penalties = volley(*guns(count, gunner, cyberlink=True))

    assert (penalties, field.own.power) == ([0] * count, 250 - 2 * count)
    field.play(3)
    assert field.own.power == 250 - 2 * count


def test_weapons_whose_links_have_no_power_are_fired_by_hand():
    field, penalties = volley(*guns(3, 1, cyberlink=True), force={"power": 3})

    assert (sorted(penalties), field.own.power) == ([-10, -10, 0], 1)


@pytest.mark.parametrize(("speed", "penalty"), [(10, -10), (150, -10), (151, -20)])
def test_firing_on_the_move_costs_10_or_above_150_metres_a_turn_20(speed, penalty):
    car = built("hovercar", 100, mount("turret", "vehicle-hl"))
    field = arena([car], [onlooker()])
    field.west.order(move(field.own, at(1900), speed=m(speed)))
    field.play(2)

    forecast = field.west.preview(fire(field.own, at(700)))["fire"]

    assert forecast["chance"] == 30 + 40 - 10 - 20 + 10 + penalty


@pytest.mark.parametrize(("weapon", "most"), [("vehicle-hl", 30), ("heavy-laser", 20)])
def test_a_laser_does_a_die_for_each_point_of_power_from_5_up(weapon, most):
    target = built("explorer", 300, screens=["albedo"])
    field = arena([armed(weapon)], [target], rules=[SURE])

    assert refusal(field.west, shot(field, power=4)) == "no_power"
    assert refusal(field.west, shot(field, power=most + 1)) == "no_power"
    shoot(field, power=5)
    shoot(field)

    assert [event.dice for event in field.east.events("screened")] == [5, most]
    assert field.own.power == 250 - 5 - most


def test_a_laser_fires_what_power_is_left_and_then_gives_up():
    target = built("explorer", 300, screens=["albedo"])
    field = arena([armed("vehicle-hl", force={"power": 42})], [target], rules=[SURE])

    shoot(field, 4, rounds=4)

    assert [event.dice for event in field.east.events("screened")] == [30, 12]
    assert [event.code for event in field.west.events("aborted")] == ["no_power"]
    assert refusal(field.west, shot(field)) == "no_power"


def test_a_joint_preview_allows_for_the_other_weapons_ordered():
    truck = built("ground-transport", 100, *[mount("recessed", "machine-gun")] * 3, y=500)
    field = arena([truck], [built("groundcar", 400, y=500)], chart=RANGE, rules=HARMLESS)
    shots = [fire(field.own, quarry(field.west), mount=index) for index in range(3)]

    alone, jointly = (
        [
            f["fire"]["chance"]
            for f in forecasts(field.west.knowledge, 0, shots, {}, Budget(999), flag)
        ]
        for flag in (False, True)
    )
    field.west.order(*shots)
    field.play()

    assert [roll.chance for roll in rolls(field.west)] == jointly == [alone[0] - 20] * 3
