"""Nobody goes first, orders can be taken back, and objectives belong to sides."""

import pytest

from counterfire import orders
from counterfire.orders import drop, fire, move
from support.battles import SURE, m, unit
from support.undoing import check_undoing
from support.vehicles import Y, arena, armed, at, built, mount, onlooker, quarry, table_roll


@pytest.mark.parametrize(
    "weapon", ["vehicle-mg", "vehicle-hl", "cannon", "guided-missile", "self-guided-missile"]
)
def test_two_vehicles_can_destroy_each_other(weapon):
    field = arena([armed(weapon, 800)], [armed(weapon, 1200)], rules=[SURE, table_roll(20)])

    for side in field.sides:
        side.order(fire(side.units[1], quarry(side), direct=True))
    field.play(8)

    assert field.result == (None, "destruction")


@pytest.mark.parametrize("munition", ["smokescreen", "paint", "mines"])
def test_a_running_fight_goes_the_same_way_with_the_sides_swapped(munition):
    sprays = mount("recessed", "sprayer", ammunition={"sprayer": {"smokescreen": 5, "paint": 5}})
    gun = mount("turret", "vehicle-mg")
    runner = built("ground-transport", 500, gun, sprays, mount("recessed", "minedropper"))
    chaser = built("explorer", 300, gun)
    loaded = {"weapons": {key: {"damage": "0d10+3"} for key in ("vehicle-mg", "minedropper")}}
    rules = [SURE, loaded, table_roll(7), {"gunnery": {"mine_chance": 100}}]

    def story(swapped):
        field = arena(*([[chaser], [runner]] if swapped else [[runner], [chaser]]), rules=rules)
        ahead, behind = field.sides[::-1] if swapped else field.sides
        for side in (ahead, behind):
            side.order(move(side.units[1], at(1900)), fire(side.units[1], quarry(side), rounds=9))
        ahead.order(drop(ahead.units[1], munition, rounds=2))
        field.play(10)
        told = ("shot", "hit", "damaged", "afflicted")
        return [[(t, e) for t, e in side.log if e.kind in told] for side in (ahead, behind)]

    assert story(False) == story(True)
    assert all(story(False))


UNDONE = {
    "move": lambda own, others, foe: move(own, at(900), speed=m(20)),
    "fire": lambda own, others, foe: fire(own, foe, power=7),
    "drop": lambda own, others, foe: drop(own),
    "cease": lambda own, others, foe: orders.cease(own),
    "hold": lambda own, others, foe: orders.hold(own),
    "screen": lambda own, others, foe: orders.screen(own, on=True, image="explorer"),
    "project": lambda own, others, foe: orders.project(own, "explorer", at(0)),
    "switch": lambda own, others, foe: orders.switch(own, "jammer", on=True),
    "unmask": lambda own, others, foe: orders.unmask(own, on=True),
    "eject": lambda own, others, foe: orders.eject(own),
    "carry": lambda own, others, foe: orders.carry(own, others[2]),
    "tow": lambda own, others, foe: orders.tow(own, others[3]),
}


@pytest.mark.parametrize("kind", UNDONE)
def test_an_order_that_is_undone_or_only_previewed_leaves_no_trace(kind):
    mounts = mount("turret", "heavy-laser"), mount("internal", "minedropper")
    gear = {"screens": ["inertia", "holo"], "images": ["explorer"]}
    gear["equipment"] = ["projector", "jammer", "ejection-seat"]
    west = [built("ground-transport", 100, *mounts, **gear)]
    west += [unit("infantry", 100, Y + 40), unit("howitzer", 100, Y - 40)]

    def stage():
        field = arena(west, [built("explorer", 700, armor_coats=15)])
        side = field.west
        side.order(fire(field.own, at(300), rounds=5, power=5))
        return field, UNDONE[kind](field.own, side.units, quarry(side))

    check_undoing(stage)


def scores(objective, west, east):
    place = {"name": "Depot", "at": [100, Y], "radius": 80} | objective
    field = arena(west, east, objectives=[place])
    field.play(3)
    return [side.view.score for side in field.sides]


@pytest.mark.parametrize(("side", "points"), [("Side 0", 3), ("Side 1", 0)])
def test_an_objective_with_a_side_scores_only_for_it(side, points):
    assert scores({"side": side}, [built("groundcar", 100)], [onlooker()]) == [points, 0]


@pytest.mark.parametrize("vital", [0, 1, 2])
def test_a_vital_objective_scores_for_each_vital_unit_in_it(vital):
    trucks = [built("groundcar", 90 + 10 * i, force={"vital": i < vital}) for i in range(3)]

    assert scores({"vital": True}, trucks, [onlooker()]) == [3 * vital, 0]


def test_an_aircraft_neither_holds_an_objective_nor_denies_it():
    assert scores({}, [built("groundcar", 100)], [built("jetcopter", 110)]) == [3, 0]
