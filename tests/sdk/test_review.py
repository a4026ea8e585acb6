"""A finished match, reviewed through a real server."""

import asyncio
import copy

import pytest

from counterfire import RequestError, play
from counterfire.bots import Veteran


async def test_the_review_waits_for_the_end_then_shows_what_each_side_saw_and_the_truth(start_host):
    host = await start_host(work_per_second=100_000)
    west, east = await host.games()
    with pytest.raises(RequestError) as raised:
        await west.review()
    assert raised.value.code == "not_over"
    seen_live = {}

    class Diarist(Veteran):
        async def orders(self, game):
            seen_live[game.view.turn] = copy.deepcopy(game.view.contacts)
            if game.window == 18:
                await game.resign()
            return await super().orders(game) if game.window < 18 else []

    await asyncio.gather(play(Veteran(), west), play(Diarist(), east))
    await host.restart()
    review = await west.review()

    seen_after = {view.turn: copy.deepcopy(view.contacts) for view in review.views(east.side)}
    assert list(seen_after) == list(range(west.result["turn"] + 1))
    assert seen_after.items() >= seen_live.items()
    assert any(seen_live.values())
    shots = [
        e for side in (0, 1) for v in review.views(side) for _, e in v.events if e.kind == "shot"
    ]
    assert len([fact for fact in review.facts if fact.kind == "shell"]) == len(shots) > 0
