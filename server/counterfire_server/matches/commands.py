"""The commands that go in a match's history: taking them, and giving them again."""

from typing import Final, cast

from counterfire_engine.command.desk import NODES_A_MESSAGE, take_orders, touched
from counterfire_engine.knowledge.frames import standing
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.movement.routing import Budget
from counterfire_engine.saving.units import Keepsake
from counterfire_engine.world.unit import Unit
from counterfire_protocol.acts import RefereeCommand
from counterfire_protocol.codec import Faults, pack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.orders import Order
from counterfire_protocol.records import COMMAND, FORMAT, CommandRecord
from counterfire_protocol.requests import Command
from counterfire_server.matches.admission import announce_readiness
from counterfire_server.matches.leaving import clear_seat
from counterfire_server.matches.match import Match
from counterfire_server.matches.mustering import announce_muster, muster
from counterfire_server.matches.offers import offer
from counterfire_server.matches.recesses import carry_motions
from counterfire_server.matches.refereeing import officiate, take_deed
from counterfire_server.matches.seats import Seat
from counterfire_server.monitoring.tally import TALLY

# Commands are stored for good, and given again after a restart, so a window takes only so many,
# and only so much in bytes stored and nodes searched.
COMMANDS_A_WINDOW: Final = 500
SPENDING_A_WINDOW: Final = 64 * 1024
_BYTES_AN_ORDER: Final = 40
BYTES_A_NODE: Final = 4  # of snapshots, which are charged as route-finding is

_NO_FAULTS: Final[Faults] = {}
_UNLIMITED: Final = 2**60


def apply_command(match: Match, record: CommandRecord) -> None:
    seat = match.seats[record.seat]
    if record.left:
        clear_seat(match, seat)
        return
    if record.deed is not None:
        _require_referee(seat)
        take_deed(match, record.deed)
        _note(match, seat, record.id, record.ack, ready=False, resigning=False)
        return
    budget = Budget(_UNLIMITED)
    if record.force is not None:
        muster(match, seat, record.force)
    if record.undo:
        _undo(match, seat)
    _take(match.sides[seat.side], seat, record.orders, _NO_FAULTS, budget, record.ready)
    seat.spent += _UNLIMITED - budget.nodes + _BYTES_AN_ORDER * len(record.orders)
    _note(match, seat, record.id, record.ack, record.ready, record.resigned)


def take_command(
    match: Match, seat: Seat, request: Command, faults: Faults, budget: Budget
) -> None:
    require_running(match)
    require_player(seat)
    resigning = request["type"] == "resign"
    if request["type"] == "offer":
        _require_open_window(match, seat, match.window, not request["agree"])
        offer(match, seat, request)
    elif request["type"] != "resign":
        _require_open_window(match, seat, request["window"], bool(request.get("ready")))
    ready = bool(request.get("ready", seat.ready))
    side = match.sides[seat.side]
    reply: dict[str, object] = {"type": "ack", "id": request["id"]}
    taken: list[Order] = []
    declined: list[Order | None] | None = None
    if request["type"] == "orders" and request["orders"]:
        if seat.spent >= SPENDING_A_WINDOW:
            raise RequestError("forbidden", "That is too many orders for one window. Say ready.")
        taken, refused = _take(side, seat, request["orders"], faults, budget, ready)
        seat.spent += NODES_A_MESSAGE - budget.nodes + _BYTES_AN_ORDER * len(taken)
        TALLY.orders += len(taken)
        if refused:
            TALLY.orders_refused += len(refused)
            reply["refused"] = refused
            places = [cast(int, refusal["index"]) for refusal in refused]
            declined = [None if place in faults else request["orders"][place] for place in places]
    force = request["force"] if request["type"] == "muster" else None
    if force is not None:
        muster(match, seat, force)
    undoing = request["type"] == "undo"
    changed = _undo(match, seat) if undoing else []
    company = _company(match, seat)
    told = undoing or not request.get("ready")  # otherwise the next frame shows it the same
    if taken and (told or company):
        changed = touched(side, seat.number, taken)
    ack = pack(reply)
    number, asked = seat.number, request["id"]
    record = pack(
        (FORMAT, COMMAND, number, asked, taken, ready, resigning, ack, undoing, force, declined)
    )
    match.hold_side(seat.side, match.journal.add(record))
    if force is not None:
        budget.nodes -= announce_muster(match, seat) // BYTES_A_NODE
    units = [standing(unit) for unit in changed]
    if units and company:
        news = pack({"type": "ordered", "seat": seat.number, "units": units})
        for mate in company:
            match.tell(mate, news)
    if units and told:
        reply["units"] = units
        reply["undoable"] = len(seat.keepsakes)
        match.tell(seat, pack(reply))
    else:
        match.tell(seat, ack)
    was_ready = seat.ready
    _note(match, seat, asked, ack, ready, resigning)
    if ready != was_ready:
        announce_readiness(match, seat)
    if resigning and not match.started:
        match.abandon()
    elif resigning and match.battle.outcome is not None:
        match.end()
    elif request["type"] == "offer":
        carry_motions(match)


