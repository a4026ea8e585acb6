"""What a seated client can ask of its match, and who answers each request."""

from counterfire_engine.command.desk import NODES_A_MESSAGE
from counterfire_engine.movement.routing import Budget
from counterfire_protocol.acts import RefereeCommand
from counterfire_protocol.codec import Faults, Raw, pack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.gallery import Share, Survey
from counterfire_protocol.requests import Command, Declare, Invite, Leave, Question
from counterfire_protocol.talk import Talk
from counterfire_server.matches.admission import declare, invite
from counterfire_server.matches.commands import (
    BYTES_A_NODE,
    require_player,
    require_running,
    take_command,
    take_referees_command,
)
from counterfire_server.matches.leaving import give_up_seat
from counterfire_server.matches.match import Match
from counterfire_server.matches.overview import share, survey
from counterfire_server.matches.questions import answer
from counterfire_server.matches.seats import Seat
from counterfire_server.matches.spectators import send_away, stop_watching
from counterfire_server.matches.talk import talk


def serve(
    match: Match,
    seat: Seat,
    request: Command | Question | Invite | Declare | Leave | Talk | Share | Survey | RefereeCommand,
    faults: Faults,
) -> int:
    """Answer a request, and return the nodes of route-finding that it used."""
    if seat.parting is not None:
        raise seat.parting[1]
    budget = Budget(NODES_A_MESSAGE)
    if request["type"] == "orders" and request["id"] > seat.last_id:  # by far the most frequent
        take_command(match, seat, request, faults, budget)
    elif request["type"] == "briefing":
        reply = {"type": "briefing", "id": request["id"], "briefing": Raw(match.content.briefing)}
        match.tell(seat, pack(reply))
    elif request["type"] == "invite":
        if seat is not match.referee:
            require_player(seat)
        require_running(match)
        invite(match, seat, request)
    elif request["type"] == "share":
        share(match, seat, request)
    elif request["type"] == "survey":
        budget.nodes -= survey(match, seat, request) // BYTES_A_NODE
    elif request["type"] == "declare":
        declare(match, seat, request)
    elif (
        request["type"] == "preview"
        or request["type"] == "look"
        or request["type"] == "coverage"
        or request["type"] == "timetable"
    ):
        if request["type"] == "preview" or seat is match.referee:
            require_player(seat)
        match.tell(seat, pack(answer(match.sides[seat.side], seat.number, request, faults, budget)))
    elif request["type"] == "leave" and "seat" not in request:
        require_running(match)
        if seat.role == "spectator":
            stop_watching(match, seat, request)
        else:
            require_player(seat)
            give_up_seat(match, seat, request)
    elif request["id"] <= seat.last_id:
        match.tell(seat, _earlier_ack(seat, request["id"]))
    elif request["type"] == "leave":
        require_player(seat)
        require_running(match)
        send_away(match, seat, request)
    elif (
        request["type"] == "say"
        or request["type"] == "mute"
        or request["type"] == "mark"
        or request["type"] == "unmark"
    ):
        talk(match, seat, request)
    elif (
        request["type"] == "act"
        or request["type"] == "retract"
        or request["type"] == "recess"
        or request["type"] == "rule"
    ):
        take_referees_command(match, seat, request)
    else:
        take_command(match, seat, request, faults, budget)
    return NODES_A_MESSAGE - budget.nodes


def _earlier_ack(seat: Seat, command_id: int) -> bytes:
    if (ack := seat.acks.by_id().get(command_id)) is not None:
        return ack
    raise RequestError(
        "stale_id", f"This seat has used ids up to {seat.last_id}. Give a new command a higher one."
    )
