"""A server inside the test's own event loop, and a client that speaks the protocol by hand."""

import asyncio
import secrets

from pydantic import TypeAdapter
from websockets.asyncio.client import connect

import counterfire
from counterfire_protocol import VERSION
from counterfire_protocol.codec import pack, unpack
from counterfire_protocol.links import socket_url
from counterfire_protocol.longhand import read_reply
from counterfire_protocol.messages import DoorRequest, LobbyRequest, Reply, types_of
from counterfire_server.serving import serving
from counterfire_server.settings import Settings
from counterfire_server.store.interface import StoreError

PATIENCE_S = 30
_REPLY = TypeAdapter(Reply)
_VERSIONED = {"scenarios", *types_of(LobbyRequest), *types_of(DoorRequest)}


async def until(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not (found := condition()):
            await asyncio.sleep(0.005)
    return found


def forwarded(address):
    """The options with which a client comes as if through a proxy."""
    return {"additional_headers": {"X-Forwarded-For": address}}


class Gate:
    """A real store whose commits can be held up, made to fail, or robbed of their answer."""

    def __init__(self, store):
        self.real = store
        self.held = self.down = self.stalled = False
        self.answers_to_lose = 0
        self.attempts = []

    def __getattr__(self, name):
        return getattr(self.real, name)

    async def beat(self, *terms):
        while self.stalled:
            await asyncio.sleep(0.005)
        return await self.real.beat(*terms)

    async def commit(self, writes):
        self.attempts.append(repr(writes))
        while self.held:
            await asyncio.sleep(0.005)
        if self.down:
            raise StoreError("down")
        answers = await self.real.commit(writes)
        if self.answers_to_lose:
            self.answers_to_lose -= 1
            raise StoreError("timed out")
        return answers


class IdleBots:
    """Notes the seats that it is given, and plays none."""

    def __init__(self):
        self.names = ["veteran"]
        self.tokens = {}

    def seat(self, match, bot, token):
        self.tokens[match] = token

    def release(self, match):
        self.tokens.pop(match, None)


class Client:
    """Every message that it reads is checked against the protocol's types."""

    def __init__(self, socket):
        self.socket = socket
        self.last_id = 0
        self.heard = []
        self.unread = []

    async def send(self, kind, /, **fields):
        self.last_id += 1
        message = {"type": kind, "id": self.last_id, **fields}
        if kind in _VERSIONED:
            message.setdefault("v", VERSION)
        await self.socket.send(pack(message))
        return message["id"]

    async def ask(self, kind, /, **fields):
        return await self.next(id=await self.send(kind, **fields))

    async def next(self, **fields):
        """The oldest unread message that has these fields."""
        async with asyncio.timeout(PATIENCE_S):
            while True:
                for message in self.unread:
                    if fields.items() <= message.items():
                        self.unread.remove(message)
                        return message
                await self._read()

    async def drain(self):
        """Everything unread that the server has sent so far: its pong comes after it all."""
        await (await self.socket.ping())
        try:
            while True:
                await asyncio.wait_for(self._read(), 0.02)
        except TimeoutError:
            unread, self.unread = self.unread, []
            return unread

    async def dismissal(self):
        """The code with which the server hangs up."""
        error = await self.next(type="error", id=None)
        await asyncio.wait_for(self.socket.wait_closed(), PATIENCE_S)
        return error["code"]

    async def _read(self):
        message = read_reply(await self.socket.recv())
        # Validation drops unknown fields and coerces wrong ones, so neither survives the trip.
        validated = _REPLY.dump_python(_REPLY.validate_python(message))
        assert unpack(pack(validated)) == unpack(pack(message))
        self.heard.append(message)
        self.unread.append(message)

    def unit(self, kind):
        return next(u for u in self.welcome["snapshot"]["units"] if u["type"] == kind)

    def emplace(self):
        return {"kind": "emplace", "unit": self.unit("howitzer")["id"], "then": True}

    def plan(self):
        """The first gun's plan at the welcome. Each `emplace` that took effect adds a step."""
        return self.unit("howitzer")["plan"]


class Visitor:
    """Opens clients to the server at `url`, and closes them all at the end."""

    def __init__(self, url=None):
        self.url = url
        self._sockets = []
        self._games = []

    async def connect(self, match=None, **options):
        socket = await connect(socket_url(self.url, match), proxy=None, max_queue=None, **options)
        self._sockets.append(socket)
        return Client(socket)

    async def ask(self, kind, /, **fields):
        """One request to the lobby."""
        lobby = await self.connect()
        reply = await lobby.ask(kind, **fields)
        await lobby.socket.close()
        return reply

    async def guest(self, name="Ann"):
        return (await self.ask("guest", name=name))["session"]

    async def create(self, scenario="duel", **settings):
        return await self.ask("create", scenario=scenario, **settings)

    async def join(self, match, invite, name="Ann", nonce=None, **options):
        fields = {key: options.pop(key) for key in ("session", "seat", "accept") if key in options}
        fields |= {"invite": invite} if invite else {}
        client = await self.connect(match, **options)
        nonce = nonce or secrets.token_hex(16)
        client.welcome = await client.ask("join", name=name, nonce=nonce, **fields)
        return client

    async def resume(self, welcome, **fields):
        client = await self.connect(welcome["match"])
        client.welcome = await client.ask("resume", token=welcome["token"], **fields)
        client.last_id = max(client.last_id, client.welcome.get("last_id", 0))
        return client

    async def duel(self, **settings):
        created = await self.create(**settings)
        return [await self.join(created["match"], invite) for invite in created["invites"]]

    async def games(self, scenario="duel", **settings):
        """A new match's open seats, through the SDK."""
        invitations = await counterfire.create(self.url, scenario, **settings)
        games = [await counterfire.join(invitation, "Ann") for invitation in invitations]
        self._games += games
        return games

    async def leave(self):
        for socket in self._sockets:
            socket.transport.abort()
        for game in self._games:
            await game.close()
        self._sockets, self._games = [], []


class Host(Visitor):
    """One node. It comes back on the same port and store each time it is started."""

    def __init__(self, make_store, **settings):
        super().__init__()
        self._make_store = make_store
        # A long lease, or a test that holds the loop on a busy machine would pause its matches.
        self._settings = {"port": 0, "commit_ms": 0, "lease_ms": 20_000, **settings}

    async def start(self):
        self.store = Gate(self._make_store())
        self.bots = IdleBots()
        running = serving(Settings(**self._settings), self.store, self.bots)
        self._stop = asyncio.Event()
        started = asyncio.get_running_loop().create_future()

        async def serve():  # in a task of its own, since a task group must end where it began
            async with running as opened:
                started.set_result(opened)
                await self._stop.wait()

        self._task = asyncio.create_task(serve())
        await asyncio.wait([started, self._task], return_when=asyncio.FIRST_COMPLETED)
        self.gateway, self.url = started.result() if started.done() else self._task.result()
        self.node = self.gateway.node
        self._settings["port"] = int(self.url.rpartition(":")[2])
        return self

    async def stop(self):
        self._stop.set()
        await self._task

    async def restart(self):
        await self.stop()
        await self.start()

    def match(self, client):
        return self.node.matches[client.welcome["match"]]

    def cut(self):
        """Break every connection, as a network would."""
        for connection in list(self.gateway.connections):
            connection._transport.abort()


async def resolve(clients, window):
    """Everyone says ready. Returns the `window` message that each then gets."""
    for client in clients:
        assert (await client.ask("ready", window=window, ready=True))["type"] == "ack"
    return [await client.next(type="window", window=window + 1) for client in clients]
