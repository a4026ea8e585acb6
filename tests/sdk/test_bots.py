"""The built-in bot with designs of every kind, in seeded games with no network."""

from collections import Counter
from typing import get_args

import pytest

from counterfire import METRE
from counterfire.bots import Veteran
from counterfire.designs import buy
from counterfire_arena.games import play_table
from counterfire_protocol.briefing import Volley
from counterfire_server.matches.offline import Table
from support.battles import secret_of
from support.twins import content

STRAFER = {
    "name": "Strafer",
    "chassis": "jetcopter",
    "mounts": [{"kind": "pod", "weapons": ["vehicle-rl"]}],
}
MORTAR_CAR = {
    "name": "Mortar car",
    "chassis": "groundcar",
    "mounts": [
        {"kind": "recessed", "weapons": ["sprayer"]},
        {"kind": "turret", "weapons": ["mortar"]},
    ],
}


async def watch(scenario, seeds, force=None):
    """What the sides were seen to do, from their own views."""
    seen = Counter()

    class Watched(Veteran):
        async def orders(self, game):
            if force and game.window == 0:
                await game.muster(force)
            note(seen, game.view, await game.types())
            planned = await super().orders(game)
            seen["orders"] += len(planned)
            note_orders(seen, planned)
            for order in planned:
                seen.update(order[key] for key in ("mode", "pattern", "munition") if key in order)
                seen["patrol"] += "patrol" in order
            seen["refused"] += len(await game.order(planned))
            return []

    for seed in seeds:
        table = Table(content(scenario), secret_of(seed), budget=force and 10_000_000)
        await play_table(table, [Watched, Watched])
        assert table.match.result is not None
    assert seen["refused"] < seen["orders"] / 50
    return seen


def note(seen, view, types):
    seen["scored"] += view.score > 0 and any(u.type == "freighter" for u in view.units.values())
    for unit in view.units.values():
        seen.update(unit.running)
        seen[unit.posture] += 1
        if types[unit.type]["ship"] and types[unit.type]["weapons"]:
            seen["radar on" if unit.radar else "radar off"] += 1
        seen["decoy"] += unit.decoy is not None
        seen["camouflage"] += unit.screen and unit.image == "camouflage"
        seen["passenger"] += unit.type == "infantry" and bool(unit.towed_by)
        if unit.type == "q-truck" and view.turn:
            seen["unmasked" if unit.unmasked else "masked"] += 1
        if unit.type == "freighter" and abs(unit.x - 3200 * METRE) < 700 * METRE:
            seen["high road" if unit.y > 1700 * METRE else "lake road"] += 1
    seen.update(scar.what for scar in view.scars if scar.what == "flare")
    seen.update(contact.nature for contact in view.contacts.values())
    for _, event in view.events:
        seen[event.kind] += 1
        if event.kind == "dropped":
            seen[event.munition] += 1
        elif event.kind == "roll":
            seen[event.purpose] += 1
        elif event.kind in ("shot", "launched") and event.unit in view.units:
            kind = types[view.units[event.unit].type]
            weapon = kind["weapons"][event.mount]
            seen.update([kind["title"], "laser" if weapon["settings"] else weapon["delivery"]])
            seen.update([weapon["title"], f"{weapon['volley']} {weapon['delivery']}"])
        elif event.kind == "hit" and event.unit in view.units:
            seen["ship hit"] += bool(event.structure and types[view.units[event.unit].type]["ship"])


def note_orders(seen, planned):
    for order in planned:
        if order["kind"] == "fire":
            seen.update([order.get("link"), order.get("mode"), "x" in order and "guess"])
        elif order["kind"] == "fuse":
            seen[f"fused for {order['size']}"] += 1


def missing(seen, *wanted):
    return [name for name in wanted if not seen[name]]


async def test_a_convoy_is_fought_with_missiles_lasers_traps_and_disguises():
    seen = await watch("convoy", range(5))

    assert not missing(seen, "missile", "laser", "mines", "oil", "smokescreen", "decoy")
    assert not missing(seen, "masked", "unmasked", "passenger", "high road", "lake road", "scored")


async def test_a_night_strike_is_fought_with_bombs_missiles_and_night_gear():
    seen = await watch("night-strike", range(2))

    assert not missing(seen, "bomb", "missile", "flare", "camouflage", "decoy")
    assert not missing(seen, "infrared", "jammer", "searchlight")


async def test_a_raid_is_fought_with_quiet_kit_charges_and_sentries():
    seen = await watch("raid", range(5))

    assert not missing(seen, "low-gas", "repeater", "sights", "kneeling", "prone", "patrol")
    assert not missing(seen, "Sniper rifle", "subsonic", "ball", "single", "burst", "charge")
    assert not missing(seen, "silent", "flare", "Guard", "Mortar team", "reinforced")


async def test_a_barrage_is_fought_with_every_kind_of_volley_and_with_minefields():
    seen = await watch("barrage", range(3))

    volleys = [f"{kind} missile" for kind in get_args(Volley)]
    assert not missing(seen, *volleys, "barrage bomb", "line", "area", "homing")
    assert not missing(seen, "minefield", "Mine tools", "dodged")


async def test_it_fights_with_soldiers_launchers_and_minefields_that_it_has_bought():
    bought = ["rocket-battery", "hailstorm", "bomber", "rocketeer", "sapper", "heat-mines"]
    seen = await watch("duel", [0], [buy(name) for name in [*bought, "scout-car"]])

    assert not missing(seen, "Rocket battery", "Hailstorm")


@pytest.mark.parametrize("design", [STRAFER, MORTAR_CAR], ids=lambda design: design["name"])
async def test_it_fights_with_designs_of_its_own_in_any_scenario(design):
    seen = await watch("duel", [0], [buy(design, 3), buy("chaser", 2), buy("howitzer")])

    assert not missing(seen, design["name"], "Chaser")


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


async def test_it_fights_with_ships_that_it_has_bought():
    seen = await watch("landing", [0], [buy("interceptor"), buy("high-angle-railgun", 2)])

    assert not missing(seen, "Interceptor", "High-angle railgun")
