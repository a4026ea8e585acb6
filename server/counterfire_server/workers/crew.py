"""One worker's place among its siblings: its pulse, its letters, and its questions to them."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine
from functools import partial
from time import monotonic
from typing import Any, Final

from counterfire_protocol.errors import RequestError
from counterfire_server.gateway.gateway import Gateway
from counterfire_server.matches.node import unavailable
from counterfire_server.monitoring.logs import event
from counterfire_server.workers.board import PULSE_S
from counterfire_server.workers.commons import Commons

log = logging.getLogger(__name__)

_ANSWER_S: Final = 30

Job = Coroutine[Any, Any, Any]


class Crew:
    def __init__(self, commons: Commons, number: int, gateway: Gateway) -> None:
        self.board = commons.board
        self.mailboxes = commons.mailboxes
        self.number = number
        self.row = self.board[number]
        self.row.node = gateway.node.id.encode()
        self._gateway = gateway
        # For each kind of letter, what is done with its contents and any socket that it encloses.
        self.readers: dict[str, Callable[..., Job]] = {"ask": self._answer, "answer": self._hear}
        self.answerers: dict[str, Callable[..., Job]] = {}
        self._asked: dict[bytes, tuple[int, asyncio.Future[list[Any]]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        loop, own = asyncio.get_running_loop(), self.mailboxes[self.number]
        loop.add_reader(own.fileno(), self._collect, self.number)
        try:
            while True:
                await asyncio.sleep(PULSE_S)
                self.pulse()
                self._stand_in()
        finally:
            self.row.pulse = 0
            loop.remove_reader(own.fileno())

    def pulse(self) -> None:
        self.show()
        self.row.pulse = monotonic()

    def show(self) -> None:
        node = self._gateway.node
        self.row.matches = len(node.matches)
        self.row.has_room = self._gateway.router.placement.has_room
        self.row.paused = node.paused

    async def ask(self, number: int, kind: str, *details: object) -> Any:
        """What that worker's answerer returns, or the `RequestError` that it raises."""
        ticket, answer = secrets.token_bytes(8), asyncio.get_running_loop().create_future()
        if not self.mailboxes[number].post(["ask", number, self.number, ticket, kind, details]):
            raise unavailable("A server process is too busy.")
        self._asked[ticket] = number, answer
        try:
            refusal, value = await asyncio.wait_for(answer, _ANSWER_S)
        except TimeoutError:
            raise unavailable("A server process did not answer.") from None
        finally:
            del self._asked[ticket]
        if refusal:
            raise RequestError(*refusal)
        return value

    def _stand_in(self) -> None:
        """Nothing waits on a worker that has died or stalled."""
        for number, row in enumerate(self.board):
            if not row.lively:
                self._collect(number)
        for number, answer in self._asked.values():
            if not self.board[number].lively and not answer.done():
                answer.set_exception(TimeoutError())

    def _collect(self, number: int) -> None:
        for (kind, *contents), enclosed in self.mailboxes[number].collect():
            task = asyncio.create_task(self.readers[kind](*contents, *enclosed))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _answer(
        self, meant: int, asker: int, ticket: bytes, kind: str, details: list[Any]
    ) -> None:
        if meant != self.number:
            return  # the asker has given up, so it must not be done
        reply = partial(self._reply, asker, ticket)
        try:
            reply(None, await self.answerers[kind](*details))
        except RequestError as error:
            reply([error.code, error.text], None)
        except Exception:
            log.exception("A sibling's question raised.", extra=event("request_fault"))
            reply(["unavailable", "The server met a fault. Try again in a moment."], None)

    def _reply(self, asker: int, ticket: bytes, refusal: list[str] | None, value: object) -> None:
        self.show()
        self.mailboxes[asker].post(["answer", ticket, [refusal, value]])

    async def _hear(self, ticket: bytes, outcome: list[Any]) -> None:
        if ticket in self._asked and not (answer := self._asked[ticket][1]).done():
            answer.set_result(outcome)
