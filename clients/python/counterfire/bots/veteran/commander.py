"""The strongest opponent. It gives each unit a job, going by its type and the side's objectives."""

from counterfire.bot import Bot
from counterfire.bots.veteran import (
    ambush,
    artillery,
    bridgehead,
    convoy,
    deployment,
    driving,
    emissions,
    flares,
    fleet,
    flying,
    gear,
    gunnery,
    holding,
    hunting,
    minefields,
    orbit,
    pathfinding,
    raiding,
    rockets,
    scouting,
    sentries,
    skirting,
    soldiers,
    stronghold,
    support,
    troops,
)
from counterfire.bots.veteran.memory import Memory
from counterfire.bots.veteran.roads import Roads
from counterfire.bots.veteran.situation import Situation
from counterfire.game import Game
from counterfire_protocol.bounds import MAX_ORDERS
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit


class Veteran(Bot):
    """It needs nothing from earlier windows, so it takes over a match at any point."""

    _roads: Roads | None = None
    _memory: Memory | None = None

    async def orders(self, game: Game) -> list[Order]:
        if game.view.defeated:
            return []
        briefing = await game.briefing()
        self._roads = self._roads or Roads(briefing["chart"])
        self._memory = self._memory or Memory()
        self._memory.update(game.view)
        now = Situation(game, briefing, await game.types(), self._roads, self._memory)
        planned = await convoy.form_column(now) + await ambush.lie_in_wait(now)
        planned += await raiding.choose_the_way_in(now)
        planned += await sentries.post(now) + await bridgehead.post_watchers(now)
        planned += await stronghold.dig_in(now) + await pathfinding.choose_the_approach(now)
        planned += await minefields.lay(now) + troops.embark(now)
        planned += await fleet.form_up(now) + await orbit.hide(now)
        planned += await deployment.deploy(now)
        for unit in now.units:
            if now.kind(unit)["ship"]:
                planned += await _ship(now, unit)
            elif troops.riding(now, unit):
                planned += troops.dismount(now, unit)
            else:
                planned += gear.manage(now, unit)
                planned += await skirting.skirt(now, unit, await _job(now, unit))
        return planned[:MAX_ORDERS]


async def _ship(now: Situation, ship: Unit) -> list[Order]:
    if now.kind(ship)["minefield"]:
        return []
    job = fleet.sail if now.briefing["space"] else orbit.support
    return emissions.manage(now, ship) + await gunnery.engage(now, ship) + await job(now, ship)


async def _job(now: Situation, unit: Unit) -> list[Order]:
    kind = now.kind(unit)
    if (answer := await orbit.beneath(now, unit)) is not None:
        return answer
    shots = await gunnery.engage(now, unit) if kind["engages"] else []
    if kind["soldier"]:
        return await soldiers.act(now, unit) + shots
    if flares.serves_sentries(now, unit):
        return await flares.support(now, unit)
    if halt := troops.set_down_sappers(now, unit):
        return halt + shots
    if (part := await bridgehead.job(now, unit)) is not None:
        return shots + part
    if rockets.stands_off(kind) and now.errand != "deliver":
        return shots + await rockets.battery(now, unit)
    lobs = artillery.indirect_mount(kind, unit) is not None
    if kind["ceiling"] and kind["engages"]:
        return shots + await flying.attack(now, unit)
    if now.errand == "strike" and now.goal and not (kind["weapons"] or unit.z) and unit.top_speed:
        return await pathfinding.probe(now, unit, now.goal)
    if now.errand == "defend" and now.goal and kind["role"] == "anti-air" and not kind["engages"]:
        return await stronghold.flak(now, unit)
    if kind["towed"]:
        return shots + await artillery.towed_gun(now, unit)
    if kind["brake"] and not kind["ceiling"] and (now.errand != "contest" or not lobs):
        return shots + await driving.drive(now, unit)
    if now.errand == "contest" and now.briefing["objectives"] and not kind["engages"]:
        if kind["role"] in holding.SKIRMISHERS:
            return await holding.skirmish(now, unit)
        if kind["role"] == "anti-air":
            return await support.flak(now, unit)
    if lobs or (kind["weapons"] and not kind["engages"] and unit.mounts[0].stock[0]):
        return shots + (await artillery.gun(now, unit) or await hunting.stalk(now, unit))
    if kind["ceiling"] or kind["role"] == "satellite":
        return await scouting.overfly(now, unit)
    if kind["role"] == "radar":
        return await support.radar(now, unit)
    if kind["role"] == "point-defence":
        return await support.laser(now, unit)
    if kind["role"] == "tractor" and artillery.heaviest_towed(now):
        return await artillery.tractor(now, unit)
    if kind["engages"]:
        return shots + await driving.drive(now, unit)
    if "move" in kind["orders"]:
        return await (hunting.search if hunting.wanted(now, unit) else scouting.scout)(now, unit)
    return []
