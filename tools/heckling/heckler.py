"""Sends one socket's bad messages, and sees that each is answered."""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import accumulate
from typing import Final

import msgspec
from websockets.exceptions import ConnectionClosed

from counterfire_protocol.codec import pack, read_request
from counterfire_protocol.errors import RequestError
from counterfire_protocol.messages import DoorRequest, LobbyRequest, SeatRequest, types_of
from fuzzing import Broken, require
from heckling.line import PATIENCE_S, Line
from heckling.messages import REQUESTS, Author, damaged, noise, with_trap, with_wrong_fields
from heckling.wire import bad_frames

_KINDS: Final = list(REQUESTS)
_SEATED: Final = types_of(SeatRequest)
_AT_HOME: Final = {
    "lobby": types_of(LobbyRequest) | {"appraise"},
    "no seat": types_of(DoorRequest),
    "watcher": {"review", "replay"},
    **dict.fromkeys(("player", "spectator", "referee"), _SEATED),
}
_WEIGHTS: Final = {
    "orders": 10,
    "preview": 5,
    "act": 3,
    "muster": 2,
    "appraise": 2,
    **dict.fromkeys(("resign", "rule", "leave", "log_out"), 0.02),  # these end what is heckled
    # These cost the server a hundred times what others do.
    **dict.fromkeys(("register", "log_in", "password"), 0.05),
    **dict.fromkeys(("briefing", "workshop", "coverage", "look", "survey", "create"), 0.2),
}
_ODDS: Final = {
    role: [*accumulate(_WEIGHTS.get(kind, 1) * (10 if kind in own else 1) for kind in _KINDS)]
    for role, own in _AT_HOME.items()
}
# A socket may have only one of these waiting. A second would get no further than `too_fast`.
_SLOW: Final = types_of(LobbyRequest) | types_of(DoorRequest) | {"replay", "review", "rematch"}
_AT_ONCE: Final = 32
_FAREWELLS: Final = {"bad_token", "bad_session", "replaced"}


class _Head(msgspec.Struct):
    type: str
    id: int | msgspec.UnsetType | None = msgspec.UNSET
    code: str | None = None


_decode_head: Final = msgspec.msgpack.Decoder(_Head | list[msgspec.Raw]).decode


def _read_head(data: bytes) -> _Head:
    head = _decode_head(data)
    return head if isinstance(head, _Head) else _Head("window")  # the only array


class Score:
    """Counts only what the server has answered."""

    def __init__(self) -> None:
        self.total = 0
        self.risen = asyncio.Event()
        self.compared = 0  # of the bystanders' messages
        self.replies: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.well_formed: Counter[str] = Counter()

    def count(self, source: str, reply: str) -> None:
        self.total += 1
        self.risen.set()
        self.replies[source][reply] += 1


class Heckler:
    def __init__(self, line: Line, role: str, author: Author, score: Score) -> None:
        self._line = line
        self._role = role
        self._author = author
        self._score = score

    async def heckle(self, count: int) -> None:
        """It stops early if the socket changes its role or is sent away."""
        batch: list[bytes] = []
        try:
            async with asyncio.timeout(PATIENCE_S):
                for left in reversed(range(count)):
                    batch.append(self._message())
                    if self._is_slow(batch[-1]) or len(batch) == _AT_ONCE or not left:
                        if not await self._exchange(batch):
                            return
                        batch = []
                await self._break_frames()
        except TimeoutError:
            raise Broken(f"A {self._role} got no answer to one of {batch!r}") from None

    def _message(self) -> bytes:
        dice = self._author.dice
        roll = dice.random()
        if roll < 0.1:
            return noise(dice)
        self._line.last_id += 1
        (kind,) = dice.choices(_KINDS, cum_weights=_ODDS[self._role])
        message = self._author.request(kind, self._line.last_id, dice.choice((0, 0.1, 0.5)))
        if roll < 0.45:  # it fits the schema, but seldom the role, the match or the moment
            return pack(message)
        if roll < 0.6:
            return with_wrong_fields(dice, message)
        # A command with a high id would make the seat's later ones stale, so few get one.
        data = with_trap(dice, message) if roll < 0.85 else damaged(dice, pack(message))
        with suppress(RequestError):
            if read_request(data)[0]["id"] > self._line.last_id and dice.random() < 0.95:
                return self._message()
        return data

    def _is_slow(self, data: bytes) -> bool:
        try:
            kind = read_request(data)[0]["type"]
        except RequestError:
            return False
        self._score.well_formed[kind] += 1
        return kind in _SLOW or self._role == "watcher"

    async def _exchange(self, batch: list[bytes]) -> bool:
        socket, waiting = self._line.socket, len(batch)
        with suppress(ConnectionClosed):
            for data in batch:
                await socket.send(data)
        while waiting:
            try:
                head = _read_head(await socket.recv(decode=False))
            except ConnectionClosed:
                raise Broken(f"A {self._role} was cut off after one of {batch!r}") from None
            require(head.code != "unavailable", f"A {self._role} got `unavailable`.", *batch)
            if head.id is None and head.code in _FAREWELLS:
                return False
            if head.code or isinstance(head.id, int):
                waiting -= 1
                self._score.count(self._role, head.code or head.type)
            if head.type in ("welcome", "overview"):
                return False
        return True

    async def _break_frames(self) -> None:
        socket = self._line.socket
        with suppress(OSError, RuntimeError):  # it has just been sent away
            socket.transport.write(bad_frames(self._author.dice))
            socket.transport.write_eof()
        await socket.wait_closed()
        self._score.count("frames", str(socket.close_code))
