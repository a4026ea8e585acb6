"""One client's conversation: which of its messages go to the lobby, and which to its match."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from time import monotonic
from typing import Any, Final, cast

from counterfire_protocol.codec import error_message, pack, read_request
from counterfire_protocol.errors import RequestError
from counterfire_protocol.gallery import Watch
from counterfire_protocol.lobby import About, Rematch
from counterfire_protocol.messages import LobbyRequest, Request, types_of
from counterfire_protocol.requests import GetReplay, GetReview, Join, Resume, ShopRequest
from counterfire_server.gateway.allowance import Allowance
from counterfire_server.gateway.archive import look_up, open_to
from counterfire_server.gateway.watching import Watcher, admit_watcher, find_watchable
from counterfire_server.lobby.lists import about
from counterfire_server.lobby.lobby import Lobby
from counterfire_server.lobby.rematch import rematch
from counterfire_server.matches.admission import admit, leave
from counterfire_server.matches.bots import only_bots
from counterfire_server.matches.intake import HeldElsewhereError
from counterfire_server.matches.match import Match
from counterfire_server.matches.node import unavailable
from counterfire_server.matches.requests import serve
from counterfire_server.matches.seats import Link, Seat
from counterfire_server.matches.shop import Shop
from counterfire_server.monitoring.logs import event
from counterfire_server.monitoring.tally import TALLY
from counterfire_server.store.interface import StoreError

log = logging.getLogger(__name__)

_FOR_THE_LOBBY: Final = types_of(LobbyRequest)

_HELD_WHILE_PAUSED: Final = 32  # replies; the outbox's limit does not count those held back


async def _held_elsewhere(work: Coroutine[Any, Any, None]) -> bool:
    """Another node can take a match between a socket's upgrade and its request."""
    try:
        await work
    except HeldElsewhereError:
        return True
    return False


