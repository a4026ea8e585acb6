"""Does each kind of fault to the run's own processes and connections, and then undoes it."""

import asyncio
import random
import time
from typing import Final

from counterfire_loadtest.chaos.schedule import REDIS_KINDS, WIRE_KINDS, Episode, Fault
from counterfire_loadtest.chaos.seat import Seat
from counterfire_loadtest.processes import Child, LoadError
from counterfire_loadtest.services import Services

# The least and the most leases for which a process is stopped, or is down before it is started.
# On the default lease, a long stall outlasts the 5 s for recovery, so its end is not the cure.
_LEASES: Final = {
    "kill": (0, 1),
    "terminate": (0, 0.3),
    "short_stall": (0.2, 0.6),
    "long_stall": (2.6, 3),
    "redis_kill": (0, 1.2),
    "redis_restart": (0, 0.5),
    "redis_stall": (0.2, 1.5),
}
_SHARE_CUT: Final = 0.1, 0.5
_EXIT_S: Final = 30


def _within(bounds: tuple[float, float], size: float) -> float:
    return bounds[0] + size * (bounds[1] - bounds[0])


class Saboteur:
    """`redis_back` is when Redis last returned."""

    def __init__(self, services: Services, lease_s: float, seed: int, errors: list[str]) -> None:
        assert services.redis is not None
        self._nodes = services.nodes
        self._redis = services.redis
        self._lease_s = lease_s
        self._dice = random.Random(seed)
        self._errors = errors
        self._redis_up = asyncio.Event()
        self._redis_up.set()
        self.redis_back = 0.0

    async def strike(self, episode: Episode, seats: list[Seat]) -> None:
        """Returns once every process is running again."""
        if episode.has(REDIS_KINDS):
            self._redis_up.clear()
        try:
            async with asyncio.TaskGroup() as group:
                for fault in episode.faults:
                    group.create_task(self._do(fault, seats))
        except* LoadError as failed:
            self._errors += map(str, failed.exceptions)

    def find_the_dead(self) -> None:
        for child in [*self._nodes, self._redis]:
            if (status := child.process.returncode) is not None:
                self._errors.append(f"{self._name(child)} ended by itself, with status {status}.")

    async def _do(self, fault: Fault, seats: list[Seat]) -> None:
        if fault.kind in WIRE_KINDS:
            count = round(len(seats) * _within(_SHARE_CUT, fault.size))
            for number, seat in enumerate(self._dice.sample(seats, min(count + 1, len(seats)))):
                seat.cut(fault.kind, idle=fault.kind == "drop" and number % 2 == 1)
            return
        child = self._redis if fault.node is None else self._nodes[fault.node]
        lasts_s = self._lease_s * _within(_LEASES[fault.kind], fault.size)
        if fault.kind.endswith("stall"):
            child.stall()
            await asyncio.sleep(lasts_s)
            child.go_on()
        else:
            await (child.kill() if fault.kind.endswith("kill") else self._terminate(child))
            await asyncio.sleep(lasts_s)
            if child is not self._redis:
                await self._redis_up.wait()  # a node does not start without it
            await child.start()
        if child is self._redis:
            self.redis_back = time.monotonic()
            self._redis_up.set()

    async def _terminate(self, child: Child) -> None:
        try:
            status = await asyncio.wait_for(child.terminate(), _EXIT_S)
        except TimeoutError:
            raise LoadError(f"{self._name(child)} did not stop on SIGTERM.") from None
        if status:
            raise LoadError(f"{self._name(child)} met SIGTERM with exit status {status}.")

    def _name(self, child: Child) -> str:
        return "Redis" if child is self._redis else f"Node {self._nodes.index(child)}"
