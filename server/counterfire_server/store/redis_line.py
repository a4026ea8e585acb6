"""The connections to Redis, and the scripts that run there."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Any, Final

import hiredis
from redis.asyncio import BlockingConnectionPool, Connection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError

from counterfire_server.store.interface import StoreError

Command = tuple[Any, ...]

_TIMEOUT_S: Final = 2
_CONNECTIONS: Final = 16  # the ledger and the loading of matches each take at most four
_SOURCES: Final = {
    file.name.removesuffix(".lua"): file.read_bytes()
    for file in files(__package__).iterdir()
    if file.name.endswith(".lua")
}
_SCRIPTS: Final = {  # one script cannot call another
    name: _SOURCES["downtime"] + text if b"= downtime(" in text else text
    for name, text in _SOURCES.items()
}
_SHA: Final = {name: hashlib.sha1(text).hexdigest() for name, text in _SCRIPTS.items()}


def script(name: str, keys: Sequence[str], *arguments: object) -> Command:
    return ("EVALSHA", _SHA[name], len(keys), *keys, *arguments)


async def _exchange(connection: Connection, commands: Sequence[Command]) -> list[Any]:
    """One round trip. redis-py's own pipeline packs each argument in Python."""
    await connection.send_packed_command(b"".join(map(hiredis.pack_command, commands)))
    return [await connection.read_response() for _ in commands]


class RedisLine:
    def __init__(self, url: str) -> None:
        # No retries here: the caller knows what is safe to repeat, and tells players meanwhile.
        try:
            self._pool = BlockingConnectionPool.from_url(
                url,
                protocol=2,
                max_connections=_CONNECTIONS,
                timeout=_TIMEOUT_S,
                socket_timeout=_TIMEOUT_S,
                socket_connect_timeout=_TIMEOUT_S,
                retry=Retry(NoBackoff(), 0),
            )
            self._pool.make_connection()  # type: ignore[no-untyped-call]  # checks the options
        except (ValueError, TypeError, RedisError):
            # The library's own words can quote a password.
            raise StoreError(
                "That is not a Redis URL. One looks like redis://HOST:PORT, or "
                "redis://USER:PASSWORD@HOST:PORT/DB."
            ) from None

    async def close(self) -> None:
        await self._pool.disconnect()

    async def one(self, command: Command) -> Any:
        return (await self.run([command]))[0]

    async def run(self, commands: Sequence[Command]) -> list[Any]:
        task = asyncio.current_task()
        assert task is not None
        cancels = task.cancelling()
        try:
            try:
                return await self._pipeline(commands)
            except NoScriptError:
                await self._pipeline([("SCRIPT", "LOAD", text) for text in _SCRIPTS.values()])
                return await self._pipeline(commands)
        except (RedisError, OSError) as error:
            raise StoreError(f"Redis: {error}") from error
        finally:
            # redis-py sends through `wait_for`, which before Python 3.12 can swallow a cancel.
            if task.cancelling() > cancels:
                raise asyncio.CancelledError

    @asynccontextmanager
    async def watching(
        self, keys: Sequence[str]
    ) -> AsyncIterator[Callable[[Sequence[Command]], Awaitable[bool]]]:
        """Gives a call that, once, runs commands if no key has changed since, and says whether."""

        async def unless_changed(commands: Sequence[Command]) -> bool:
            *_, answers = await _exchange(connection, [("MULTI",), *commands, ("EXEC",)])
            for answer in answers or ():
                if isinstance(answer, RedisError):
                    raise answer
            return answers is not None

        try:
            connection = await self._pool.get_connection()  # type: ignore[no-untyped-call]
            try:
                await _exchange(connection, [("WATCH", *keys)])
                yield unless_changed
                await _exchange(connection, [("UNWATCH",)])
            except BaseException:
                await connection.disconnect(nowait=True)
                raise
            finally:
                await self._pool.release(connection)
        except RedisError as error:
            raise StoreError(f"Redis: {error}") from error

    async def _pipeline(self, commands: Sequence[Command]) -> list[Any]:
        connection = await self._pool.get_connection()  # type: ignore[no-untyped-call]
        try:
            return await _exchange(connection, commands)
        except BaseException:
            await connection.disconnect(nowait=True)  # it may hold unread replies
            raise
        finally:
            await self._pool.release(connection)
