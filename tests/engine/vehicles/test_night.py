import pytest

from counterfire.orders import fire, move, switch
from support.battles import SURE, unit
from support.vehicles import (
    arena,
    armed,
    at,
    built,
    conditions,
    onlooker,
    refusal,
    shoot,
    speeds,
)


def in_sight(side):
    return any(c.last_turn is None and c.quality in ("seen", "identified") for c in side.contacts)


def night(west, east, **more):
    return arena([west], [east], light="night", **more)


@pytest.mark.parametrize(
    ("infrared", "jammer", "seen"),
    [(False, False, False), (True, False, True), (True, True, False)],
)
def test_infrared_sees_at_night_unless_it_is_jammed(infrared, jammer, seen):
    watcher = built("groundcar", 100, equipment=["infrared"])
    field = night(watcher, built("groundcar", 1100, equipment=["jammer"]))

    field.west.order(switch(field.own, "infrared", on=infrared))
    field.east.order(switch(field.foe, "jammer", on=jammer))
    field.play()

    assert in_sight(field.west) == seen


@pytest.mark.parametrize(("device", "draw"), [("infrared", 1), ("jammer", 2), ("searchlight", 3)])
def test_each_device_draws_its_power_a_minute_and_stops_without_it(device, draw):
    car = armed("searchlight", equipment=["infrared", "jammer"], force={"power": 2 * draw})
    field = arena([car], [onlooker()])
    field.west.order(switch(field.own, device, on=True))

    field.play(10)
    assert (field.own.power, field.own.running) == (draw, [device])
    field.play(20)
    assert (field.own.power, field.own.running) == (0, [])
    assert refusal(field.west, switch(field.own, device, on=True)) == "no_power"


def test_a_vehicles_radar_gives_blips_for_1_power_a_minute():
    field = night(built("groundcar", 100, equipment=["radar"]), built("groundcar", 1500))

    field.play(30)

    assert [(c.quality, c.type) for c in field.west.contacts] == [("blip", None)]
    assert field.own.power == 247


@pytest.mark.parametrize(("metres", "lit"), [(1000, True), (1001, False)])
def test_a_searchlight_lights_1_kilometre_and_gives_itself_away(metres, lit):
    field = night(armed("searchlight"), built("groundcar", 100 + metres))
    assert not in_sight(field.west) and not in_sight(field.east)

    field.west.order(switch(field.own, "searchlight", on=True))
    field.play()

    assert (in_sight(field.west), in_sight(field.east)) == (lit, True)


@pytest.mark.parametrize(("metres", "turns"), [(500, range(1, 11)), (501, range(8))])
def test_a_searchlight_blinds_for_1d10_turns_or_3_fewer_beyond_500_metres(metres, turns):
    lengths = set()
    for seed in range(60):
        field = night(
            armed("searchlight"), armed("vehicle-mg", 100 + metres), rules=[SURE], seed=seed
        )
        field.west.order(switch(field.own, "searchlight", on=True))
        field.play()
        shoot(field)
        blind_for = conditions(field.foe).get("blinded", 3) - 3
        lengths.add(blind_for)
        assert in_sight(field.east) == (blind_for == 0)
        assert refusal(field.east, fire(field.foe, at(200))) == ("disabled" if blind_for else None)

    assert lengths == set(turns)


@pytest.mark.parametrize(
    ("device", "speed", "seen"),
    [(None, 30, False), ("headlights", 175, True), ("infrared", 175, False)],
)
def test_driving_at_night_takes_headlights_which_show_or_infrared(device, speed, seen):
    field = night(built("groundcar", 100, equipment=["infrared"]), unit("spotter", 1900, 10))
    field.west.order(switch(field.own, "infrared", on=False), move(field.own, at(1500)))
    if device:
        field.west.order(switch(field.own, device, on=True))

    assert speeds(field, field.own, 3)[-1] == speed
    assert in_sight(field.east) == seen


def test_a_gun_fires_at_its_own_radars_blip_at_minus_10():
    field = night(armed("vehicle-mg", equipment=["radar"]), built("groundcar", 700), rules=[SURE])
    (blip,) = field.west.contacts

    assert (blip.quality, field.west.modifiers(fire(field.own, blip))["radar"]) == ("blip", -10)
    field.west.order(fire(field.own, blip))
    field.play()
    assert field.east.turns_of("hit") == [1]
