"""A ship over a ground battle, and the exchange between its dice and the ground's."""

import pytest

from counterfire.orders import fire, switch
from counterfire_engine.command.viewsheds import RADAR, coverage
from counterfire_engine.movement.routing import Budget
from support.battles import SURE, m, merged, patch, ridge, unit
from support.duels import broadside, duel, hulk, losses, middle, odds, square, usual, warship
from support.infantry import carried, platform
from support.ships import array
from support.skirmishes import DENTS, PLACED, made, nearest
from support.skirmishes import hulk as tank
from support.vehicles import refusal

BARRAGE = {"volley": "barrage", "rate": 4}
MOUNTS = [array("laser"), array("laser", 2), array("needle-driver")]
OVERHEAD = [warship(*MOUNTS, array("che-missile", launcher=BARRAGE), array("che-missile"))]
FLAT = {"weapons": {"railgun": {"damage": "0d10+400"}}}
LOW = {"starships": {"orbit": 500}}


def above(east, **more):
    return duel(OVERHEAD, east, space=False, **more)


def seen_tank():
    return [merged(tank(*middle(4)), {"spec": {"body": {"seen_within": 40_000}}})]


def below(weapon, rules=(), universal=True, **figures):
    mount = carried(weapon, universal=universal)
    gun = merged(platform(*[mount] * 10), {"crew": {"artillery": 6}})
    rules = [SURE, PLACED, FLAT, *rules]
    return duel([made(gun, *middle(0))], [hulk(2, **figures)], space=False, rules=rules)


def test_a_ship_spots_for_a_gun_behind_a_hill():
    def blind(*eyes):
        chart = {"width": 50, "height": 5, "cell": 200, "ridges": [ridge(2000)]}
        west = [unit("howitzer", 500, 500), *eyes]
        field = duel(west, [unit("tractor", 5000, 500)], space=False, chart=chart)
        target = field.west.contacts[0] if field.west.contacts else m(5000, 500)
        return odds(field, target)["chance"] == 5

    assert blind()
    assert not blind(warship(column=30))


@pytest.mark.parametrize(("space", "score"), [(True, 3), (False, 0)])
def test_a_ship_holds_an_objective_only_in_space(space, score):
    here = [{"name": "Here", "at": list(middle(0)), "radius": 100}]
    field = duel(OVERHEAD, [hulk()], space=space, objectives=here)

    field.play(3)

    assert field.west.view.score == score


@pytest.mark.parametrize(("ground", "found"), [("open", True), ("woods", False)])
def test_its_radar_does_not_find_what_stands_under_trees(ground, found):
    strips = [patch(ground, (5000, 500), radius=600)]
    chart = {"width": 50, "height": 5, "cell": 200, "strips": strips}

    field = duel([warship(column=30)], [unit("howitzer", 5000, 500)], space=False, chart=chart)

    assert bool(field.west.contacts) == found
    sheet = coverage(field.west.knowledge, Budget(0))
    under = m(500) // sheet["step"] * sheet["width"] + m(5000) // sheet["step"]
    assert bool(sheet["squares"][under] & RADAR) == found


def test_it_fires_down_at_the_range_of_its_height():
    field = above(seen_tank(), rules=[DENTS])

    told = odds(field)

    assert field.own.z == m(5000)
    assert dict(told["modifiers"])["range"] == -10


@pytest.mark.parametrize(("mount", "dice"), [(0, 6), (1, 9)])
def test_each_of_its_dice_is_4d10_on_the_ground(mount, dice):
    averaged = losses(above(seen_tank(), rules=[DENTS]), 5, mount=mount)
    rolled = losses(above(seen_tank(), rules=[DENTS], average=False), 20, mount=mount)

    assert usual(averaged) == dice * 22
    assert len(set(rolled)) > 5
    assert sorted(rolled)[len(rolled) // 2] == pytest.approx(dice * 22, rel=0.1)


def test_its_missile_comes_down_too():
    field = above(seen_tank(), rules=[DENTS])

    assert losses(field, 3, mount=4, rounds=1) == [6 * 22]


def test_fire_at_a_place_bursts_on_whoever_is_there_and_minds_its_friends():
    field = duel([*OVERHEAD, unit("spotter", *middle(9))], seen_tank(), space=False, rules=[DENTS])

    told = field.west.preview(broadside(field, square(9)))

    assert told["refusal"]["code"] == "danger_close"
    assert usual(losses(field, 3, square(4))) == 6 * 22


@pytest.mark.parametrize("how", [{"mount": 2, "mode": "auto"}, {"mount": 3, "rounds": 4}])
def test_autofire_and_barrages_are_for_the_ground_and_not_for_another_ship(how):
    field = above([hulk()])

    assert refusal(field.west, broadside(field, **how)) == "too_high"
    assert usual(losses(field, 5)) == 27


def test_a_railgun_answers_with_a_quarter_of_its_points_less_the_hardness():
    assert losses(below("railgun", hardness=30)) == [400 // 4 - 30]


def test_the_stock_railgun_finds_and_hurts_the_stock_destroyer():
    west, east = unit("high-angle-railgun", *middle(0)), unit("bombardment-destroyer", *middle(4))

    field = duel([west], [east], space=False)

    told, dealt = odds(field), losses(field, 20)

    assert (told["range"] // m(100), told["band"]) == (50, "medium")  # 600 m off, and 5 km up
    direct = [lost for lost in dealt if lost]  # a near miss does nothing
    assert direct and all(180 // 4 - 30 <= lost <= 900 // 4 - 30 for lost in direct)


def test_it_needs_a_high_angle_mount():
    field = below("railgun", universal=False)

    assert field.west.preview(broadside(field))["refusal"]["code"] == "too_high"


def test_a_launchers_d_counts_as_one_of_a_ships_dice():
    dealt = losses(below("missile-launcher", [LOW]), 30, rounds=15)

    assert sum(dealt) / len(dealt) == pytest.approx(7 * 5.5, abs=3)


@pytest.mark.parametrize("weapon", ["railgun", "guided-missile", "missile-launcher"])
def test_a_stealth_screen_turns_hits_from_the_ground_too(weapon):
    def hits(on):
        field = below(weapon, [LOW], gear=["stealth"])
        field.east.order(switch(field.foe, "stealth", on=on))
        target = nearest(field.west)
        field.west.order(*(fire(field.own, target, mount=n, rounds=12) for n in range(10)))
        field.play(60)
        return len(field.east.events("hit"))

    assert hits(on=True) / hits(on=False) == pytest.approx(0.8, abs=0.1)
