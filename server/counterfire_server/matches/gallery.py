"""How much of a match's truth may be seen, and the latest windows of it, packed once for all."""

from collections import deque
from typing import Final

from counterfire_protocol.codec import Raw, pack
from counterfire_protocol.gallery import WINDOWS_A_PART
from counterfire_protocol.replies import Result, SeatInfo
from counterfire_server.matches.journal import WINDOWS_A_CHUNK
from counterfire_server.matches.review import past_windows
from counterfire_server.matches.seats import Seat
from counterfire_server.matches.watchers import Watchers

# The end shows many windows at once. Past this, watchers get the last and ask for the rest.
_BYTES_AT_ONCE: Final = 1024 * 1024


def billing(seats: list[Seat]) -> list[SeatInfo]:
    """Who plays, as watchers are told: who is ready, or even there, is newer than they may know."""
    billed = [seat.info(seat.side) for seat in seats if seat.role != "spectator"]
    for info in billed:
        info.pop("ready", None)
        info["connected"] = False
    return billed


class Gallery:
    """Only a match with a referee, a broadcast or a shared link in use has one.

    Windows count from 1 here. `stored` and `result` move only once the store has the window, and
    all that a watcher is told comes from them.
    """

    def __init__(self, delay: int | None, stored: int, result: Result | None) -> None:
        self.delay = delay
        self.stored = stored
        self.result = result
        self.watchers = Watchers()
        self.pasts: dict[int, bytes] = {}
        self._unstored: deque[tuple[int, int, Result | None]] = deque()

    @property
    def shown(self) -> int:
        """The number of windows that watchers may see."""
        if self.result is not None:
            return self.stored
        return 0 if self.delay is None else max(self.stored - self.delay, 0)

    def recall(self, records: bytes) -> None:
        """Keep what is needed from a loaded match's last chunk and log."""
        self._keep(records, range(self._first_kept(), self.stored + 1))

    def note(self, window: int, records: bytes, result: Result | None, needs: int) -> None:
        """A window has closed, and is stored once `needs` writes are."""
        self._keep(records, range(window, window + 1))
        self._unstored.append((needs, window, result))

    def truth(self, window: int, result: Result | None, **more: object) -> bytes:
        ending = {"result": result} if result else {}
        past = Raw(self.pasts[window])
        return pack({"type": "truth", "shown": window, "past": past, **ending, **more})

    def committed(self, writes: int, seats: list[Seat]) -> None:
        if not self._unstored or self._unstored[0][0] > writes:
            return
        before = self.shown
        while self._unstored and self._unstored[0][0] <= writes:
            _, self.stored, self.result = self._unstored.popleft()
        shown = self.shown
        if self.watchers and shown > before:
            if before == 0:  # they may have come before the players did
                self.watchers.send([pack({"type": "seats", "seats": billing(seats), "due": None})])
            news = [self.truth(window, None) for window in range(before + 1, shown)]
            fits = sum(map(len, news)) <= _BYTES_AT_ONCE
            self.watchers.send([*(news if fits else []), self.truth(shown, self.result)])
        first = self._first_kept()
        self.pasts = {window: past for window, past in self.pasts.items() if window >= first}

    def _keep(self, records: bytes, wanted: range) -> None:
        self.pasts.update((window, pack(past)) for window, past in past_windows(records, wanted))

    def _first_kept(self) -> int:
        """Kept are the windows that no stored chunk holds, and those that watchers have to come."""
        if self.result is not None:
            return self.stored + 1
        sealed = self.stored - self.stored % WINDOWS_A_CHUNK
        seen = sealed if self.delay is None else self.shown - self.shown % WINDOWS_A_PART
        return min(sealed, seen) + 1
