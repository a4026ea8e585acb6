"""Members, and an argon2 that is cheap and can be held up."""

import threading
from contextlib import contextmanager

from argon2 import PasswordHasher

from support.hosts import PATIENCE_S

PASSWORD = "correct horse"


class QuickHasher:
    def __init__(self):
        self._real = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
        self._free = threading.Event()
        self._free.set()
        self.threads = []  # one for each hash

    def __getattr__(self, name):
        self.threads.append(threading.current_thread())
        assert self._free.wait(PATIENCE_S)
        return getattr(self._real, name)

    @contextmanager
    def held(self):
        self._free.clear()
        try:
            yield
        finally:
            self._free.set()


def code(reply):
    return reply.get("code", reply["type"])


async def member(host, name="Ann"):
    return (await host.ask("register", name=name, password=PASSWORD))["session"]


async def log_in(host, name="Ann", password=PASSWORD):
    return await host.ask("log_in", name=name, password=password)
