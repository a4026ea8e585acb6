"""The veteran with starships."""

import math
from itertools import pairwise

import pytest

from counterfire import METRE, Bot
from counterfire.bots import Veteran
from counterfire.bots.veteran.roads import Roads
from counterfire.geometry import at, centre, inside
from counterfire_arena.games import play_table
from counterfire_server.matches.offline import Table
from support.battles import secret_of
from support.twins import content
from support.watching import missing, watch


async def test_a_blockade_is_fought_with_links_missiles_cloaks_and_mines():
    seen = await watch("blockade", range(2))

    assert not missing(seen, "Particle beam", "Plasma cannon", "Rail cannon", "Needle driver")
    assert not missing(seen, "CHE missile launcher", "KE missile launcher")
    assert not missing(seen, "Nuclear missile launcher", "singly", "pairs", "auto", "guess")
    assert not missing(seen, "cloak", "stealth", "radar on", "radar off")
    assert not missing(seen, "cloaked-mine", "fused for huge", "fused for colossal", "pilot")


async def test_a_landing_is_shelled_from_orbit_and_railguns_answer():
    seen = await watch("landing", [0])

    assert not missing(seen, "Gauss gun", "CHE missile launcher", "High-angle railgun", "ship hit")


class Idle(Bot):
    async def orders(self, game):
        return []


async def against(scenario, side, opponent, seed=0):
    """The briefing, the veteran's view in each window after deployment, and the result."""
    views, briefing = [], {}

    class Watched(Veteran):
        async def orders(self, game):
            briefing.update(await game.briefing())
            if game.window:
                views.append(game.view.copy())
            return await super().orders(game)

    table = Table(content(scenario), secret_of(seed))
    await play_table(table, [opponent, Watched] if side else [Watched, opponent])
    return briefing, views, table.match.result


def of(view, *types):
    return [unit for unit in view.units.values() if unit.type in types]


async def test_a_blockade_watches_every_lane_and_later_every_station():
    briefing, views, _ = await against("blockade", 1, Idle)

    watch = sorted(u.y for u in of(views[0], "line-cruiser", "picket-corvette", "cloaked-corvette"))
    assert all(north - south > 2500 * METRE for south, north in pairwise(watch))
    for station in briefing["objectives"]:
        assert any(inside(at(unit), station) for unit in views[-1].units.values() if unit.top_speed)
    laid = [
        unit for unit in views[-1].units.values() if unit.fuse and unit.id not in views[0].units
    ]
    assert laid and all(mine.x > 24_000 * METRE for mine in laid)


async def test_runners_keep_their_radars_off_and_win_by_arriving():
    _, views, result = await against("blockade", 0, Idle)

    assert not any(runner.radar for view in views[1:] for runner in of(view, "blockade-runner"))
    assert (result["winner"], result["ending"]) == (0, "objectives")


async def test_a_garrison_hides_its_spotters_and_keeps_rounds_for_the_port():
    briefing, views, _ = await against("landing", 1, Idle)

    ground = Roads(briefing["chart"])
    for view in views[0], views[-1]:
        assert {ground.look(at(unit)) for unit in of(view, "spotter")} <= {"woods", "buildings"}
    left = [gun.mounts[0].ammo for gun in of(views[-1], "high-angle-railgun")]
    assert 0 < min(left) < 30


async def test_a_garrison_shells_a_landing_that_reaches_the_port():
    for seed in range(12):  # in some games none of it gets that far
        briefing, views, _ = await against("landing", 1, Veteran, seed)
        guns = {gun.id for gun in of(views[0], "howitzer")}
        shots = [event for view in views for _, event in view.events if event.kind == "shot"]
        port = briefing["objectives"][0]
        if any(shot.unit in guns and inside((shot.x, shot.y), port) for shot in shots):
            return
    pytest.fail("the howitzers never fired on the port")


async def test_a_ship_draws_off_until_it_is_needed_over_the_port():
    briefing, views, _ = await against("landing", 0, Veteran)

    port = centre(briefing["objectives"][0])
    ships = [ship for view in views for ship in of(view, "bombardment-destroyer")]
    ranges = [math.dist(at(ship), port) for ship in ships]
    assert any(b > a + 1000 * METRE for a, b in pairwise(ranges))
    assert min(ranges) < 1000 * METRE


async def shells_cover(seed):
    briefing, views, _ = await against("landing", 0, Veteran, seed)

    ground, port = Roads(briefing["chart"]), centre(briefing["objectives"][0])
    (ship,) = of(views[0], "bombardment-destroyer")
    aims = {
        (event.x, event.y)
        for view in views
        for _, event in view.events
        if event.kind == "shot" and event.unit == ship.id
    }
    known = [at(contact) for view in views for contact in view.contacts.values()]
    blind = [aim for aim in aims if all(math.dist(aim, place) > 80 * METRE for place in known)]
    return any(math.dist(aim, port) < 600 * METRE and ground.look(aim) != "open" for aim in blind)


async def test_a_ship_with_no_target_shells_the_cover_around_the_port():
    for seed in range(12):  # in some games it never lacks a target
        if await shells_cover(seed):
            return
    pytest.fail("the ship never fired blind")
