"""Redis with replicas, under Sentinel and as a Cluster: real processes on loopback."""

import time
from contextlib import suppress

import redis

from support.services import Redis, free_port

QUICK = "--repl-diskless-sync-delay", "0", "--hz", "100"


def wait_for(condition):
    for _ in range(3000):
        with suppress(redis.RedisError):
            if condition():
                return
        time.sleep(0.01)
    raise TimeoutError


class Group:
    """Servers that are killed together at the end."""

    def __init__(self, folder):
        self.folder = folder
        self.servers = []

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        for server in self.servers:
            server.kill()

    def start(self):
        pass

    def add(self, *settings):
        (folder := self.folder / f"redis{len(self.servers)}").mkdir()
        self.servers.append(Redis(folder, *QUICK, *settings).start())
        return self.servers[-1]

    def replicated(self, replicas):
        """A primary, and its replicas once they are in step."""
        primary = self.add()
        copies = [self.add("--replicaof", "127.0.0.1", str(primary.port)) for _ in range(replicas)]
        in_step(primary, replicas)
        return primary, *copies

    def sentinel(self, port, quorum, line="", *settings):
        """It watches the primary on that port as `games`, and is in no hurry to give up on it."""
        sentinel = Redis(self.folder)
        file = self.folder / f"sentinel{sentinel.port}.conf"
        file.write_text(
            f"bind 127.0.0.1\nport {sentinel.port}\ndir {self.folder}\n"
            f"sentinel monitor games 127.0.0.1 {port} {quorum}\n"
            f"sentinel failover-timeout games 3000\n{line}\n"
        )
        sentinel.command = ["redis-server", str(file), "--sentinel", *settings]
        self.servers.append(sentinel.start())
        return sentinel

    def sentinels(self, primary, replicas, count=1, quorum=1):
        """Gives their URL, and them."""
        started = [self.sentinel(primary.port, quorum) for _ in range(count)]

        def heard_from(sentinel):
            return sum(bool(r["runid"]) for r in sentinel.client.sentinel_slaves("games"))

        wait_for(lambda: all(heard_from(sentinel) == replicas for sentinel in started))
        return f"redis+sentinel://{hosts(started)}/games", *started


class Cluster(Group):
    """The slots are shared out as `redis-cli --cluster create` does it."""

    def start(self):
        self.primaries = []
        for n in range(3):
            node = self._node()
            node.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", n + 1)
            slots = 16384 * n // 3, 16384 * (n + 1) // 3 - 1
            node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
            self.primaries.append(node)
        self.url = f"redis+cluster://{hosts(self.primaries)}"
        self._meet()

    def replica_of(self, primary):
        node = self._node()
        self._meet()
        wait_for(lambda: node.client.execute_command("CLUSTER", "REPLICATE", primary.id))
        in_step(primary, 1)
        # A primary votes only for a replica that it knows of, and gossip takes seconds.
        self._meet()
        listing = "CLUSTER", "REPLICAS", primary.id
        wait_for(lambda: all(p.client.execute_command(*listing) for p in self.primaries))
        return node

    def _node(self):
        bus = str(free_port())
        node = self.add("--cluster-enabled", "yes", "--cluster-port", bus)
        node.bus, node.id = bus, node.client.execute_command("CLUSTER", "MYID")
        return node

    def _meet(self):
        for n, node in enumerate(self.servers):
            for other in self.servers[:n]:
                node.client.execute_command("CLUSTER", "MEET", "127.0.0.1", other.port, other.bus)
        wait_for(
            lambda: all(
                node.client.cluster("INFO")["cluster_state"] == "ok" for node in self.primaries
            )
        )


def in_step(primary, replicas):
    primary.client.set(key := _own_key(primary), "")
    primary.client.delete(key)
    wait_for(lambda: primary.client.wait(replicas, 10) == replicas)


def hosts(servers):
    return ",".join(f"127.0.0.1:{server.port}" for server in servers)


def _own_key(primary):
    for key in "abc":  # one in each third of the slots
        with suppress(redis.ResponseError):
            primary.client.exists(key)
            return key
    raise LookupError
