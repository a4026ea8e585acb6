from counterfire.orders import fire, move
from support.battles import FINE, SURE, Field, m, patch, unit

HOUSE = (1025, 525)


def village(east, *strips):
    """A house of 400 points, and a gun that does 150 a shell."""
    chart = FINE | {"strips": [patch("buildings", HOUSE, radius=1), *strips]}
    steady = SURE | {"weapons": {"howitzer": {"damage": "0d10+150"}}}
    return Field([unit("howitzer", 25, 525)], east, chart=chart, catalogue=steady)


def shell(field, rounds, at=HOUSE):
    field.west.order(fire(field.west.units[1], m(*at), rounds=rounds))
    field.play(4 * rounds)


def rubble(side):
    return [(scar.x, scar.y) for scar in side.view.scars if scar.what == "rubble"]


def test_a_building_falls_when_its_structure_points_are_spent_even_across_a_restart():
    field = village([unit("spotter", 1975, 975)])

    shell(field, 2)
    assert rubble(field.west) == []

    field.restart()
    shell(field, 2)
    assert rubble(field.west) == [m(*HOUSE)]


def test_only_the_immediate_radius_harms_a_building():
    field = village([unit("spotter", 1975, 975)])

    shell(field, 3, at=(974, 525))
    assert rubble(field.west) == []

    shell(field, 3, at=(975, 525))
    assert rubble(field.west) == [m(*HOUSE)]


def test_still_units_see_each_other_through_rubble_on_the_turn_that_it_falls():
    field = village([unit("scout-car", 1525, 525)])

    shell(field, 3)

    assert field.west.turns_of("found") == field.east.turns_of("found") == [9]


def test_rubble_is_no_more_passable_than_the_building_was():
    field = village([unit("scout-car", 1525, 525)])

    shell(field, 3)

    assert field.east.preview(move(field.east.units[1], m(*HOUSE)))["refusal"]["code"] == (
        "impassable"
    )


def test_a_side_learns_of_rubble_only_when_it_comes_to_see_it():
    wood = patch("woods", (1525, 425), (1525, 625), radius=1)
    field = village([unit("scout-car", 1625, 525)], wood)

    shell(field, 3)
    assert rubble(field.east) == []

    field.east.order(move(field.east.units[1], m(1625, 925)))
    field.play(10)
    assert rubble(field.east) == [m(*HOUSE)]
