import pytest

from counterfire.orders import climb, drop, fire, hold, move, radar, switch
from support.battles import SURE, m, share, unit
from support.vehicles import (
    Y,
    arena,
    at,
    built,
    conditions,
    each_turn,
    effects,
    mount,
    onlooker,
    quarry,
    refusal,
    rolls,
    scars,
    scratches,
    speeds,
    table_roll,
)

SPRAYS = {"sprayer": {"smokescreen": 4, "paint": 3, "oil": 3}}
DROPPERS = mount("recessed", "minedropper"), mount("recessed", "sprayer", ammunition=SPRAYS)
GUN = mount("turret", "vehicle-mg")


def ambush(munition, pursuer, *others, **more):
    """West lays this on turn 1, between 600 m and 700 m along, and drives on out of the way."""
    quick = {"workshop": {"chassis": {"groundcar": {"movement": {"accelerate": 100}}}}}
    more["rules"] = [quick, *more.get("rules", ())]
    field = arena([built("groundcar", 600, *DROPPERS), *others], [pursuer, onlooker()], **more)
    field.west.order(move(field.own, at(1900)), drop(field.own, munition))
    field.play()
    return field


def chase(field, turns, **how):
    field.east.order(move(field.foe, at(1500), **how))
    field.play(turns)
    return field


def test_a_minedropper_leaves_five_mines_along_each_turns_track_ten_times():
    field = arena([built("groundcar", 100, *DROPPERS)], [onlooker()])
    assert refusal(field.west, drop(field.own, "mines", rounds=11)) == "no_ammunition"
    assert refusal(field.west, fire(field.own, at(50))) == "not_equipped"

    field.west.order(move(field.own, at(1900)), drop(field.own, "mines", rounds=10))
    field.play(2)
    places = [mine.x / m(1) for mine in scars(field.west, "mine")]
    field.play(12)

    assert [sum(a <= x <= b for x in places) for a, b in ((100, 160), (161, 280))] == [5, 5]
    assert (len(scars(field.west, "mine")), field.west.events("hit")) == (50, [])


def test_half_of_the_mines_burst_for_5d10_each_and_are_gone():
    truck = built("hover-transport", 300, armor_coats=1)
    rules = [{"workshop": {"structure_a_coat": 999}}]
    rules += [{"damage_table": {"ground": [{"roll": 0, "effect": "turning", "text": ""}]}}]
    burst, points = 0, 0
    for seed in range(60):
        field = chase(ambush("mines", truck, seed=seed, rules=rules), 6)
        burst += 5 - len(scars(field.west, "mine"))
        points += sum(hit.structure for hit in field.east.events("hit"))

    assert burst / 300 == pytest.approx(0.5, abs=0.07)
    assert points / burst == pytest.approx(27.5, abs=1.5)


def test_mines_take_their_own_sides_vehicles_but_no_people_or_aircraft():
    certain = [{"gunnery": {"mine_chance": 100}}]
    friends = built("explorer", 480), unit("spotter", 560, Y), built("jetcopter", 400)
    field = ambush("mines", built("groundcar", 100), *friends, rules=certain)
    _, explorer, walker, copter = field.west.units.values()

    field.west.order(move(walker, at(740)), climb(copter, m(3)), move(copter, at(900), speed=m(60)))
    field.play(10)
    assert field.west.events("hit") == []
    field.west.order(move(explorer, at(720)))
    field.play(5)
    assert {hit.unit for hit in field.west.events("hit")} == {explorer.id}


@pytest.mark.parametrize(("height", "laid"), [(5, 5), (6, 0)])
def test_mines_burst_if_they_fall_more_than_5_metres(height, laid):
    field = arena([built("jetcopter", 100, mount("pod", "minedropper"))], [onlooker()])
    field.west.order(climb(field.own, m(height)))
    field.play(2)

    field.west.order(move(field.own, at(900)), drop(field.own))
    field.play(2)

    assert (len(scars(field.west, "mine")), len(field.west.events("impact"))) == (laid, 5 - laid)


def held(side):
    return [contact.quality for contact in side.contacts if contact.last_turn is None]


@pytest.mark.parametrize(
    ("equipment", "meanwhile"), [([], []), (["infrared"], []), (["radar"], ["blip"])]
)
def test_smoke_hides_from_eyes_and_infrared_for_five_turns_but_not_from_radar(equipment, meanwhile):
    field = ambush("smokescreen", built("groundcar", 100, equipment=equipment))
    if "infrared" in equipment:
        field.east.order(switch(field.foe, "infrared", on=True))
    field.west.order(hold(field.own))

    seen = [held(field.east), *each_turn(field, 5, lambda: held(field.east))]

    assert seen == [meanwhile] * 5 + [["identified"]]


@pytest.mark.parametrize(("aside", "blinded"), [(24, True), (26, False)])
def test_the_cloud_is_50_metres_across_and_blinds_for_a_turn_whoever_drives_in(aside, blinded):
    field = ambush("smokescreen", built("groundcycle", 500, y=Y + aside))

    field.east.order(move(field.foe, at(1500, Y + aside)))
    field.play(2)

    assert conditions(field.foe) == ({"blinded": 5} if blinded else {})  # through turn 4
    field.play(2)
    assert conditions(field.foe) == {}


