import pytest

from counterfire.orders import fire
from support.battles import Field, m, share, unit

ENEMY = [unit("spotter", 19_000, 7000)]
GUN = unit("howitzer", 1000, 1000)
SURVEYED = [{"name": "Range", "at": [1000, 1000], "radius": 15_000}]
BASE = {"logic": 30, "skill": 30, "heavy weapon": -10, "indirect fire": -10}


def forecast(x, gun=GUN, **scenario):
    field = Field({"forces": [gun], "surveyed": SURVEYED}, ENEMY, **scenario)
    return field.west.preview(fire(field.west.units[1], m(x, 1000), danger_close=True))["fire"]


def test_the_chance_is_the_sum_of_named_modifiers():
    odds = forecast(6000)

    assert (dict(odds["modifiers"]), odds["chance"]) == (BASE, 40)


@pytest.mark.parametrize(
    ("logic", "level", "chance"), [(45, 1, 13), (60, 6, 70), (10, 1, 5), (100, 9, 95)]
)
def test_skill_is_half_logic_rounded_up_and_ten_a_level_between_5_and_95(logic, level, chance):
    crew = {"units": {"howitzer": {"crew": {"logic": logic}}}}

    assert forecast(6000, GUN | {"artillery": level}, catalogue=crew)["chance"] == chance


@pytest.mark.parametrize(
    ("metres", "band", "scatter"),
    [
        (250, "medium", 50),
        (3000, "medium", 50),
        (3001, "long", 100),
        (7000, "long", 100),
        (7001, "extreme", 200),
        (15_000, "extreme", 200),
    ],
)
def test_the_range_band_sets_the_scatter_and_not_the_chance(metres, band, scatter):
    odds = forecast(1000 + metres)

    assert (odds["band"], odds["scatter"], odds["chance"]) == (band, m(scatter), 40)


def test_blind_fire_hits_one_time_in_twenty_whatever_the_skill():
    field = Field([GUN | {"artillery": 9}], ENEMY)

    odds = field.west.preview(fire(field.west.units[1], m(6000, 1000)))["fire"]

    assert odds["chance"] == sum(value for _, value in odds["modifiers"]) == 5
    assert odds["modifiers"][-1][0] == "blind fire"


def test_an_enemys_survey_is_no_help():
    field = Field([GUN], {"forces": ENEMY, "surveyed": SURVEYED})

    assert "blind fire" in field.west.modifiers(fire(field.west.units[1], m(6000, 1000)))


@pytest.mark.parametrize(("level", "surveyed"), [(3, []), (3, SURVEYED), (9, SURVEYED)])
def test_rounds_hit_as_often_as_the_preview_says(level, surveyed):
    battery = {"forces": [GUN | {"count": 100, "artillery": level}], "surveyed": surveyed}
    field = Field(battery, ENEMY)
    orders = [fire(gun, m(6000, 1000), rounds=8) for gun in field.west.units.values()]
    chance = field.west.preview(orders[0])["fire"]["chance"]

    field.west.order(*orders)
    field.play(29)

    assert {shot.chance for shot in field.west.events("shot")} == {chance}
    hits = share(shell[3:5] == m(6000, 1000) for shell in field.shells)
    deviation = (chance * (100 - chance) / 800) ** 0.5
    assert hits * 100 == pytest.approx(chance, abs=3 * deviation)
