"""Reading a match back from what the store has. No turn is run again."""

import asyncio
from collections.abc import Iterator
from time import perf_counter
from typing import Final

from counterfire_engine.saving.battles import load_battle
from counterfire_protocol.records import (
    CHANGES,
    COMMAND,
    TALK,
    CommandRecord,
    fields_of,
    inflate,
    kind_of,
    split_records,
)
from counterfire_server.matches.commands import apply_command
from counterfire_server.matches.gallery import Gallery
from counterfire_server.matches.journal import Journal
from counterfire_server.matches.match import Clock, Match
from counterfire_server.matches.pace import Pace
from counterfire_server.matches.seats import Seat
from counterfire_server.matches.talk import restore_acks
from counterfire_server.matches.terms import Content, Terms
from counterfire_server.store.interface import Stored

_SLICE_S: Final = 0.002


def terms_of(roster: bytes) -> Terms:
    return Terms(*fields_of(roster)[0])


def seats_of(roster: bytes) -> list[Seat]:
    return [Seat(*fields) for fields in fields_of(roster)[1]]


def load_match(match_id: str, lease: str, stored: Stored, content: Content, clock: Clock) -> Match:
    match = _as_the_window_opened(match_id, lease, stored, content, clock)
    for _ in _restore_commands(match, stored):
        pass
    return match


async def load_in_slices(
    match_id: str, lease: str, stored: Stored, content: Content, clock: Clock
) -> Match:
    """The open window can hold the work of hundreds of messages, so others are served meanwhile."""
    began = perf_counter()
    match = _as_the_window_opened(match_id, lease, stored, content, clock)
    for _ in _restore_commands(match, stored):
        if perf_counter() - began > _SLICE_S:
            await asyncio.sleep(0)
            began = perf_counter()
    return match


def _as_the_window_opened(
    match_id: str, lease: str, stored: Stored, content: Content, clock: Clock
) -> Match:
    terms = terms_of(stored.roster)
    roster = fields_of(stored.roster)
    seats = seats_of(stored.roster)
    records = split_records(stored.log)
    kinds = [kind_of(record) for record in records]
    changes = [
        fields_of(record)[1:]
        for record, kind in zip(records, kinds, strict=True)
        if kind == CHANGES
    ]
    states = [fields_of(stored.state), *changes]
    window, marks, progress, _ = states[-1]
    battle = load_battle(content.setup, terms.secret, *(state[-1] for state in states))
    match = Match(match_id, terms, content, seats, battle, Journal(match_id, lease, stored), clock)
    match.window = window
    match.marks = marks
    match.due = stored.due
    if len(roster) > 2:
        match.pace = Pace.load(roster[2])
    match.result = match.reckon_result()
    match.leased = match.result is None
    for record, kind in zip(records, kinds, strict=True):
        if kind == TALK:
            match.minutes.read(len(record), *fields_of(record)[1:])
    if match.gallery is not None:
        earlier = inflate(stored.last_chunk) if stored.last_chunk else b""
        match.gallery = Gallery(terms.broadcast, window, match.result)
        match.gallery.recall(earlier + match.journal.unsealed())
    for seat, (last_id, resigned) in zip(match.commanders(), progress, strict=True):
        seat.last_id = last_id
        seat.resigned = resigned
    return match


def _restore_commands(match: Match, stored: Stored) -> Iterator[None]:
    """Read back what retries and resumes need, and give again the open window's orders.

    It yields before each step.
    """
    earlier = [inflate(stored.last_chunk)] if stored.last_chunk else []
    pending: list[CommandRecord] = []
    for record in split_records([*earlier, match.journal.unsealed()]):
        yield
        if kind_of(record) == COMMAND:
            pending.append(CommandRecord(*fields_of(record)[1:]))
            continue
        match.journal.remember(record)
        for command in pending:
            match.seats[command.seat].acks.add(command.id, command.ack)
            if command.left:
                match.seats[command.seat].acks.clear()
        pending.clear()
    for command in pending:
        yield
        apply_command(match, command)
    restore_acks(match)
