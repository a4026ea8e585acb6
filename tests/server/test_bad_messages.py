"""A sample of `make bad-messages`."""

import pytest

from bad_messages import heckle
from counterfire_protocol.codec import pack
from counterfire_protocol.shorthand import ShortWindow
from fuzzing import Broken
from heckling.bystanders import compare, without_clock
from heckling.table import ROLES


async def test_bad_messages_from_every_role_crash_nothing_and_change_no_other_match():
    score = await heckle(3000, seed=0, scenarios=["duel"], windows=3)
    assert score.total >= 3000
    assert score.replies.keys() == {*ROLES, "frames", "HTTP"}
    assert score.replies["player"].keys() > {"malformed", "ack", "previewed", "stale_window"}
    assert sum(replies["too_fast"] for replies in score.replies.values()) < score.total / 100
    assert score.compared > 20


def test_a_bystander_may_be_told_another_time_but_nothing_else():
    def told(*messages):
        return [[without_clock(pack(message)) for message in messages]]

    window = ShortWindow(1, 1_800_000_000_000, 7, [], None)
    compare(told(window), told(window._replace(due=1_800_000_000_500)))
    for other in (
        told(window._replace(mark=8)),
        told(window._replace(due=None)),
        told(window, window),
    ):
        with pytest.raises(Broken):
            compare(told(window), other)
