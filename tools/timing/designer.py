"""The requests that need no battle: the lobby's, the designer's, and mustering."""

from functools import partial
from itertools import count

import counterfire
from counterfire import Account, Design, buy
from counterfire.asking import ask
from counterfire_engine.content.library import builtin_catalogue
from counterfire_protocol.designs import MAX_BOUGHT, MAX_DESIGNS, Purchase
from timing.bench import own_bench


def trucks(designs: int) -> list[Purchase]:
    """With the most designs, as many units as a seat may buy."""
    truck = builtin_catalogue()["designs"]["q-truck"]
    return [buy({**truck, "name": f"Q{n}"}, MAX_BOUGHT // MAX_DESIGNS) for n in range(designs)]


async def designer() -> None:
    """Scenarios, accounts, the workshop, and appraising and mustering designs."""
    stock = builtin_catalogue()["designs"]
    ship: Design = max(stock.values(), key=lambda design: len(design.get("mounts", [])))
    crammed = {"kind": "recessed", "weapons": ["vehicle-mg"] * 20}
    async with own_bench() as bench:
        url, names = bench.url, (f"Timer {n}" for n in count())
        bench.column("One")
        await bench.time("`scenarios`", partial(counterfire.scenarios, url))
        await bench.time("`guest`", partial(Account.guest, url, "Timer"))
        await bench.time("`register`", lambda: Account.register(url, next(names), "long enough"), 2)
        await bench.time("`workshop`", partial(counterfire.workshop, url))
        game, _ = await bench.seated("duel", budget=10**9)
        for head, many in ("One", 1), (str(MAX_DESIGNS), MAX_DESIGNS):
            bench.column(head)
            for name, design in {
                "the largest stock ship": ship,
                "a car with 40 guns": {**stock["escort"], "mounts": [crammed] * 2},
            }.items():
                request = {"type": "appraise", "designs": [design] * many}
                await bench.time(f"`appraise` {name}", partial(ask, url, request, False))
            await bench.time("`muster` an armed truck", partial(game.muster, trucks(many)))
        bench.print("Request")
