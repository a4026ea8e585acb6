"""A referee's commands. Each is a record in the history, so a replay does it again."""

from typing import Final

from counterfire_engine.refereeing import check_act, require_side
from counterfire_engine.victory import Outcome
from counterfire_protocol.acts import Docketed, RefereeCommand
from counterfire_protocol.codec import pack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.records import COMMAND, CommandRecord, versioned
from counterfire_server.matches.match import Match
from counterfire_server.matches.recesses import (
    call_recess,
    end_recess,
)
from counterfire_server.matches.seats import Seat

# They all take effect in one turn, which must not hold up other matches.
ACTS_A_WINDOW: Final = 32


def officiate(match: Match, seat: Seat, deed: RefereeCommand) -> bytes:
    """Returns the ack. Only the referee waits for an act, so no delay tells a player of one."""
    if deed["type"] == "recess":
        _require_change(match, deed["stopped"])
    take_deed(match, deed)
    ack = pack({"type": "ack", "id": deed["id"]})
    record = CommandRecord(seat.number, deed["id"], [], False, False, ack, deed=deed)
    seat.needs = match.journal.add(versioned(COMMAND, *record)).after + 1
    if deed["type"] == "rule":
        match.end()
    elif deed["type"] != "recess":
        match.tell(seat, pack({"type": "docket", "window": match.window, "acts": docket(match)}))
    elif deed["stopped"]:
        call_recess(match, "referee")
    else:
        end_recess(match)
    match.tell(seat, ack)
    return ack


def take_deed(match: Match, deed: RefereeCommand) -> None:
    """Its effect on the battle. If it is refused, nothing changes."""
    battle = match.battle
    if deed["type"] == "act":
        if len(battle.docket) >= ACTS_A_WINDOW:
            text = f"A window takes {ACTS_A_WINDOW} acts. Take one back, or wait for the next."
            raise RequestError("bad_act", text)
        check_act(battle.trackers, deed["act"], list(battle.docket.values()))
        battle.docket[deed["id"]] = deed["act"]
    elif deed["type"] == "retract":
        if battle.docket.pop(deed["act"], None) is None:
            raise RequestError("bad_act", f"No act {deed['act']} is waiting in this window.")
    elif deed["type"] == "rule":
        if deed["winner"] is not None:
            require_side(match.content.setup, deed["winner"])
        battle.outcome = Outcome(deed["winner"], "ruling")
        battle.docket.clear()


def docket(match: Match) -> list[Docketed]:
    return [{"id": number, "act": act} for number, act in match.battle.docket.items()]


def _require_change(match: Match, stopped: bool) -> None:
    if not match.started:
        raise RequestError("bad_act", "The clock starts once every player has joined.")
    if stopped and match.recess == "referee":
        raise RequestError("bad_act", "You have already stopped the clock.")
    if not stopped and match.recess is None:
        raise RequestError("bad_act", "The clock is already running.")
