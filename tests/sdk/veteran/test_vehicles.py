"""The veteran with vehicles and aircraft."""

from collections import Counter
from contextlib import closing
from itertools import combinations
from statistics import fmean

from counterfire import METRE, Bot
from counterfire.bots import Veteran
from counterfire.bots.veteran.roads import Roads
from counterfire.geometry import at, gap, inside
from counterfire_arena import Arena
from counterfire_protocol import DEGREE
from support.watching import missing, watch


class Idle(Bot):
    async def orders(self, game):
        return []


async def test_a_convoy_is_fought_with_missiles_lasers_traps_and_disguises():
    seen = await watch("convoy", range(4))

    assert not missing(seen, "missile", "laser", "mines", "oil", "smokescreen", "decoy")
    assert not missing(seen, "masked", "unmasked", "passenger", "high road", "lake road", "scored")


async def test_a_night_strike_is_fought_with_bombs_missiles_and_night_gear():
    seen = await watch("night-strike", range(2))

    assert not missing(seen, "bomb", "missile", "flare", "camouflage", "decoy")
    assert not missing(seen, "infrared", "jammer", "searchlight")


def views(scenario, seat, seed, opponent=Idle):
    """The veteran's view after each window, with the briefing."""
    with Arena(scenario, opponent=opponent, seat=seat) as arena:
        arena.reset(seed=seed)
        bot, done = Veteran(), False
        while not done:
            view, _, done, _ = arena.step(arena.ask(bot.orders(arena.game)))
            yield view, arena.briefing()


def opening(scenario, seat, seed):
    with closing(views(scenario, seat, seed)) as played:
        return next(played)


def of_type(view, name):
    return [unit for unit in view.units.values() if unit.type == name]


def mean_x(units):
    return fmean(unit.x for unit in units)


def test_a_battery_hides_its_guns_in_woods_behind_its_empty_trucks():
    wooded = []
    for seed in range(4):
        view, briefing = opening("night-strike", 1, seed)
        guns = of_type(view, "coast-gun")
        wooded += [Roads(briefing["chart"]).look(at(gun)) == "woods" for gun in guns]

        assert all(inside(at(gun), briefing["objectives"][0]) for gun in guns)
        assert mean_x(guns) > mean_x(of_type(view, "ground-transport"))
    assert fmean(wooded) > 0.4


def test_a_battery_sends_its_cars_after_intruders():
    played = views("night-strike", 1, 0, Veteran)

    assert any(car.speed for view, _ in played for car in of_type(view, "phantom"))


def test_a_strike_fires_whole_salvos_and_sends_its_scouts_in():
    played = [pair for seed in range(2) for pair in views("night-strike", 0, seed)]
    plateau = played[0][1]["objectives"][0]
    salvos = Counter(
        (turn, event.unit, event.mount)
        for view, _ in played
        for turn, event in view.events
        if event.kind == "shot"
    )

    assert max(salvos.values()) > 3
    assert any(inside(at(car), plateau) for view, _ in played for car in of_type(view, "scout-car"))


def test_the_ambush_lies_at_a_new_depth_each_time_with_its_cameras_apart():
    ambushes = [opening("convoy", 1, seed)[0] for seed in range(6)]
    depths = [mean_x(of_type(view, "raider")) for view in ambushes]

    assert max(depths) - min(depths) > 800 * METRE
    assert all(gap(*of_type(view, "camera")) > 900 * METRE for view in ambushes)


def test_a_column_takes_either_road_but_no_long_way_round():
    ways = set()
    for seed in range(8):
        freighter = of_type(opening("convoy", 0, seed)[0], "freighter")[0]
        corners = [task.route[-2:] for task in freighter.plan]
        banks = [min(corners, key=lambda c: abs(c[0] - x * METRE)) for x in (2000, 4500)]
        ways.add(tuple(y > 1700 * METRE for _, y in banks))

    assert ways == {(True, True), (False, False)}


def test_freighters_start_apart():
    for seed in range(3):
        freighters = of_type(opening("convoy", 0, seed)[0], "freighter")

        assert all(gap(a, b) > 20 * METRE for a, b in combinations(freighters, 2))


def test_a_missile_carrier_falls_back_as_it_fires():
    def falls_back(view):
        launchers = {event.unit for _, event in view.events if event.kind == "launched"}
        return any(
            unit.id in launchers and unit.speed and 0 < unit.heading < 180 * DEGREE
            for unit in of_type(view, "raider")
            if any(gap(unit, enemy) < 700 * METRE for enemy in view.enemies)
        )

    assert any(
        falls_back(view) for seed in range(3) for view, _ in views("convoy", 1, seed, Veteran)
    )
