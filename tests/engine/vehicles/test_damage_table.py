import pytest

from counterfire.orders import climb, move
from support.battles import SURE, m, share
from support.vehicles import (
    STEADY,
    STREET,
    Y,
    arena,
    armed,
    at,
    built,
    conditions,
    each_turn,
    effects,
    onlooker,
    refusal,
    rolls,
    scratches,
    shoot,
    speeds,
    table_roll,
)

LONG = STREET | {"width": 300}


def duel(total, target, *others, rules=(), chart=LONG, seed=0):
    """A hit from West's 15 dice brings an unarmoured car to this total on the table."""
    rules = [STEADY, scratches("vehicle-mg"), table_roll(total - 15), *rules]
    east = [target, *others, onlooker()]
    return arena([armed("vehicle-mg")], east, rules=rules, chart=chart, seed=seed)


def hit_at_speed(total, **design):
    """A groundcar is hit as it reaches 175 m a turn."""
    field = duel(total, built("groundcar", 200, **design))
    field.east.order(move(field.foe, at(5900)))
    field.play(2)
    return shoot(field), field.foe


@pytest.mark.parametrize(
    ("totals", "ground", "air"),
    [
        ([19], None, None),
        ([20], "turning", "acceleration"),
        ([21], "acceleration", "acceleration"),
        ([22], "speed", "speed"),
        ([23, 26], "steering", "control"),
        ([27, 28], "engine", "control"),
        ([29, 30], "spin", "control"),
        ([31, 33], "fire", "fire"),
        ([34, 90], "rolled", "fire"),
    ],
)
def test_each_total_has_its_row(totals, ground, air):
    for total in totals:
        for chassis, effect in (("groundcar", ground), ("aircar", air)):
            field = shoot(duel(total, built(chassis, 300)))

            assert effects(field.east) == ([effect] if effect else [])
            assert (field.east.events("hit")[0].structure > 0) == (effect is not None)


@pytest.mark.parametrize(
    ("weapon", "chassis", "design", "modifier"),
    [
        ("vehicle-mg", "groundcar", {"armor_coats": 3}, 15 - 6),
        ("vehicle-mg", "groundcycle", {}, 15 + 2),
        ("vehicle-mg", "hovercycle", {"armor_coats": 1}, 15 + 2 - 2),
        ("vehicle-mg", "explorer", {}, 15 - 2),
        ("vehicle-mg", "groundcar", {"reflective_paint": True}, 15),
        ("heavy-laser", "groundcar", {"reflective_paint": True, "armor_coats": 2}, 20 - 10 - 4),
        ("heavy-laser", "groundcar", {"armor_coats": 2}, 20 - 4),
    ],
)
def test_the_roll_adds_the_dice_and_takes_off_armour(weapon, chassis, design, modifier):
    def outcome(total):
        rules = [SURE, scratches(weapon), table_roll(total - modifier)]
        field = arena([armed(weapon)], [built(chassis, 300, **design)], rules=rules)
        return effects(shoot(field).east)

    assert (outcome(19), outcome(20)) == ([], ["turning"])


def test_the_roll_is_two_ten_sided_dice():
    west, east = [armed("vehicle-mg")], [built("ground-transport", 300, armor_coats=5)]
    rules = [SURE, scratches("vehicle-mg")]
    harmed = []
    for seed in range(20):
        field = shoot(arena(west, east, rules=rules, seed=seed), 20, rounds=20)
        harmed += [hit.structure > 0 for hit in field.east.events("hit")]

    assert share(harmed) == pytest.approx(0.21, abs=0.05)  # 15 or more


def test_20_takes_15_off_turn_speed():
    field, car = hit_at_speed(20)
    field.east.order(move(car, at(1500)), move(car, at(1500, 410), then=True))
    while car.y == m(Y):
        field.play()

    assert car.speed == m(80 - 15)


def test_21_takes_20_off_acceleration():
    field = shoot(duel(21, built("groundcar", 200)))
    field.east.order(move(field.foe, at(5900)))

    assert speeds(field, field.foe, 3) == [40, 80, 120]


def test_22_takes_30_off_top_speed():
    field, car = hit_at_speed(22)

    assert (speeds(field, car, 2), car.top_speed) == ([145, 145], m(145))


def test_with_jammed_steering_it_runs_straight_on_for_three_turns():
    field, car = hit_at_speed(23)
    field.east.order(move(car, (car.x, m(410))))

    assert each_turn(field, 4, lambda: car.y == m(Y)) == [True, True, True, False]


def test_a_failing_engine_loses_20_a_turn_until_the_vehicle_cannot_move():
    field, car = hit_at_speed(27)

    assert speeds(field, car, 10) == [155, 135, 115, 95, 75, 55, 35, 15, 0, 0]
    assert refusal(field.east, move(car, at(100))) == "disabled"


def test_a_spin_halts_it_facing_anywhere_and_then_it_drives_on():
    field, car = hit_at_speed(29)

    assert car.speed == 0 and car.heading != 900
    assert speeds(field, car, 3) == [0, 60, 120]


def test_a_burning_vehicle_loses_1d10_a_turn_for_five_turns():
    field, _ = hit_at_speed(31)
    field.play(8)

    burns = [hit.structure for hit in field.east.events("hit")[1:]]
    assert len(burns) == 5 and all(1 <= points <= 10 for points in burns)


def test_34_wrecks_it_whatever_its_structure():
    field, car = hit_at_speed(34)

    assert [lost.unit for lost in field.east.events("lost")] == [car.id]


def test_an_aircraft_out_of_control_drops_d100_metres_unless_the_pilot_reacts():
    drops = []
    for seed in range(100):
        field = duel(23, built("aircar", 300), seed=seed)
        field.east.order(climb(field.foe, m(200)))
        (check,) = rolls(shoot(field).east, "control")
        assert (check.chance, check.success) == (50, field.foe.z == m(200))
        drops += [] if check.success else [200 - field.foe.z / m(1)]

    assert 35 < len(drops) < 65
    assert 1 <= min(drops) < 15 and 85 < max(drops) <= 100


def test_an_aircraft_that_drops_to_the_ground_is_lost():
    field = duel(23, built("jetcopter", 300), rules=[{"damage_table": {"drop": "0d1+60"}}], seed=1)

    shoot(field, 12, rounds=12)

    assert field.east.turns_of("crashed") == field.east.turns_of("lost") != []


def test_a_burning_aircraft_crashes_two_turns_later():
    field = shoot(duel(31, built("jetcopter", 300)))

    assert "falling" in conditions(field.foe)
    field.play(3)
    assert field.east.turns_of("crashed") == field.east.turns_of("lost") == [3]


def test_a_failing_engine_is_allowed_for_in_a_moves_forecast():
    field = shoot(duel(27, built("hovercar", 300)))
    car = field.foe
    near = move(car, (car.x + m(250), car.y))

    assert field.east.try_orders(move(car, m(1990, Y)))[0]["code"] == "disabled"
    arrival = field.east.preview(near)["move"]["arrival_turn"]
    field.east.order(near)
    field.play(arrival - field.turn - 1)
    assert car.plan
    field.play()
    assert (car.x, car.plan) == (near["x"], [])
