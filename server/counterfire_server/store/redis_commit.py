"""A commit as calls of `commit.lua`, and what their answers mean."""

from typing import Final

import msgspec

from counterfire_server.store.interface import spread
from counterfire_server.store.redis_scripts import Command, script
from counterfire_server.store.write import Write

_pack: Final = msgspec.msgpack.Encoder().encode
_WRITES_A_CALL: Final = 256  # Lua unpacks only so many at once, and Redis serves nobody meanwhile


class Call:
    """Some of one shard's writes. Each has its place in the whole commit."""

    def __init__(self, tag: str) -> None:
        self._tag = tag
        self._keys = [tag + "heads", tag + "due"]
        self._rows: list[object] = []
        self._blobs: list[bytes] = []
        self.places: list[int] = []

    def add(self, place: int, write: Write) -> None:
        tag, match, keys, blobs = self._tag, write.match, self._keys, self._blobs
        before = f"{write.lease} {write.after}" if write.after else ""
        after = f"{write.lease} {write.after + 1}"
        due = "" if write.due is None else str(write.due)
        row: list[object] = [match, before, after, not write.same_due and due, len(write.records)]
        keys.append(f"{tag}log:{match}")
        if write.chunks or write.roster or write.state or write.card:
            parts = [("rosters", write.roster), ("states", write.state), ("cards", write.card)]
            entries = [(tag + name, part) for name, part in parts if part]
            row += [len(write.chunks), len(entries)]
            keys += [f"{tag}chunks:{match}", *[key for key, _ in entries]]
            blobs += [*write.chunks, *[part for _, part in entries]]
        blobs.extend(write.records)
        self._rows.append(row)
        self.places.append(place)

    def command(self) -> Command:
        return script("commit", self._keys, _pack(self._rows), *self._blobs)


def calls_for(writes: list[Write], tags: list[str]) -> list[Call]:
    calls: list[Call] = []
    filling: list[Call | None] = [None] * len(tags)
    for place, write in enumerate(writes):
        shard = spread(write.match) % len(tags)
        call = filling[shard]
        if call is None or len(call.places) == _WRITES_A_CALL:
            call = filling[shard] = Call(tags[shard])
            calls.append(call)
        call.add(place, write)
    return calls


def outcomes(count: int, calls: list[Call], answers: list[list[int]]) -> list[bool]:
    """Whether each of `count` writes is stored."""
    stored = [True] * count
    for call, refused in zip(calls, answers, strict=True):
        for row in refused:
            stored[call.places[row - 1]] = False
    return stored
