from itertools import accumulate

import pytest

from counterfire.orders import eject, fire, move, radar, screen, switch
from support.battles import SURE, m, share, unit
from support.vehicles import (
    RANGE,
    arena,
    at,
    built,
    mount,
    refusal,
    scratches,
    shoot,
    shot,
    table_roll,
)

STEERED, SELF_GUIDED = "guided-missile", "self-guided-missile"
HARMLESS = [scratches(STEERED, SELF_GUIDED), {"damage_table": {"per_coat": 99}}, table_roll(0)]
# Everything on the range is in sight, however far.
HUGE = {"body": {"seen_within": 40_000}}
CLEAR = {"workshop": {"chassis": {"explorer": HUGE, "aircar": HUGE}}}


def launcher(missile, *others, **design):
    return built(
        "ground-transport", 100, mount("surface", *[missile] * 4), *others, y=500, **design
    )


def mark(metres, chassis="explorer", **design):
    return built(chassis, 100 + metres, y=500, armor_coats=1, **design)


def range_of(west, *east, rules=(), chart=RANGE, **more):
    return arena([west], list(east), chart=chart, rules=[CLEAR, *HARMLESS, *rules], **more)


def test_a_missile_gains_150_metres_a_turn_up_to_1500():
    field = range_of(launcher(SELF_GUIDED), mark(10_000), rules=[SURE])
    forecast = field.west.preview(shot(field))["fire"]

    shoot(field, 20)

    flown = accumulate(min(150 * turn, 1500) for turn in range(1, 12))
    assert [event.x for event in field.west.events("missile")] == [m(100 + far) for far in flown]
    assert field.east.turns_of("hit") == [forecast["impact_turn"]] == [4 + 11]


@pytest.mark.parametrize(
    ("missile", "metres", "code"),
    [
        (STEERED, 49, "too_close"),
        (STEERED, 50, None),
        (STEERED, 5000, None),
        (STEERED, 5001, "out_of_range"),
        (SELF_GUIDED, 10_001, "out_of_range"),
    ],
)
def test_each_missile_has_its_range(missile, metres, code):
    field = range_of(launcher(missile), mark(metres))

    assert refusal(field.west, shot(field)) == code
    assert refusal(field.west, fire(field.own, at(900, 500))) == "no_target"


@pytest.mark.parametrize(
    ("metres", "band"),
    [(500, 0), (501, -10), (1000, -10), (1001, -20), (2000, -20), (2001, -40)],
)
def test_steering_is_dexterity_plus_20_and_goggles_bring_it_three_bands_closer(metres, band):
    def chance(equipment):
        rules = [{"workshop": {"crew": {"dexterity": 45}}}]
        field = range_of(launcher(STEERED, equipment=equipment), mark(metres), rules=rules)
        return field.west.preview(shot(field))["fire"]["chance"]

    still = 45 + 20 + 10
    assert (chance([]), chance(["goggles"])) == (still + band, still)


@pytest.mark.parametrize(
    ("missile", "device", "shown", "real"),
    [
        (STEERED, None, 60, 60),
        (STEERED, "jammer", 60, 40),
        (STEERED, "dodging", 60, 50),
        (SELF_GUIDED, "jammer", 95, 95),
    ],
)
def test_missiles_hit_a_moving_target_as_often_as_they_should(missile, device, shown, real):
    west, east = launcher(missile), mark(600, equipment=["jammer"])
    hits = 0
    for seed in range(100):
        field = range_of(west, east, seed=seed)
        field.east.order(move(field.foe, at(5000, 500), speed=m(20)))
        if device:
            field.east.order(switch(field.foe, device, on=True))
        field.play()
        shoot(field, 8, rounds=4)
        assert [event.chance for event in field.west.events("launched")] == [shown] * 4
        course = {m(700 + 20 * turn) for turn in range(10)}
        hits += sum(row[3] in course and row[4] == m(500) for row in field.shells)

    assert hits / 4 == pytest.approx(real, abs=5.5)


