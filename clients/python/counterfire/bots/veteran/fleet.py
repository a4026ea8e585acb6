"""A fleet on a star map: how it forms up, and which job each ship has."""

from typing import Final

from counterfire.bots.veteran import broadsides, cordon, helm, lanes, running, space_mines
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_FEINT: Final = 0.4


async def form_up(now: Situation) -> list[Order]:
    """Before one lane, unless the warships are a feint. A blockade's pickets take the others."""
    if now.game.window or not now.briefing["space"]:
        return []
    ways = helm.survey(now)
    main = now.dice.choice(ways)
    cargo = now.dice.choice(ways) if now.dice.random() < _FEINT else main
    unwatched = [lane for lane in ways if lane is not main]
    now.dice.shuffle(unwatched)
    planned = await space_mines.sow(now, ways)
    for unit in now.units:
        if now.kind(unit)["minefield"]:
            continue
        lane = cargo if unit.vital else main
        if now.errand == "intercept" and cordon.picket(now, unit) and unwatched:
            lane = unwatched.pop()
        places = [now.anywhere(now.zone(unit)) for _ in range(6 * TRIES)]
        planned += await now.deploy(unit, sorted(places, key=lane.aside)[:TRIES])
    return planned


async def sail(now: Situation, ship: Unit) -> list[Order]:
    lane = lanes.nearest(helm.survey(now), now.place(ship))
    shots = await broadsides.fire(now, ship, space_mines.suspect(now, ship, lane))
    if not ship.top_speed:
        return shots
    if now.errand == "deliver":
        return shots + await (running.run if ship.vital else running.escort)(now, ship, lane)
    if now.errand == "intercept":
        return shots + await cordon.bar(now, ship, lane)
    return shots + await helm.give_battle(now, ship)
