"""The veteran with a battery. Each test looks for one habit in the same few games."""

import asyncio
import math
from collections import Counter, defaultdict
from itertools import combinations
from types import SimpleNamespace

import pytest

from counterfire import METRE, buy
from counterfire.bots import Recruit, Veteran
from counterfire.bots.veteran.roads import Roads
from counterfire.geometry import centre, gap, inside
from counterfire_arena.games import play_table
from counterfire_server.matches.offline import Table
from support.battles import secret_of
from support.twins import content


def play(scenario, seed, opponent):
    """West's windows: its view, its orders, and whether its spotters' posts see the objective."""
    windows = []

    class Watched(Veteran):
        async def orders(self, game):
            planned = await super().orders(game)
            goal = (await game.briefing())["objectives"][0]
            window = SimpleNamespace(view=game.view.copy(), orders=planned, goal=goal, sight=[])
            windows.append(window)
            for order in given([window], "move", "scout-car"):
                post = order["x"], order["y"]
                if 500 * METRE < math.dist(post, centre(goal)) < 1100 * METRE:
                    sees = await game.look(game.view.units[order["unit"]], post)
                    window.sight.append(sees(centre(goal)))
            window.refused = await game.order(planned)
            return []

    table = Table(content(scenario), secret_of(seed))
    asyncio.run(play_table(table, [Watched, opponent]))
    return windows


@pytest.fixture(scope="module")
def duels():
    return [play("duel", seed, Recruit) for seed in range(3)]


@pytest.fixture(scope="module")
def battles():
    return [play("counter-battery", seed, Recruit) for seed in range(2)]


def joined(games):
    return [window for windows in games for window in windows]


def given(windows, kind, unit_type=None):
    return [
        order
        for window in windows
        for order in window.orders
        if order["kind"] == kind and unit_type in (None, window.view.units[order["unit"]].type)
    ]


def events(windows, kind):
    return [(w.view, event) for w in windows for _, event in w.view.events if event.kind == kind]


def units(window, unit_type):
    return [unit for unit in window.view.units.values() if unit.type == unit_type]


def test_guns_deploy_apart_and_differently_each_game(duels):
    lines = [[(o["x"], o["y"]) for o in given(game[:1], "deploy", "howitzer")] for game in duels]

    assert len({place for line in lines for place in line}) == 9
    assert all(math.dist(*two) > 500 * METRE for line in lines for two in combinations(line, 2))


def test_sound_posts_deploy_far_apart_and_the_tractor_beside_its_gun(battles):
    for game in battles:
        posts = units(game[1], "sound-post")
        assert min(gap(*two) for two in combinations(posts, 2)) > 1500 * METRE
        assert gap(*units(game[1], "tractor"), *units(game[1], "field-gun")) < 100 * METRE


def test_a_spotter_is_posted_outside_the_objective_with_sight_of_it(duels, battles):
    sight = [sees for window in joined(duels + battles) for sees in window.sight]

    assert sum(sight) > 0.65 * len(sight)  # about half of random posts would do


async def test_spotters_on_foot_make_for_cover():
    posts = []

    class Watched(Veteran):
        async def orders(self, game):
            await game.muster([buy("spotter", count=6, zone=1)])
            ground = Roads((await game.briefing())["chart"])
            moves = [order for order in await super().orders(game) if order["kind"] == "move"]
            posts.extend(ground.look((move["x"], move["y"])) for move in moves)
            await game.resign()
            return []

    await play_table(Table(content("duel"), secret_of(0), budget=10_000_000), [Watched, Recruit])

    assert sum(post in ("woods", "buildings") for post in posts) >= 3


def test_it_holds_the_objective_and_weaves_while_it_cannot_score(duels):
    assert all(game[-1].view.score for game in duels)
    weaves = [
        inside((order["x"], order["y"]), window.goal)
        for window in joined(duels)
        for order in given([window], "move")
        if order.get("patrol") and order.get("near")  # a raiding scout paces too, but exactly
    ]
    assert weaves
    assert all(weaves)


def test_scouts_and_drones_find_the_guns(duels, battles):
    for games in duels, battles:
        assert any(c.type == "howitzer" for w in joined(games) for c in w.view.enemies)


def test_several_guns_land_their_rounds_on_one_turn(duels):
    volleys = Counter(
        (index, order["contact"], order["impact_turn"])
        for index, window in enumerate(joined(duels))
        for order in given([window], "fire")
        if "impact_turn" in order
    )

    assert sum(guns > 1 for guns in volleys.values()) >= 3


def test_guns_register_before_they_fire(duels):
    chances = [shot.chance for _, shot in events(joined(duels), "shot")]

    assert chances.count(60) > len(chances) / 5  # a howitzer starts at 40


def test_it_answers_only_fresh_firing_positions_and_also_by_reaction(duels):
    ages = [
        window.view.turn - (target.last_turn or window.view.turn)
        for window in joined(duels)
        for order in given([window], "fire")
        if (target := window.view.contacts[order["contact"]]).nature == "firing-position"
    ]

    assert 0 <= max(ages) < 5
    assert any("answer_guns" in event for _, event in events(joined(duels), "reacted"))


def test_each_mission_of_a_howitzer_ends_with_a_move(duels):
    plans = defaultdict(list)
    for index, window in enumerate(joined(duels)):
        for order in window.orders:
            if window.view.units[order["unit"]].type == "howitzer":
                plans[index, order["unit"]].append(order["kind"])
    missions = [plan for plan in plans.values() if "fire" in plan]

    assert sum(plan[-2:] == ["move", "emplace"] for plan in missions) > 0.9 * len(missions)


def test_a_radar_short_of_power_rests_and_one_with_plenty_does_not(duels, battles):
    def on(games):
        return [radar.radar for window in joined(games) for radar in units(window, "radar")]

    assert 0.5 < sum(on(battles)) / len(on(battles)) < 0.95
    assert sum(on(duels)) > 0.9 * len(on(duels))
    assert given(joined(duels), "move", "radar")


def test_special_shells_go_to_the_targets_that_they_suit(battles):
    fired = {
        (order["munition"], window.view.contacts[order["contact"]].nature)
        for window in joined(battles)
        for order in given([window], "fire")
        if "munition" in order and "contact" in order
    }

    assert {("sonic", "firing-position"), ("high-explosive", "firing-position")} <= fired
    assert ("sonic", "vehicle") not in fired


def test_every_weapon_of_a_battery_fires_and_every_helper_moves(battles):
    windows = joined(battles)
    fired = {view.units[s.unit].type for view, s in events(windows, "shot") if s.unit in view.units}

    assert fired >= {"howitzer", "field-gun", "rocket-truck", "mortar-team", "flak-gun", "pack-gun"}
    for helper in "tractor", "laser-car", "drone", "satellite", "infantry", "rifle-car":
        assert given(windows, "move", helper), helper
    assert given(windows, "tow")
    assert sum(len(w.refused) for w in windows) < sum(len(w.orders) for w in windows) / 50
