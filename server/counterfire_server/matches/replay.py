"""Replay files: a header, then the match's stored chunks. Only `verify` ever runs a turn again."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO, Final

import msgpack

from counterfire_engine import RULES
from counterfire_engine.world.setup import Setup
from counterfire_protocol.codec import pack
from counterfire_server.matches.commands import apply_command
from counterfire_server.matches.match import Match
from counterfire_server.matches.records import (
    FORMAT,
    CommandRecord,
    FormatError,
    Record,
    WindowRecord,
    inflate,
    read_records,
)
from counterfire_server.matches.seats import Seat
from counterfire_server.matches.terms import Content, Terms

_MAGIC: Final = "counterfire replay"


def replay_part(match: Match, chunk: bytes | None) -> bytes:
    """A chunk as the file holds it; or, for None, the header."""
    if chunk is not None:
        return pack(chunk)
    return pack(
        {
            "kind": _MAGIC,
            "format": FORMAT,
            "rules": match.terms.rules,
            "match": match.id,
            "secret_hash": match.terms.secret_hash,
            "secret": match.terms.secret,
            "units": match.terms.units,
            "budget": match.terms.budget,
            "average_damage": match.terms.average_damage,
            "players": [seat.name for seat in match.players],
            "content": match.content.stored,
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
    parts = msgpack.Unpacker(file)
    try:
        header = next(parts)
        if header["kind"] != _MAGIC:
            raise ValueError
    except (StopIteration, ValueError, TypeError, LookupError, msgpack.BufferFull):
        raise FormatError("it is not a Counterfire replay") from None
    if header.get("format") not in range(1, FORMAT + 1):
        raise FormatError(
            f"it is in format {header.get('format')}; this version reads up to {FORMAT}"
        )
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
    match = Match.create("", "", terms, content, seats, lambda: 0)
    for record in records:
        if match.result is not None:
            return False, "It goes on after the end of the match.", match.window
        if isinstance(record, CommandRecord):
            apply_command(match, record)
            continue
        if record.result and record.result["ending"] == "abandoned":
            match.abandon()
        elif match.battle.outcome is not None:
            match.end()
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