@pytest.mark.parametrize(("equipment", "code"), [([], "disabled"), (["radar"], None)])
def test_a_blinded_crew_can_aim_only_by_radar(equipment, code):
    field = chase(ambush("smokescreen", built("groundcar", 560, GUN, equipment=equipment)), 1)
    field.east.order(hold(field.foe))
    order = fire(field.foe, quarry(field.east))

    assert "blinded" in conditions(field.foe)
    assert refusal(field.east, order) == code
    field.play()
    assert field.east.turns_of("shot") == ([] if code else [3])


def painted(**design):
    field = chase(ambush("paint", built("groundcar", 560, GUN, **design)), 1)
    assert "painted" in conditions(field.foe)
    return field


def test_paint_blinds_until_the_crew_halt_and_scrub_it_off():
    field = painted()
    order = move(field.foe, at(1100))
    arrival = field.east.preview(order)["move"]["arrival_turn"]
    field.east.order(order)

    assert refusal(field.east, fire(field.foe, at(1200))) == "disabled"
    assert set(speeds(field, field.foe, arrival - field.turn)[1:-1]) == {30}
    assert (field.foe.x, held(field.east)) == (m(1100), [])
    assert each_turn(field, 6, lambda: bool(held(field.east))) == [False] * 5 + [True]


@pytest.mark.parametrize(("device", "quality"), [("infrared", "seen"), ("radar", "blip")])
def test_infrared_and_radar_see_and_aim_through_paint(device, quality):
    field = painted(equipment=[device])
    on = radar(field.foe, on=True) if device == "radar" else switch(field.foe, device, on=True)
    field.east.order(on)
    field.play()

    assert held(field.east)[0] in (quality, "identified" if device == "infrared" else quality)
    assert refusal(field.east, fire(field.foe, quarry(field.east))) is None


@pytest.mark.parametrize(("munition", "effect"), [("paint", ["turning"]), ("smokescreen", [])])
def test_paint_ruins_reflective_paint_for_good(munition, effect):
    laser = built("groundcar", 800, mount("turret", "heavy-laser"), y=50)
    rules = [SURE, scratches("heavy-laser"), table_roll(0)]
    field = ambush(munition, built("groundcar", 560, reflective_paint=True), laser, rules=rules)
    field.east.order(move(field.foe, at(750)))
    field.play(20)

    field.west.order(fire(field.west.units[2], quarry(field.west)))
    field.play()

    assert (conditions(field.foe), effects(field.east)) == ({}, effect)


@pytest.mark.parametrize(
    ("chassis", "speed", "chances"),
    [
        ("groundcar", 80, []),
        ("groundcar", 81, [50]),
        ("groundcycle", 101, [50]),
        ("explorer", 100, []),
        ("explorer", 101, [70]),
        ("hovercar", 250, []),
    ],
)
def test_oil_calls_for_a_control_check_above_turn_speed(chassis, speed, chances):
    field = chase(ambush("oil", built(chassis, 300)), 6, speed=m(speed))

    assert [roll.chance for roll in rolls(field.east, "control")] == chances


def test_a_driver_who_fails_the_check_skids_off_course():
    skids = []
    for seed in range(100):
        field = chase(ambush("oil", built("groundcar", 300), seed=seed), 3)
        (check,) = rolls(field.east, "control")
        assert check.success == ("skidding" not in conditions(field.foe))
        assert speeds(field, field.foe, 2) == ([175, 175] if check.success else [135, 95]) or (
            field.foe.speed == 0  # at the edge of the map
        )
        skids.append(field.foe.y != m(Y))

    assert share(skids) == pytest.approx(0.5, abs=0.12)


@pytest.mark.parametrize(("x", "seen"), [(600, ["identified"]), (100, [])])
def test_an_aircraft_sees_over_smoke_if_it_looks_down_steeply_enough(x, seen):
    field = ambush("smokescreen", built("jetcopter", x))

    assert (len(scars(field.east, "smokescreen")), held(field.east)) == (1, seen)


def test_a_mount_waits_out_smoke_but_gives_up_a_contact_lost_for_five_turns():
    for layers, aborted in ((1, []), (8, ["no_line"])):
        sprayer = mount("recessed", "sprayer")
        thin = {"scars": {"smokescreen": {"turns": 3}}}
        rules = [thin, scratches("vehicle-mg"), table_roll(0)]
        field = arena(
            [built("explorer", 600, sprayer)], [built("groundcar", 100, GUN)], rules=rules
        )
        field.east.order(fire(field.foe, quarry(field.east), rounds=2))
        field.west.order(drop(field.own, rounds=layers))
        field.play(12)

        assert [event.code for event in field.east.events("aborted")] == aborted
        assert len(field.east.events("shot")) == 2 - len(aborted)
