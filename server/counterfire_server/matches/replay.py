"""Replay files: a header, then the match's stored chunks. Only `verify` ever runs a turn again."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO, cast, get_args

from counterfire_engine import RULES
from counterfire_engine.battle import open_battle
from counterfire_engine.knowledge.frames import packed_snapshots
from counterfire_engine.world.setup import Setup
from counterfire_protocol.codec import Raw, pack
from counterfire_protocol.records import (
    FORMAT,
    CommandRecord,
    Record,
    WindowRecord,
    inflate,
    read_records,
)
from counterfire_protocol.replays import MAGIC, open_replay
from counterfire_protocol.replies import Decree
from counterfire_server.matches.commands import apply_command
from counterfire_server.matches.match import Match
from counterfire_server.matches.seats import NO_SIDE, Seat
from counterfire_server.matches.terms import Content, Terms


def replay_part(match: Match, chunk: bytes | None) -> bytes:
    """A chunk as the file holds it; or, for None, the header."""
    if chunk is not None:
        return pack(chunk)
    terms, setup = match.terms, match.content.setup
    # No frame holds what a side saw in window 0, before it deployed.
    opening = open_battle(setup, terms.secret, terms.units, terms.budget, terms.average_damage)
    return pack(
        {
            "kind": MAGIC,
            "format": FORMAT,
            "rules": terms.rules,
            "match": match.id,
            "secret_hash": terms.secret_hash,
            "secret": terms.secret,
            "units": terms.units,
            "budget": terms.budget,
            "average_damage": terms.average_damage,
            "players": [seat.name for seat in match.players],
            "sides": [seat.side for seat in match.players],
            **({"referee": match.referee.name or ""} if match.referee else {}),
            "content": match.content.stored,
            "briefing": Raw(match.content.briefing),
            "openings": packed_snapshots(opening.sides),
        }
    )


@dataclass(frozen=True)
class Verdict:
    ok: bool
    reason: str
    secret_hash: str
    windows: int


def verify(file: BinaryIO, published_hash: str | None = None) -> Verdict:
    """Run a replay's orders again. Raises `FormatError` if the file is not a replay at all."""
    header, parts = open_replay(file)
    published = str(published_hash or header.get("secret_hash")).strip().lower()
    try:
        ok, reason, windows = _rerun(header, read_records(map(inflate, parts)), published)
    except Exception:  # the engine trusts its orders, and these came from anyone
        ok, reason, windows = False, "The file is damaged.", 0
    if header.get("rules") != RULES:
        reason += f" It was played under rules {header.get('rules')}, and these are rules {RULES}."
    return Verdict(ok, reason, published, windows)


def _rerun(
    header: dict[str, Any], records: Iterator[Record], published: str
) -> tuple[bool, str, int]:
    secret = header["secret"]
    if hashlib.sha256(secret).hexdigest() != published:
        return False, "Its secret does not match the published hash.", 0
    content = Content.from_stored(header["content"])
    size = _size(header, content.setup)
    budget, average = header.get("budget"), bool(header.get("average_damage"))
    terms = Terms(content.digest, RULES, secret, b"", size, 1, False, 0, budget, average)
    seats = [Seat(i, side, "player") for i, side in enumerate(content.setup.seat_sides)]
    if "referee" in header:
        seats.append(Seat(len(seats), NO_SIDE, "referee"))
    match = Match.create("", "", terms, content, seats, lambda: 0)
    for record in records:
        if match.result is not None:
            return False, "It goes on after the end of the match.", match.window
        if isinstance(record, CommandRecord):
            apply_command(match, record)
            continue
        if record.result and record.result["ending"] == "abandoned":
            match.abandon()  # even after a resignation, if nobody had come to take the win
        elif match.battle.outcome is not None:
            match.end()
        elif record.result and record.result["ending"] in get_args(Decree):
            winner, ending = record.result["winner"], cast(Decree, record.result["ending"])
            if winner not in (None, *range(len(match.sides))):
                return False, "Its winner is not one of its sides.", match.window
            if ending == "ruling":
                return False, "It ends in a ruling that no referee made.", match.window
            match.decree(winner, ending)
        else:
            match.resolve()
        write = match.take_write()
        again = [*read_records([*map(inflate, write.chunks), *write.records])][-1]
        assert isinstance(again, WindowRecord)
        if header["rules"] != RULES:  # other rules record other facts, so the frames must do
            again = again._replace(truth=record.truth)
        if again != record:
            return False, f"Window {match.window - 1} comes out differently.", match.window
    if match.result is None:
        return False, "It stops before the end of the match.", match.window
    return True, "Every turn comes out as it was played.", match.window


def _size(header: dict[str, Any], setup: Setup) -> int | None:
    units: int | None = header["units"]
    if units is not None and not 0 < units <= (setup.scenario.max_units or 0):
        raise ValueError("more units than the scenario allows")
    return units
