"""Sends commands to Redis: one round trip to each primary that they concern, all at once."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, Final, TypeVar

from redis.exceptions import MovedError, NoScriptError, ResponseError

from counterfire_server.store.interface import StoreError
from counterfire_server.store.redis_primaries import Primaries
from counterfire_server.store.redis_scripts import Command, in_full, key_of
from counterfire_server.store.redis_server import RedisServer

T = TypeVar("T")

_TRIES: Final = 3  # a command can find that its slot has moved, and then that its script is unknown


def beside(key: str, name: str) -> str:
    """Another key in the same slot."""
    tag = key.partition("{")[2].partition("}")[0] or key
    return f"cf:{name}:{{{tag}}}"


class RedisLine:
    def __init__(self, primaries: Primaries, *, urgent: bool = False) -> None:
        """An urgent line never waits for a connection behind the others."""
        self.primaries = primaries
        self._urgent = urgent

    async def one(self, command: Command, *, confirm: bool = True) -> Any:
        return (await self.run([command], confirm=confirm))[0]

    async def run(self, commands: Sequence[Command], *, confirm: bool = True) -> list[Any]:
        """Returns once no failover can undo what the commands wrote, or what they read.

        Each names a key, and they may run in any order. If it raises, any of them may have run.
        Leave out the confirmation only for a hint that nobody is shown.
        """
        task = asyncio.current_task()
        assert task is not None
        cancels = task.cancelling()
        try:
            await self.primaries.refresh()
            return await self._route(commands, confirm, _TRIES) if commands else []
        except StoreError:
            self.primaries.lost()
            raise
        finally:
            # redis-py connects through `wait_for`, which before Python 3.12 can swallow a cancel.
            if task.cancelling() > cancels:
                raise asyncio.CancelledError

    async def servers(self) -> list[RedisServer]:
        await self.primaries.refresh()
        return self.primaries.all()

    def by_slot(self, items: Iterable[T], key: Callable[[T], str]) -> dict[int, list[T]]:
        groups: dict[int, list[T]] = {}
        for item in items:
            groups.setdefault(self.primaries.slot(key(item)), []).append(item)
        return groups

    @asynccontextmanager
    async def watching(
        self, keys: Sequence[str]
    ) -> AsyncIterator[Callable[[Sequence[Command]], Awaitable[bool]]]:
        """Gives a call that, once, runs commands if no key has changed since, and says whether.

        They must be in the first key's slot. A Cluster's other slots are looked at just before.
        """

        async def unless_changed(commands: Sequence[Command]) -> bool:
            for key, server, connection in reversed(watches):
                inside = commands if key == keys[0] else ()
                mark = await self._mark(server, key)
                answers = await server.exchange(connection, [("MULTI",), *inside, ("EXEC",)], mark)
                _raise_any(server, [*answers, *(answers[-1] if type(answers[-1]) is list else ())])
                if answers[-1] is None:
                    return False
            return True

        await self.primaries.refresh()
        watches = []
        async with AsyncExitStack() as stack:
            for group in self.by_slot(keys, str).values():
                server = self.primaries.of(group[0])
                connection = await stack.enter_async_context(server.connection())
                _raise_any(server, await server.exchange(connection, [("WATCH", *group)]))
                watches.append((group[0], server, connection))
            yield unless_changed
            for _, server, connection in watches:
                await server.exchange(connection, [("UNWATCH",)])

    async def _route(self, commands: Sequence[Command], confirm: bool, tries: int) -> list[Any]:
        if not self.primaries.clustered:
            return await self._send(self.primaries.of(""), commands, confirm, tries)
        shares: dict[RedisServer, list[int]] = {}
        for n, command in enumerate(commands):
            shares.setdefault(self.primaries.of(key_of(command)), []).append(n)
        trips = (self._send(to, [commands[n] for n in shares[to]], confirm, tries) for to in shares)
        answers: dict[int, Any] = {}
        # Every trip ends before this does, so that none is overtaken by the next try.
        ended = await asyncio.gather(*trips, return_exceptions=True)
        for share, outcome in zip(shares.values(), ended, strict=True):
            if isinstance(outcome, BaseException):
                raise outcome
            answers.update(zip(share, outcome, strict=True))
        return [answers[n] for n in range(len(commands))]

    async def _send(
        self, server: RedisServer, commands: Sequence[Command], confirm: bool, tries: int
    ) -> list[Any]:
        mark = await self._mark(server, key_of(commands[0])) if confirm else None
        answers = await server.trip(commands, mark, urgent=self._urgent)
        refused = [n for n, answer in enumerate(answers) if isinstance(answer, ResponseError)]
        if not refused:
            return answers
        # Only what did not run is sent again. ASK is not followed: a script needs keys from both
        # halves of a slot that is moving, so it has to wait for the move to end.
        curable = (NoScriptError, MovedError) if tries > 1 else ()
        _raise_any(server, [answer for answer in answers if not isinstance(answer, curable)])
        if any(isinstance(answers[n], MovedError) for n in refused):
            await self.primaries.relocate()
        again = [
            in_full(commands[n]) if isinstance(answers[n], NoScriptError) else commands[n]
            for n in refused
        ]
        for n, answer in zip(refused, await self._route(again, confirm, tries - 1), strict=True):
            answers[n] = answer
        return answers

    async def _mark(self, server: RedisServer, key: str) -> str | None:
        if server.needed is None:
            await self.primaries.count(server)
        return beside(key, "mark") if server.needed else None


def _raise_any(server: RedisServer, answers: Iterable[object]) -> None:
    for answer in answers:
        if isinstance(answer, ResponseError):
            raise server.failure(answer) from answer
