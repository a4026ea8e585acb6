import pytest

from counterfire.orders import carry, eject, move, react, screen
from support.battles import SURE, m, patch, unit
from support.vehicles import (
    STREET,
    TARMAC,
    Y,
    arena,
    armed,
    at,
    built,
    onlooker,
    refusal,
    scratches,
    shoot,
    table_roll,
)

JAMS = {"damage_table": {"ground": [{"roll": -99, "effect": "steering", "turns": 3, "text": ""}]}}
FOURS = {"driving": {"crash_die": "0d10+4"}}


def crash(*passengers, **design):
    """A truck loses its steering at 125 m a turn, and meets a pond at 95. Each die shows 4."""
    # Its route bends just before the pond.
    pond = patch("water", (730, Y), radius=9)
    truck = built("ground-transport", 300, **design)
    rules = [SURE, scratches("vehicle-mg"), JAMS, FOURS, {"driving": {"bend": 90}}]
    chart = STREET | {"strips": [*TARMAC, pond]}
    field = arena([armed("vehicle-mg")], [truck, *passengers], rules=rules, chart=chart)
    if "screens" in design:
        field.east.order(screen(field.foe, on=True))
    if passengers:
        field.east.order(carry(field.foe, field.east.units[2]))
    field.east.order(move(field.foe, at(690)), move(field.foe, at(1900, 10), then=True))
    field.play(3)
    shoot(field, 2)
    assert [event.speed for event in field.east.events("crashed")] == [m(95)]
    return field


@pytest.mark.parametrize(("coats", "injury"), [(0, 4), (4, 4), (5, 3), (10, 2), (15, 1)])
def test_a_crash_does_a_die_for_each_20_metres_and_five_coats_cushion_each_by_1(coats, injury):
    field = crash(unit("infantry", 310, Y), armor_coats=coats)

    truck, troops = field.east.events("hit")[-2:]
    assert (truck.structure, truck.stamina, troops.stamina) == (16, 4 * injury, 4 * injury)
    assert field.foe.speed == 0 and field.foe.x < m(720)


@pytest.mark.parametrize(
    ("name", "power", "stopped"), [("inertia", 250, 2), ("inertia", 7 + 1, 1), ("shimmer", 3, 1)]
)
def test_a_screen_stops_its_share_of_a_crashs_dice_while_its_power_lasts(name, power, stopped):
    field = crash(screens=[name], force={"power": power})  # the shot costs an inertia screen 7

    assert field.east.events("screened")[-1][2:4] == (name, stopped)
    assert field.east.events("hit")[-1].structure == 4 * (4 - stopped)


def seats(chassis, total=15, **more):
    target = built(chassis, 300, equipment=["ejection-seat"])
    rules = [SURE, scratches("vehicle-mg"), table_roll(total - 15)]
    return arena([armed("vehicle-mg")], [target, onlooker()], rules=rules, **more)


@pytest.mark.parametrize("chassis", ["groundcar", "aircar"])
def test_ejection_seats_leave_the_crew_on_foot_and_the_vehicle_lost(chassis):
    field = seats(chassis)

    field.east.order(eject(field.foe))
    field.play()

    (ejected,) = field.east.events("ejected")
    crew = field.east.units[ejected.crew]
    assert (crew.type, crew.x, crew.z, crew.stamina) == ("crew", m(300), 0, 45)
    assert field.foe.id not in field.east.units


def test_the_seats_do_not_fire_in_a_spin_or_where_there_are_none():
    field = shoot(seats("groundcar", 29))

    assert refusal(field.east, eject(field.foe)) == "disabled"
    assert refusal(field.west, eject(field.own)) == "not_equipped"


def test_a_crew_that_comes_down_on_water_is_lost():
    field = seats("aircar", chart=STREET | {"strips": [patch("water", (300, Y), radius=40)]})

    field.east.order(eject(field.foe))
    field.play()

    assert [event.crew for event in field.east.events("ejected")] == [None]


def test_a_crew_can_bail_out_of_a_burning_aircraft_unasked():
    field = seats("jetcopter", 31)
    field.east.order(react(field.foe, "bail_out"))

    shoot(field, 4)

    assert (field.east.turns_of("ejected"), field.east.events("crashed")) == ([2], [])
