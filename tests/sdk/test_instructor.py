"""The guided battle's enemy, against a player who follows the guide well or badly."""

import pytest

from counterfire_arena import Arena
from support.learner import LESSONS, take_lesson

SEEDS = range(4)


@pytest.mark.parametrize("slips", [0, 0.4])
def test_a_learner_is_taught_every_step_and_wins_by_the_kill(slips):
    lessons = [take_lesson(seed, slips) for seed in SEEDS]

    for _, won, view in lessons:
        assert won
        assert view.score < 10
    # Now and then the round at the sound finds the gun, and ends the battle a step early.
    assert sum(learner.taught == LESSONS and learner.answered for learner, *_ in lessons) >= 3


def test_a_player_who_does_nothing_is_neither_hurt_nor_beaten():
    with Arena("first-battle", opponent="instructor", seat=0) as arena:
        arena.reset(seed=0)
        done = False
        while not done:
            view, reward, done, _ = arena.step([])
            assert not view.events
    assert reward == 0
