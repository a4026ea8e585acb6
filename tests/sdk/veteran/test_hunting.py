"""The veteran looking for the enemy: in a scenario with no objective, and on a raid."""

import re
from collections import defaultdict
from importlib.resources import files

import pytest

from counterfire.bot import Bot
from counterfire.bots import Veteran
from counterfire.bots.veteran import hunting
from counterfire.geometry import at, inside
from counterfire_arena import Arena
from counterfire_arena.fixture import Fixture
from counterfire_arena.games import play_game

HUNT = """
title = "Hunt"
text = "Find the gun."
map = "beacon-hill"
window_turns = 5
turn_limit = 120

[[sides]]
name = "West"
zones.Camp = {{ south_west = [950, 1950], north_east = [1500, 2650] }}
zones.North = {{ south_west = [2300, 4300], north_east = [2600, 4600] }}
zones.South = {{ south_west = [2600, 1000], north_east = [2900, 1300] }}
forces = [{forces}]

[[sides]]
name = "East"
zones.Hollow = {{ south_west = [4600, 3450], north_east = [5150, 3950] }}
forces = [{{ type = "howitzer", callsign = "Gun", zone = "Hollow", reactions = [] }}]
"""


class Sleeper(Bot):
    async def orders(self, game):
        return []


def hunt(folder, seed, *forces):
    file = folder / "hunt.toml"
    entries = (
        f'{{ type = "{kind}", callsign = "{kind}", zone = "{zone}" }}' for kind, zone in forces
    )
    file.write_text(HUNT.format(forces=", ".join(entries)))
    return play_game(Fixture.of(file), [Veteran, Sleeper], seed)


@pytest.mark.parametrize("gun", ["howitzer", "towed-howitzer"])
def test_a_silent_gun_behind_a_ridge_is_found_and_destroyed(tmp_path, gun):
    played = hunt(tmp_path, 0, (gun, "Camp"), ("scout-car", "Camp"))

    assert played.result["winner"] == 0
    assert not played.refusals


def test_a_gun_fires_to_draw_an_answer_only_if_its_side_could_place_one(tmp_path):
    deaf = hunt(tmp_path, 0, ("howitzer", "Camp"))
    listening = hunt(
        tmp_path, 0, ("howitzer", "Camp"), ("sound-post", "North"), ("sound-post", "South")
    )

    assert deaf.events["shot"] == 0
    assert 0 < listening.events["shot"] < 10  # it keeps rounds for the kill


def first_battle(seed):
    """Where each side's units were in each window, and the objective."""
    places, objectives = defaultdict(list), []

    class Followed(Veteran):
        async def orders(self, game):
            objectives[:] = (await game.briefing())["objectives"]
            for unit in game.units:
                places[game.side, unit.type].append(at(unit))
            return await super().orders(game)

    play_game(Fixture.of("first-battle"), [Followed, Followed], seed)
    return places, objectives[0]


@pytest.mark.parametrize("share", [0, 1])
def test_a_lone_scout_that_is_beaten_to_the_objective_may_raid_beyond_it(monkeypatch, share):
    monkeypatch.setattr(hunting, "_RAID_SHARE", share)
    games = map(first_battle, range(10 if share else 2))  # it is not always beaten there

    beyond = (
        x > meadow["x"] + 2 * meadow["radius"]
        for places, meadow in games
        for x, _ in places[0, "scout-car"]
    )
    assert any(beyond) == bool(share)


def test_first_battles_differ_and_a_tractor_with_nothing_to_tow_takes_part():
    games = [first_battle(seed) for seed in range(3)]

    for side in (0, 1):
        assert len({places[side, "howitzer"][1] for places, _ in games}) == len(games)
    assert any(inside(place, meadow) for places, meadow in games for place in places[1, "tractor"])


def test_a_hunting_gun_saves_its_first_round_for_what_stands_still(tmp_path):
    file = tmp_path / "race.toml"
    battle = (files("counterfire_engine") / "content/scenarios/first-battle.toml").read_text()
    file.write_text(re.sub(r"(?m)^(objectives|points_to_win) = .*$", "", battle))

    with Arena(file, opponent="recruit", seat=0) as arena:
        view = arena.reset(seed=0)
        while not view.enemies:
            view, *_ = arena.step(arena.ask(Veteran().orders(arena.game)))
        planned = arena.ask(Veteran().orders(arena.game))

    assert "fire" not in {order["kind"] for order in planned}
