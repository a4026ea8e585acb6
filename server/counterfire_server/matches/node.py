"""The matches that this process owns: their leases, their clocks, and taking them up again."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Final

from counterfire_protocol.errors import RequestError
from counterfire_protocol.records import FormatError
from counterfire_server.content.offer import Offer
from counterfire_server.matches.admission import seat_bots
from counterfire_server.matches.adoption import adopt_orphans
from counterfire_server.matches.backlog import Backlog
from counterfire_server.matches.bots import BotHost, Patience, only_bots
from counterfire_server.matches.clocks import Clocks
from counterfire_server.matches.committer import Committer
from counterfire_server.matches.leases import Leases
from counterfire_server.matches.loading import load_match, seats_of, terms_of
from counterfire_server.matches.match import Match
from counterfire_server.matches.seats import Seat
from counterfire_server.matches.shelf import Shelf
from counterfire_server.matches.shop import Shop
from counterfire_server.matches.sleep import Dormitory
from counterfire_server.matches.terms import Terms
from counterfire_server.monitoring.tally import TALLY
from counterfire_server.settings import Settings
from counterfire_server.store.interface import LeasedError, Store, StoreError

log = logging.getLogger(__name__)

_QUARANTINE_S: Final = 5  # before a match that raised is tried again
_LOADS_AT_ONCE: Final = 4  # leaves the store's other connections for commits and leases
_CLOSING_MS: Final = 5  # a window this near its deadline may close as its last write is answered


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def unavailable(why: str) -> RequestError:
    return RequestError("unavailable", f"{why} Try again in a moment.")


def unreadable(error: FormatError) -> RequestError:
    return unavailable(f"This server cannot load the match: {error}.")


def _unknown_match() -> RequestError:
    return RequestError("unknown_match", "There is no such match. Check the link.")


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
        self.paused = False
        self._committer = Committer(
            store, settings.commit_ms / 1000, self._advance, self._answered, self._outage
        )
        self.defer = self._committer.defer
        self.carded = self._committer.carded
        self.backlog = Backlog(self._advance, self._committer.between_commits)
        self._patience = Patience(settings.bot_wait_s, self._advance)
        self.dormitory = Dormitory(self, now_ms)
        self._clocks = Clocks(now_ms, self._ring)
        self.leases = Leases(self)
        self._serving = False
        self._loading: dict[str, asyncio.Task[Match]] = {}
        self._loads = asyncio.Semaphore(_LOADS_AT_ONCE)
        self.quarantined: set[str] = set()
        self._founding: dict[str, asyncio.Future[bool]] = {}

    @property
    def ready(self) -> bool:
        """Whether to send it players: not while it starts, stops or is without its store."""
        return self._serving and not self.paused

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self.store.beat(self.id, self.settings.lease_ms)
        async with asyncio.TaskGroup() as group:
            jobs = [self._committer.run(), self.leases.run(), adopt_orphans(self, now_ms)]
            jobs += [self.backlog.run(), self.dormitory.run()]
            tasks = [group.create_task(job) for job in jobs]
            self._serving = True
            yield
            self._serving = False
            with suppress(TimeoutError):
                await asyncio.wait_for(self._committer.idle.wait(), 1)
            for task in [*tasks, *self._loading.values()]:
                task.cancel()
            for match in list(self.matches.values()):
                self.drop(match, "The server is stopping.")
        with suppress(StoreError):
            await self.store.beat(self.id, 0)

    def new_lease(self) -> str:
        return f"{self.id}:{secrets.token_hex(8)}"

    def require_room(self) -> None:
        if len(self.matches) >= self.settings.max_matches:
            raise RequestError("full", "This server has all the matches it can hold. Try later.")

    async def found(self, match: Match) -> None:
        """Take on a new match, and return once it is stored."""
        stored = self._founding[match.id] = asyncio.get_running_loop().create_future()
        self._own(match)
        self._committer.add(match)
        if not await asyncio.shield(stored):
            raise unavailable("The match could not be stored.")

    async def match(self, match_id: str) -> Match:
        """The match, taken up from the store if need be."""
        if match := self.matches.get(match_id):
            self.dormitory.note(match)
            return match
        if match_id in self.quarantined:
            raise unavailable("The match is being reloaded after a fault.")
        if match_id not in self._loading:
            task = self._loading[match_id] = asyncio.create_task(self._load(match_id))
            task.add_done_callback(lambda _: self._loading.pop(match_id))
        return await asyncio.shield(self._loading[match_id])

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
            raise _unknown_match()
        try:
            return terms_of(roster), seats_of(roster)
        except FormatError as error:
            raise unreadable(error) from None

    def fault(self, match: Match, error: Exception) -> None:
        """Its memory can no longer be trusted; what is stored can."""
        TALLY.faults += 1
        log.error("Match %s raised, and will be reloaded.", match.id, exc_info=error)
        self.drop(match, "The match is being reloaded after a fault.")
        self._quarantine(match.id)

    def drop(self, match: Match, why: str) -> None:
        if self.matches.get(match.id) is not match:
            return
        del self.matches[match.id]
        match.journal.on_staged = lambda: None
        self._committer.discard(match)
        self.dormitory.forget(match)
        self.bots.release(match.id)
        self._clocks.cancel(match)
        if founding := self._founding.pop(match.id, None):
            founding.set_result(False)
        for seat in match.seats:
            link, seat.link = seat.link, None
            if link is not None:
                link.dismiss(unavailable(why))
        if match.gallery is not None:
            match.gallery.watchers.dismiss(unavailable(why))

    def tidy(self, match: Match) -> None:
        """Forget a finished match that nobody is looking at, and let any other fall asleep."""
        if self.matches.get(match.id) is match:
            self.dormitory.note(match)
        attended = match.watched or any(seat.link for seat in match.seats)
        if match.result and match.journal.settled and not attended:
            self.drop(match, "")

    async def _load(self, match_id: str) -> Match:
        if len(self.matches) >= self.settings.max_matches:  # `full` would make its players give up
            raise unavailable("This server has all the matches it can hold.")
        lease = self.new_lease()
        try:
            async with self._loads:
                # Read before claiming: a lease on a format that this node cannot read would
                # shut out the nodes that can.
                roster = await self.store.roster(match_id)
                if roster is None:
                    raise _unknown_match()
                content = await self.shelf.pinned(terms_of(roster).content)
                stored = await self.store.claim(match_id, lease)
                if stored is None:
                    raise _unknown_match()
            match = load_match(match_id, lease, stored, content, now_ms)
        except LeasedError:
            raise unavailable("Another server process holds this match.") from None
        except StoreError:
            raise unavailable("The server cannot reach its store.") from None
        except FormatError as error:
            log.error("Match %s cannot be loaded: %s.", match_id, error)
            self._quarantine(match_id)
            raise unreadable(error) from None
        except RequestError:
            raise
        except Exception:
            log.exception("Match %s cannot be loaded.", match_id)
            self._quarantine(match_id)
            raise unavailable("This server cannot load the match.") from None
        TALLY.adoptions += 1
        self._own(match)
        # Its deadline may have moved. Left to the next write, that would show when the enemy acts.
        match.renew_card()
        return match

    def _own(self, match: Match) -> None:
        self.matches[match.id] = match
        self.dormitory.note(match)
        match.paused = self.paused
        match.journal.on_staged = partial(self._committer.add, match)
        if match.result is None:
            for bot, token in seat_bots(match):
                self.bots.seat(match.id, bot, token)
        self._clocks.set(match)

    def _quarantine(self, match_id: str) -> None:
        self.quarantined.add(match_id)
        asyncio.get_running_loop().call_later(_QUARANTINE_S, self.quarantined.discard, match_id)

    def _answered(self, match: Match, stored: bool) -> None:
        if match.due is not None and match.due <= now_ms() + _CLOSING_MS:
            self._catch_up(match)
        if self.matches.get(match.id) is not match:
            return
        if not stored:
            TALLY.leases_lost += 1
            log.warning("The store refused a write to match %s: its lease is lost.", match.id)
            self.drop(match, "The match has moved to another server process.")
            return
        if self._founding and (founding := self._founding.pop(match.id, None)):
            founding.set_result(True)
        try:
            match.committed()
        except Exception as error:
            self.fault(match, error)
            return
        if match.result is None:
            self._clocks.set(match)
            self._patience.watch(match)
        else:
            self.tidy(match)

    def _outage(self, lasted_ms: int | None) -> None:
        self.paused = lasted_ms is None
        TALLY.store_outages += self.paused
        for match in list(self.matches.values()):
            if lasted_ms is None:
                match.pause()
            else:
                match.unpause(lasted_ms)

    def _advance(self, match: Match) -> None:
        try:
            if self.matches.get(match.id) is match:
                match.advance()
        except Exception as error:
            self.fault(match, error)

    def _catch_up(self, match: Match) -> None:
        """Orders that came in time are in time."""
        self._committer.catch_up(match)
        self.backlog.catch_up(match)

    def _ring(self, match: Match) -> None:
        if only_bots(match) or self.dormitory.unattended(match):
            self.backlog.add(match, partial(self._run_out, match))
        else:
            self._run_out(match)

    def _run_out(self, match: Match) -> None:
        self._catch_up(match)
        self._advance(match)
        # Otherwise the answer to the write that is on its way sets the timer.
        if self.matches.get(match.id) is match and match.journal.settled and not match.paused:
            self._clocks.set(match)
