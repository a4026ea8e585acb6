import pytest

from counterfire.orders import carry, climb, emplace, move, tow
from support.battles import SURE, m, patch, unit
from support.vehicles import STREET, TARMAC, Y, arena, armed, at, built, onlooker, refusal, shoot

LAKE = STREET | {"strips": [*TARMAC, patch("water", (600, Y), radius=100)]}


def party(chassis, *others, east=None, **more):
    lines = [unit(kind, 150, Y) for kind in others]
    field = arena([built(chassis, 100), *lines], east or [onlooker()], **more)
    return field, *field.west.units.values()


def test_troops_ride_unseen_and_walk_off_when_ordered():
    field, truck, troops = party("ground-transport", "infantry", east=[unit("spotter", 900, 10)])

    field.west.order(carry(truck, troops), move(truck, at(800)))
    field.play(12)

    assert (troops.x, troops.towed_by) == (m(800), truck.id)
    assert [c.nature for c in field.east.contacts if c.last_turn is None] == ["vehicle"]
    field.west.order(move(troops, at(900)))
    field.play()
    assert (troops.x, troops.towed_by) == (m(830), None)
    assert len([c for c in field.east.contacts if c.last_turn is None]) == 2


def test_only_people_who_are_near_and_have_room_can_board():
    field, car, first, second, scout = party("groundcar", "infantry", "infantry", "scout-car")

    assert refusal(field.west, carry(car, scout)) == "cannot_carry"
    assert refusal(field.west, carry(car, first)) is None
    assert refusal(field.west, carry(car, second)) == "cannot_carry"
    field.west.order(carry(car, None), move(car, at(251)))
    field.play(5)
    assert refusal(field.west, carry(car, first)) == "cannot_carry"


def test_nobody_gets_off_at_speed_or_on_water():
    field, truck, troops = party("hover-transport", "infantry", chart=LAKE)
    field.west.order(carry(truck, troops), move(truck, at(600)))

    field.play(2)
    assert refusal(field.west, carry(truck, None)) == "cannot_carry"
    assert refusal(field.west, move(troops, at(100))) == "cannot_carry"
    field.play(10)
    assert refusal(field.west, carry(truck, None)) == "impassable"


def test_an_aircraft_must_come_down_for_its_passengers():
    field, copter, scout = party("jetcopter", "spotter")

    assert refusal(field.west, carry(copter, scout)) == "cannot_carry"
    field.west.order(climb(copter, m(5)))
    field.play(2)
    field.west.order(carry(copter, scout), climb(copter, m(50)), move(copter, at(900)))
    field.play(8)
    assert (scout.x, scout.z) == (m(900), m(50))
    assert refusal(field.west, carry(copter, None)) == "cannot_carry"
    field.west.order(climb(copter, m(5)))
    field.play()
    field.west.order(carry(copter, None))
    field.play()
    assert (scout.z, scout.towed_by) == (0, None)


def test_passengers_climb_out_of_a_wreck_with_a_crashs_injuries():
    east = [built("groundcar", 500), unit("infantry", 520, Y)]
    field = arena([armed("vehicle-mg")], east, rules=[SURE])
    troops = field.east.units[2]
    field.east.order(carry(field.foe, troops))

    shoot(field)

    assert list(field.east.units) == [troops.id]
    assert troops.towed_by is None and 35 <= troops.stamina <= 44


@pytest.mark.parametrize("gun", ["towed-howitzer", "howitzer"])
@pytest.mark.parametrize("chassis", ["ground-transport", "hover-transport", "explorer"])
def test_transports_and_explorers_tow_any_carriage_even_a_powered_one(chassis, gun):
    field, tractor, towed = party(chassis, gun)

    field.west.order(tow(tractor, towed), move(tractor, at(900)))
    field.play(2)
    assert tractor.x == m(100)  # the gun is packing
    field.play(12)

    assert tractor.x == towed.x == m(900)


def test_a_car_tows_nothing():
    field, car, gun = party("groundcar", "pack-gun")

    assert refusal(field.west, tow(car, gun)) == "not_equipped"


def test_a_gun_is_not_set_down_on_water():
    field, tractor, gun = party("hover-transport", "pack-gun", chart=LAKE)
    field.west.order(tow(tractor, gun), move(tractor, at(600)))
    field.play(14)

    assert refusal(field.west, tow(tractor, None)) == "impassable"
    assert refusal(field.west, emplace(gun)) == "impassable"
