"""Stopping and restarting a match's clock, and carrying what its players have agreed."""

from typing import TYPE_CHECKING

from counterfire_protocol.offers import Motion
from counterfire_protocol.replies import Recess
from counterfire_server.matches.pace import LEAST_AFTER_RECESS_MS, LONGEST_RECESS_MS

if TYPE_CHECKING:
    from counterfire_server.matches.match import Match


def call_recess(match: "Match", by: Recess) -> None:
    """Stop the clock of a match that has started, or take over a recess; and tell everyone."""
    now = match.clock()
    if match.recess is None:
        match.pace.left_ms = max((match.due or 0) - now, 0)
    match.pace.recess = by
    match.pace.offers.pop("pause", None)
    match.due = now + LONGEST_RECESS_MS
    publish_pace(match)


def end_recess(match: "Match") -> None:
    if match.recess is not None:
        least = min(match.terms.clock_ms, LEAST_AFTER_RECESS_MS)
        match.due = match.clock() + max(match.pace.left_ms, least)
        match.pace.recess = None
        publish_pace(match)


def publish_pace(match: "Match") -> None:
    match.store_roster()
    match.tell_seats(match.seats)


def agreed(match: "Match", motion: Motion) -> bool:
    """The server's bots go along with a pause, and never with a draw."""
    asked = [seat for seat in match.contenders() if seat.bot is None or motion == "draw"]
    agreeing = match.pace.offers.get(motion, [])
    return len(asked) > 0 and all(seat.number in agreeing for seat in asked)


def carry_motions(match: "Match") -> None:
    if match.result is None and agreed(match, "draw"):
        match.decree(None, "agreement")
    elif match.result is None and agreed(match, "pause"):
        call_recess(match, "players")
