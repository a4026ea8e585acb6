"""`counterfire admin`, run in this process, and the stores that it works on."""

import asyncio
import json
import sqlite3
from contextlib import closing
from functools import partial

import pytest
from typer.testing import CliRunner

from counterfire_server.cli.app import app
from counterfire_server.cli.output import CommandError
from counterfire_server.store.redis_store import RedisStore
from counterfire_server.store.sqlite_store import SqliteStore


class Place:
    """Somewhere that a store is, or could be."""

    async def text(self, *arguments, typed=None):
        arguments = ["admin", *map(str, [*arguments, *self.flags])]
        invoke = partial(CliRunner().invoke, input=typed, catch_exceptions=False)
        done = await asyncio.to_thread(invoke, app, arguments)
        assert done.exit_code == 0, done.output
        return done.stdout

    async def admin(self, *arguments):
        return json.loads(await self.text(*arguments, "--json"))

    async def refusal(self, *arguments, **options):
        with pytest.raises(CommandError) as refused:
            await self.text(*arguments, **options)
        return str(refused.value)


class InSqlite(Place):
    def __init__(self, folder):
        self.flags = ["--data", folder]
        self.path = folder / "matches.sqlite3"
        self.make_store = partial(SqliteStore, self.path)

    def everything(self):
        """Every table, whatever tables there are. Only the order of the log's numbers matters."""
        if not self.path.exists():
            return {}
        with closing(sqlite3.connect(self.path)) as db:
            names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            tables = {name: set(db.execute(f"SELECT * FROM {name}")) for (name,) in names}
            del tables["addresses"]  # of running nodes, so never exported
            tables["log"] = db.execute("SELECT match, data FROM log ORDER BY match, n").fetchall()
        return tables


class InRedis(Place):
    def __init__(self, server, database=0):
        url = f"{server.url}/{database}"
        self.flags = ["--redis", url]
        self.client = server.client.from_url(url)
        self.make_store = partial(RedisStore, url)

    def everything(self):
        """Every key, whatever keys there are."""
        return _keys_of(self.client)


class InCluster(Place):
    def __init__(self, cluster):
        self.flags = ["--redis", cluster.url]
        self.clients = [node.client for node in cluster.primaries]
        self.make_store = partial(RedisStore, cluster.url)

    def everything(self):
        return {key: value for client in self.clients for key, value in _keys_of(client).items()}


def _keys_of(client):
    readers = {
        b"string": client.get,
        b"hash": client.hgetall,
        b"list": partial(client.lrange, start=0, end=-1),
        b"zset": partial(client.zrange, start=0, end=-1, withscores=True),
    }
    return {key: readers[client.type(key)](key) for key in client.scan_iter()}
