import pytest

from counterfire.orders import fire
from support.battles import merged, share
from support.infantry import platform, soldier
from support.skirmishes import (
    DENTS,
    UNERRING,
    dummy,
    hulk,
    made,
    open_fire,
    rifleman,
    skirmish,
)
from support.vehicles import built, quarry, rolls, table_roll


def boxes(weapon, successes, seed=0, munition=None, **target):
    """Filled by one hit on a target with 100 stamina, which by default has no dice to resist."""
    shooter = rifleman(weapon, crew={"firearms": successes})
    field = skirmish(
        [shooter], [dummy(120, **({"stamina": 100, "body": 0} | target))], [UNERRING], seed=seed
    )
    (hit,) = open_fire(field, munition=munition).east.events("hit")
    return hit.stamina / 10


@pytest.mark.parametrize(
    ("weapon", "filled"), [("light-pistol", 1), ("smg", 3), ("shotgun", 6), ("assault-cannon", 10)]
)
def test_the_four_levels_fill_one_three_six_and_ten_tenths_of_stamina(weapon, filled):
    assert boxes(weapon, 1) == filled


def test_two_net_successes_raise_the_level():
    assert [boxes("light-pistol", n) for n in range(1, 9)] == [1, 3, 3, 6, 6, 10, 10, 10]


def test_two_net_successes_of_the_target_lower_it_to_nothing():
    # Against Power less armour of 1, each die of Body succeeds.
    filled = [boxes("shotgun", 1, vest=7, body=body) for body in range(1, 9)]

    assert filled == [6, 6, 3, 3, 1, 1, 0, 0]


@pytest.mark.parametrize(
    ("munition", "vest", "number"),
    [
        ("ball", 5, 3),
        ("ball", 4, 4),
        ("armour-piercing", 4, 6),
        ("subsonic", 4, 2),
        ("subsonic-piercing", 4, 3),
    ],
)
def test_body_resists_against_power_less_armour(munition, vest, number):
    # Two successes raise the level, unless the target's one die takes one away.
    hits = [boxes("assault-rifle", 2, seed, munition, vest=vest, body=1) for seed in range(200)]

    assert share(hit == min(hits) for hit in hits) == pytest.approx((7 - number) / 6, abs=0.08)


def test_ten_boxes_kill_whatever_the_stamina():
    field = skirmish(
        [rifleman("light-pistol", crew={"firearms": 1})], [dummy(120, body=0)], [UNERRING]
    )

    open_fire(field, 6, rounds=12)

    assert len(field.east.events("hit")) == 10
    assert field.east.turns_of("lost") == [5]


@pytest.mark.parametrize(("weapon", "dice"), [("smg", 2), ("heavy-pistol", 3), ("sniper-rifle", 4)])
def test_against_a_vehicle_a_firearm_is_a_third_of_its_power_in_d10(weapon, dice):
    field = skirmish([rifleman(weapon)], [hulk(120)], [UNERRING, DENTS])

    hits = open_fire(field, 50, rounds=100).east.events("hit")

    assert sum(hit.structure for hit in hits) / 100 == pytest.approx(5.5 * dice, abs=1.5)
    assert not any(hit.stamina for hit in hits)


@pytest.mark.parametrize(("roll", "harmed"), [(15, False), (16, True)])
def test_those_dice_go_on_the_damage_table(roll, harmed):
    field = skirmish([rifleman("sniper-rifle")], [hulk(120)], [UNERRING, table_roll(roll)])

    assert (open_fire(field).east.events("hit")[0].structure > 0) == harmed


def test_a_screen_takes_its_half_of_a_bullet_first():
    target = built("groundcar", 120, screens=["inertia"])
    field = skirmish([rifleman("sniper-rifle")], [target], [UNERRING])

    (screened,) = open_fire(field).east.events("screened")

    assert (screened.dice, screened.power) == (2, 2)


def test_the_crew_of_an_open_vehicle_is_wounded_as_people_are():
    truck = made(merged(platform(), {"crew": {"stamina": 100, "body": 0}}), 120)
    field = skirmish([rifleman(crew={"firearms": 1})], [truck], [UNERRING, table_roll(2)])

    assert [(h.structure, h.stamina) for h in open_fire(field).east.events("hit")] == [(0, 30)]


@pytest.mark.parametrize("swapped", [False, True])
def test_two_soldiers_can_kill_each_other(swapped):
    sides = [rifleman("shotgun", x, crew={"body": 0}) for x in (100, 110)]
    field = skirmish(*([line] for line in sides[:: -1 if swapped else 1]), [UNERRING])

    for side in field.sides:
        side.order(fire(side.units[1], quarry(side)))
    field.play()

    assert [side.turns_of("lost") for side in field.sides] == [[1], [1]]


def test_a_firefight_goes_the_same_way_with_the_sides_swapped():
    left = rifleman("light-pistol", 100, crew={"firearms": 1, "body": 0})
    right = rifleman("smg", 110, crew={"firearms": 1, "body": 0}, silencing="gas")

    def story(swapped):
        field = skirmish(*([[right], [left]] if swapped else [[left], [right]]), [UNERRING])
        for side in field.sides:
            side.order(fire(side.units[1], quarry(side), rounds=20))
        field.play(6)
        told = ("shot", "hit", "lost")
        sides = field.sides[:: -1 if swapped else 1]
        return [[(t, e) for t, e in side.log if e.kind in told] for side in sides]

    assert story(False) == story(True)
    assert all(story(False))


def test_a_miss_hurts_neither_its_target_nor_a_friend_behind_the_shooter():
    friends = [made(soldier(), 96, y) for y in (206, 210, 214)]
    target = hulk(300)
    field = skirmish([rifleman(), *friends], [target], [DENTS])

    open_fire(field, 100, rounds=200)

    hits = sum(roll.success for roll in rolls(field.west))
    assert len(field.east.events("hit")) == hits < 100


def test_a_miss_at_close_range_flies_on_ahead():
    field = skirmish([rifleman("light-pistol", crew={"firearms": 1})], [hulk(116)])

    open_fire(field, 50, rounds=100)

    assert min(x for _, _, _, x, _, _ in field.shells) > field.own.x + 100
