"""Several `counterfire serve` processes on one Redis."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

from counterfire_server.store.redis_store import RedisStore
from support.services import Server


class Member(Server):
    """One node. `start` brings it back on the same port after `kill` or `terminate`."""

    def stall(self):
        self.process.send_signal(signal.SIGSTOP)

    def wake(self):
        self.process.send_signal(signal.SIGCONT)

    def terminate(self):
        """Returns its exit status."""
        self.process.terminate()
        return self.process.wait(30)


class Fleet:
    """A context that starts `nodes` side by side, and kills them. Its calls block.

    Each keyword is a setting for all of them. They share the log at `log`.
    """

    def __init__(self, redis_url, folder, size=2, flags=(), **settings):
        self.redis_url = redis_url
        self.log = folder / "fleet.log"
        self._stderr = self.log.open("a")
        settings = {"lease_ms": 1000, "redis": redis_url, **settings}
        env = os.environ | {f"COUNTERFIRE_{k.upper()}": str(v) for k, v in settings.items()}
        self.nodes = [Member(*flags, env=env, stderr=self._stderr) for _ in range(size)]

    def __enter__(self):
        try:
            with ThreadPoolExecutor() as threads:
                list(threads.map(Member.start, self.nodes))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for node in self.nodes:
            if hasattr(node, "process"):
                node.kill()
        self._stderr.close()

    async def owner(self, match):
        """The id of the live node that holds a match, or None."""
        store = RedisStore(self.redis_url)
        try:
            await store.open()
            return await store.owner(match)
        finally:
            await store.close()
