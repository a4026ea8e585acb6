from counterfire.orders import emplace, fire, hold, move, radar
from support.battles import SURE, Field, m, unit

TARGET = m(5000, 1000)


def lone_gun(**scenario):
    field = Field([unit("howitzer", 1000, 1000)], [unit("spotter", 19_000, 7000)], **scenario)
    return field, field.west.units[1]


def stances(field, gun, turns):
    seen = []
    for _ in range(turns):
        field.play()
        seen.append(gun.stance)
    return seen


def test_fire_three_rounds_then_move_stands_across_windows():
    field, gun = lone_gun(window_turns=5)

    field.west.order(fire(gun, TARGET, rounds=3), move(gun, m(1000, 1200), then=True))
    field.play(4)

    assert field.west.turns_of("shot") == [1, 5, 9]
    assert (gun.x, gun.y, gun.plan, gun.mounts[0].ammo) == (*m(1000, 1200), [], 7)


def test_a_new_order_replaces_the_plan_but_does_not_reload_the_gun():
    field, gun = lone_gun()
    field.west.order(fire(gun, TARGET, rounds=9))
    field.play()

    field.west.order(fire(gun, m(6000, 1000)))
    field.play(10)

    assert field.west.turns_of("shot") == [1, 5]
    assert field.west.events("shot")[1].x == m(6000)


def test_hold_ends_a_mission():
    field, gun = lone_gun()
    field.west.order(fire(gun, TARGET, rounds=9))
    field.play()

    field.west.order(hold(gun))
    field.play(5)

    assert field.west.turns_of("shot") == [1]


def test_a_gun_packs_for_two_turns_before_it_moves():
    field, gun = lone_gun()

    field.west.order(move(gun, m(2000, 1000)))

    assert (stances(field, gun, 2), gun.x) == (["packing", "mobile"], m(1000))
    field.play()
    assert gun.x == m(1025)


def test_a_gun_that_has_moved_emplaces_for_three_turns_before_it_fires():
    field, gun = lone_gun()
    field.west.order(move(gun, m(1025, 1000)))
    mission = fire(gun, TARGET, then=True)
    forecast = field.west.preview(mission)["fire"]
    field.west.order(mission)
    field.play(3)

    assert stances(field, gun, 4) == ["emplacing", "emplacing", "emplaced", "emplaced"]
    assert field.west.turns_of("shot") == [forecast["fire_turn"]] == [7]


def test_a_gun_emplaced_ahead_of_time_fires_at_once():
    field, gun = lone_gun()
    field.west.order(move(gun, m(1025, 1000)), emplace(gun, then=True))
    field.play(6)

    field.west.order(emplace(gun), fire(gun, TARGET, then=True))
    field.play()

    assert field.west.turns_of("shot") == [7]


def test_a_gun_that_has_begun_to_pack_must_emplace_again():
    field, gun = lone_gun()
    field.west.order(move(gun, m(2000, 1000)))
    field.play()

    field.west.order(fire(gun, TARGET))
    field.play(4)

    assert field.west.turns_of("shot") == [5]


def test_switching_a_radar_leaves_its_plan_standing():
    field = Field([unit("radar", 1000, 1000)], [unit("spotter", 19_000, 7000)])
    own = field.west.units[1]

    field.west.order(move(own, m(1100, 1000)), radar(own, on=False))
    field.play(2)

    assert (own.x, own.radar) == (m(1100), False)


def test_a_preview_changes_nothing():
    previewed, gun = lone_gun()
    untouched, _ = lone_gun()
    for field in (previewed, untouched):
        field.west.order(fire(gun, TARGET, rounds=2), move(gun, m(1200, 1000), then=True))

    previewed.west.preview(fire(gun, m(4000, 1000), then=True))
    previewed.west.preview(move(gun, m(1500, 1000), then=True))
    previewed.west.preview(hold(gun))
    for field in (previewed, untouched):
        field.play(14)

    assert previewed.west.frames == untouched.west.frames


def test_a_mission_ends_when_its_target_is_seen_wrecked_and_the_plan_goes_on():
    west = [unit("howitzer", 1000, 1000, count=2), unit("spotter", 5000, 1700)]
    east = [unit("scout-car", 5000, 1000), unit("spotter", 19_000, 7000)]
    field = Field(west, east, catalogue=SURE)
    killer, late = field.west.units[1], field.west.units[2]
    field.west.order(fire(killer, TARGET), move(late, m(1025, 1000)))
    field.west.order(fire(late, field.west.contacts[0], then=True))
    field.west.order(move(late, m(1050, 1000), then=True))

    field.play(10)

    assert [(e.unit, e.code) for e in field.west.events("aborted")] == [(2, "target_wrecked")]
    assert (late.mounts[0].ammo, late.x) == (10, m(1050))
    assert field.west.preview(fire(killer, field.west.contacts[0]))["refusal"]["code"] == (
        "target_wrecked"
    )
