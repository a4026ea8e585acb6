import pytest

from counterfire.orders import move
from support.battles import SURE, m, ridge, unit
from support.infantry import soldier
from support.skirmishes import DENTS, PLACED, battery, forecast, hulk, made, open_fire, skirmish
from support.vehicles import RANGE, Y, at, rolls

FAR_SIGHTED = made(soldier() | {"sensors": {"optics": 250}}, 50)


def long_shot(*east, shooter=None, rules=(), **scenario):
    west = [shooter or battery(), FAR_SIGHTED]
    return skirmish(west, east, [PLACED, DENTS, *rules], **({"chart": RANGE} | scenario))


def track(field):
    return [event.x // m(1) - 100 for event in field.west.events("missile")]


def test_it_flies_seven_units_a_turn_on_the_one_roll_and_arrives_as_previewed():
    field = long_shot(hulk(4000))
    assert forecast(field)["impact_turn"] == 4

    open_fire(field, 2).restart()
    field.play(3)

    assert track(field) == [1050, 2100, 3150]
    assert (field.west.turns_of("roll"), field.east.turns_of("hit")) == ([1], [4])


def test_a_missile_whose_launch_roll_failed_flies_all_the_way_and_misses():
    hopeless = {"ordnance": {"difficulties": {"long": 200}}}
    field = open_fire(long_shot(hulk(4000), rules=[hopeless]), 5)

    assert not rolls(field.west)[0].success
    assert (field.west.turns_of("impact"), field.east.events("hit")) == ([4], [])


@pytest.mark.parametrize(("speed", "caught"), [(500, True), (1100, False)])
def test_a_faster_aircraft_outruns_it_until_its_seven_turns_of_fuel_are_gone(speed, caught):
    field = long_shot(hulk(2000, flies=True, speed=speed, dodge="0D"))
    field.east.order(move(field.foe, at(19_000)))

    (spent,) = open_fire(field, 9).west.events("spent")

    assert spent.arrived == bool(field.east.events("hit")) == caught
    assert field.west.turns_of("spent") == [4 if caught else 7]


def nimble(munition):
    field = long_shot(hulk(1500, speed=10, dodge="30D"))
    field.east.order(move(field.foe, at(19_000)))
    return open_fire(field, 3, munition=munition)


def test_a_dodged_missile_flies_off():
    field = nimble("cluster")
    field.play(6)

    assert field.east.turns_of("dodged") == field.west.turns_of("spent") == [2]
    assert field.east.events("hit") == field.west.events("impact") == []


def test_a_homing_one_comes_round_until_its_fuel_is_gone():
    field = nimble("homing")
    field.play(6)

    assert field.east.turns_of("dodged") == [2, 3, 4, 5, 6, 7]
    assert (field.west.turns_of("spent"), field.east.events("hit")) == ([7], [])


def test_or_until_its_target_halts_and_cannot_dodge():
    field = nimble("homing")
    field.east.order({"kind": "hold", "unit": 1})
    field.play(2)

    assert (field.east.turns_of("dodged"), field.east.turns_of("hit")) == ([2, 3], [4])


@pytest.mark.parametrize(("run", "hit"), [(140, True), (300, False)])
def test_with_its_track_lost_it_finds_only_what_its_seeker_reaches(run, hit):
    field = open_fire(long_shot(hulk(7000, dodge="0D")))
    for watcher in field.west.knowledge.units:
        watcher.optics = 0
    field.west.knowledge.eyes_changed = True
    field.play()

    field.east.order(move(field.foe, at(7000 + run)))
    field.play(6)

    assert bool(field.east.events("hit")) == hit


def test_radar_shows_it_far_beyond_sight_and_locates_the_launcher():
    def seen_by(kind):
        field = long_shot(unit(kind, 7000, Y))
        return open_fire(field, 2, target=6000).east

    radar, eyes = seen_by("radar"), seen_by("scout-car")

    assert [event.alarm for event in radar.events("missile")] == [True, True]
    assert [contact.nature for contact in radar.contacts] == ["firing-position"]
    assert eyes.events("missile") == []


def test_a_hill_hides_it_from_radar():
    chart = RANGE | {"strips": [], "ridges": [ridge(5000)]}
    field = open_fire(long_shot(unit("radar", 7000, Y), chart=chart), 2, target=4000)

    assert field.east.events("missile") == []


def defended(shooter, lasers=1, seed=0, **how):
    guards = [unit("radar", 3300, Y), *[unit("laser-car", 3200, Y)] * lasers]
    field = long_shot(hulk(3000), *guards, shooter=shooter, rules=[SURE], seed=seed)
    open_fire(field, **how).restart()
    field.play(2)
    return field.east


@pytest.mark.parametrize(("rounds", "hits"), [(1, 0), (3, 2)])
def test_a_laser_shoots_down_one_missile_a_turn(rounds, hits):
    east = defended(battery("rapid"), rounds=rounds)

    assert (len(east.events("intercepted")), len(east.events("hit"))) == (1, hits)


def test_each_laser_takes_one_missile_and_its_damage_out_of_a_volley():
    def damage(volley, lasers, rounds):
        shooter = battery(volley, step=3, crew={"vehicle_weapons": "9D"})
        return [hit.structure for hit in defended(shooter, lasers, rounds=rounds).events("hit")]

    for volley in ("committed", "autofire"):
        assert damage(volley, 2, 2) == []
        assert damage(volley, 2, 4) == damage(volley, 0, 2) < damage(volley, 0, 4)
