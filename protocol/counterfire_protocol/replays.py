"""A match's records as the windows of a review, and the header of the file that holds them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO, Final

import msgpack

from counterfire_protocol.codec import unpack
from counterfire_protocol.records import FORMAT, CommandRecord, FormatError
from counterfire_protocol.replies import PastCommand

MAGIC: Final = "counterfire replay"


def open_replay(file: BinaryIO) -> tuple[dict[str, Any], Iterator[bytes]]:
    """A replay file's header, and its chunks as they are wanted."""
    parts = msgpack.Unpacker(file)
    try:
        header = next(parts)
        if header["kind"] != MAGIC:
            raise ValueError
    except (StopIteration, ValueError, TypeError, LookupError, msgpack.BufferFull):
        raise FormatError("it is not a Counterfire replay, or only the start of one") from None
    if header.get("format") != FORMAT:
        raise FormatError(
            f"it is in format {header.get('format')!r:.20}; this version reads only {FORMAT}"
        )
    return header, parts


def past_commands(records: Iterable[CommandRecord]) -> list[PastCommand]:
    """One window's. An undo or a `retract` shows in what it undid, and a `ready` not at all."""
    commands: list[PastCommand] = []
    undoable: defaultdict[int, list[PastCommand]] = defaultdict(list)
    deeds: dict[int, PastCommand] = {}
    for record in records:
        deed = record.deed
        if deed and deed["type"] == "retract":
            deeds[deed["act"]]["undone"] = True
            continue
        if record.undo:
            undoable[record.seat].pop()["undone"] = True
        refusals = unpack(record.ack).get("refused", [])
        if record.orders or refusals or record.resigned or record.force is not None or deed:
            refused = record.refused or [None] * len(refusals)
            commands.append(
                {
                    "seat": record.seat,
                    "orders": record.orders,
                    "refused": [
                        {"order": order, "code": refusal["code"], "text": refusal["text"]}
                        for order, refusal in zip(refused, refusals, strict=True)
                    ],
                    "undone": False,
                    "force": record.force,
                    "resigned": record.resigned,
                }
            )
        if deed:
            commands[-1]["deed"] = deed
            deeds[record.id] = commands[-1]
        if record.orders:
            undoable[record.seat].append(commands[-1])
    return commands
