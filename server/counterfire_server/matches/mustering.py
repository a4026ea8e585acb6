"""A seat's budget, and the command that spends it."""

from collections import Counter
from typing import Final

from counterfire_engine.buying import (
    affordable,
    open_zones,
    price_force,
    ration,
    replace_force,
    share,
)
from counterfire_engine.content.budgets import is_kept
from counterfire_engine.knowledge.frames import snapshot
from counterfire_engine.world.setup import Setup
from counterfire_protocol.codec import pack
from counterfire_protocol.designs import MAX_BOUGHT, Purchase, Purse
from counterfire_protocol.errors import RequestError
from counterfire_server.matches.match import Match
from counterfire_server.matches.seats import Seat

# Each is stored for good, and made again after a restart.
MUSTERS_A_SEAT: Final = 20


def require_enough(setup: Setup, budget: int) -> None:
    """A side that never musters must still have something to fight with."""
    for number, side in enumerate(setup.scenario.sides):
        if not affordable(setup, number, budget):
            least = side.seats * min(setup.rules.units[force.type].price for force in side.forces)
            text = f"That budget buys {side.name} nothing. Give at least {least:,}."
            raise RequestError("bad_setting", text)


def muster(match: Match, seat: Seat, force: list[Purchase]) -> None:
    """If it is refused, nothing changes."""
    budget = match.terms.budget
    if budget is None:
        raise RequestError("bad_force", "This match has no budget, so its forces are fixed.")
    if match.window > 0:
        raise RequestError("bad_force", "Forces are bought in window 0, which has closed.")
    if seat.musters >= MUSTERS_A_SEAT:
        raise RequestError("forbidden", f"A seat can muster {MUSTERS_A_SEAT} times. Say ready.")
    lines = price_force(match.content.setup, seat.number, force, budget)
    battle = match.battle
    replace_force(battle.world, match.sides[seat.side], battle.trackers, seat.number, lines)
    seat.musters += 1
    seat.bought = force
    for mate in match.seats:
        if mate.side == seat.side:
            mate.keepsakes.clear()  # they may hold units that are gone


def announce_muster(match: Match, buyer: Seat) -> int:
    """Only its own side hears. Returns the size of the message."""
    news = {"seat": buyer.number, "purse": purse(match, buyer)}
    message = pack({"type": "mustered", **news, "snapshot": snapshot(match.sides[buyer.side])})
    for seat in match.seats:
        if seat.side == buyer.side:
            match.tell(seat, message)
    return len(message)


def purse(match: Match, seat: Seat) -> Purse | None:
    setup, budget = match.content.setup, match.terms.budget
    if budget is None or match.window > 0 or seat.role != "player":
        return None
    forces = [force for force in affordable(setup, seat.side, budget) if force.seat == seat.number]
    kept = Counter(force.kind.name for force in forces if is_kept(force.spec, setup.rules))
    given = Counter(force for force in forces if not is_kept(force.spec, setup.rules))
    bought = seat.bought
    if bought is None:
        bought = [{"type": f.kind.name, "count": n, "zone": f.zone.index} for f, n in given.items()]
    else:
        lines = (line.force for line in match.sides[seat.side].bought)
        given = Counter({force: force.spec.count for force in lines if force.seat == seat.number})
    return {
        "budget": share(setup, seat.side, budget),
        "max_units": ration(setup, MAX_BOUGHT),
        "zones": open_zones(setup, seat.side),
        "kept": [{"type": name, "count": count} for name, count in kept.items()],
        "bought": bought,
        "spent": sum(force.kind.spec.price * count for force, count in given.items()),
        "mustered": seat.bought is not None,
    }
