"""The largest battle that players can set up from the built-in scenarios."""

from functools import partial

from counterfire_protocol.bounds import MAX_SEATS, MAX_SIDES
from counterfire_protocol.designs import MAX_BOUGHT, MAX_DESIGNS
from counterfire_server.matches.mustering import MUSTERS_A_SEAT
from timing.bench import Bench, own_bench, play_window
from timing.designer import trucks
from timing.requests import moves_to


async def crowd() -> None:
    """A `duel` of 2, 8 and 32 seats, in which each buys all that it may."""
    async with own_bench() as bench:
        for sides, team in (2, 1), (2, 4), (MAX_SIDES, MAX_SEATS // MAX_SIDES):
            bench.column(f"{sides * team} seats")
            await _battle(bench, sides, team)
        bench.print("`duel`, with all the trucks allowed")


async def _battle(bench: Bench, sides: int, team: int) -> None:
    games = await bench.seated("duel", sides=sides, team=team, budget=10**9)
    force = trucks(MAX_DESIGNS * games[0].purse["max_units"] // MAX_BOUGHT)
    for game in games[1:]:
        await game.muster(force)
    await bench.time("`muster`", partial(games[0].muster, force), MUSTERS_A_SEAT)
    await bench.time_waking(games)
    games = [await bench.resume(game) for game in games]
    await bench.time("The window of deployment", partial(play_window, games), 1)
    chart = (await games[0].briefing())["chart"]
    middle = chart["width"] * chart["cell"] // 2, chart["height"] * chart["cell"] // 2
    for game in games:
        await game.order(moves_to(game, [middle], MAX_BOUGHT))
    await bench.time("A window, as all close in", partial(play_window, games), 5)
    await bench.time("`coverage`", games[0].coverage)
    await bench.time("`resume` from memory", partial(bench.resume, games[0]))
