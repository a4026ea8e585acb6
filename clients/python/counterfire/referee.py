"""The referee's seat."""

import secrets
from functools import partial

from counterfire.channel import Message
from counterfire.gallery import Gallery
from counterfire.game import PATIENCE_S
from counterfire.talk import Talker
from counterfire.transport import Dial, Socket
from counterfire.view import View
from counterfire_protocol.links import Invitation, Showing, socket_url


class Referee(Gallery, Talker):
    """A gallery with no delay. The window that is open is number `shown`, until `due`."""

    seat: int
    token = ""
    due: int | None = None
    paused = False

    def __init__(self, dial: Dial, opening: Message, patience_s: float) -> None:
        Gallery.__init__(self, dial, opening, patience_s)
        Talker.__init__(self)

    async def survey(self) -> list[View]:
        """Each side's view now, with the orders that it has given in the open window."""
        snapshots = (await self._channel.request({"type": "survey"}))["snapshots"]
        views = [View() for _ in snapshots]
        for view, snapshot in zip(views, snapshots, strict=True):
            view.reset(snapshot)
        return views

    async def share(self) -> Showing:
        """After the end, the link with which anyone can watch the match."""
        return await self._channel.share()

    async def rematch(self) -> "Referee":
        """After the end, the referee's seat at the same match again. The players join after it."""
        dial, fields = await self._channel.rematch(self.token)
        name = next(seat["name"] for seat in self.seats if seat["seat"] == self.seat)
        opening: Message = {"type": "join", "name": name, "nonce": secrets.token_hex(16), **fields}
        return await Referee.open(dial, opening, self._channel.patience_s)

    def _greeting(self) -> Message:
        self.paused = False  # the server says so again if it still is
        return {"type": "resume", "token": self.token} if self.token else self._opening

    def _take(self, message: Message) -> None:
        match message["type"]:
            case "welcome":
                raise ValueError("That token is not a referee's. Call `resume`.")
            case "overview":
                self.seat, self.token = message["seat"], message["token"]
            case "truth":
                self.seats = [s | {"ready": False} if "ready" in s else s for s in self.seats]
            case "paused":
                self.paused = message["paused"]
        self.due = message.get("due", self.due)
        self._overhear(message)
        super()._take(message)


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
