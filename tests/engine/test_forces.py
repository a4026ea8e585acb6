import pytest

from counterfire.orders import deploy, fire, move
from counterfire_engine.battle import open_battle
from support.battles import FINE, SURE, Field, m, patch, pinned, secret_of, setup_of, unit

ENEMY = [unit("spotter", 1900, 900)]
CAMP = {
    "zones": {"Camp": {"south_west": [210, 110], "north_east": [790, 590]}},
    "forces": [{"type": "scout-car", "callsign": "Scout", "zone": "Camp", "count": 40}],
}


def places(side):
    return {(own.x, own.y) for own in side.units.values()}


def test_units_start_at_secret_places_on_passable_ground_in_their_zone():
    chart = FINE | {"strips": [patch("water", (500, 350), radius=120)]}
    field, other = (Field(CAMP, ENEMY, chart=chart, seed=seed) for seed in (0, 1))

    for x, y in places(field.west):
        assert m(210) <= x <= m(790) and m(110) <= y <= m(590)
        assert field.setup.forces[0][0].kind.going.allows(x, y)
    assert len(places(field.west) | places(other.west)) == 80


def test_nothing_is_sensed_until_deployment_ends_and_no_turn_passes():
    field = Field(CAMP, [unit("spotter", 900, 500)], chart=FINE, deploying=True)

    field.west.order(deploy(field.west.units[1], m(790, 590)))
    assert field.west.fresh_view().contacts == field.east.fresh_view().contacts == {}

    field.play()
    assert (field.west.units[1].x, field.west.units[1].y) == m(790, 590)
    assert (field.turn, len(field.east.contacts)) == (0, 40)


def test_orders_given_in_deployment_start_on_the_first_turn_unless_the_unit_is_placed_again():
    field = Field([unit("spotter", 100, 100, count=2)], ENEMY, chart=FINE, deploying=True)
    first, second = field.west.units.values()

    field.west.order(move(first, m(900, 100)), move(second, m(900, 100)))
    field.west.order(deploy(second, m(200, 100)))
    field.play(2)

    assert (first.x, second.x) == m(130, 200)


def test_reinforcements_arrive_on_their_turn_and_are_seen_at_once():
    west = [unit("spotter", 100, 100), unit("scout-car", 1000, 900, arrives_turn=3)]
    field = Field(west, ENEMY, chart=FINE)

    field.play(4)

    assert field.west.turns_of("reinforced") == field.east.turns_of("found") == [3]
    assert field.west.units[2].type == "scout-car"


def test_a_loss_is_replaced_by_a_new_unit_after_its_delay():
    east = [unit("spotter", 1900, 900, replaced_after=4)]
    field = Field([unit("howitzer", 100, 100)], east, chart=FINE, catalogue=SURE)

    field.west.order(fire(field.west.units[1], m(1900, 900)))
    field.play(6)

    assert (field.east.turns_of("lost"), field.east.turns_of("reinforced")) == ([1], [5])
    assert list(field.east.units) == [2]


def test_team_mates_share_a_side_and_each_commands_their_own_units():
    team = {"seats": 2, "forces": [unit("spotter", 100, 100), unit("spotter", 100, 200, seat=1)]}
    field = Field(team, ENEMY, chart=FINE)
    orders = [move(own, m(500, 500)) for own in field.west.units.values()]

    assert field.setup.seat_sides == [0, 0, 1]
    assert field.east.units[1].seat == 2
    for seat in (0, 1):
        (refusal,) = field.west.try_orders(*orders, seat=seat)
        assert (refusal["index"], refusal["code"]) == (1 - seat, "not_yours")


@pytest.mark.parametrize(("size", "spotters", "cars"), [(5, 3, 1), (13, 9, 3), (1, 0, 0)])
def test_a_force_scales_in_proportion_around_its_fixed_units(size, spotters, cars):
    west = [
        unit("radar", 100, 100, scales=False),
        unit("spotter", 100, 100, count=6),
        unit("scout-car", 100, 100, count=2),
    ]
    battle = open_battle(setup_of(pinned(west, ENEMY, chart=FINE)), secret_of(0), size)

    kinds = [own.kind.name for own in battle.sides[0].units]
    assert kinds == ["radar"] + ["spotter"] * spotters + ["scout-car"] * cars
