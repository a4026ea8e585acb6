"""The ground that a whole side covers."""

from counterfire.orders import radar
from counterfire_engine.command.viewsheds import RADAR, SIGHT, coverage
from counterfire_engine.movement.routing import Budget
from support.battles import Field, m, patch, ridge, scattered, unit

FAR = [unit("spotter", 19_000, 7000)]


def covered(side):
    sheet = coverage(side.knowledge, Budget(0))
    step, width = sheet["step"], sheet["width"]
    return lambda x, y: sheet["squares"][m(y) // step * width + m(x) // step]


def test_coverage_agrees_with_what_the_sensors_find():
    chart = {
        "ridges": [ridge(11_000, height=30)],
        "strips": [patch("woods", (9000, 2000), radius=400)],
    }
    west = [unit("tractor", 10_100, 1100), unit("radar", 6100, 1100)]
    places = [(x, y) for x in range(700, 13_400, 600) for y in range(100, 6500, 600)]
    like_vehicles = {"nature": "vehicle", "seen_within": 3000, "height": 2}
    catalogue = {"units": {"camera": {"body": like_vehicles, "protection": {"structure": 9}}}}

    field = Field(west, [unit("camera", *at) for at in places], chart=chart, catalogue=catalogue)

    at = covered(field.west)
    found = [t.contact and t.contact.in_sight() for t in field.battle.trackers[0].traces]
    foretold = [bool(at(*place) & SIGHT) if at(*place) else None for place in places]
    assert found == foretold
    assert all(found.count(kind) > 20 for kind in (True, False, None))


def test_a_radar_covers_nothing_while_it_is_off():
    west = Field([unit("radar", 1000, 1000)], FAR).west
    assert [covered(west)(x, 1000) for x in (3000, 5000, 7000)] == [SIGHT | RADAR, RADAR, 0]

    west.order(radar(west.units[1], on=False))

    assert [covered(west)(x, 1000) for x in (3000, 5000, 7000)] == [SIGHT, 0, 0]


def test_a_satellite_covers_its_ground_only_as_it_passes():
    passes = {"units": {"satellite": {"sensors": {"passes": {"every": 4, "turns": 1}}}}}
    field = Field([unit("satellite", 5000, 4000)], FAR, catalogue=passes)
    seen = []
    for _ in range(4):
        field.play()
        seen.append(covered(field.west)(5000, 4000))

    assert seen == [0, 0, SIGHT, 0]


def test_a_large_side_gets_larger_squares_for_about_the_same_work():
    def sheet(count):
        west = Field(scattered("tractor", count, (0, 0), (9000, 8000)), FAR).west
        budget = Budget(0)
        return coverage(west.knowledge, budget)["step"], -budget.nodes

    (small_step, _), (large_step, work) = sheet(5), sheet(400)

    assert large_step > small_step
    assert work < 15_000
