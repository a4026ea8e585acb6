"""The connections to one Redis server, and a round trip that its replicas confirm."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import Any, Final

import hiredis
from redis.asyncio import Connection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AskError, RedisError, ResponseError, TryAgainError

from counterfire_server.store.interface import StoreError
from counterfire_server.store.redis_pool import Pool
from counterfire_server.store.redis_scripts import Command, in_full, script
from counterfire_server.store.redis_url import Address

_TIMEOUT_S: Final = 2
_RENEWED_S: Final = 0.05  # at most this often, as answers come, the time-out starts again
_BYTES_A_SEND: Final = 512 * 1024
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
        self._pool = Pool(options)
        self._urgent_pool = Pool(options)

    def check_options(self) -> None:
        self._pool.check_options()

    async def close(self, *, busy_too: bool = True) -> None:
        for pool in self._pool, self._urgent_pool:
            await pool.close(busy_too=busy_too)

    def failure(self, error: Exception) -> StoreError:
        if isinstance(error, AskError | TryAgainError):
            return StoreError(f"{self.name}: a slot is moving to another server.")
        return StoreError(f"{self.name}: {error}")

    async def one(self, *command: Any) -> Any:
        """Unconfirmed."""
        (answer,) = await self.trip([command])
        if isinstance(answer, ResponseError):
            raise self.failure(answer) from answer
        return answer

    async def info(self, *sections: str) -> dict[str, str]:
        lines = (await self.one("INFO", *sections)).decode(errors="replace").splitlines()
        return dict(line.split(":", 1) for line in lines if ":" in line)

    def connection(self, *, urgent: bool = False) -> "_Loan":
        return _Loan(self, self._urgent_pool if urgent else self._pool)

    async def trip(
        self, commands: Sequence[Command], mark: str | None = None, *, urgent: bool = False
    ) -> list[Any]:
        async with self.connection(urgent=urgent) as connection:
            return await self.exchange(connection, commands, mark)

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
        try:
            answers = await _converse(connection, commands, self._pool.patience_s)
        except TimeoutError:
            raise StoreError(f"{self.name}: Timeout waiting for an answer.") from None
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


class _Loan:
    """A connection for the length of a `with`, in which redis-py's errors become ours."""

    def __init__(self, server: RedisServer, pool: Pool) -> None:
        self._server = server
        self._pool = pool

    async def __aenter__(self) -> Connection:
        try:
            self._connection = await self._pool.borrow()
        except RedisError as error:
            raise self._server.failure(error) from error
        return self._connection

    async def __aexit__(self, _: object, error: BaseException | None, __: object) -> None:
        if error is None:
            await self._pool.give_back(self._connection)
            return
        await self._pool.discard(self._connection)  # it may hold unread replies
        if isinstance(error, RedisError):
            raise self._server.failure(error) from error


async def _converse(
    connection: Connection, commands: Sequence[Command], patience_s: float
) -> list[Any]:
    now = asyncio.get_running_loop().time
    answers: list[Any] = []
    heard = now()

    def note_progress() -> None:
        nonlocal heard
        if now() > heard + _RENEWED_S:
            heard = now()
            timeout.reschedule(heard + patience_s)

    async with asyncio.timeout_at(heard + patience_s) as timeout:
        for packed in _packed(commands):
            await connection.send_packed_command(packed, check_health=False)
            note_progress()
        for _ in commands:
            try:
                answers.append(await connection.read_response())
            except ResponseError as refusal:
                answers.append(refusal)
            note_progress()
    return answers


def _packed(commands: Sequence[Command]) -> Iterator[list[bytes]]:
    """A little at a time: the heap would keep the room that a copy of a large commit had taken."""
    some: list[bytes] = []
    size = 0
    for command in commands:
        some.append(hiredis.pack_command(command))  # redis-py packs each argument in Python
        size += len(some[-1])
        if size >= _BYTES_A_SEND:
            yield some
            some, size = [], 0
    if some:
        yield some
