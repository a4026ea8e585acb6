"""The veteran with soldiers, launchers and minefields."""

import math
from typing import get_args

from counterfire import METRE, Bot
from counterfire.bots import Recruit, Veteran
from counterfire_arena.games import play_table
from counterfire_protocol.briefing import Volley
from counterfire_server.matches.offline import Table
from support.battles import secret_of
from support.twins import content
from support.watching import missing, watch


async def test_a_raid_is_fought_with_quiet_kit_charges_and_sentries():
    seen = await watch("raid", range(4))

    assert not missing(seen, "low-gas", "repeater", "sights", "kneeling", "prone")
    assert not missing(seen, "Sniper rifle", "subsonic", "ball", "single", "burst", "charge")
    assert not missing(seen, "silent", "flare", "Guard", "Mortar team", "reinforced")


async def test_a_barrage_is_fought_with_every_kind_of_volley_and_with_minefields():
    seen = await watch("barrage", range(3))

    volleys = [f"{kind} missile" for kind in get_args(Volley)]
    assert not missing(seen, *volleys, "barrage bomb", "line", "area", "homing")
    assert not missing(seen, "minefield", "Mine tools", "dodged")


class Idle(Bot):
    async def orders(self, game):
        return []


async def against(opponent, scenario, side, seed):
    """The veteran's view and orders in each window, and who won."""
    windows = []

    class Recorded(Veteran):
        async def orders(self, game):
            windows.append((game.view.copy(), await super().orders(game)))
            return windows[-1][1]

    table = Table(content(scenario), secret_of(seed))
    await play_table(table, [opponent, Recorded] if side else [Recorded, opponent])
    return windows, table.match.result["winner"]


def objective_at(x, y):
    places = content("barrage").setup.scenario.objectives
    return next((p.name for p in places if math.dist(p.at, (x, y)) < p.radius), None)


def zone_of(scenario, side, name):
    zone = content(scenario).setup.scenario.sides[side].zones[name]
    return zone.south_west, zone.north_east


async def test_raiders_go_round_ground_that_may_be_mined_and_beat_an_idle_garrison():
    (west, south), (east, north) = zone_of("raid", 1, "Slopes")
    flanks = set()
    for seed in range(12):
        if len(flanks) == 2:
            break
        windows, winner = await against(Idle, "raid", 0, seed)
        abreast = [u.x for view, _ in windows for u in view.units.values() if south < u.y < north]

        assert winner == 0
        assert not any(west - 70 * METRE < x < east + 70 * METRE for x in abreast)
        flanks.add(abreast[0] < west)
    assert flanks == {True, False}


async def test_a_column_slows_at_the_fords_and_takes_both_objectives():
    windows, winner = await against(Idle, "barrage", 0, 0)
    (west, _), (east, _) = zone_of("barrage", 1, "Fords")
    column = [[u for u in view.units.values() if u.vital] for view, _ in windows]
    paced = [order["x"] for order in windows[0][1] if "speed" in order]

    assert winner == 0
    assert len(paced) >= 5 and all(west < x < east for x in paced)
    assert {objective_at(u.x, u.y) for u in column[-1]} >= {"Town", "Crossroads"}


async def test_a_vehicle_on_an_objective_moves_only_when_rockets_come():
    def hops(windows):
        return sum(
            order["kind"] == "move" and bool(objective_at(unit.x, unit.y)) and not unit.plan
            for view, planned in windows
            for order in planned
            if (unit := view.units[order["unit"]]).vital
        )

    shelled, _ = await against(Veteran, "barrage", 0, 1)
    left_alone, _ = await against(Idle, "barrage", 0, 1)

    assert hops(shelled) > 2 + hops(left_alone)


async def test_the_defence_keeps_its_launchers_back_and_barrages_whatever_halts_to_score():
    windows, winner = await against(Recruit, "barrage", 1, 0)
    _, (east, _) = zone_of("barrage", 1, "East bank")
    launchers = [u for view, _ in windows for u in view.units.values() if u.type == "hailstorm"]
    aims = [(o["x"], o["y"]) for _, planned in windows for o in planned if o.get("rounds") == 100]

    assert winner == 1
    assert all(unit.x > east for unit in launchers if unit.mounts[0].ammo)
    assert sum(bool(objective_at(*aim)) for aim in aims) >= 3
