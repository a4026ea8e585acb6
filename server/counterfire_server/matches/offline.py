"""A match with no sockets, store or clock, for bots playing each other."""

from collections.abc import Callable
from typing import Final

from counterfire_engine import RULES
from counterfire_protocol.codec import error_message, pack, read_request
from counterfire_protocol.errors import RequestError
from counterfire_protocol.messages import Request
from counterfire_server.matches.admission import admit
from counterfire_server.matches.match import Match
from counterfire_server.matches.replay import replay_part
from counterfire_server.matches.requests import serve
from counterfire_server.matches.seats import Link, Seat
from counterfire_server.matches.terms import Content, Terms
from counterfire_server.store.interface import Write

_NEVER_RUNS_OUT_MS: Final = 1


class Table:
    """Clients send it the bytes that they would send a server, and get the same bytes back."""

    def __init__(
        self,
        content: Content,
        secret: bytes,
        units: int | None = None,
        budget: int | None = None,
        average_damage: bool = False,
    ) -> None:
        terms = Terms(
            content.digest,
            RULES,
            secret,
            secret,
            units,
            _NEVER_RUNS_OUT_MS,
            False,
            0,
            budget,
            average_damage,
        )
        seats = [Seat(i, side, "player") for i, side in enumerate(content.setup.seat_sides)]
        self.match = Match.create("0" * 16, "", terms, content, seats, lambda: 0)
        self.invites = [seat.invite(terms.invite_key) for seat in seats]
        self.on_write: Callable[[Write], object] = lambda _: None
        self._chunks: list[bytes] = []

    def deliver(self, link: Link, data: bytes) -> Request:
        """Returns the request as it was read."""
        match = self.match
        seat = next((seat for seat in match.seats if seat.link is link), None)
        request, faults = read_request(data)
        try:
            if request["type"] == "join" or request["type"] == "resume":
                admit(match, link, request)
            elif request["type"] == "ping":
                link.send([pack({"type": "pong", "id": request["id"]})])
            elif seat is None:
                raise RequestError("wrong_place", "Join or resume first.")
            elif request["type"] == "replay" or request["type"] == "review":
                raise RequestError("wrong_place", "Offline, `simulate --replay` writes the replay.")
            elif request["type"] == "workshop" or request["type"] == "appraise":
                match.tell(seat, match.content.shop.answer(request))
            elif "v" in request or request["type"] == "rematch":
                raise RequestError("wrong_place", "Offline, there is no lobby.")
            else:
                serve(match, seat, request, faults)
        except RequestError as error:
            link.send([error_message(error, request["id"])])
        match.advance()
        while not match.journal.settled:
            write = match.take_write()
            self._chunks += write.chunks
            self.on_write(write)
            match.committed()
        return request

    def replay(self) -> bytes:
        return b"".join(replay_part(self.match, chunk) for chunk in [None, *self._chunks])
