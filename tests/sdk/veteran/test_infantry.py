"""The veteran with soldiers, launchers and minefields."""

from typing import get_args

from counterfire import METRE, Bot
from counterfire.bots import Veteran
from counterfire_arena.games import play_table
from counterfire_protocol.briefing import Volley
from counterfire_server.matches.offline import Table
from support.battles import secret_of
from support.twins import content
from support.watching import missing, watch


async def test_a_raid_is_fought_with_quiet_kit_charges_and_sentries():
    seen = await watch("raid", range(3))

    assert not missing(seen, "low-gas", "repeater", "sights", "kneeling", "prone")
    assert not missing(seen, "Sniper rifle", "subsonic", "ball", "single", "burst", "charge")
    assert not missing(seen, "silent", "flare", "Guard", "Mortar team", "reinforced")


async def test_a_barrage_is_fought_with_every_kind_of_volley_and_with_minefields():
    seen = await watch("barrage", range(3))

    volleys = [f"{kind} missile" for kind in get_args(Volley)]
    assert not missing(seen, *volleys, "barrage bomb", "line", "area", "homing")
    assert not missing(seen, "minefield", "Mine tools", "dodged")


async def against_nobody(scenario, side, seed):
    """The veteran's views of a game in which the other side gives no orders, and who won."""
    views = []

    class Idle(Bot):
        async def orders(self, game):
            return []

    class Recorded(Veteran):
        async def orders(self, game):
            views.append(game.view.copy())
            return await super().orders(game)

    table = Table(content(scenario), secret_of(seed))
    await play_table(table, [Idle, Recorded] if side else [Recorded, Idle])
    return views, table.match.result["winner"]


def zone_of(scenario, side, name):
    zone = content(scenario).setup.scenario.sides[side].zones[name]
    return zone.south_west, zone.north_east


async def test_raiders_go_round_ground_that_may_be_mined_and_beat_an_idle_garrison():
    (west, south), (east, north) = zone_of("raid", 1, "Slopes")
    flanks = set()
    for seed in range(3):
        views, winner = await against_nobody("raid", 0, seed)
        abreast = [u.x for view in views for u in view.units.values() if south < u.y < north]

        assert winner == 0
        assert not any(west - 70 * METRE < x < east + 70 * METRE for x in abreast)
        flanks.add(abreast[0] < west)
    assert flanks == {True, False}
