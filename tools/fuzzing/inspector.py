"""Stands between the bots and their table, and checks what passes."""

from collections import defaultdict
from typing import Any, Final, get_args

from pydantic import TypeAdapter

from counterfire.view import View
from counterfire_engine.knowledge.frames import snapshot
from counterfire_protocol.codec import unpack
from counterfire_protocol.facts import Fact
from counterfire_protocol.longhand import read_reply
from counterfire_protocol.messages import Reply, Request
from counterfire_protocol.requests import Question, ShopRequest
from counterfire_protocol.views import Snapshot
from counterfire_server.matches.offline import Table
from counterfire_server.matches.seats import Link
from fuzzing import require
from fuzzing.promises import Promises
from fuzzing.repertoire import names_in
from fuzzing.sanity import Graveyard, check_turn
from fuzzing.twin import Outbox, Twin

Message = dict[str, Any]


def _by_type(union: Any) -> dict[str, Any]:
    return {get_args(shape.__annotations__["type"])[0]: shape for shape in get_args(union)}


_REPLIES: Final = {name: TypeAdapter(shape) for name, shape in _by_type(Reply).items()}
_SNAPSHOT: Final = TypeAdapter(Snapshot)
_FACTS: Final = TypeAdapter(list[Fact])
_QUESTIONS: Final = {*_by_type(Question), *_by_type(ShopRequest)}


class _Client:
    """What one seat has been told. Its view takes no acknowledgements, as a spectator's."""

    def __init__(self) -> None:
        self.outbox = Outbox()
        self.side = 0
        self.view = View()
        self.lost: set[int] = set()
        self.promises = Promises()
        self.before_orders: Message | None = None


class Inspector:
    """It takes a `Table`'s place. `seen` names the orders that stood and the events."""

    def __init__(self, table: Table, twin: Twin | None) -> None:
        self.match = table.match
        self.invites = table.invites
        self.seen: set[str] = set()
        self._table = table
        self._twin = twin
        self._clients: defaultdict[Link, _Client] = defaultdict(_Client)
        self._graveyard = Graveyard()

    def deliver(self, link: Link, data: bytes) -> Request:
        asker, turn, asked = self._clients[link], self.match.sides[0].turn, unpack(data)
        opened = self.match.window
        if asked["type"] == "orders" and not asked.get("ready"):
            asker.before_orders = self._snapshot(asker)
        request = self._table.deliver(asker.outbox, data)
        if self._twin and asked["type"] not in _QUESTIONS:
            self._compare(self._twin.answer(link, data))
        if self.match.sides[0].turn > turn:
            for window in self.match.journal.recent_windows(self.match.window - opened):
                self._graveyard.check(_FACTS.validate_python(window.truth))
        for address, client in self._clients.items():
            for message in map(read_reply, client.outbox):
                _REPLIES[message["type"]].validate_python(message, extra="forbid")
                self._read(client, asked, message)
            address.send(client.outbox)
            client.outbox.clear()
        return request

    def _compare(self, mirrored: dict[Link, list[bytes]]) -> None:
        for link, client in self._clients.items():
            for sent, twins in zip(client.outbox, mirrored[link], strict=True):
                if sent != twins and read_reply(sent)["type"] != "welcome":  # its token is random
                    fault = "A restart, or a question, changed what follows."
                    require(False, fault, *_difference(read_reply(sent), read_reply(twins)))

    def _read(self, client: _Client, asked: Message, message: Message) -> None:
        match message["type"], asked["type"]:
            case "welcome" | "mustered", _:
                client.side = message.get("side", client.side)
                client.view.reset(message["snapshot"])
            case "previewed", _:
                client.promises.note(asked, message["forecasts"])
            case "ack", "orders":
                refused = {refusal["index"]: refusal for refusal in message.get("refused", ())}
                client.promises.check(asked["orders"], refused)
                for index, order in enumerate(asked["orders"]):
                    self.seen.update(() if index in refused else names_in(order))
            case "ack", command:
                client.promises = Promises()
                self.seen.add(f"command {command}")
                if command == "undo":
                    _require_same(
                        "An undo left a trace.", client.before_orders, self._snapshot(client)
                    )
            case "window", _:
                self._follow(client, message)

    def _follow(self, client: _Client, window: Message) -> None:
        setup = self.match.content.setup
        for frame in window["frames"]:
            before = client.view.copy()
            events = client.view.apply(frame)
            self.seen.update(f"event {event.kind}" for event in events)
            check_turn(setup, before, client.view, events, client.lost)
        ended = "result" in window
        require(
            ended or client.view.turn < setup.scenario.turn_limit, "It outlasts its turn limit."
        )
        if not window["frames"]:  # it ended in mid-window, and no frame tells of the last orders
            return
        told, fresh = self._snapshot(client), View()
        _SNAPSHOT.validate_python(told, extra="forbid")
        fresh.reset(told)
        fault = "A snapshot and its frames differ from a fresh snapshot."
        _require_same(fault, picture(client.view), picture(fresh))

    def _snapshot(self, client: _Client) -> Message:
        return snapshot(self.match.sides[client.side])


def picture(view: View) -> list[object]:
    return [
        view.turn,
        view.units,
        view.contacts,
        view.scars,
        view.flying,
        view.score,
        view.defeated,
    ]


def _require_same(fault: str, one: object, other: object) -> None:
    if one != other:
        require(False, fault, *_difference(one, other))


def _difference(one: Any, other: Any) -> tuple[object, object]:
    """The smallest parts in which they first differ."""
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        pairs = [(one[key], other[key]) for key in one]
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        pairs = list(zip(one, other, strict=True))
    else:
        return one, other
    inner = next(((a, b) for a, b in pairs if a != b), None)
    return (one, other) if inner is None or isinstance(inner[0], int | str) else _difference(*inner)
