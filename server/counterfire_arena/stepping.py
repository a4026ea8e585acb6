"""`reset` and `step`, for learning agents: ordinary calls, with no event loop in sight."""

import asyncio
import itertools
from collections.abc import AsyncIterator, Awaitable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from os import PathLike
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from counterfire import Bot, Game, Order, View
from counterfire.bots import find_bot
from counterfire_arena.chair import Chair
from counterfire_arena.fixture import Fixture
from counterfire_arena.games import sit
from counterfire_protocol.briefing import Briefing
from counterfire_protocol.replies import Forecast, Refusal
from counterfire_server.matches.offline import Table

T = TypeVar("T")


class Step(NamedTuple):
    """`reward` is 1 for a win and -1 for a defeat, and otherwise 0. The view is a copy."""

    view: View
    reward: int
    done: bool
    refusals: list[Refusal]


def _is_out(game: Game) -> bool:
    return game.result is not None or game.view.defeated or game.resigned


class SharedArena(AbstractContextManager["SharedArena"]):
    """`bots` has an entry for each seat: a bot, or None for an agent. By default all are agents."""

    def __init__(
        self, scenario: str | PathLike[str] | Fixture, bots: Sequence[str | type[Bot] | None] = ()
    ) -> None:
        self._fixture = scenario if isinstance(scenario, Fixture) else Fixture.of(scenario)
        seats = len(self._fixture.seat_sides)
        if bots and (len(bots) != seats or all(bots)):
            raise ValueError(f"Give `bots` {seats} entries, with None for each agent's seat.")
        self._bots = [find_bot(b) if isinstance(b, str) else b for b in bots or [None] * seats]
        self._seeds = itertools.count()
        self._table: Table | None = None
        self.games: dict[int, Game] = {}
        self._playing: dict[int, AsyncIterator[View]] = {}
        self._opponents: list[asyncio.Task[None]] = []
        # The loop has its own thread, since a notebook's is already running one.
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, name="arena", daemon=True)
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self.close()

    def reset(self, seed: int | None = None) -> dict[int, View]:
        """Start a game, and give each agent's view by seat. Without a seed, take the next."""
        if seed is not None:
            self._seeds = itertools.count(seed)
        return self.ask(self._reset(self._fixture.table(next(self._seeds))))

    def step(self, orders: Mapping[int, Iterable[Order]]) -> dict[int, Step]:
        """Play a window. Each seat that was not done gets a step, whether it gave orders or not."""
        if not self._playing:
            raise RuntimeError("No game is being played. Call `reset` first.")
        if strangers := orders.keys() - self.games.keys():
            raise ValueError(f"Seat {min(strangers)} is not an agent's.")
        return self.ask(self._step({seat: list(orders.get(seat, ())) for seat in self._playing}))

    def ask(self, call: Awaitable[T]) -> T:
        """Wait for a call on one of `games`, such as `look` or `muster`."""

        async def wait() -> T:
            return await call

        return asyncio.run_coroutine_threadsafe(wait(), self._loop).result()

    def replay(self) -> bytes:
        """The replay file of the game that has just ended."""
        if self._table is None or self._table.match.result is None:
            raise RuntimeError("There is a replay only once the game has ended.")
        return self._table.replay()

    def close(self) -> None:
        if not self._loop.is_closed():
            self.ask(self._clear())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    async def _clear(self) -> None:
        for opponent in self._opponents:
            opponent.cancel()
        await asyncio.gather(*self._opponents, return_exceptions=True)
        for game in self.games.values():
            await game.close()
        self.games, self._playing, self._opponents = {}, {}, []

    async def _reset(self, table: Table) -> dict[int, View]:
        await self._clear()
        self._table = table
        for seat, bot in enumerate(self._bots):
            if bot is not None:
                self._opponents.append(asyncio.create_task(sit(Chair(table, seat), bot)))
            else:
                self.games[seat] = await Chair(table, seat).join("Agent")
                self._playing[seat] = self.games[seat].windows()
        return {seat: (await anext(windows)).copy() for seat, windows in self._playing.items()}

    async def _step(self, orders: dict[int, list[Order]]) -> dict[int, Step]:
        # No seat is ready until all orders are in, so a message that raises plays no window.
        refusals = {seat: await self._give(seat, given) for seat, given in orders.items()}
        window = asyncio.gather(*map(self._finish_window, orders))
        while not window.done():
            running = [opponent for opponent in self._opponents if not opponent.done()]
            for opponent in self._opponents:
                if opponent.done() and (fault := opponent.exception()):
                    self._playing = {}
                    window.cancel()
                    raise fault
            awaited: list[asyncio.Future[Any]] = [window, *running]
            await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
        await window
        return {seat: self._outcome(seat, refused) for seat, refused in refusals.items()}

    async def _give(self, seat: int, orders: list[Order]) -> list[Refusal]:
        game = self.games[seat]
        return await game.order(orders) if orders and not _is_out(game) else []

    async def _finish_window(self, seat: int) -> None:
        if not _is_out(self.games[seat]):
            await self.games[seat].ready()
        await anext(self._playing[seat], None)

    def _outcome(self, seat: int, refusals: list[Refusal]) -> Step:
        game = self.games[seat]
        done = _is_out(game)
        reward = -done
        if game.result is not None:
            winner = game.result["winner"]
            reward = 0 if winner is None else 1 if winner == game.side else -1
        if done:
            del self._playing[seat]
        return Step(game.view.copy(), reward, done, refusals)


class Arena(AbstractContextManager["Arena"]):
    """One agent in `seat`, and the `opponent` in every other."""

    def __init__(
        self,
        scenario: str | PathLike[str] | Fixture,
        opponent: str | type[Bot] = "recruit",
        *,
        seat: int = 0,
    ) -> None:
        fixture = scenario if isinstance(scenario, Fixture) else Fixture.of(scenario)
        seats = range(len(fixture.seat_sides))
        if seat not in seats:
            raise ValueError(f"That scenario's seats are 0 to {seats[-1]}.")
        self._seat = seat
        self._shared = SharedArena(fixture, [None if n == seat else opponent for n in seats])
        self.ask = self._shared.ask
        self.replay = self._shared.replay
        self.close = self._shared.close

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def game(self) -> Game:
        if not self._shared.games:
            raise RuntimeError("No game is being played. Call `reset` first.")
        return self._shared.games[self._seat]

    def reset(self, seed: int | None = None) -> View:
        return self._shared.reset(seed)[self._seat]

    def step(self, orders: Iterable[Order] = ()) -> Step:
        return self._shared.step({self._seat: orders})[self._seat]

    def briefing(self) -> Briefing:
        return self.ask(self.game.briefing())

    def preview(self, orders: Iterable[Order]) -> list[Forecast]:
        return self.ask(self.game.preview(orders))
