import pytest

from counterfire.orders import climb, cover, fire, move, react, screen, tow
from support.battles import Field, m, unit

TARGET = m(9000, 1000)
EAST = [
    unit("radar", 9000, 3000),
    unit("laser-car", 9200, 1000, reactions=["raise_screens"]),
    unit("infantry", 9060, 1000, reactions=["take_cover"]),
    unit("howitzer", 9000, 5000, reactions=["answer_guns", "displace"]),
]
SPREAD = [m(9100, 1000), m(9000, 1100)]
DOINGS = {
    "time on target": (
        "howitzer",
        lambda own, _: [fire(own, TARGET, rounds=3, impact_turn=16, spread=SPREAD)],
    ),
    "direct fire": ("gun-car", lambda own, _: [fire(own, m(2500, 1000), rounds=4, direct=True)]),
    "relaying": ("pack-gun", lambda own, _: [fire(own, m(5000, 1000), rounds=3)]),
    "displacing": ("howitzer", lambda own, _: [react(own, "displace"), fire(own, TARGET)]),
    "accelerating": ("railgun", lambda own, _: [move(own, m(1500, 1300))]),
    "towing": ("tractor", lambda own, gun: [tow(own, gun), move(own, m(2000, 1000))]),
    "climbing": ("drone", lambda own, _: [climb(own, m(1000))]),
    "lying low": ("railgun", lambda own, _: [cover(own), screen(own, on=False)]),
}


@pytest.mark.parametrize("doing", DOINGS)
def test_a_restart_on_every_turn_changes_nothing(doing):
    kind, orders = DOINGS[doing]
    west = [unit(kind, 1000, 1000), unit("field-gun", 1000, 1050)]
    steady, restarted = Field(west, EAST), Field(west, EAST)
    for field in (steady, restarted):
        field.west.order(*orders(*field.west.units.values()))

    steady.play(25)
    for _ in range(25):
        restarted.play()
        restarted.restart()

    assert [side.frames for side in restarted.sides] == [side.frames for side in steady.sides]
    assert restarted.west.fresh_view().units == steady.west.units
