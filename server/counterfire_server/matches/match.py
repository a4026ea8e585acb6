"""One match's windows, with no I/O: it stages what to store, and holds what to send until then."""

import zlib
from collections.abc import Callable
from dataclasses import astuple
from typing import Final

from counterfire_engine.battle import Battle, open_battle
from counterfire_engine.saving.battles import save_battle
from counterfire_engine.victory import Outcome
from counterfire_protocol.codec import Raw, pack
from counterfire_protocol.records import CHANGES, FORMAT, WINDOW, versioned
from counterfire_protocol.replies import Decree, Recess, Result
from counterfire_server.matches.absence import excused, resolve_without
from counterfire_server.matches.card import card_of, followed, to_move, write_card
from counterfire_server.matches.gallery import Gallery
from counterfire_server.matches.journal import Journal
from counterfire_server.matches.minutes import Minutes
from counterfire_server.matches.pace import Pace
from counterfire_server.matches.recesses import (
    agreed,
    carry_motions,
    end_recess,
)
from counterfire_server.matches.seats import Seat
from counterfire_server.matches.terms import Content, Terms
from counterfire_server.monitoring.tally import TALLY
from counterfire_server.store.write import Write

Clock = Callable[[], int]  # milliseconds since 1970

_NO_FRAMES: Final = pack([])


