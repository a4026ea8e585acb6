"""A second copy of a match, which is asked no questions and keeps being loaded from its store."""

from collections import defaultdict
from random import Random as Dice
from typing import Final

from counterfire_arena import Fixture
from counterfire_protocol.errors import RequestError
from counterfire_server.matches.loading import load_match
from counterfire_server.matches.offline import Table
from counterfire_server.matches.seats import Link
from counterfire_server.store.interface import Stored, Write

_RESTARTS: Final = 0.4  # of commands


class Outbox(list[bytes]):
    """A link that keeps what is sent on it."""

    def send(self, messages: list[bytes]) -> None:
        self.extend(messages)

    def dismiss(self, reason: RequestError) -> None:
        raise reason


def store_of(table: Table) -> Stored:
    """A new table's match as a store would have it, kept current."""
    stored = Stored(0, None, b"", b"", [], 0, None)

    def keep(write: Write) -> None:
        stored.writes, stored.due = stored.writes + 1, write.due
        stored.roster, stored.state = write.roster or stored.roster, write.state or stored.state
        for chunk in write.chunks:
            stored.log, stored.chunks, stored.last_chunk = [], stored.chunks + 1, chunk
        stored.log += write.records

    table.on_write = keep
    return stored


class Twin:
    def __init__(self, fixture: Fixture, seed: int) -> None:
        self._table = fixture.table(seed)
        self._stored = store_of(self._table)
        self._outboxes: defaultdict[Link, Outbox] = defaultdict(Outbox)
        self._dice = Dice(seed)

    def answer(self, link: Link, data: bytes) -> dict[Link, list[bytes]]:
        """What each client is sent."""
        if self._stored.writes and self._dice.random() < _RESTARTS:
            self._restart()
        for outbox in self._outboxes.values():
            outbox.clear()
        self._table.deliver(self._outboxes[link], data)
        return dict(self._outboxes)

    def _restart(self) -> None:
        old = self._table.match
        new = self._table.match = load_match(old.id, "", self._stored, old.content, old.clock)
        for seat, before in zip(new.seats, old.seats, strict=True):
            seat.link, seat.declared = before.link, before.declared  # the sockets stay
