"""Which games a run plays, and how one is played."""

import asyncio
import io
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random as Dice
from typing import Final, NamedTuple

from counterfire import Bot, Game, Order
from counterfire.bots import BUILT_IN
from counterfire_arena import Fixture
from counterfire_arena.games import play_table
from counterfire_server.content.offer import Offer
from counterfire_server.matches.offline import Table
from counterfire_server.matches.replay import verify
from fuzzing import require
from fuzzing.inspector import Inspector
from fuzzing.twin import Twin

OFFERED: Final = {info["name"]: info for info in Offer(None).scenarios}

_BUDGETS: Final = (0, 0, 0, 1, 1, 4)  # times the scenario's fair one
_THOROUGH: Final = 0.2
_SKILLED: Final = 0.1
_RIVALS: Final = ("veteran", "recruit", "random")
# A scenario of more windows than the first is resigned after the second.
_ENDLESS: Final = 200
_CUT_SHORT: Final = 50


@dataclass(frozen=True)
class Bout:
    """`budgets` is how many times the fair one each side has. If `thorough`, it is played four
    times over. After `windows`, a side resigns.
    """

    scenario: str
    seed: int
    bots: tuple[str, ...] = ("random", "random")
    budgets: int = 0
    average_damage: bool = False
    thorough: bool = False
    windows: int | None = None

    def __str__(self) -> str:
        return f"{self.scenario}, seed {self.seed} ({' against '.join(self.bots)})"


class Report(NamedTuple):
    seen: set[str]
    fault: str | None


def bouts(scenarios: Sequence[str], seeds: range) -> Iterator[Bout]:
    """A game of `random` for each seed, and for some of them a game of `veteran` as well."""
    for seed in seeds:
        dice = Dice(seed)
        bout = Bout(
            scenarios[seed % len(scenarios)],
            seed,
            budgets=dice.choice(_BUDGETS),
            average_damage=dice.random() < 0.5,
            thorough=dice.random() < _THOROUGH,
        )
        yield bout
        if dice.random() < _SKILLED:
            yield replace(bout, bots=tuple(dice.sample(["veteran", dice.choice(_RIVALS)], 2)))


def fight(bout: Bout) -> Report:
    fixture = _fixture(bout.scenario, bout.budgets, bout.average_damage)
    table = fixture.table(bout.seed)
    inspector = Inspector(table, Twin(fixture, bout.seed) if bout.thorough else None)
    try:
        digest = _play(inspector, bout)
        if bout.thorough:
            verdict = verify(io.BytesIO(table.replay()))
            require(verdict.ok, "The replay does not verify.", verdict.reason)
            again = _play(fixture.table(bout.seed), bout)
            require(again == digest, "The same seed gave another game.")
    except Exception as error:
        story = "".join(traceback.format_exception(error.__cause__ or error))
        return Report(inspector.seen, f"{bout}, window {table.match.window}:\n{story}")
    return Report(inspector.seen, None)


@cache
def _fixture(scenario: str, budgets: int, average_damage: bool) -> Fixture:
    budget = budgets * OFFERED[scenario]["budget"] or None
    return Fixture.of(scenario, budget=budget, average_damage=average_damage)


def _play(table: Table | Inspector, bout: Bout) -> list[bytes]:
    scenario = table.match.content.setup.scenario
    endless = scenario.turn_limit > _ENDLESS * scenario.window_turns
    last = bout.windows or (_CUT_SHORT if endless else None)
    first, *rest = (BUILT_IN[name] for name in bout.bots)
    chairs = asyncio.run(play_table(table, [_resigning(first, last), *rest]))
    require(table.match.result, "The bots left before the end.")
    return [chair.digest.digest() for chair in chairs]


def _resigning(bot: type[Bot], window: int | None) -> type[Bot]:
    class Resigning(bot):
        async def orders(self, game: Game) -> list[Order]:
            if game.window != window:
                return await super().orders(game)
            await game.resign()
            return []

    return Resigning