class Match:
    def __init__(
        self,
        match_id: str,
        terms: Terms,
        content: Content,
        seats: list[Seat],
        battle: Battle,
        journal: Journal,
        clock: Clock,
    ) -> None:
        self.id = match_id
        self.terms = terms
        self.content = content
        self.seats = seats
        self.players = [seat for seat in seats if seat.role == "player"]
        self.referee = next((seat for seat in seats if seat.role == "referee"), None)
        self.battle = battle
        self.sides = battle.sides
        self.journal = journal
        self.clock = clock
        self.started = all(seat.name is not None for seat in self.players)
        self.window = 0
        self.marks = [0] * len(self.sides)
        self.due: int | None = None  # in a recess, when that runs out
        self.pace = Pace()
        self.result: Result | None = None
        self.paused = False
        self.minutes = Minutes()
        self.leased = True  # one that was over when it was loaded cannot be written
        self._window_needs = 0
        self._carded: object = None  # how it stood on its last card
        seen = terms.broadcast or self.referee
        self.gallery = Gallery(terms.broadcast, 0, None) if seen else None
        self._followed = followed(self)

    @classmethod
    def create(
        cls,
        match_id: str,
        lease: str,
        terms: Terms,
        content: Content,
        seats: list[Seat],
        clock: Clock,
    ) -> "Match":
        battle = open_battle(
            content.setup, terms.secret, terms.units, terms.budget, terms.average_damage
        )
        match = cls(match_id, terms, content, seats, battle, Journal(match_id, lease), clock)
        match.due = terms.first_due(clock()) if match.started else clock() + terms.waiting_ms
        match.store_roster()
        match._store_state(whole=True)
        return match

    @property
    def shown_due(self) -> int | None:
        return self.due if self.started and self.recess is None else None

    @property
    def recess(self) -> Recess | None:
        return self.pace.recess if self.result is None else None

    def timing(self) -> dict[str, object]:
        """The fields in which every seat is told how the clock stands."""
        return {"due": self.shown_due, **(self.pace.told() if self.result is None else {})}

    def roll_call(self, side: int) -> list[object]:
        shown = [seat for seat in self.seats if seat.role == "player" or seat.name is not None]
        return [seat.info(side, self.pace.absent(seat)) for seat in shown]

    def contenders(self) -> list[Seat]:
        """The players who are still in the battle."""
        return [s for s in self.players if not (s.resigned or self.sides[s.side].defeated)]

    def waits_for(self, seat: Seat) -> bool:
        if seat.ready or seat.resigned or self.sides[seat.side].defeated:
            return False
        return not (self.pace.away and excused(self, seat))

    def tell_seats(self, listeners: list[Seat]) -> None:
        for seat in listeners:
            if seat.link is not None:
                seats = self.roll_call(seat.side)
                self.tell(seat, pack({"type": "seats", "seats": seats, **self.timing()}))

    @property
    def over(self) -> bool:
        """Whether the store has its end."""
        return self.result is not None and self._window_needs <= self.journal.committed

    @property
    def watched(self) -> bool:
        return self.gallery is not None and len(self.gallery.watchers) > 0

    def tell(self, seat: Seat, message: bytes) -> None:
        seat.tell(message, self.journal.committed)

    def hold_side(self, side: int, write: Write) -> None:
        for seat in self.seats:
            if seat.side == side or seat.side < 0:  # a referee sees every side
                seat.needs = write.after + 1

    def store_roster(self, side: int | None = None) -> None:
        """Name a `side` if only it knows of the change: the others are then not held up."""
        write = self.journal.staged()
        seats = [seat.stored() for seat in self.seats]
        write.roster = versioned(astuple(self.terms), seats, self.pace.stored())
        for seat in self.seats:
            if side is None or seat.side == side:
                seat.needs = write.after + 1

    def take_write(self) -> Write:
        write = self.journal.take(self.due)
        ending = self.result is not None and len(write.chunks) > 0  # later writes hold only talk
        news = write.roster is not None or ending
        if news:
            self._followed = followed(self)
        if self._followed:
            standing = self.window, self.shown_due, to_move(self)
            news = news or standing != self._carded
            self._carded = standing
        if news:
            write.card = write_card(card_of(self, write.after))
        return write

    def renew_card(self) -> None:
        if self.result is None and self._followed:
            self._carded = None
            self.journal.staged()

    def committed(self) -> None:
        """The oldest write that was taken is in the store."""
        self.journal.committed += 1
        for seat in self.seats:
            seat.release(self.journal.committed)
        if self.gallery is not None:
            self.gallery.committed(self.journal.committed, self.seats)
        if self.journal.settled:  # otherwise it advances just before its next write
            self.advance()

    def unpause(self, outage_ms: int) -> None:
        self.paused = False
        if self.due is not None:
            self.due += outage_ms
            self.journal.staged()
        self.announce_pause()

    def advance(self) -> None:
        """Resolve the window if its time has come, but never before the last one is stored."""
        if self.due is None or self.paused or self._window_needs > self.journal.committed:
            return
        if self.pace.offers and (agreed(self, "draw") or agreed(self, "pause")):
            carry_motions(self)  # the last who had not agreed is out of the battle
        elif self.pace.recess is not None:
            if self.clock() >= self.due:
                end_recess(self)
        elif self.started and not self.terms.fixed_tick and self._all_ready():
            self._play_window()
        elif (late_ms := self.clock() - self.due) >= 0:
            if self.started:
                TALLY.lateness_ms.add(late_ms)
                self._play_window()
            else:
                self.abandon()

    def resign(self, seat: Seat) -> None:
        seat.resigned = True
        if all(mate.resigned for mate in self.players if mate.side == seat.side):
            self.battle.resign(seat.side)

    def abandon(self) -> None:
        self.decree(None, "abandoned")

    def decree(self, winner: int | None, ending: Decree) -> None:
        """End the match from outside the battle. Its last window is the record of that."""
        self.battle.outcome = Outcome(winner, ending)
        self.end()

    def end(self) -> None:
        """The battle has an outcome in the middle of a window."""
        self._close_window([_NO_FRAMES] * len(self.sides), [])

    def _play_window(self) -> None:
        missing = [seat for seat in self.players if seat.link is None and seat.bot is None]
        if missing:
            resolve_without(self, missing)
        else:
            self.resolve()

    def _all_ready(self) -> bool:
        for seat in self.players:
            if self.waits_for(seat):
                return False
        return True

    def resolve(self) -> None:
        resolved = self.battle.resolve_window()
        self._close_window(resolved.frames(), resolved.truth)

    def _close_window(self, frames: list[bytes], truth: object) -> None:
        self.window += 1
        TALLY.windows += 1
        self.marks = list(map(zlib.crc32, frames, self.marks))
        self.result = result = self.reckon_result()
        self.due = None if result else self.terms.next_due(self.clock())
        record = pack((FORMAT, WINDOW, self.window, self.marks, frames, truth, result))
        write = self.journal.add_window(record)
        gallery = self.gallery
        if gallery is not None:
            gallery.note(self.window, self.journal.unsealed(), result, write.after + 1)
        self._store_state(whole=self.journal.seal(self.window, last=result is not None))
        self._window_needs = write.after + 1

        for seat in self.seats:
            seat.ready = False
            seat.commands = seat.spent = 0
            seat.keepsakes.clear()
            seat.bought = None
            seat.needs = self._window_needs
            if gallery is not None and seat.role == "referee":
                self.tell(seat, gallery.truth(self.window, result, due=self.due))
                continue
            own = Raw(frames[seat.side])  # in the protocol's `ShortWindow`
            self.tell(seat, pack((self.window, self.due, self.marks[seat.side], own, result)))

    def commanders(self) -> list[Seat]:
        return self.players if self.referee is None else [*self.players, self.referee]

    def _store_state(self, *, whole: bool) -> None:
        progress = [(seat.last_id, seat.resigned) for seat in self.commanders()]
        saved = save_battle(self.battle, whole)
        write = self.journal.staged()
        if whole:
            write.state = versioned(self.window, self.marks, progress, saved)
            write.records += self.minutes.summary()
        else:
            write.records.append(pack((FORMAT, CHANGES, self.window, self.marks, progress, saved)))

    def reckon_result(self) -> Result | None:
        outcome = self.battle.outcome
        if outcome is None:
            return None
        return {
            "winner": outcome.winner,
            "ending": outcome.ending,
            "turn": self.sides[0].turn,
            "scores": [side.score for side in self.sides],
            "secret": self.terms.secret.hex(),
        }

    def announce_pause(self) -> None:
        # This skips the queue: it is the news that the queue is not moving.
        message = pack({"type": "paused", "paused": self.paused, "due": self.shown_due})
        for seat in self.seats:
            if seat.link is not None:
                seat.link.send([message])
