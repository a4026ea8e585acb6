"""Real servers, as child processes on loopback."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from itertools import cycle, islice

import redis

# Each worker has its own ports, below those that the kernel picks from: one of those could be
# taken before its server binds it, or while that restarts.
_BLOCK = 1000
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_FIRST = 10_000 + (os.getppid() + _WORKER) % 20 * _BLOCK
_PORTS = cycle(range(_FIRST, _FIRST + _BLOCK))


def free_port():
    for port in islice(_PORTS, _BLOCK):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("no port is free")


class Redis:
    def __init__(self, folder, *settings):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port)]
        self.command += ["--dir", str(folder), "--save", "", "--appendonly", "yes", *settings]
        self.client = redis.Redis.from_url(self.url)

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL)
        for _ in range(1000):
            try:
                self.client.ping()
                return self
            except redis.RedisError:
                time.sleep(0.01)
        raise RuntimeError("redis-server did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()


class Server:
    """`counterfire serve`. It comes back on the same port and store each time it is started."""

    def __init__(self, *flags, **popen):
        self.popen = popen
        self.flags = [*map(str, flags), "--port", str(free_port())]

    def start(self):
        command = [sys.executable, "-m", "counterfire_server", "serve", *self.flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **self.popen)
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
