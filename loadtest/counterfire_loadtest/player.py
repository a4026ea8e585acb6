"""One client under load. It speaks the protocol itself, to check every message that arrives."""

import random
import secrets
import time
from typing import Final

from counterfire import Invitation, Order, View
from counterfire.channel import Message, raise_if_error
from counterfire.transport import Socket
from counterfire_loadtest.effects import route_of, standing, without_effect
from counterfire_loadtest.meter import Meter
from counterfire_loadtest.workload import Workload
from counterfire_protocol import VERSION
from counterfire_protocol.codec import pack, unpack
from counterfire_protocol.events import Shot
from counterfire_protocol.links import socket_url

_SHORT_FRAME: Final = 126  # websocket headers are 2 bytes below this and 4 above


class Player:
    def __init__(self, socket: Socket, welcome: Message, workload: Workload, seed: int) -> None:
        self._socket = socket
        self._workload = workload
        self._dice = random.Random(seed)
        self._clock_ms = welcome["clock_ms"]
        self._fixed_tick = welcome["fixed_tick"]
        self._window = welcome["window"]
        self._view = View()
        self._view.reset(welcome["snapshot"])
        self._sent: list[Order] = []
        self._acknowledged: list[Order] | None = None

    @classmethod
    async def join(cls, invitation: Invitation, workload: Workload, seed: int) -> "Player":
        socket = await Socket.open(socket_url(invitation.server, invitation.match))
        hello = {"invite": invitation.invite, "name": "load", "nonce": secrets.token_hex(16)}
        await socket.send(pack({"type": "join", "id": 0, "v": VERSION, **hello}))
        return cls(socket, raise_if_error(unpack(await socket.receive())), workload, seed)

    async def leave(self) -> None:
        await self._socket.send(pack({"type": "resign", "id": self._window + 2}))
        await self._socket.close()

    async def play(self, meter: Meter, warm_windows: int) -> None:
        await self._order()
        windows = 0
        while not meter.done.is_set():
            data = await self._socket.receive()
            message = unpack(data)
            if meter.measuring:
                meter.counts["bytes"] += len(data) + (2 if len(data) < _SHORT_FRAME else 4)
            if message["type"] == "ack":
                self._take_ack(message, meter)
            elif message["type"] == "error" and message["code"] != "stale_window":
                meter.errors.append(message["text"])
            elif message["type"] == "window":
                if "result" in message:
                    meter.stop()
                    return
                self._take_window(message, meter)
                windows += 1
                if windows == warm_windows:
                    meter.warm()
                await self._order()

    async def _order(self) -> None:
        self._sent = self._workload.choose(self._view, self._dice)
        self._acknowledged = None
        message = {"window": self._window, "orders": self._sent, "ready": True}
        await self._socket.send(pack({"type": "orders", "id": self._window + 1, **message}))

    def _take_ack(self, ack: Message, meter: Meter) -> None:
        self._acknowledged = standing(self._sent, ack)
        if meter.measuring:
            meter.counts["refused"] += len(self._sent) - len(self._acknowledged)

    def _take_window(self, message: Message, meter: Meter) -> None:
        arrived = time.time() * 1000
        view = self._view
        frames = message["frames"]
        in_order = message["window"] == self._window + 1
        if not in_order or (self._window and frames[0]["turn"] != view.turn + 1):
            meter.errors.append(f"Window {message['window']} came after window {self._window}.")
        if self._acknowledged is None and not self._fixed_tick:
            meter.errors.append("A window resolved before its orders were acknowledged.")
        self._window = message["window"]
        meter.windows += 1
        events = view.apply(frames[0])
        if self._acknowledged:
            meter.lost_orders += without_effect(self._acknowledged, view, frames[0], events)
            if meter.measuring:
                self._count_moves(self._acknowledged, meter)
        for frame in frames[1:]:
            events += view.apply(frame)
        if meter.measuring:
            counts = meter.counts
            counts["missed"] += self._acknowledged is None
            counts["shots"] += sum(type(event) is Shot for event in events)
            held = [
                c for c in view.contacts.values() if c.last_turn is None and c.quality != "blip"
            ]
            counts["in_sight"] += len(held) * len(frames)
            # The next deadline is one clock after this window resolved or, on a tick, was due.
            meter.window(len(frames), max(0, arrived - (message["due"] - self._clock_ms)))

    def _count_moves(self, orders: list[Order], meter: Meter) -> None:
        for order in orders:
            if order["kind"] == "move" and (unit := self._view.units.get(order["unit"])):
                meter.counts["moves"] += 1
                meter.counts["detours"] += len(route_of(unit)) > 2
