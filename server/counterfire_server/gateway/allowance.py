"""How much work one client may ask for."""

from typing import Final

from counterfire_protocol.errors import RequestError
from counterfire_server.bucket import Bucket
from counterfire_server.matches.seats import Link, Seat

# Work is counted in points, each about as costly as one small message.
BURST_S: Final = 6
_BYTES_A_POINT: Final = 64
_SHOP_BYTES_A_POINT: Final = 256  # of its reply, which grows with the work done
_NODES_A_POINT: Final = 100
_POINTS: Final = {
    "briefing": 100,
    "join": 30,
    "resume": 30,
    "watch": 30,
    "create": 30,
    "muster": 30,
    **dict.fromkeys(("guest", "register", "log_in", "log_out", "password"), 30),
    "scenarios": 10,
    "about": 10,
    "matches": 20,
    "ladder": 50,
    "seek": 30,
    "rematch": 30,
}
_POINTS_A_WINDOW: Final = 50  # given back, so that bots can play as fast as windows resolve
_WARNINGS: Final = 100


class Allowance:
    def __init__(self, rate: float, link: Link) -> None:
        self.work = Bucket(rate, rate * BURST_S)
        self._link = link
        self._warnings = Bucket(_WARNINGS / BURST_S, _WARNINGS)
        self._window = 0

    def take_up(self, seat: Seat, window: int) -> None:
        """The allowance is the seat's, or a new socket would be a way round it."""
        self.work = seat.work = seat.work or self.work
        self._window = window

    def note_window(self, window: int) -> None:
        if window != self._window:
            self._window = window
            self.work.level += _POINTS_A_WINDOW

    def admits(self, size: int) -> bool:
        """Charge for a frame. A client that goes on sending through the warnings is hung up on."""
        points = 1 + size // _BYTES_A_POINT
        if self.work.take(points):
            return True
        if not self._warnings.take(points):
            self._link.dismiss(RequestError("too_fast", "Too many messages, after many warnings."))
        return False

    def pay(self, points: int) -> None:
        self.work.level -= points

    def pay_for_request(self, kind: str) -> None:
        self.pay(_POINTS.get(kind, 0))

    def pay_for_search(self, nodes: int) -> None:
        self.pay(nodes // _NODES_A_POINT)

    def pay_for_shopping(self, reply: bytes) -> None:
        self.pay(len(reply) // _SHOP_BYTES_A_POINT)
