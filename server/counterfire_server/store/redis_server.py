"""The connections to one Redis server, and a round trip that its replicas confirm."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, Final

import hiredis
from redis.asyncio import BlockingConnectionPool, Connection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AskError, RedisError, ResponseError, TryAgainError

from counterfire_server.store.interface import StoreError
from counterfire_server.store.redis_scripts import Command, in_full, script
from counterfire_server.store.redis_url import Address

_TIMEOUT_S: Final = 2
_WAIT_MS: Final = 1000  # well within the time-out, so that a missing replica is named as the cause
# The ledger and the loading of matches each take at most four, and an export one for each slot.
_CONNECTIONS: Final = 24


def patience(seconds: float) -> dict[str, Any]:
    """No retries: the caller knows what is safe to repeat, and tells players meanwhile."""
    timeouts = {"socket_timeout": seconds, "socket_connect_timeout": seconds}
    return {"protocol": 2, "retry": Retry(NoBackoff(), 0), **timeouts}


class RedisServer:
    def __init__(self, address: Address, options: dict[str, Any]) -> None:
        host, port = self.address = address
        self.name = f"Redis at {host}:{port}" if port else f"Redis at {host}"
        self.needed: int | None = None  # replicas that must confirm, once they have been counted
        self.expected: int | None = None  # the most that it has had as a primary
        place = {"host": host, "port": port} if port else {"path": host}
        limits = {"max_connections": _CONNECTIONS, "timeout": _TIMEOUT_S}
        options = patience(_TIMEOUT_S) | limits | options | place
        self._pool = BlockingConnectionPool(**options)
        self._urgent_pool = BlockingConnectionPool(**options)

    def check_options(self) -> None:
        self._pool.make_connection()  # type: ignore[no-untyped-call]

    async def close(self, *, busy_too: bool = True) -> None:
        for pool in self._pool, self._urgent_pool:
            await pool.disconnect(inuse_connections=busy_too)

    def failure(self, error: Exception) -> StoreError:
        if isinstance(error, AskError | TryAgainError):
            return StoreError(f"{self.name}: a slot is moving to another server.")
        return StoreError(f"{self.name}: {error}")

    async def one(self, *command: Any) -> Any:
        """Unconfirmed."""
        async with self.connection() as connection:
            (answer,) = await self.exchange(connection, [command])
            if isinstance(answer, ResponseError):
                raise answer
        return answer

    async def info(self, *sections: str) -> dict[str, str]:
        lines = (await self.one("INFO", *sections)).decode(errors="replace").splitlines()
        return dict(line.split(":", 1) for line in lines if ":" in line)

    @asynccontextmanager
    async def connection(self, *, urgent: bool = False) -> AsyncIterator[Connection]:
        pool = self._urgent_pool if urgent else self._pool
        try:
            connection = await pool.get_connection()  # type: ignore[no-untyped-call]
            try:
                yield connection
            except BaseException:
                await connection.disconnect(nowait=True)  # it may hold unread replies
                raise
            finally:
                await pool.release(connection)
        except RedisError as error:
            raise self.failure(error) from error

    async def exchange(
        self, connection: Connection, commands: Sequence[Command], mark: str | None = None
    ) -> list[Any]:
        """One round trip, in which a refusal is an answer like any other.

        Given a spare key on this server, it returns only once the replicas have all that the
        commands wrote or read.
        """
        needed = self.needed if mark else 0
        if mark and needed:
            commands = [*commands, in_full(script("mark", [mark])), ("WAIT", needed, _WAIT_MS)]
        answers: list[Any] = []
        try:
            # redis-py's own pipeline packs each argument in Python.
            await connection.send_packed_command(b"".join(map(hiredis.pack_command, commands)))
            for _ in commands:
                try:
                    answers.append(await connection.read_response())
                except ResponseError as refusal:
                    answers.append(refusal)
        except OSError as error:
            raise self.failure(error) from error
        if not needed:
            return answers
        *answers, marked, confirmed = answers
        if not all(isinstance(answer, ResponseError) for answer in answers):
            for answer in marked, confirmed:
                if isinstance(answer, ResponseError):
                    raise answer
            if confirmed < needed:
                raise StoreError(
                    f"{self.name}: {confirmed} of {needed} replicas confirmed. "
                    "If one is gone for good, set COUNTERFIRE_REDIS_REPLICAS to how many are left."
                )
        return answers
