"""redis-py's pool, with one connection kept at hand: borrowing costs more than a small commit."""

from contextlib import suppress
from typing import Any

from redis.asyncio import BlockingConnectionPool, Connection
from redis.exceptions import RedisError


class Pool:
    """A borrowed connection has no time-out, which redis-py would run as a task for each send.

    The borrower must give up after `patience_s`.
    """

    def __init__(self, options: dict[str, Any]) -> None:
        self._pool = BlockingConnectionPool(**options)
        self.patience_s: float = options["socket_timeout"]
        self._spare: Connection | None = None

    def check_options(self) -> None:
        self._pool.make_connection()  # type: ignore[no-untyped-call]

    async def borrow(self) -> Connection:
        spare, self._spare = self._spare, None
        if spare is not None:
            with suppress(RedisError):  # Redis may have hung up since
                if spare.is_connected and not await spare.can_read():
                    return spare
            await self.discard(spare)
        connection: Connection = await self._pool.get_connection()  # type: ignore[no-untyped-call]
        connection.socket_timeout = None
        return connection

    async def give_back(self, connection: Connection) -> None:
        if self._spare is None and self._pool.can_get_connection():  # so nobody waits for it
            self._spare = connection
        else:
            await self._release(connection)

    async def discard(self, connection: Connection) -> None:
        try:
            await connection.disconnect(nowait=True)
        finally:
            await self._release(connection)

    async def close(self, *, busy_too: bool) -> None:
        spare, self._spare = self._spare, None
        if spare is not None:
            await self._release(spare)
        await self._pool.disconnect(inuse_connections=busy_too)

    async def _release(self, connection: Connection) -> None:
        connection.socket_timeout = self.patience_s  # for its next handshake
        await self._pool.release(connection)