class Session:
    def __init__(
        self,
        lobby: Lobby,
        link: Link,
        match_id: str | None,
        address: str | None,
        pass_on: Callable[[bytes], Awaitable[bool]],
    ) -> None:
        """`pass_on` takes the socket, with a request to begin with, to the match's owner."""
        self._lobby = lobby
        self._pass_on = pass_on
        self._node = node = lobby.node
        self._link = link
        self._match_id = match_id
        self._address = address
        self._match: Match | None = None
        self._seat: Seat | None = None
        self._watcher: Watcher | None = None
        self._task: asyncio.Task[None] | None = None
        self.asked = monotonic()  # when it last made a request with no seat
        self.allowance = Allowance(node.settings.work_per_second, link)

    @property
    def match(self) -> Match | None:
        return self._match

    @property
    def occupied(self) -> bool:
        return self._seat is not None or self._watcher is not None or self._task is not None

    @property
    def gives_way(self) -> bool:
        """Whether this is a bot that no person is waiting for."""
        match, seat = self._match, self._seat
        return match is not None and seat is not None and seat.automatic and only_bots(match)

    def receive(self, data: bytes) -> None:
        match, seat = self._match, self._seat
        if match is not None:
            self.allowance.note_window(match.window)
        allowed = self.allowance.admits(len(data))
        request_id = None
        try:
            request, faults = read_request(data)
            request_id = request["id"]
            if not allowed:
                raise RequestError(
                    "too_fast", "Too many messages. Wait a second and send it again."
                )
            self.allowance.pay_for_request(request["type"])
            if request["type"] == "ping":  # never held, so its timing tells nothing of the match
                self._link.send([pack({"type": "pong", "id": request_id})])
            elif self._watcher is not None:
                self._begin(request, self._ask_gallery(self._watcher, request))
            elif match is None or seat is None:
                self._unseated(request)
            elif match.paused and len(seat.held) >= _HELD_WHILE_PAUSED:
                self._link.dismiss(unavailable("Too many replies are waiting for the store."))
            elif request["type"] == "replay" or request["type"] == "review":
                self._begin(request, self._look_up(match, seat, request))
            elif request["type"] == "workshop" or request["type"] == "appraise":
                self._browse(match.content.shop, request)
            elif request["type"] == "rematch":
                self._begin(request, self._rematch(match, seat, request))
            elif "v" in request:
                raise RequestError("wrong_place", "This socket has a seat. Open another for that.")
            else:
                self.allowance.pay_for_search(serve(match, seat, request, faults))
        except RequestError as error:
            self._refuse(error, request_id)
        except Exception as error:
            self._fault(error)

    def close(self) -> None:
        self._match_id = None
        self._node.leases.check()
        self._lobby.sentry.forget(self._link)
        if self._match is not None and self._seat is not None:
            leave(self._match, self._seat, self._link)
            self._node.tidy(self._match)
        if self._watcher is not None:
            self._watcher.leave()
        self._match = self._seat = self._watcher = None

    def _unseated(self, request: Request) -> None:
        self.asked = monotonic()
        if request["type"] == "scenarios":
            offer = {"scenarios": self._node.offer.scenarios, "bots": self._node.bots.names}
            closed = self._node.settings.closed
            self._reply(pack({"type": "scenarios", "id": request["id"], **offer, "closed": closed}))
        elif request["type"] in _FOR_THE_LOBBY:
            self._begin(request, self._ask_lobby(cast(LobbyRequest, request)))
        elif request["type"] == "workshop" or request["type"] == "appraise":
            if self._node.settings.closed:
                self._begin(request, self._browse_as_member(request))
            else:
                self._browse(self._node.shop, request)
        elif self._match_id is None:
            raise RequestError("wrong_place", "This is the lobby. Connect to /ws/MATCH for that.")
        elif request["type"] == "join" or request["type"] == "resume":
            self._begin(request, self._take_seat(self._match_id, request))
        elif request["type"] == "about":
            self._begin(request, self._describe(self._match_id, request))
        elif request["type"] == "watch":
            self._begin(request, self._watch(self._match_id, request))
        else:
            raise RequestError("wrong_place", "Join or resume first, and wait for the welcome.")

    def _browse(self, shop: Shop, request: ShopRequest) -> None:
        reply = shop.answer(request)
        self.allowance.pay_for_shopping(reply)
        self._reply(reply)

    async def _browse_as_member(self, request: ShopRequest) -> None:
        await self._lobby.identify(request.get("session"))
        self._browse(self._node.shop, request)

    def _begin(self, request: Request, work: Coroutine[Any, Any, None]) -> None:
        """One request at a time may wait on the store."""
        if self._task is not None:
            work.close()
            raise RequestError("too_fast", "Wait for the last reply, then send this again.")
        self._task = asyncio.create_task(self._finish(request, work))

    async def _finish(self, request: Request, work: Coroutine[Any, Any, None]) -> None:
        request_id = request["id"]
        try:
            if self._seat is None:
                await self._lobby.turnstile.wait()
            if await _held_elsewhere(work) and not await self._pass_on(pack(request)):
                raise HeldElsewhereError
        except RequestError as error:
            self._refuse(error, request_id)
        except StoreError:
            self._refuse(unavailable("The server cannot reach its store."), request_id)
        except Exception as error:
            self._fault(error)
        finally:
            self._task = None
            if self._seat is None and self._watcher is None:
                self._lobby.sentry.forget(self._link)

    async def _ask_lobby(self, request: LobbyRequest) -> None:
        self._reply(pack(await self._lobby.answer(request, self._address)))

    async def _describe(self, match_id: str, request: About) -> None:
        who = await self._lobby.identify(request.get("session"))
        self._reply(pack(await about(self._node, match_id, request, who)))

    async def _rematch(self, match: Match, seat: Seat, request: Rematch) -> None:
        self._reply(pack(await rematch(self._lobby, match, seat, request, self._address)))

    async def _take_seat(self, match_id: str, request: Join | Resume) -> None:
        sentry = self._lobby.sentry
        if request["type"] == "join":
            who = await self._lobby.identify(request.get("session"), self._link)
        else:
            who = await sentry.recognise(request["token"], self._link)
        sentry.count(self._link, match_id, request["type"] == "resume")
        match = await self._node.loaded(match_id)
        try:
            if self._match_id is not None:  # the socket is still open
                if request["type"] == "resume":
                    sentry.check_plain_token(match, request["token"], self._link)
                self._seat = seat = admit(match, self._link, request, who)
                self._match = match
                self.allowance.take_up(seat, match.window)
        except RequestError:
            raise
        except Exception:
            self._match = match
            raise
        finally:
            self._node.tidy(match)

    async def _watch(self, match_id: str, request: Watch) -> None:
        match = await find_watchable(self._lobby, match_id, request, self._link)
        try:
            if self._match_id is not None:  # the socket is still open
                self._watcher = admit_watcher(self._node, match, self._link, request)
        finally:
            self._node.tidy(match)

    async def _look_up(self, match: Match, seat: Seat, request: GetReplay | GetReview) -> None:
        self._pay(*await look_up(self._node.store, match, request, open_to(match, seat)))

    async def _ask_gallery(self, watcher: Watcher, request: Request) -> None:
        self._pay(*await watcher.answer(request))

    def _pay(self, message: bytes, points: int) -> None:
        self.allowance.pay(points)
        self._reply(message)

    def _refuse(self, error: RequestError, request_id: int | None) -> None:
        TALLY.refusals[error.code] += 1
        self._reply(error_message(error, request_id))

    def _reply(self, message: bytes) -> None:
        # Even an error can tell of a window that is not yet stored, so it waits its turn.
        if self._match is not None and self._seat is not None:
            self._match.tell(self._seat, message)
        else:
            self._link.send([message])

    def _fault(self, error: Exception) -> None:
        if self._match is not None:
            self._node.fault(self._match, error)
        else:
            log.error("A request raised.", exc_info=error, extra=event("request_fault"))
        self._link.dismiss(unavailable("The server met a fault."))
