"""One offline game between bots."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from counterfire import Bot, play
from counterfire.bot import describe_failure
from counterfire_arena.chair import Chair
from counterfire_arena.fixture import Fixture
from counterfire_protocol.replies import Result
from counterfire_server.matches.offline import Table


class BotError(Exception):
    """A bot raised, or sent a message that was turned down."""


@dataclass(frozen=True)
class Played:
    """`bots` are in the order of the seats. `quiet` counts windows over all of them."""

    seed: int
    bots: list[type[Bot]]
    result: Result
    windows: int
    first_contact: int | None
    quiet: int
    events: Counter[str]
    orders: Counter[str]
    refusals: Counter[str]
    digest: bytes
    replay: bytes | None


def play_game(fixture: Fixture, bots: list[type[Bot]], seed: int, keep: bool = False) -> Played:
    table = fixture.table(seed)
    try:
        chairs = asyncio.run(play_table(table, bots))
    except BotError as error:
        raise BotError(f"With seed {seed}, {error}") from error.__cause__
    assert table.match.result is not None
    contacts = [chair.first_contact for chair in chairs if chair.first_contact is not None]
    return Played(
        seed=seed,
        bots=bots,
        result=table.match.result,
        windows=table.match.window,
        first_contact=min(contacts, default=None),
        quiet=sum(chair.quiet for chair in chairs),
        events=sum((chair.events for chair in chairs), Counter()),
        orders=sum((chair.orders for chair in chairs), Counter()),
        refusals=sum((chair.refusals for chair in chairs), Counter()),
        digest=b"".join(chair.digest.digest() for chair in chairs),
        replay=table.replay() if keep else None,
    )


async def play_table(table: Table, bots: Sequence[type[Bot]]) -> list[Chair]:
    chairs = [Chair(table, seat) for seat in range(len(bots))]
    await asyncio.gather(*map(sit, chairs, bots))
    return chairs


async def sit(chair: Chair, bot: type[Bot]) -> None:
    async with await chair.join(bot.__name__) as game:
        try:
            await play(bot(), game)
        except Exception as error:
            raise BotError(describe_failure(bot, error, game)) from error
