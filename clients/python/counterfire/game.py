"""One seat at one match."""

import asyncio
import logging
import random
import secrets
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterable
from typing import Final, NamedTuple, Self, cast

from counterfire.channel import Channel, Message
from counterfire.orders import Point
from counterfire.review import Review
from counterfire.talk import Talker
from counterfire.transport import Dial
from counterfire.view import View
from counterfire_protocol.bounds import MAX_PREVIEWS
from counterfire_protocol.briefing import Briefing, TypeBrief
from counterfire_protocol.designs import Appraisal, Design, Purchase, Purse, Wares
from counterfire_protocol.errors import RequestError
from counterfire_protocol.events import Event
from counterfire_protocol.links import Showing
from counterfire_protocol.offers import Motion
from counterfire_protocol.orders import Fire, Order
from counterfire_protocol.replies import Forecast, Modifier, Recess, Refusal, Result, Role, SeatInfo
from counterfire_protocol.views import Unit

log = logging.getLogger(__name__)

PATIENCE_S: Final = 600.0
_UNREAD_EVENTS: Final = 100_000


class Covered(NamedTuple):
    sight: bool
    radar: bool


def _square(sheet: Message, squares: bytes, place: Point) -> int:
    column = int((place[0] - sheet.get("west", 0)) // sheet["step"])
    at = int((place[1] - sheet.get("south", 0)) // sheet["step"]) * sheet["width"] + column
    return squares[at] if 0 <= column < sheet["width"] and 0 <= at < len(squares) else 0


class Game(Talker):
    """The view stays current by itself, and a lost connection is resumed for `patience_s`.

    `window` is open until `due`, in milliseconds since 1970. `paused` is set while the server
    cannot store anything. `rewinds` counts the resumes that found a different history. In window 0
    of a match with a budget, a player has a `purse`.
    """

    match: str
    seat: int
    side: int
    role: Role
    secret_hash: str
    average_damage: bool
    broadcast: int | None

    def __init__(self, dial: Dial, opening: Message, patience_s: float) -> None:
        super().__init__()
        self.view = View()
        self.token = ""
        self.seats: list[SeatInfo] = []
        self.window = -1
        self.due: int | None = None
        self.recess: Recess | None = None
        self.offers: dict[Motion, list[int]] = {}
        self.paused = False
        self.resigned = False
        self.rewinds = 0
        self.result: Result | None = None
        self.purse: Purse | None = None
        self.rematch_by: int | None = None  # the seat that has asked for one
        self._designed: dict[str, TypeBrief] = {}
        self._opening = opening
        self._mark = 0
        self._acknowledged = 0
        self._played: int | None = None
        self._unplayed = True
        self._unread: deque[tuple[int, Event]] = deque(maxlen=_UNREAD_EVENTS)
        self._briefing: Briefing | None = None
        self._news = asyncio.Event()
        self._channel = Channel(dial, self._greeting, self._take, patience_s)

    @classmethod
    async def join(
        cls,
        dial: Dial,
        invite: str | None,
        name: str,
        patience_s: float = PATIENCE_S,
        **fields: object,
    ) -> Self:
        """`fields` are more of the `join` message's. Those that are None are left out."""
        opening = {"type": "join", "name": name, "nonce": secrets.token_hex(16), **fields}
        opening = {k: v for k, v in {**opening, "invite": invite}.items() if v is not None}
        return await cls(dial, opening, patience_s)._open()

    @classmethod
    async def resume(cls, dial: Dial, token: str, patience_s: float = PATIENCE_S) -> Self:
        return await cls(dial, {"type": "resume", "token": token}, patience_s)._open()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Leave the seat empty. Its standing orders go on, and its token still resumes it."""
        await self._channel.close()

    async def windows(self) -> AsyncGenerator[View, None]:
        """The view as each window opens, until the match ends. A slow reader gets the latest."""
        while True:
            self._news.clear()
            if self._unplayed or self.result is not None:
                self.view.events = list(self._unread)
                self._unread.clear()
                if self.result is not None:
                    return
                self._unplayed = False
                self._played = self.window
                try:
                    yield self.view
                finally:
                    self._played = None
            elif self._channel.failure is not None:
                raise self._channel.failure
            else:
                await self._news.wait()

    @property
    def failure(self) -> BaseException | None:
        """Why the seat has been lost for good, if it has. Every call then raises this."""
        return self._channel.failure

    @property
    def units(self) -> list[Unit]:
        """Those of the side's units that this seat commands."""
        return [unit for unit in self.view.units.values() if unit.seat == self.seat]

    def dice(self) -> random.Random:
        """Seeded by the match, the window and the units' secret places, so they are repeatable."""
        places = [(unit.x, unit.y) for unit in self.units]
        return random.Random(repr((self.secret_hash, self.window, places)))

    async def order(self, orders: Iterable[Order], *, ready: bool = False) -> list[Refusal]:
        """Returns once the orders are stored, with those that were refused.

        Inside `windows`, orders are for the window that it gave, and raise `stale_window` if the
        clock has since closed that one.
        """
        message = {"type": "orders", "window": self._ordering_for(), "orders": list(orders)}
        ack = await self._command({**message, "ready": True} if ready else message)
        return cast(list[Refusal], ack.get("refused", []))

    async def undo(self) -> None:
        """Take back the last `order` of which any stood, unless the seat has said ready since."""
        await self._command({"type": "undo", "window": self._ordering_for()})

    async def muster(self, force: Iterable[Purchase]) -> None:
        """Buy the seat's force, in place of what it had. Raises `bad_force` with the reason."""
        await self._command({"type": "muster", "window": self._ordering_for(), "force": [*force]})

    async def ready(self, ready: bool = True) -> None:
        await self._command({"type": "ready", "window": self._ordering_for(), "ready": ready})

    async def resign(self) -> None:
        await self._command({"type": "resign"})
        self.resigned = True

    async def leave(self) -> None:
        """Give up the seat for good, and close: a player's before the start, or a spectator's."""
        try:
            await self._channel.request({"type": "leave"})
        except RequestError as error:
            if error.code != "bad_token":  # it was done, and the answer was lost
                raise
        await self.close()

    async def rematch(self) -> Self:
        """After the end, a seat at the same match again. Whoever else calls it comes there too."""
        dial, fields = await self._channel.rematch(self.token)
        name = next(seat["name"] for seat in self.seats if seat["seat"] == self.seat) or ""
        fields = {"session": self._opening.get("session"), "accept": True, **fields}
        return await self.join(dial, name=name, patience_s=self._channel.patience_s, **fields)

    async def offer(self, motion: Motion) -> None:
        """Offer a pause or a draw, or agree to one. `offers` has the seats that agree to each."""
        await self._command({"type": "offer", "motion": motion, "agree": True})

    async def decline(self, motion: Motion) -> None:
        """Decline or withdraw an offer. To decline a pause also ends the players' `recess`."""
        await self._command({"type": "offer", "motion": motion, "agree": False})

    async def declare(self) -> None:
        """Say that a bot has this seat, unless that is known. It lasts until the next resume."""
        if not any(seat["bot"] for seat in self.seats if seat["seat"] == self.seat):
            await self._channel.request({"type": "declare"})

    async def preview(self, orders: Iterable[Order], *, jointly: bool = False) -> list[Forecast]:
        """What each order would do if given now: alone, or with its unit's other `fire` orders."""
        asked = list(orders)
        forecasts: list[Forecast] = []
        for start in range(0, len(asked), MAX_PREVIEWS):
            batch = asked[start : start + MAX_PREVIEWS]
            request = {"type": "preview", "orders": batch, "jointly": jointly}
            forecasts += (await self._channel.request(request))["forecasts"]
        for index, forecast in enumerate(forecasts):
            if refusal := forecast.get("refusal"):
                refusal["index"] = index
            if fire := forecast.get("fire"):
                fire["modifiers"] = [Modifier(*row[:2]) for row in fire["modifiers"]]
        return forecasts

    async def allowed(self, orders: Iterable[Order]) -> list[Order]:
        """Those that would not be refused, each taken alone."""
        asked = list(orders)
        forecasts = await self.preview(asked)
        return [o for o, told in zip(asked, forecasts, strict=True) if "refusal" not in told]

    async def best_shot(self, shots: Iterable[Fire], least: int = 1) -> Fire | None:
        """The first with the highest chance, if that is at least `least` in 100."""
        asked = list(shots)
        chances = [f["fire"]["chance"] if "fire" in f else -1 for f in await self.preview(asked)]
        best = max(chances, default=-1)
        return asked[chances.index(best)] if best >= least else None

    async def timetable(self, unit: Unit) -> list[int]:
        """The turn on which each step of the unit's plan ends, if all goes well."""
        reply = await self._channel.request({"type": "timetable", "units": [unit.id]})
        return cast(list[int], reply["ends"][0])

    async def look(self, unit: Unit | None, at: Point) -> Callable[[Point], bool]:
        """Whether the unit, or anyone, would see from one place a still vehicle at another."""
        request = {"type": "look", "x": round(at[0]), "y": round(at[1])}
        looked = await self._channel.request(request | ({"unit": unit.id} if unit else {}))
        return lambda place: _square(looked, looked["visible"], place) == 1

    async def coverage(self) -> Callable[[Point], Covered]:
        """Whether a still vehicle at a place would now be in the side's sight, and on its radar."""
        sheet = await self._channel.request({"type": "coverage"})

        def covered(place: Point) -> Covered:
            square = _square(sheet, sheet["squares"], place)
            return Covered(bool(square & 1), bool(square & 2))

        return covered

    async def briefing(self) -> Briefing:
        if self._briefing is None:
            self._briefing = (await self._channel.request({"type": "briefing"}))["briefing"]
        return self._briefing

    async def types(self) -> dict[str, TypeBrief]:
        """The briefing's types of unit, with the side's designs and any that it was given."""
        return (await self.briefing())["types"] | self._designed

    async def workshop(self) -> Wares:
        """What designs can be made of in this match, and what is for sale."""
        return cast(Wares, (await self._channel.request({"type": "workshop"}))["wares"])

    async def appraise(self, design: Design) -> Appraisal:
        """A design's price in this match, and every rule that it breaks."""
        reply = await self._channel.request({"type": "appraise", "designs": [design]})
        return cast(Appraisal, reply["appraisals"][0])

    async def invite(self, seat: int | None = None) -> str:
        """The invite to an open seat; or, with none named, for a spectator of this side."""
        message: Message = {"type": "invite"} if seat is None else {"type": "invite", "seat": seat}
        return cast(str, (await self._channel.request(message))["invite"])

    async def send_away(self, seat: int) -> None:
        """Put out a spectator of this side. Its token and its invite die."""
        await self._command({"type": "leave", "seat": seat})

    async def replay(self) -> bytes:
        """The replay file of a match that is over."""
        return b"".join(part["data"] for part in await self._channel.parts("replay"))

    async def review(self) -> Review:
        """Everything that happened in a match that is over."""
        parts = await self._channel.parts("review")
        return Review([past for part in parts for past in part["windows"]])

    async def share(self) -> Showing:
        """After the end, the link with which anyone can watch the match."""
        return await self._channel.share()

    async def _open(self) -> Self:
        await self._channel.open(self._news.set)
        return self

    def _ordering_for(self) -> int:
        return self.window if self._played is None else self._played

    def _greeting(self) -> Message:
        self.paused = False  # the server says so again if it still is
        if not self.token:
            return self._opening | ({"referee": False} if self._opening["type"] == "join" else {})
        return {"type": "resume", "token": self.token, "window": self.window, "mark": self._mark}

    def _take(self, message: Message) -> None:
        self._overhear(message)
        match message["type"]:
            case "ack" | "ordered":
                self._acknowledged = message.get("id", self._acknowledged)
                self.view.update_units(
                    u for u in message.get("units", ()) if u["id"] in self.view.units
                )
            case "window" if message["window"] > self.window + 1:
                raise ConnectionError("A window went missing.")
            case "window" if message["window"] > self.window:
                for frame in message["frames"]:
                    self._designed = frame.get("types", self._designed)
                    self._unread.extend((frame["turn"], event) for event in self.view.apply(frame))
                self._open_window(message)
            case "welcome":
                self._welcome(message)
            case "overview":
                raise ValueError("That token is the referee's. Call `resume_as_referee`.")
            case "mustered":
                self._reset(message["snapshot"])
                if message["seat"] == self.seat:
                    self.purse = message["purse"]
            case "seats":
                self.seats, self.due = message["seats"], message["due"]
                self._take_pace(message)
            case "rematch":
                self.rematch_by = message["by"]
            case "paused":
                self.paused, self.due = message["paused"], message["due"]

    def _welcome(self, welcome: Message) -> None:
        self.match, self.token, self.seats = welcome["match"], welcome["token"], welcome["seats"]
        self.seat, self.side, self.role = welcome["seat"], welcome["side"], welcome["role"]
        self.secret_hash = welcome["secret_hash"]
        self.resigned = welcome.get("resigned", False)
        self.average_damage = welcome["average_damage"]
        self.broadcast = welcome.get("broadcast")
        if welcome["history"] == "differs":
            log.warning("The server has lost turns that this client saw; starting from its own.")
            self.rewinds += 1
            self._unread.clear()
            self.window = -1
        elif welcome["last_id"] < self._acknowledged and self.result is None:
            log.warning("The server has lost orders that it acknowledged.")
            self.rewinds += 1
            self._unplayed = True
        self._acknowledged = min(self._acknowledged, welcome["last_id"])
        for frame in welcome["missed"]:
            self._unread.extend((frame["turn"], event) for event in frame.get("events", ()))
        self._reset(welcome["snapshot"])
        self._take_pace(welcome)
        self._open_window(welcome)

    def _take_pace(self, message: Message) -> None:
        self.recess = message.get("recess")
        self.offers = {offer["motion"]: offer["seats"] for offer in message.get("offers", ())}

    def _reset(self, snapshot: Message) -> None:
        self.view.reset(snapshot)
        self._designed = snapshot.get("types", {})

    def _open_window(self, message: Message) -> None:
        if message["window"] != self.window:
            self._unplayed = True
        self.window, self._mark, self.due = message["window"], message["mark"], message["due"]
        if message["type"] == "window":
            self.seats = [
                seat | {"ready": False} if "ready" in seat else seat for seat in self.seats
            ]
        self.result = message.get("result")
        if self.result is not None:
            self._take_pace({})
        self.purse = message.get("purse")
        self._news.set()
