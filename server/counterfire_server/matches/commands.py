"""What a seated client can ask of its match."""

from typing import Final

from counterfire_engine.command.desk import NODES_A_MESSAGE, forecasts, standings, take_orders
from counterfire_engine.movement.routing import Budget
from counterfire_protocol.codec import Faults, Raw, pack, unpack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.orders import Order
from counterfire_protocol.requests import Command, GetBriefing, Invite, Preview
from counterfire_server.matches.admission import invite
from counterfire_server.matches.match import Match
from counterfire_server.matches.records import COMMAND, CommandRecord, read_records, versioned
from counterfire_server.matches.seats import Seat

# Each is stored for good, so one window cannot take them without end.
COMMANDS_A_WINDOW: Final = 500

_NO_FAULTS: Final[Faults] = {}
_UNLIMITED: Final = 2**60
_NODES_A_RETRY: Final = 3000  # it reads the recent history, and is charged as this much routing


def serve(
    match: Match, seat: Seat, request: Command | Preview | Invite | GetBriefing, faults: Faults
) -> int:
    """Answer a request, and return the nodes of route-finding that it used."""
    budget = Budget(NODES_A_MESSAGE)
    if request["type"] == "preview":
        _require_player(seat)
        side = match.sides[seat.side]
        answers = forecasts(side, seat.number, request["orders"], faults, budget)
        match.tell(seat, pack({"type": "previewed", "id": request["id"], "forecasts": answers}))
    elif request["type"] == "briefing":
        reply = {"type": "briefing", "id": request["id"], "briefing": Raw(match.content.briefing)}
        match.tell(seat, pack(reply))
    elif request["type"] == "invite":
        _require_player(seat)
        _require_running(match)
        invite(match, seat, request)
    elif request["id"] <= seat.last_id:
        budget.nodes -= _NODES_A_RETRY
        match.tell(seat, _earlier_ack(match, seat, request["id"]))
    else:
        _command(match, seat, request, faults, budget)
    return NODES_A_MESSAGE - budget.nodes


def restore_commands(match: Match, log: list[bytes]) -> None:
    """Give again the orders that were acknowledged in the window that is still open."""
    pending: list[CommandRecord] = []
    for record in read_records(log):
        if isinstance(record, CommandRecord):
            pending.append(record)
        else:
            pending.clear()
    for record in pending:
        apply_command(match, record)


def apply_command(match: Match, record: CommandRecord) -> None:
    seat = match.seats[record.seat]
    take_orders(match.sides[seat.side], seat.number, record.orders, _NO_FAULTS, Budget(_UNLIMITED))
    _note(match, seat, record.id, record.ready, record.resigned)


def _command(match: Match, seat: Seat, request: Command, faults: Faults, budget: Budget) -> None:
    _require_running(match)
    _require_player(seat)
    resigning = request["type"] == "resign"
    if request["type"] != "resign":
        _require_open_window(match, seat, request["window"], request.get("ready", False))
    ready = bool(request.get("ready", seat.ready))
    ack: dict[str, object] = {"type": "ack", "id": request["id"]}
    taken: list[Order] = []
    if request["type"] == "orders":
        side = match.sides[seat.side]
        taken, refused = take_orders(side, seat.number, request["orders"], faults, budget)
        if refused:
            ack["refused"] = refused
        if taken and not request.get("ready"):
            ack["units"] = standings(side, taken)
    reply = pack(ack)
    record = versioned(COMMAND, seat.number, request["id"], taken, ready, resigning, reply)
    match.hold_side(seat.side, match.journal.add(record))
    match.tell(seat, reply)
    _note(match, seat, request["id"], ready, resigning)
    if resigning and not match.started:
        match.abandon()
    elif resigning and match.battle.outcome is not None:
        match.end()


def _note(match: Match, seat: Seat, command_id: int, ready: bool, resigning: bool) -> None:
    seat.last_id = command_id
    seat.ready = ready
    seat.commands += 1
    if resigning:
        seat.resigned = True
        if all(mate.resigned for mate in match.players if mate.side == seat.side):
            match.battle.resign(seat.side)


def _earlier_ack(match: Match, seat: Seat, command_id: int) -> bytes:
    for record in match.journal.recent():
        if isinstance(record, CommandRecord) and (record.seat, record.id) == (
            seat.number,
            command_id,
        ):
            ack = unpack(record.ack)
            if command_id < seat.last_id or not seat.commands:
                ack.pop("units", None)  # a later command or window has overtaken them
            return pack(ack)
    raise RequestError(
        "stale_id", f"This seat has used ids up to {seat.last_id}. Give a new command a higher one."
    )


def _require_player(seat: Seat) -> None:
    if seat.role != "player":
        raise RequestError("forbidden", f"A {seat.role} cannot do that. Ask for a player's invite.")
    if seat.resigned:
        raise RequestError("forbidden", "You have resigned. You can watch until the match ends.")


def _require_running(match: Match) -> None:
    if match.result is not None:
        raise RequestError("match_over", "The match is over. Create another to play again.")


def _require_open_window(match: Match, seat: Seat, window: int, ready: bool) -> None:
    if window != match.window:
        raise RequestError(
            "stale_window",
            f"That was for window {window}, but window {match.window} is open. "
            "Look at the latest turns, and send it again for this one.",
        )
    # One more is let through if it readies the seat, so that the limit cannot stall a match.
    if seat.commands >= COMMANDS_A_WINDOW + ready:
        raise RequestError(
            "forbidden",
            f"A seat can send {COMMANDS_A_WINDOW} commands in one window. Say ready, or wait.",
        )
