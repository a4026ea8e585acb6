"""Sends bad messages to a server of its own, and exits with 1 if they do any harm."""

import asyncio
import shutil
import sys
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Final

import typer

from counterfire_server.cli.running import run
from fuzzing import Broken
from fuzzing.bouts import OFFERED
from heckling import bystanders
from heckling.heckler import Score
from heckling.line import own_server
from heckling.messages import REQUESTS
from heckling.table import ROUNDS, Table

_TABLES_AT_ONCE: Final = 4
_LONGEST_ROUND: Final = 120  # messages; the talk and commands of a longer one would meet limits
_BYSTANDERS: Final = 3
_LOGGED_EVERY: Final = 100_000


async def heckle(messages: int, seed: int, scenarios: Sequence[str], windows: int) -> Score:
    """The bystanders' store is copied, so both servers have the same dice and the same tokens."""
    score, numbers = Score(), count()
    each_round = max(1, min(_LONGEST_ROUND, messages // (_TABLES_AT_ONCE * ROUNDS)))
    finished = asyncio.Event()

    async def keep_heckling(url: str) -> None:
        while score.total < messages:
            number = next(numbers)
            table = Table(url, f"{seed} {number}", list(tokens), score)
            await table.heckle(scenarios[number % len(scenarios)], each_round)

    async def crowd(url: str) -> None:
        await asyncio.gather(*(keep_heckling(url) for _ in range(_TABLES_AT_ONCE)))
        finished.set()

    async def pace(share: float) -> None:
        while score.total < share * messages:
            score.risen.clear()
            await score.risen.wait()
        if share == 1:
            await finished.wait()
        if messages >= _LOGGED_EVERY:
            print(f"{score.total:,} of {messages:,}", flush=True)

    with TemporaryDirectory() as folder:
        quiet, heckled = Path(folder, "quiet"), Path(folder, "heckled")
        async with own_server(quiet) as url:
            tokens = await bystanders.seat_bystanders(url, scenarios[:_BYSTANDERS])
        shutil.copytree(quiet, heckled)
        async with own_server(quiet) as url:
            expected = await bystanders.play(url, tokens, windows)
        async with own_server(heckled) as url:
            got, _ = await asyncio.gather(bystanders.play(url, tokens, windows, pace), crowd(url))
    bystanders.compare(expected, got)
    score.compared = sum(map(len, got))
    return score


def main(
    messages: Annotated[int, typer.Option(min=1, help="At least this many.")] = 1_000_000,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    try:
        score = run(heckle(messages, seed, sorted(OFFERED), windows=20))
    except Broken as fault:
        sys.exit(str(fault))
    for source, replies in sorted(score.replies.items()):
        counts = ", ".join(f"{reply} {number:,}" for reply, number in replies.most_common())
        print(f"{source} ({replies.total():,}): {counts}")
    print(
        f"{score.total:,} answered. {score.well_formed.total():,} fitted the schema, "
        f"with {len(score.well_formed)} of its {len(REQUESTS)} requests. Nothing crashed, and "
        f"the bystanders' {score.compared:,} messages were those of a quiet server."
    )


if __name__ == "__main__":
    typer.run(main)
