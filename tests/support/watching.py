"""Seeded games between veterans, and a count of what they were seen to do."""

from collections import Counter

from counterfire import METRE
from counterfire.bots import Veteran
from counterfire_arena.games import play_table
from counterfire_server.matches.offline import Table
from support.battles import secret_of
from support.twins import content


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
