"""The matches that this process owns, from taking them up to handing them over."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Final

from counterfire_protocol.errors import ErrorCode, RequestError
from counterfire_protocol.records import FormatError
from counterfire_server.content.offer import Offer
from counterfire_server.matches.admission import dismiss_all, seat_bots
from counterfire_server.matches.adoption import Adoption
from counterfire_server.matches.bots import BotHost
from counterfire_server.matches.intake import Intake, unknown_match
from counterfire_server.matches.intake import unavailable as unavailable
from counterfire_server.matches.intake import unreadable as unreadable
from counterfire_server.matches.leases import Leases
from counterfire_server.matches.loading import seats_of, terms_of
from counterfire_server.matches.match import Match
from counterfire_server.matches.pauses import Pauses, silence
from counterfire_server.matches.seats import Seat
from counterfire_server.matches.shelf import Shelf
from counterfire_server.matches.shop import Shop
from counterfire_server.matches.sleep import Dormitory
from counterfire_server.matches.slots import Slots
from counterfire_server.matches.strain import Strain
from counterfire_server.matches.terms import Terms
from counterfire_server.matches.timekeeper import Timekeeper
from counterfire_server.monitoring.logs import event
from counterfire_server.monitoring.tally import TALLY
from counterfire_server.settings import Settings
from counterfire_server.store.interface import Store

log = logging.getLogger(__name__)

_FLUSH_S: Final = 1  # for the last commit. What misses it was never acknowledged


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Node:
    def __init__(self, store: Store, bots: BotHost, settings: Settings, offer: Offer) -> None:
        self.id = secrets.token_hex(8)
        self.store = store
        self.bots = bots
        self.settings = settings
        self.offer = offer
        self.shop = Shop(offer.rules)
        self.shelf = Shelf(store, offer)
        self.matches: dict[str, Match] = {}
        self.pauses = Pauses()
        self.slots = Slots()
        self.leases = Leases(store, self.id, settings.lease_ms, self.pauses, self.pause)
        self.strain = Strain(settings.max_load)
        self._timekeeper = Timekeeper(self, now_ms)
        self._committer = self._timekeeper.committer
        self._clocks = self._timekeeper.clocks
        self._founding = self._timekeeper.founding
        self.defer = self._committer.defer
        self.carded = self._committer.carded
        self.backlog = self._timekeeper.backlog
        self.dormitory = Dormitory(self, now_ms)
        self._intake = Intake(self, now_ms)
        self.quarantined = self._intake.quarantined
        self.peers: Collection[str] = ()  # the other live nodes
        self._serving = False

    @property
    def ready(self) -> bool:
        """Whether to send it players: not while it starts, stops or is without its store."""
        return self._serving and not self.paused

    @property
    def paused(self) -> bool:
        return self._committer.failing or not self.leases.held.is_set()

    @property
    def at_capacity(self) -> bool:
        return len(self.matches) + len(self._intake.arriving) >= self.settings.max_matches

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        while not self.leases.held.is_set():
            await self.leases.beat()
        adoption = Adoption(self, now_ms)
        async with asyncio.TaskGroup() as group:
            committing = group.create_task(self._committer.run())
            beating = group.create_task(self.leases.run(self._committer.check_store))
            jobs = [adoption.run(), adoption.sweep(), self.strain.watch(self)]
            jobs += [self.backlog.run(), self.dormitory.run()]
            chores = [group.create_task(job) for job in jobs]
            self._serving = True
            yield
            self._serving = False
            for task in chores:
                task.cancel()
            await self._hand_over(committing)
            beating.cancel()

    async def _hand_over(self, committing: asyncio.Task[None]) -> None:
        """The sockets close last, so that their clients find the matches free."""
        stopped = self.pauses.earliest()
        self._intake.cancel()
        self._committer.finish()
        await asyncio.wait([committing], timeout=0 if self.paused else _FLUSH_S)
        committing.cancel()
        for match in self.matches.values():
            silence(match)
        await self.leases.give_up(stopped)
        log.info("Gave up its matches.", extra=event("handed_over", matches=len(self.matches)))
        for match in list(self.matches.values()):
            self.drop(match, "The server is stopping.")

    def new_lease(self) -> str:
        return f"{self.id}:{secrets.token_hex(8)}"

    async def require_leases(self) -> None:
        """A node that has only been held up is back after one beat, which is worth the wait."""
        self.leases.check()
        if not self.leases.held.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self.leases.held.wait(), self.leases.beat_s)
        self._require_ready()

    def require_room(self) -> None:
        self._require_ready()
        if self.at_capacity or self.strain.high:
            code: ErrorCode = "unavailable" if self.peers else "full"  # so that it dials again
            raise RequestError(code, "This server has all the matches it can hold. Try later.")

    def _require_ready(self) -> None:
        if not self._serving:
            raise unavailable("The server is stopping.")
        if self.paused:
            raise unavailable("The server cannot reach its store.")

    async def found(self, match: Match) -> None:
        """Take on a new match, and return once it is stored."""
        stored = self._founding[match.id] = asyncio.get_running_loop().create_future()
        self.own(match)
        self._committer.add(match)
        if not await asyncio.shield(stored):
            raise unavailable("The match could not be stored.")

    async def match(self, match_id: str) -> Match:
        """The match, taken up from the store if need be, and known to be this node's still."""
        self.leases.check()
        match = self.matches.get(match_id) or await self._intake.take(match_id)
        if match.paused:
            await self.pauses.wait(match, self.leases.beat_s)
        self.leases.check()
        if match.paused or not self._serving:
            self._require_ready()
            raise unavailable("The match is paused.")
        if self.matches.get(match_id) is match:
            self.dormitory.note(match)
        return match

    async def loaded(self, match_id: str) -> Match:
        """As `match`, for a caller that will seat someone at it."""
        match = await self.match(match_id)
        if self.matches.get(match_id) is not match:
            raise unavailable("The match is being reloaded.")
        return match

    async def roster(self, match_id: str) -> tuple[Terms, list[Seat]]:
        """As the store has it. This takes no lease, and wakes nothing."""
        roster = await self.store.roster(match_id)
        if roster is None:
            raise unknown_match()
        try:
            return terms_of(roster), seats_of(roster)
        except FormatError as error:
            raise unreadable(error) from None

    def fault(self, match: Match, error: Exception) -> None:
        """Its memory can no longer be trusted; what is stored can."""
        TALLY.faults += 1
        facts = event("match_fault", match=match.id)
        log.error("A match raised, and will be reloaded.", exc_info=error, extra=facts)
        self.drop(match, "The match is being reloaded after a fault.")
        self._intake.quarantine(match.id)

    def drop(self, match: Match, why: str) -> None:
        if self.matches.get(match.id) is not match:
            return
        del self.matches[match.id]
        match.journal.on_staged = None
        self._committer.discard(match)
        self.dormitory.forget(match)
        self.bots.release(match.id)
        self._clocks.cancel(match)
        self.slots.remove(match)
        self.pauses.forget(match)
        if founding := self._founding.pop(match.id, None):
            founding.set_result(False)
        dismiss_all(match, unavailable(why))

    def tidy(self, match: Match) -> None:
        """Forget a finished match that nobody is looking at, and let any other fall asleep."""
        if self.matches.get(match.id) is match:
            self.dormitory.note(match)
        attended = match.watched or any(seat.link for seat in match.seats)
        if match.result and match.journal.settled and not attended:
            self.drop(match, "")

    def own(self, match: Match) -> None:
        self.matches[match.id] = match
        self.slots.add(match)
        self.dormitory.note(match)
        match.journal.on_staged = partial(self._committer.add, match)
        if match.result is None:
            for bot, token in seat_bots(match):
                self.bots.seat(match.id, bot, token)
        self._clocks.set(match)

    def lose(self, match: Match) -> None:
        TALLY.leases_lost += 1
        log.warning("The store refused a write.", extra=event("lease_lost", match=match.id))
        self.drop(match, "The match has moved to another server process.")

    def pause(self, since: float) -> None:
        TALLY.store_outages += not self.pauses
        self.pauses.begin(list(self.matches.values()), since)