def test_all_four_leave_in_one_turn_at_no_penalty():
    field = range_of(launcher(STEERED), mark(400), rules=[SURE])

    shoot(field, 2, rounds=4)

    assert (field.west.turns_of("launched"), field.east.turns_of("hit")) == ([1] * 4, [2] * 4)
    assert refusal(field.west, shot(field)) == "no_ammunition"


@pytest.mark.parametrize(("gunner", "first_burst"), [(1, 4), (2, 1)])
def test_programming_takes_three_turns_in_which_that_gunner_does_nothing_else(gunner, first_burst):
    west = launcher(SELF_GUIDED, mount("turret", "vehicle-mg", gunner=gunner))
    field = range_of(west, mark(1000))
    field.west.order(shot(field, mount=1))

    shoot(field, 5)

    assert (field.west.turns_of("launched"), field.west.turns_of("shot")) == ([4], [first_burst])


def test_a_self_guided_missile_takes_no_modifiers():
    field = range_of(launcher(SELF_GUIDED), mark(9000))
    field.west.order(move(field.own, at(5000, 500)))

    assert field.west.modifiers(shot(field)) == {"self-guided": 95}


@pytest.mark.parametrize(("turns_fleeing", "caught"), [(0, True), (6, False)])
def test_an_aircar_with_a_head_start_outruns_a_missile(turns_fleeing, caught):
    long_range = RANGE | {"width": 250}
    field = range_of(launcher(STEERED), mark(300, "aircar"), rules=[SURE], chart=long_range)
    field.east.order(move(field.foe, at(49_000, 500)))
    field.play(turns_fleeing)

    shoot(field, 20)

    assert [event.arrived for event in field.west.events("spent")] == [caught]
    assert bool(field.east.events("hit")) == caught


@pytest.mark.parametrize(("missile", "lands"), [(STEERED, False), (SELF_GUIDED, True)])
def test_only_a_steered_missile_needs_its_launcher_to_live(missile, lands):
    west = launcher(missile, equipment=["goggles", "ejection-seat"])
    outcomes = []
    for seed in range(10):
        field = range_of(west, mark(2000), seed=seed)
        shoot(field, 1 if missile == STEERED else 4, rounds=4)
        field.west.order(eject(field.own))
        field.play(6)
        outcomes += [row[3:5] == m(2100, 500) for row in field.shells]

    assert share(outcomes) == pytest.approx(0.95 if lands else 0.05, abs=0.1)


def test_a_missile_is_seen_within_2_kilometres_and_raises_an_alarm():
    field = range_of(launcher(STEERED), mark(4000), rules=[SURE])

    shoot(field, 8)

    assert field.east.turns_of("missile") == [5, 6]  # 1,750 m and 850 m off
    assert all(event.alarm and event.missile is None for event in field.east.events("missile"))


@pytest.mark.parametrize("tracking", [True, False])
def test_radar_tracks_a_missile_to_its_origin_and_lets_a_laser_shoot_it_down(tracking):
    east = mark(4000), unit("radar", 4300, 700), unit("laser-car", 4300, 300)
    field = range_of(launcher(STEERED), *east, rules=[SURE])
    field.east.order(radar(field.east.units[2], on=tracking))

    shoot(field, 8)

    assert (field.east.turns_of("missile")[0] == 1) == tracking
    assert any(contact.rounds for contact in field.east.contacts) == tracking
    assert (len(field.east.events("intercepted")), len(field.east.events("hit"))) == (
        (1, 0) if tracking else (0, 1)
    )


@pytest.mark.parametrize(("speed", "struck"), [(40, True), (150, False)])
def test_a_self_guided_missile_finds_a_lost_target_within_its_seekers_reach(speed, struck):
    camouflaged = mark(3000, screens=["holo"], equipment=["camouflage"])
    rules = [SURE, {"gear": {"illusion_chance": 100}}]
    field = range_of(launcher(SELF_GUIDED), camouflaged, rules=rules)
    field.east.order(screen(field.foe, on=False))
    field.play()

    field.east.order(screen(field.foe, on=True), move(field.foe, at(9000, 500), speed=m(speed)))
    shoot(field, 12)

    assert [event.arrived for event in field.west.events("spent")] == [True]
    assert bool(field.east.events("hit")) == struck
