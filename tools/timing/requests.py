"""Each request that a player can send to a match, as large as the limits allow."""

from contextlib import suppress
from functools import partial
from itertools import cycle, islice

import counterfire
from counterfire import Game, Order, RequestError, orders
from counterfire_protocol.bounds import MAX_ORDERS, MAX_PREVIEWS
from timing.bench import Bench, own_bench, play_window, send
from timing.grounds import SIZES, own_content


async def requests() -> None:
    """Every request of a match, with 24 and 240 units a side."""
    async with own_bench() as bench:
        for units in 24, 240:
            bench.column(f"{units} units")
            await _battle(bench, "reference", units=units)
        bench.print("`reference`")


async def largest() -> None:
    """The same on the largest map, with the most units, that a host's content may have."""
    with own_content("hills") as content:
        async with own_bench(content) as bench:
            for size in SIZES:
                bench.column(str(size))
                await _battle(bench, f"hills-{size.cells}")
            bench.print("A host's hills")


async def routes() -> None:
    """Routes through a maze that fills the map."""
    with own_content("maze") as content:
        async with own_bench(content) as bench:
            for size in SIZES:
                bench.column(f"{size.cells:,} cells across")
                seating = partial(bench.seated, f"maze-{size.cells}")
                game, enemy = await bench.time("The first `create`, and joining", seating, 1)
                x, y = size.far_corner()
                goals = {
                    "a quarter of the way": (x // 4, y // 4),
                    "to the far corner": (x, y),
                    "to an island": size.island(),
                }
                for name, goal in goals.items():
                    moves = moves_to(game, [goal], MAX_ORDERS)
                    await bench.time(f"A preview {name}", partial(game.preview, moves[:1]))
                    await bench.time(f"{len(moves)} moves {name}", partial(game.order, moves), 1)
                    await play_window([game, enemy])
            bench.print("A host's maze")


def moves_to(game: Game, goals: list[tuple[int, int]], count: int) -> list[Order]:
    pairs = islice(zip(cycle(game.units), cycle(goals)), count)
    return [orders.move(unit, goal, near=True) for unit, goal in pairs]


async def _babble(game: Game) -> None:
    order = {"kind": "hold", **dict.fromkeys(range(55))}
    with suppress(RequestError):
        await send(game, "orders", window=game.window, orders=[order] * MAX_ORDERS)


async def _battle(bench: Bench, scenario: str, **terms: int) -> None:
    create = partial(counterfire.create, bench.url, scenario, referee=True, broadcast=2, **terms)
    await bench.time("The first `create`", create, 1)
    await bench.time("The first for teams of four", partial(create, team=4), 1)
    *invitations, referees = await bench.time("`create`", create)
    await bench.time("`about`", partial(counterfire.about, referees))
    joining = counterfire.join_as_referee(referees, "Timer")
    referee = await bench.time("A referee's `join`", lambda: bench.keep(joining), 1)
    join = partial(counterfire.join, name="Timer", accept=True)
    enemy = await bench.keep(join(invitations[1]))
    game = await bench.time("`join`", lambda: bench.keep(join(invitations[0])), 1)
    await bench.time("`briefing`", partial(send, game, "briefing"))
    await bench.time("`workshop`", game.workshop)
    await bench.time("The window of deployment", partial(play_window, [game, enemy]), 1)
    await _questions(bench, game, enemy)
    await bench.time("A window", partial(play_window, [game, enemy]), 17)
    await bench.time("`coverage`", game.coverage)
    await bench.time("`say`", partial(game.say, "!" * 300), 1)
    await bench.time("A referee's `survey`", referee.survey)
    watching = counterfire.watch(bench.url, game.match)
    await bench.time("`watch`", lambda: bench.keep(watching), 1)
    await bench.time("`resign`", game.resign, 1)
    await bench.time("`replay`", game.replay)
    await bench.time("`review`", game.review, 2)
    await bench.time("`rematch`", partial(send, game, "rematch"), 1)


async def _questions(bench: Bench, game: Game, enemy: Game) -> None:
    goals = [(unit.x, unit.y) for unit in enemy.units]
    chart = (await game.briefing())["chart"]
    edge = min(chart["width"], chart["height"]) * chart["cell"] - 1
    moves = moves_to(game, [(edge, edge * n // 16) for n in range(16)], MAX_ORDERS)
    types = await game.types()
    guns = cycle(unit for unit in game.units if types[unit.type]["weapons"])
    pairs = islice(zip(guns, cycle(goals)), MAX_ORDERS)
    shots = [orders.fire(gun, goal, impact_turn=2000) for gun, goal in pairs]
    faulty = [{"kind": "move", "unit": "", "x": -1, "why": 0}]  # as many faults as are named
    for name, given in ("moves", moves), ("timed shots", shots), ("faulty", faulty * MAX_ORDERS):
        asked = given[:MAX_PREVIEWS]
        await bench.time(f"`preview`: {len(asked)} {name}", partial(game.preview, asked))
        await bench.time(f"`orders`: {len(given)} {name}", partial(game.order, given), 1)
        await play_window([game, enemy])
    await bench.time("A message that is all faults", partial(_babble, game))
    await game.order(moves)
    units = [move["unit"] for move in moves[:MAX_PREVIEWS]]
    await bench.time(f"`timetable`: {len(units)}", partial(send, game, "timetable", units=units))
    await bench.time("`look`", partial(game.look, game.units[-1], goals[0]))
    await bench.time("`undo`", game.undo, 1)
    for own, other in (game, enemy), (enemy, game):
        await own.order(moves_to(own, [(unit.x, unit.y) for unit in other.units], MAX_ORDERS))
