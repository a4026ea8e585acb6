"""The referee's seat."""

import secrets
from functools import partial
from typing import cast

from counterfire.channel import Message
from counterfire.gallery import Gallery
from counterfire.game import PATIENCE_S
from counterfire.orders import Point
from counterfire.talk import Talker
from counterfire.transport import Dial, Socket
from counterfire.view import View
from counterfire_protocol.acts import Act
from counterfire_protocol.links import Invitation, Showing, socket_url
from counterfire_protocol.replies import Recess
from counterfire_protocol.views import Unit


class Referee(Gallery, Talker):
    """A gallery with no delay. The window that is open is number `shown`, until `due`.

    `docket` has the acts that wait for it to resolve, by the number that each call returned.
    """

    seat: int
    token = ""
    due: int | None = None
    paused = False
    recess: Recess | None = None

    def __init__(self, dial: Dial, opening: Message, patience_s: float) -> None:
        Gallery.__init__(self, dial, opening, patience_s)
        Talker.__init__(self)
        self.docket: dict[int, Act] = {}

    async def survey(self) -> list[View]:
        """Each side's view now, with the orders that it has given in the open window."""
        snapshots = (await self._channel.request({"type": "survey"}))["snapshots"]
        views = [View() for _ in snapshots]
        for view, snapshot in zip(views, snapshots, strict=True):
            view.reset(snapshot)
        return views

    async def place(self, side: int, type: str, at: Point, *, seat: int | None = None) -> int:
        """Give a side a unit, under its first seat or this one."""
        return await self._act("place", side=side, type=type, seat=seat, **_place(at))

    async def remove(self, side: int, unit: Unit | int) -> int:
        return await self._act("remove", side=side, unit=unit if isinstance(unit, int) else unit.id)

    async def plant(
        self, side: int, type: str, at: Point, turns: int, *, seems: int | None = None
    ) -> int:
        """Have a side sense a unit that is not there. It `seems` the next side's by default."""
        return await self._act(
            "plant", side=side, type=type, turns=turns, seems=seems, **_place(at)
        )

    async def retract(self, act: int) -> None:
        await self._command({"type": "retract", "window": self.shown, "act": act})

    async def stop_clock(self) -> None:
        await self._command({"type": "recess", "stopped": True})

    async def restart_clock(self) -> None:
        await self._command({"type": "recess", "stopped": False})

    async def rule(self, winner: int | None) -> None:
        """End the match with a win for that side, or with None a draw."""
        await self._command({"type": "rule", "window": self.shown, "winner": winner})

    async def invite(self, seat: int) -> str:
        """The invite to an open seat."""
        return cast(str, (await self._channel.request({"type": "invite", "seat": seat}))["invite"])

    async def share(self) -> Showing:
        """After the end, the link with which anyone can watch the match."""
        return await self._channel.share()

    async def rematch(self) -> "Referee":
        """After the end, the referee's seat at the same match again. The players join after it."""
        dial, fields = await self._channel.rematch(self.token)
        name = next(seat["name"] for seat in self.seats if seat["seat"] == self.seat)
        opening: Message = {"type": "join", "name": name, "nonce": secrets.token_hex(16), **fields}
        return await Referee.open(dial, opening, self._channel.patience_s)

    async def _act(self, kind: str, **fields: object) -> int:
        act = {"kind": kind} | {key: value for key, value in fields.items() if value is not None}
        ack = await self._command({"type": "act", "window": self.shown, "act": act})
        return cast(int, ack["id"])

    def _greeting(self) -> Message:
        self.paused = False  # the server says so again if it still is
        return {"type": "resume", "token": self.token} if self.token else self._opening

    def _take(self, message: Message) -> None:
        match message["type"]:
            case "welcome":
                raise ValueError("That token is not a referee's. Call `resume`.")
            case "overview":
                self.seat, self.token = message["seat"], message["token"]
                self.recess = message.get("recess")
                self.docket = {each["id"]: each["act"] for each in message["docket"]}
            case "docket":
                self.docket = {each["id"]: each["act"] for each in message["acts"]}
            case "seats":
                self.recess = message.get("recess")
            case "truth":
                self.docket, self.recess = {}, None
                self.seats = [s | {"ready": False} if "ready" in s else s for s in self.seats]
            case "paused":
                self.paused = message["paused"]
        self.due = message.get("due", self.due)
        self._overhear(message)
        super()._take(message)


def _place(at: Point) -> dict[str, int]:
    return {"x": round(at[0]), "y": round(at[1])}


async def join_as_referee(
    invitation: Invitation | str,
    name: str,
    *,
    session: str | None = None,
    patience_s: float = PATIENCE_S,
    proxy: bool = False,
) -> Referee:
    """Take the referee's seat, with its invitation or invite link."""
    if isinstance(invitation, str):
        invitation = Invitation.from_link(invitation)
    dial = partial(Socket.open, socket_url(invitation.server, invitation.match), proxy=proxy)
    opening: Message = {"type": "join", "invite": invitation.invite, "name": name, "referee": True}
    opening |= {"nonce": secrets.token_hex(16)} | ({"session": session} if session else {})
    return await Referee.open(dial, opening, patience_s)


async def resume_as_referee(
    server: str, match: str, token: str, *, patience_s: float = PATIENCE_S, proxy: bool = False
) -> Referee:
    """Return to the seat with the `match` and `token` of an earlier `Referee`."""
    dial = partial(Socket.open, socket_url(server, match), proxy=proxy)
    return await Referee.open(dial, {"type": "resume", "token": token}, patience_s)
