import pytest

from counterfire.orders import move, posture, switch
from support.battles import m, patch
from support.skirmishes import (
    attack,
    dummy,
    forecast,
    hulk,
    open_fire,
    rifleman,
    shown,
    sighted,
    skirmish,
)
from support.vehicles import STREET, TARMAC, Y, at, refusal, rolls

FIREARMS = {
    "light-pistol": ((5, 15, 30, 50), "6L"),
    "heavy-pistol": ((5, 20, 40, 60), "9M"),
    "smg": ((10, 40, 80, 150), "6M"),
    "assault-rifle": ((15, 40, 100, 250), "8M"),
    "carbine": ((15, 40, 100, 250), "8M"),
    "sniper-rifle": ((40, 80, 200, 400), "14S"),
    "shotgun": ((10, 20, 50, 100), "8S"),
}
BANDS = {"short": 4, "medium": 5, "long": 6, "extreme": 9}


def aimed_at(metres=30, **kit):
    return skirmish([rifleman(**kit)], [dummy(100 + metres, stamina=100, body=30)])


def modifiers(field, **how):
    return dict(forecast(field, **how)["modifiers"])


@pytest.mark.parametrize("weapon", FIREARMS)
def test_each_firearm_has_its_bands_and_damage(weapon):
    edges, damage = FIREARMS[weapon]
    field = sighted(skirmish([rifleman(weapon)], [dummy(1900)]))

    near = 1
    for (band, number), far in zip(BANDS.items(), edges, strict=True):
        for metres in (near, far):
            told = forecast(field, 100 + metres)
            assert dict(told["modifiers"]) == {f"{band} range": number, "target still": -1}
            assert (told["test"], told["damage"]) == (f"6 dice against {number - 1}", damage)
        near = far + 1
    assert field.west.preview(attack(field, 100 + near))["refusal"]["code"] == "out_of_range"


@pytest.mark.parametrize(("name", "value"), [("standing", 0), ("kneeling", -1), ("prone", -2)])
def test_a_lower_posture_steadies_the_shot(name, value):
    field = aimed_at()
    field.west.order(posture(field.own, name))

    assert shown(open_fire(field, 2), name) == [value]


def test_an_unsighted_shot_is_two_harder():
    assert shown(open_fire(aimed_at()), "unsighted") == [2]
    assert shown(open_fire(sighted(aimed_at())), "unsighted") == [0]


@pytest.mark.parametrize(
    ("weapon", "value"),
    [
        *[("light-pistol", 1), ("heavy-pistol", 1), ("smg", 2)],
        *[("assault-rifle", 3), ("carbine", 3), ("sniper-rifle", 3), ("shotgun", 3)],
    ],
)
def test_one_hand_costs_more_with_a_longer_weapon(weapon, value):
    field = aimed_at(weapon=weapon)
    assert "one hand" not in modifiers(field)

    field.west.order(switch(field.own, "one-handed", on=True))

    assert shown(open_fire(field), "one hand") == [value]


@pytest.mark.parametrize(("sight", "value"), [("laser", -1), ("smartlink", -2), ("ultrasound", 0)])
def test_a_laser_or_a_smartlink_helps_every_shot(sight, value):
    assert shown(open_fire(aimed_at(sight=sight)), f"{sight} sight") == [value]


@pytest.mark.parametrize(
    ("sight", "cap"), [("iron", 0), ("laser", 1), ("ultrasound", 1), ("smartlink", 2)]
)
def test_a_soldier_aims_from_the_hip_as_far_as_its_sight_allows_and_else_raises_it(sight, cap):
    hip = open_fire(aimed_at(sight=sight), 3, aim=cap)
    raised = open_fire(aimed_at(sight=sight), 3, aim=cap + 1)

    assert (shown(hip, "aiming"), shown(hip, "unsighted")) == ([-cap], [2])
    assert (shown(raised, "aiming"), shown(raised, "unsighted")) == ([-cap - 1], [0])


def test_sighted_aim_has_no_cap_but_the_target_number_stays_at_two():
    (roll,) = rolls(open_fire(aimed_at(), 7, aim=12).west)

    assert (dict(roll.modifiers)["aiming"], roll.test) == (-12, "6 dice against 2")


@pytest.mark.parametrize(("pace", "name", "value"), [(10, "walking", 1), (30, "running", 4)])
def test_a_moving_shooter_is_less_sure_and_cannot_aim(pace, name, value):
    field = aimed_at(200)
    field.west.order(move(field.own, at(200), speed=m(pace)))

    assert modifiers(field, aim=2)[name] == value
    open_fire(field, aim=2)
    assert (shown(field, name), shown(field, "aiming")) == ([value], [0])


@pytest.mark.parametrize(("pace", "still", "running"), [(0, -1, 0), (10, 0, 0), (30, 0, 2)])
def test_a_still_target_is_easier_and_a_running_one_harder(pace, still, running):
    field = aimed_at()
    if pace:
        field.east.order(move(field.foe, at(900), speed=m(pace)))
    field.play()

    forecast = modifiers(field)
    open_fire(field)

    assert shown(field, "target still") + shown(field, "target running") == [still, running]
    assert [forecast.get(f"target {name}", 0) for name in ("still", "running")] == [still, running]


@pytest.mark.parametrize("ground", ["woods", "buildings"])
def test_cover_adds_four(ground):
    chart = STREET | {"strips": [*TARMAC, patch(ground, (130, Y), radius=5)]}
    field = skirmish([rifleman()], [dummy(130)], chart=chart)

    assert modifiers(field)["cover"] == 4
    assert shown(open_fire(field), "cover") == [4]


@pytest.mark.parametrize(
    ("boxes", "value"), [(0, 0), (1, 1), (2, 1), (3, 2), (5, 2), (6, 3), (9, 3)]
)
def test_wounds_add_one_two_or_three(boxes, value):
    field = skirmish([rifleman(crew={"stamina": 100})], [hulk(130)])
    field.west.knowledge.unit(1).stamina -= 10 * boxes

    assert shown(open_fire(field), "wounds") == [value]


@pytest.mark.parametrize(
    ("weapon", "how", "code", "words"),
    [
        ("sniper-rifle", {"mode": "burst"}, "not_equipped", "fires: single"),
        ("smg", {"mode": "auto", "bullets": 2}, "not_equipped", "from 3 to 10"),
        ("smg", {"mode": "auto", "bullets": 11}, "not_equipped", "from 3 to 10"),
        ("smg", {"mode": "burst", "bullets": 3}, "not_equipped", "only for automatic"),
        ("smg", {"mode": "auto", "rounds": 21}, "no_ammunition", "20 or fewer"),
        ("smg", {"pattern": "line"}, "not_equipped", "no pattern"),
        ("smg", {"together": True}, "cannot_together", "Direct fire"),
        ("smg", {"at_mount": True}, "not_equipped", "vehicle's gun"),
        ("shotgun", {"munition": "subsonic"}, "wrong_munition", "ball"),
        ("carbine", {"munition": "subsonic"}, "wrong_munition", "ball"),
    ],
)
def test_what_a_firearm_cannot_do_is_refused_with_the_reason(weapon, how, code, words):
    field = aimed_at(weapon=weapon)

    (refused,) = field.west.try_orders(attack(field, **how))

    assert refused["code"] == code and words in refused["text"]
    assert refusal(field.west, attack(field)) is None
