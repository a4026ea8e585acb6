"""Spreads the matches over the workers, whichever of them the shared listener favours."""

from collections import Counter
from collections.abc import Mapping
from typing import cast

from counterfire_protocol.messages import LobbyRequest
from counterfire_server.lobby.lobby import Lobby
from counterfire_server.matches.node import unavailable
from counterfire_server.store.interface import StoreError, spread
from counterfire_server.workers.crew import Crew


class Dealer:
    def __init__(self, crew: Crew, lobby: Lobby) -> None:
        self._crew = crew
        self._lobby = lobby
        self._dealt: Counter[int] = Counter()  # and not yet answered
        crew.answerers["found"] = self._found

    def home(self, match: str) -> int:
        """Which worker takes up a match that has no owner. They all reckon it alike."""
        numbers = self._takers()
        return numbers[spread(match) % len(numbers)]

    async def deal(self, request: LobbyRequest, address: str | None) -> Mapping[str, object]:
        """A request that may make a match is answered by the worker that has the fewest."""
        crew = self._crew
        crew.show()
        number = min(
            self._takers(),
            key=lambda n: (crew.board[n].matches + self._dealt[n], n != crew.number),
        )
        self._dealt[number] += 1
        try:
            if number == crew.number:
                return await self._found(request, address)
            return cast(Mapping[str, object], await crew.ask(number, "found", request, address))
        finally:
            self._dealt[number] -= 1
            crew.show()

    async def _found(self, request: LobbyRequest, address: str | None) -> Mapping[str, object]:
        try:
            return await self._lobby.answer_here(request, address)
        except StoreError:
            raise unavailable("The server cannot reach its store.") from None

    def _takers(self) -> list[int]:
        rows = enumerate(self._crew.board)
        return [number for number, row in rows if row.lively and row.has_room] or [
            self._crew.number
        ]
