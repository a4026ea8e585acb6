"""Keeps track of the primaries and their replicas, beside the calls that need them."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Final

from redis.crc import key_slot
from redis.exceptions import RedisClusterException, RedisError

from counterfire_server.monitoring.logs import event
from counterfire_server.store import redis_replicas
from counterfire_server.store.interface import StoreError
from counterfire_server.store.redis_checks import require_primary, require_safe
from counterfire_server.store.redis_layouts import layout_of
from counterfire_server.store.redis_server import RedisServer
from counterfire_server.store.redis_url import FORMS, Address, read_url

log = logging.getLogger(__name__)

SURVEY_S = 1.0
_LOST_S: Final = 0.1  # between surveys while calls are failing, and the most that a call waits


class Primaries:
    def __init__(self, url: str, replicas: int | None) -> None:
        try:
            self._url = read_url(url)
            RedisServer(self._url.seeds[0], self._url.options).check_options()
            self._layout = layout_of(self._url)
        except (ValueError, TypeError, RedisError, RedisClusterException):
            # The library's own words can quote a password.
            raise StoreError(f"That is not a Redis URL. One looks like {FORMS}.") from None
        self.clustered = self._url.kind == "cluster"
        self._replicas = replicas
        self._servers: dict[Address, RedisServer] = {}
        self._meeting = asyncio.Lock()
        self._met = False
        self._lost = False
        self._surveyed = 0.0
        self._survey: asyncio.Task[None] | None = None

    async def close(self) -> None:
        if survey := self._survey:
            survey.cancel()
            await asyncio.wait([survey])
        await self._layout.close()
        for server in self._servers.values():
            await server.close()

    def slot(self, key: str) -> int:
        """Keys with the same number can be used together."""
        return key_slot(key.encode()) if self.clustered else 0

    def of(self, key: str) -> RedisServer:
        return self._server(self._layout.primary(self.slot(key)))

    def all(self) -> list[RedisServer]:
        return [self._server(address) for address in self._layout.primaries]

    def lost(self) -> None:
        """A call has failed, so a primary may have moved."""
        self._lost = True

    async def refresh(self) -> None:
        """Comes before each call, and waits for nothing while all is well."""
        if not self._met:
            await self._meet()
        age = time.monotonic() - self._surveyed
        if self._survey is None and age > (_LOST_S if self._lost else SURVEY_S):
            self._survey = asyncio.create_task(self._look_around())
        if self._lost and self._survey:
            await asyncio.wait([self._survey], timeout=_LOST_S)

    async def relocate(self) -> None:
        await self._layout.locate(lost=True)

    async def count(self, primary: RedisServer) -> None:
        if self._replicas is not None:
            primary.needed = self._replicas
            return
        before, known = primary.needed, await self._layout.replicas(primary)
        await redis_replicas.count(primary, known, clustered=self.clustered)
        if before is not None and before != primary.needed:
            facts = event("replicas_changed", primary=primary.name, replicas=primary.needed)
            log.warning("Commits now wait for a different number of replicas.", extra=facts)

    async def require_safe(self) -> None:
        await self.refresh()
        for primary in self.all():
            await require_safe(primary)
            online = redis_replicas.addresses(await primary.info("replication"))
            options = dict(self._url.options)
            if not primary.address[1]:  # a Unix socket
                del options["connection_class"]
            for address in sorted(online.union(await self._layout.replicas(primary) or ())):
                replica = RedisServer(address, options)
                try:
                    await require_safe(replica)
                except StoreError as error:  # a replica that is away must not keep nodes away too
                    facts = event("replica_unchecked", why=str(error))
                    log.warning("A replica's settings could not be checked.", extra=facts)
                finally:
                    await replica.close()

    def _server(self, address: Address) -> RedisServer:
        if address not in self._servers:
            self._servers[address] = RedisServer(address, self._url.options)
        return self._servers[address]

    async def _meet(self) -> None:
        async with self._meeting:
            if not self._met:
                await self.relocate()
                for primary in self.all():
                    await require_primary(primary, self._url.kind)
                self._met, self._surveyed = True, time.monotonic()

    async def _look_around(self) -> None:
        """What cannot be learnt stays as it was. The calls themselves report what is wrong."""

        async def recount(primary: RedisServer) -> None:
            with suppress(StoreError):
                await self.count(primary)

        try:
            with suppress(StoreError):
                await self._layout.locate(lost=self._lost)
                self._lost = False
            for address in self._servers.keys() - self._layout.primaries:
                await self._servers.pop(address).close(busy_too=False)
            await asyncio.gather(*map(recount, self.all()))
        finally:
            self._survey, self._surveyed = None, time.monotonic()
