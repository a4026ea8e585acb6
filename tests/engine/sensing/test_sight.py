import random

import pytest

from counterfire.orders import fire, move
from counterfire_engine.world.terrain import Viewpoint
from support.battles import Field, m, patch, ridge, unit

WATCHER = [unit("gun-truck", 1100, 1100)]  # plain optics


def watch(kind, metres, watcher=WATCHER, **scenario):
    return Field(watcher, [unit(kind, 1100 + metres, 1100)], **scenario)


@pytest.mark.parametrize(
    ("kind", "light", "metres"),
    [
        ("spotter", "day", 1000),
        ("radar", "day", 3000),
        ("radar", "dusk", 1200),
        ("radar", "night", 300),
        ("howitzer", "day", 2250),  # emplaced
    ],
)
def test_the_range_of_sight_depends_on_the_target_and_the_light(kind, light, metres):
    assert len(watch(kind, metres, light=light).west.contacts) == 1
    assert watch(kind, metres + 1, light=light).west.contacts == []


def test_better_optics_see_farther():
    spotter = [unit("spotter", 1100, 1100)]

    assert len(watch("radar", 3750, spotter).west.contacts) == 1
    assert watch("radar", 3751, spotter).west.contacts == []


def test_a_unit_is_identified_within_half_the_range_and_only_seen_beyond():
    (near,), (far,) = (watch("radar", metres).west.contacts for metres in (1500, 1501))

    assert (near.quality, near.nature, near.type, near.side) == (
        "identified",
        "vehicle",
        "radar",
        1,
    )
    assert (far.quality, far.nature, far.type, far.side) == ("seen", "vehicle", None, None)
    assert (near.error.major, far.error.major) == m(30, 60)


def test_a_moving_unit_is_seen_a_quarter_farther_until_it_halts():
    field = watch("spotter", 1220)

    field.east.order(move(field.east.units[1], m(2350, 1100)))
    field.play(2)

    assert field.west.turns_of("found") == [1]
    assert field.west.contacts[0].last_turn == 1


@pytest.mark.parametrize(
    ("light", "flash", "metres", "seen"),
    [
        ("day", False, 4500, True),
        ("day", False, 4501, False),
        ("night", True, 5000, True),
        ("night", True, 5001, False),
        ("night", False, 451, False),
    ],
)
def test_firing_shows_a_gun_for_a_turn_and_its_flash_shows_at_night(light, flash, metres, seen):
    muzzle = {"weapons": {"howitzer": {"flash": flash}}}
    field = watch("howitzer", metres, light=light, catalogue=muzzle)

    field.east.order(fire(field.east.units[1], m(9000, 7000)))
    field.play(2)

    assert [contact.last_turn for contact in field.west.contacts] == ([1] if seen else [])


@pytest.mark.parametrize(
    ("chart", "blocked"),
    [
        ({"ridges": [ridge(1700, height=5)]}, True),
        ({"strips": [patch("woods", (1700, 1100), radius=1)]}, True),
        ({"strips": [patch("buildings", (1700, 1100), radius=1)]}, True),
        ({"strips": [patch("water", (1700, 1100), radius=1)]}, False),
        ({"strips": [patch("woods", (1700, 1300), radius=1)]}, False),
    ],
)
def test_hills_woods_and_buildings_block_sight_both_ways(chart, blocked):
    field = watch("gun-truck", 1200, chart=chart)

    assert [not side.contacts for side in field.sides] == [blocked, blocked]


def test_high_ground_sees_over_a_wood():
    chart = {"ridges": [ridge(1100, height=40)], "strips": [patch("woods", (1700, 1100), radius=1)]}

    assert len(watch("gun-truck", 1200, chart=chart).west.contacts) == 1


@pytest.mark.parametrize(("metres", "seen"), [(250, 1), (251, 0)])
def test_a_unit_at_the_edge_of_a_wood_sees_out_and_is_seen_at_a_quarter_the_range(metres, seen):
    field = watch("spotter", metres, chart={"strips": [patch("woods", (1300, 1100), radius=1)]})

    assert (len(field.west.contacts), len(field.east.contacts)) == (seen, 1)


def test_a_line_of_sight_is_the_same_from_either_end():
    chart = {"width": 48, "height": 48, "cell": 200, "relief": 60, "woods_percent": 5}
    field = Field(*[[{"type": "spotter", "callsign": "A", "zone": "All"}]] * 2, chart=chart)
    terrain = field.setup.terrain
    rng = random.Random(0)

    def anywhere():
        x, y = (rng.randrange(m(9600)) for _ in range(2))
        return Viewpoint().stand(terrain, x, y, rng.randrange(m(20)))

    clear = 0
    for _ in range(2000):
        a, b, razed = anywhere(), anywhere(), rng.choice([None, set()])
        assert terrain.clear(a, b, razed) == terrain.clear(b, a, razed)
        clear += terrain.clear(a, b, razed)
    assert 200 < clear < 1800
