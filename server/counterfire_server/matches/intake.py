"""Taking a match up from the store."""

import asyncio
import logging
from time import monotonic
from typing import TYPE_CHECKING, Final

from counterfire_protocol.errors import RequestError
from counterfire_protocol.records import FormatError
from counterfire_server.matches.loading import load_in_slices, terms_of
from counterfire_server.matches.match import Clock, Match
from counterfire_server.monitoring.logs import event
from counterfire_server.monitoring.tally import TALLY
from counterfire_server.store.interface import LeasedError, StoreError

if TYPE_CHECKING:
    from counterfire_server.matches.node import Node

log = logging.getLogger(__name__)

_SUMMARY_S: Final = 1  # a dead node can leave thousands, so adoptions are logged together
_MATCHES_NAMED: Final = 10
_QUARANTINE_S: Final = 5  # before a match that raised is tried again
_LOADS_AT_ONCE: Final = 4  # leaves the store's other connections for commits


def unavailable(why: str) -> RequestError:
    return RequestError("unavailable", f"{why} Try again in a moment.")


class HeldElsewhereError(RequestError):
    def __init__(self) -> None:
        super().__init__("unavailable", "Another node holds this match. Try again in a moment.")


def unreadable(error: FormatError) -> RequestError:
    return unavailable(f"This server cannot load the match: {error}.")


def unknown_match() -> RequestError:
    return RequestError("unknown_match", "There is no such match. Check the link.")


class Intake:
    def __init__(self, node: "Node", clock: Clock) -> None:
        self._node = node
        self._clock = clock
        self._loading: dict[str, asyncio.Task[Match]] = {}
        self._loads = asyncio.Semaphore(_LOADS_AT_ONCE)
        self.arriving: set[str] = set()  # each has a place kept for it
        self.quarantined: set[str] = set()
        self._adopted: list[str] = []  # and not yet logged

    async def take(self, match_id: str) -> Match:
        if match_id in self.quarantined:
            raise unavailable("The match is being reloaded after a fault.")
        if match_id not in self._loading:
            task = self._loading[match_id] = asyncio.create_task(self._load(match_id))
            task.add_done_callback(lambda _: self._loading.pop(match_id))
        return await asyncio.shield(self._loading[match_id])

    def quarantine(self, match_id: str) -> None:
        self.quarantined.add(match_id)
        asyncio.get_running_loop().call_later(_QUARANTINE_S, self.quarantined.discard, match_id)

    def cancel(self) -> None:
        for task in self._loading.values():
            task.cancel()

    def _note_adoption(self, match_id: str) -> None:
        TALLY.adoptions += 1
        if not self._adopted:
            asyncio.get_running_loop().call_later(_SUMMARY_S, self._log_adoptions)
        self._adopted.append(match_id)

    def _log_adoptions(self) -> None:
        adopted, self._adopted = self._adopted, []
        facts = event("adopted", matches=len(adopted), first=adopted[:_MATCHES_NAMED])
        log.info("Took up matches from another node.", extra=facts)

    async def _load(self, match_id: str) -> Match:
        node = self._node
        lease = node.new_lease()
        try:
            async with self._loads:
                await node.require_leases()
                if node.at_capacity:  # `full` would make its players give up
                    raise unavailable("This server has all the matches it can hold.")
                self.arriving.add(match_id)
                # Read before claiming: a lease on a format that this node cannot read would
                # shut out the nodes that can.
                roster = await node.store.roster(match_id)
                if roster is None:
                    raise unknown_match()
                content = await node.shelf.pinned(terms_of(roster).content)
                claimed, doubts = monotonic(), node.leases.doubts
                stored = await node.store.claim(match_id, lease)
                if stored is None:
                    raise unknown_match()
            match = await load_in_slices(match_id, lease, stored, content, self._clock)
        except LeasedError:
            raise HeldElsewhereError from None
        except StoreError:
            raise unavailable("The server cannot reach its store.") from None
        except FormatError as error:
            log.error("Cannot load a match: %s.", error, extra=event("unreadable", match=match_id))
            self.quarantine(match_id)
            raise unreadable(error) from None
        except RequestError:
            raise
        except Exception:
            log.exception("Cannot load a match.", extra=event("load_fault", match=match_id))
            self.quarantine(match_id)
            raise unavailable("This server cannot load the match.") from None
        finally:
            self.arriving.discard(match_id)
        TALLY.loads += 1
        if stored.adopted:
            self._note_adoption(match_id)
        node.leases.check()
        if twin := node.matches.get(match_id):  # being made here, after another node made it first
            node.drop(twin, "The match is being reloaded.")
        node.own(match)
        if node.paused or node.leases.doubts != doubts:
            node.pauses.begin([match], claimed)  # the claim has put it back until then
        # Its deadline may have moved. Left to the next write, that would show when the enemy acts.
        match.renew_card()
        return match