def take_referees_command(match: Match, seat: Seat, deed: RefereeCommand) -> None:
    require_running(match)
    _require_referee(seat)
    # No limit may leave a match stopped, or without a way to end it.
    freeing = deed["type"] == "rule" or (deed["type"] == "recess" and not deed["stopped"])
    window = match.window if deed["type"] == "recess" else deed["window"]
    if window != match.window or not freeing:
        _require_open_window(match, seat, window, ready=False)
    _note(match, seat, deed["id"], officiate(match, seat, deed), ready=False, resigning=False)


def _company(match: Match, seat: Seat) -> list[Seat]:
    """The others who are looking at its side's map."""
    return [s for s in match.seats if s.side == seat.side and s is not seat and s.link is not None]


def _take(
    side: Knowledge, seat: Seat, orders: list[Order], faults: Faults, budget: Budget, ready: bool
) -> tuple[list[Order], list[dict[str, object]]]:
    before = None if ready else Keepsake(touched(side, seat.number, orders))
    taken, refused = take_orders(side, seat.number, orders, faults, budget)
    if taken and before is not None:
        before.narrow(touched(side, seat.number, taken))
        seat.keepsakes.append(before)
    return taken, refused


def _undo(match: Match, seat: Seat) -> list[Unit]:
    if not seat.keepsakes:
        raise RequestError(
            "nothing_to_undo", "No orders have been given since the seat was last ready."
        )
    keepsake = seat.keepsakes.pop()
    keepsake.restore(match.content.setup)
    return keepsake.units


def _note(
    match: Match, seat: Seat, command_id: int, ack: bytes, ready: bool, resigning: bool
) -> None:
    seat.last_id = command_id
    seat.acks.add(command_id, ack)
    seat.ready = ready
    if ready:
        seat.keepsakes.clear()
    seat.commands += 1
    seat.spent += len(ack)
    if resigning:
        match.resign(seat)


def require_player(seat: Seat) -> None:
    if seat.role != "player":
        raise RequestError("forbidden", f"A {seat.role} cannot do that. Ask for a player's invite.")
    if seat.resigned:
        raise RequestError("forbidden", "You have resigned. You can watch until the match ends.")


def _require_referee(seat: Seat) -> None:
    if seat.role != "referee":
        raise RequestError("forbidden", "Only the match's referee can do that.")


def require_running(match: Match) -> None:
    if match.result is not None:
        raise RequestError("match_over", "The match is over. Create another to play again.")


def _require_open_window(match: Match, seat: Seat, window: int, ready: bool) -> None:
    if window != match.window:
        raise RequestError(
            "stale_window",
            f"That was for window {window}, but window {match.window} is open. "
            "Look at the latest turns, and send it again for this one.",
        )
    # One more is let through to say ready or end a recess, so that the limit cannot stall a match.
    if seat.commands >= COMMANDS_A_WINDOW + ready:
        raise RequestError(
            "forbidden",
            f"A seat can send {COMMANDS_A_WINDOW} commands in one window. Say ready, or wait.",
        )
