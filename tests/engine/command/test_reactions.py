import pytest

from counterfire.orders import fire, move, radar, react, screen
from support.battles import DUDS, SURE, WILD, Field, m, metres_between, unit

FAR = unit("spotter", 19_000, 7000)
RADAR = unit("radar", 9000, 3000)
TARGET = m(9000, 1000)  # a turn's flight away
PERFECT_LASER = {"units": {"laser-car": {"protection": {"laser": {"chance": 100}}}}}


def under_fire(*east, guns=1, catalogue=SURE, **options):
    west = [unit("howitzer", 1000, 1000, count=guns)]
    field = Field(west, [*east, FAR], catalogue=catalogue, **options)
    field.west.order(*[fire(gun, TARGET) for gun in field.west.units.values()])
    return field, field.east.units[1]


def reacted(side):
    return [(turn, event.reaction) for turn, event in side.log if event.kind == "reacted"]


@pytest.mark.parametrize(("warned", "turn", "hits"), [(True, 1, 0), (False, 2, 1)])
def test_troops_drop_before_the_shell_lands_only_if_radar_warns_them(warned, turn, hits):
    troops = unit("infantry", 9030, 1000, reactions=["take_cover"])
    no_stun = SURE | {"weapons": {"howitzer": {"secondary": {"stun": "0d10"}}}}
    field, _ = under_fire(troops, RADAR, catalogue=no_stun)
    field.east.order(radar(field.east.units[2], on=warned))

    field.play(2)

    assert reacted(field.east) == [(turn, "take_cover")]
    assert len(field.east.events("hit")) == hits


def test_troops_far_from_the_fall_of_shot_stay_up():
    field, troops = under_fire(unit("infantry", 9500, 1000, reactions=["take_cover"]), RADAR)

    field.play(3)

    assert (len(field.east.events("track")), troops.prone) == (1, False)


def test_troops_who_duck_go_on_with_their_march_two_turns_later():
    field, troops = under_fire(unit("spotter", 9000, 1020, reactions=["take_cover"]))
    field.east.order(move(troops, m(9000, 2000)))

    field.play(4)
    assert (troops.y, troops.prone) == (m(1080), True)
    field.play()

    assert (troops.y, troops.prone) == (m(1110), False)


@pytest.mark.parametrize(("warned", "raised"), [(True, True), (False, False)])
def test_an_alarm_raises_a_screen_before_impact(warned, raised):
    field, car = under_fire(unit("gun-car", 9000, 1000, reactions=["raise_screens"]), RADAR)
    field.east.order(screen(car, on=False), radar(field.east.units[2], on=warned))

    field.play()

    assert car.screen == raised


@pytest.mark.parametrize(
    ("sensors", "guns", "downed", "landed"), [([RADAR], 1, 1, 0), ([RADAR], 3, 1, 2), ([], 1, 0, 1)]
)
def test_a_laser_stops_one_tracked_shell_a_turn(sensors, guns, downed, landed):
    laser = unit("laser-car", 9200, 1000)
    field, car = under_fire(laser, *sensors, guns=guns, catalogue=SURE | PERFECT_LASER)

    field.play(2)

    assert len(field.east.events("intercepted")) == len(field.east.events("roll")) == downed
    assert (len(field.east.events("impact")), car.power) == (landed, 300 - 10 * downed)
    assert field.west.events("roll") == []


@pytest.mark.parametrize(
    ("laser", "rules"),
    [
        (unit("laser-car", 9600, 1000), SURE),
        (unit("laser-car", 9200, 1000, power=9), SURE),
        (unit("laser-car", 9200, 1000), WILD | DUDS),
    ],
    ids=["out of range", "no power", "missed"],
)
def test_a_shell_gets_past_a_laser(laser, rules):
    field, _ = under_fire(laser, RADAR, catalogue=rules)

    field.play(2)

    assert (field.east.events("intercepted"), len(field.east.events("impact"))) == ([], 1)


@pytest.mark.parametrize(("sensors", "shots"), [([RADAR], [2]), ([], [])])
def test_a_gun_answers_only_a_gun_that_radar_has_tracked(sensors, shots):
    field, _ = under_fire(unit("howitzer", 9000, 5000, reactions=["answer_guns"]), *sensors)

    field.play(3)

    assert field.east.turns_of("shot") == shots
    assert [(s.x, s.y) for s in field.east.events("shot")] == [
        (c.x, c.y) for c in field.east.contacts if c.rounds
    ]


@pytest.mark.parametrize(
    ("attacker", "reactions", "shots"),
    [("gun-truck", ["return_fire"], [2]), ("gun-truck", [], []), ("infantry", ["return_fire"], [])],
    ids=["seen", "holding fire", "unseen"],
)
def test_a_unit_under_fire_returns_it_at_what_it_can_see(attacker, reactions, shots):
    field = Field([unit(attacker, 1000, 1000)], [unit("gun-car", 2900, 1000)], catalogue=SURE)
    field.east.order(react(field.east.units[1], *reactions))

    field.west.order(fire(field.west.units[1], m(2900, 1050)))
    field.play(3)

    assert field.east.turns_of("shot") == shots


def test_a_gun_displaces_and_emplaces_once_its_mission_is_done():
    field = Field([unit("howitzer", 1000, 1000, reactions=["displace"])], [FAR])
    gun = field.west.units[1]
    start = field.west.fresh_view().units[1]

    field.west.order(fire(gun, TARGET, rounds=2))
    field.play(25)

    assert reacted(field.west) == [(5, "displace")]
    assert (metres_between(gun, start), gun.stance) == (pytest.approx(250, abs=1), "emplaced")


def test_a_crew_about_to_displace_does_not_claim_to_take_cover():
    gun = unit("howitzer", 9000, 1060, reactions=["take_cover", "displace"])
    field, own = under_fire(gun, RADAR)

    field.east.order(fire(own, m(5000, 5000)))
    field.play()

    assert (reacted(field.east), own.prone) == ([(1, "displace")], False)


def guns_left(reactions, seed):
    """Three guns each fire whenever they are idle, while radar directs fire back at them."""
    west = [unit("howitzer", 1000, y, reactions=reactions) for y in (2000, 4000, 6000)]
    east = [RADAR, unit("howitzer", 9000, 5000, count=2, ammo=40, reactions=["answer_guns"])]
    field = Field(west, east, seed=seed)
    for _ in range(60):
        idle = [gun for gun in field.west.units.values() if not gun.plan and gun.mounts[0].ammo]
        field.west.order(*[fire(gun, m(12_000, 1000)) for gun in idle])
        field.play()
    return len(field.west.units)


def test_a_battery_that_displaces_outlives_one_that_stays():
    moving, staying = (sum(guns_left(r, seed) for seed in range(20)) for r in (["displace"], []))

    assert moving >= staying + 10


def test_a_unit_returns_fire_at_an_enemy_well_inside_danger_close():
    east = [unit("rifle-car", 1300, 1000, reactions=["return_fire"])]
    field = Field([unit("rifle-car", 1000, 1000)], east, catalogue=SURE)

    field.west.order(fire(field.west.units[1], m(1300, 1050)))
    field.play(2)

    assert field.east.turns_of("shot") == [2]


@pytest.mark.parametrize(("gun", "fires"), [("flak-gun", True), ("gun-car", False)])
def test_only_an_anti_aircraft_gun_fires_at_an_aircraft_unprompted(gun, fires):
    field = Field([unit(gun, 1000, 1000, reactions=["return_fire"])], [unit("drone", 1800, 1000)])

    field.play(2)

    assert bool(field.west.events("shot")) == fires
