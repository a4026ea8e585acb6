"""Lets days pass for every node in this process. Stores and timers keep the real time."""

import asyncio
import io
import time

from counterfire_server.matches import node
from counterfire_server.matches.replay import verify
from support.hosts import PATIENCE_S, until

MINUTE = 60_000
DAY = 24 * 60 * MINUTE
DROWSY = {"sleep_s": 0.01}


class Calendar:
    def __init__(self, monkeypatch):
        self._ahead_ms = 0
        monkeypatch.setattr(node, "time", self)

    def time_ns(self):
        return time.time_ns() + self._ahead_ms * 1_000_000

    def skip(self, ms):
        self._ahead_ms += ms

    async def run_out(self, match, times=1):
        """Let a match that is awake reach its deadline."""
        for _ in range(times):
            await until(lambda: match.journal.settled)
            self.skip(match.due - match.clock())
            match.advance()
        await until(lambda: match.journal.settled)


async def hang_up(host, *clients):
    for client in clients:
        seat = host.match(client).seats[client.welcome["seat"]]
        await client.socket.close()
        await until(lambda seat=seat: seat.link is None)


async def verifies(client):
    parts = [await client.ask("replay", part=0)]
    parts += [await client.ask("replay", part=n) for n in range(1, parts[0]["parts"])]
    return verify(io.BytesIO(b"".join(part["data"] for part in parts))).ok


async def asleep(host, count=1):
    async with asyncio.timeout(PATIENCE_S):
        while len(await host.store.sleepers("", 2**53, 999)) != count or host.node.matches:
            await asyncio.sleep(0.01)
