"""What a match keeps about its clock: a recess, offers and absences. The roster stores it."""

from dataclasses import dataclass, field
from typing import Any, Final

from counterfire_protocol.offers import Motion
from counterfire_protocol.replies import Recess
from counterfire_server.matches.seats import Seat

LONGEST_RECESS_MS: Final = 14 * 24 * 3600 * 1000
# So that whoever ends a recess cannot close the window before the others have looked up.
LEAST_AFTER_RECESS_MS: Final = 10_000

ABSENT_AFTER_WINDOWS: Final = 3
# An absent player has gone for good after this many whole clocks, and no less than this long.
GONE_AFTER_CLOCKS: Final = 5
GONE_AFTER_MS: Final = 10 * 60 * 1000


@dataclass(slots=True)
class Pace:
    """`away` has, by seat, the whole windows that a person has missed and the time that they took.

    A window is missed only by not connecting in it. Everyone is told who is connected, so absence
    says nothing of orders. The time is the match's own, so outages and recesses do not count.
    """

    recess: Recess | None = None
    left_ms: int = 0  # on the clock when it was stopped
    offers: dict[Motion, list[int]] = field(default_factory=dict)  # the seats that agree
    away: dict[int, tuple[int, int]] = field(default_factory=dict)
    offered_until: dict[int, int] = field(default_factory=dict)  # when a seat's offers are paid off

    def stored(self) -> tuple[Any, ...]:
        tables = self.offers, self.away, self.offered_until
        return self.recess, self.left_ms, *(list(table.items()) for table in tables)

    @classmethod
    def load(cls, fields: list[Any]) -> "Pace":
        recess, left_ms, *tables = fields
        return cls(recess, left_ms, *map(dict, tables))

    def told(self) -> dict[str, object]:
        offers = [{"motion": motion, "seats": seats} for motion, seats in self.offers.items()]
        return {name: news for name, news in (("recess", self.recess), ("offers", offers)) if news}

    def note_away(self, seats: list[Seat], took_ms: int) -> bool:
        """A window has closed without these seats. Returns whether that makes any newly absent."""
        for seat in seats:
            missed, ms = self.away.get(seat.number, (-1, -took_ms))  # it was here in this one
            self.away[seat.number] = missed + 1, ms + took_ms
        return any(self.away[seat.number][0] == ABSENT_AFTER_WINDOWS for seat in seats)

    def absent(self, seat: Seat) -> bool:
        return seat.number in self.away and self.away[seat.number][0] >= ABSENT_AFTER_WINDOWS

    def gone(self, seat: Seat, clock_ms: int) -> bool:
        grace_ms = max(GONE_AFTER_CLOCKS * clock_ms, GONE_AFTER_MS)
        return self.absent(seat) and self.away[seat.number][1] >= grace_ms
