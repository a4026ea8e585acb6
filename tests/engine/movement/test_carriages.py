from counterfire.orders import climb, fire, move, tow
from support.battles import SURE, Field, m, unit

FAR = unit("spotter", 19_000, 7000)


def path(field, own, axis, turns):
    """In metres, after each turn."""
    places = []
    for _ in range(turns):
        field.play()
        places.append(getattr(own, axis) / m(1))
    return places


def train(gap=0, east=FAR, **options):
    west = [unit("tractor", 1000, 1000), unit("towed-howitzer", 1000, 1000 + gap)]
    field = Field(west, [east], **options)
    return field, *field.west.units.values()


def test_a_powered_carriage_packs_then_accelerates_by_25_to_50():
    field = Field([unit("howitzer", 1000, 1000)], [FAR])
    gun = field.west.units[1]
    march = move(gun, m(1175, 1000))
    forecast = field.west.preview(march)["move"]

    field.west.order(march)

    assert path(field, gun, "x", 6) == [1000, 1000, 1025, 1075, 1125, 1175]
    assert forecast["arrival_turn"] == 6


def test_a_tractor_waits_for_its_gun_to_pack_and_then_takes_it_along():
    field, tractor, gun = train()
    field.west.order(tow(tractor, gun))
    march = move(tractor, m(1170, 1000))
    forecast = field.west.preview(march)["move"]

    field.west.order(march)

    assert path(field, gun, "x", 4) == [1000, 1000, 1087.5, 1170]
    assert (forecast["arrival_turn"], gun.towed_by) == (4, tractor.id)


def test_a_towed_gun_unhitches_and_emplaces_to_fire():
    field, tractor, gun = train()
    field.west.order(tow(tractor, gun), move(tractor, m(1050, 1000)))
    field.play(3)
    shot = fire(gun, m(5000, 1000))
    forecast = field.west.preview(shot)["fire"]

    field.west.order(shot, move(tractor, m(2000, 1000)))
    field.play(4)

    assert field.west.turns_of("shot") == [forecast["fire_turn"]] == [7]
    assert (gun.x, gun.towed_by) == (m(1050), None)


def test_a_tractor_must_be_within_100_metres_to_hitch():
    field, tractor, gun = train(gap=101)

    assert field.west.try_orders(tow(tractor, gun))[0]["code"] == "cannot_tow"


def test_a_gun_stays_behind_if_the_tow_was_only_previewed_or_is_cast_off():
    previewed, tractor, gun = train()
    assert previewed.west.preview(tow(tractor, gun)) == {}
    cast_off, _, _ = train()
    cast_off.west.order(tow(tractor, gun), tow(tractor, None))

    for field in (previewed, cast_off):
        field.west.order(move(tractor, m(2000, 1000)))
        field.play(5)
        assert field.west.units[gun.id].x == m(1000) < field.west.units[tractor.id].x


def test_a_gun_is_freed_when_its_tractor_is_lost():
    field, tractor, gun = train(gap=90, east=unit("howitzer", 5000, 1000), catalogue=SURE)
    field.west.order(tow(tractor, gun))

    field.east.order(fire(field.east.units[1], m(1000, 1000)))
    field.play(2)

    assert (list(field.west.units), gun.towed_by) == ([gun.id], None)


def test_a_drone_climbs_100_metres_a_turn_while_it_flies_on():
    field = Field([unit("drone", 1000, 1000)], [FAR])
    drone = field.west.units[1]

    field.west.order(move(drone, m(5000, 1000)), climb(drone, m(550)))

    assert (path(field, drone, "z", 4), drone.x) == ([400, 500, 550, 550], m(1800))
