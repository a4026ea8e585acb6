"""`reset` and `step`."""

import io
import threading

import pytest

from counterfire import METRE, Bot, RequestError, buy, orders
from counterfire.bots import Recruit
from counterfire_arena import Arena, Fixture, SharedArena
from counterfire_arena.games import BotError, play_game
from counterfire_server.matches.replay import verify
from support.content import THREE_SIDES


class Idle(Bot):
    async def orders(self, game):
        return []


def finish(arena, decide=lambda: ()):
    steps = [arena.step(decide())]
    while not steps[-1].done:
        steps.append(arena.step(decide()))
    return steps


@pytest.mark.parametrize("seat", [0, 1])
def test_an_agent_plays_the_game_that_the_same_bot_would(seat):
    bots = [Idle, Idle]
    bots[seat] = Recruit
    played = play_game(Fixture.of("duel"), bots, 5)
    with Arena("duel", Idle, seat=seat) as arena:
        arena.reset(5)
        steps = finish(arena, lambda: arena.ask(Recruit().orders(arena.game)))

        assert arena.game.result == played.result
        assert [step.reward for step in steps] == [0] * (played.windows - 1) + [1]
        assert verify(io.BytesIO(arena.replay())).ok
        with pytest.raises(RuntimeError, match="reset"):
            arena.step()


def test_each_reset_takes_the_next_seed_even_in_mid_game():
    with Arena("duel") as arena:
        first = arena.reset(7)
        arena.step()
        second = arena.reset()

        assert first.units != second.units == arena.reset(8).units
        with pytest.raises(RuntimeError, match="ended"):
            arena.replay()


def test_a_view_that_an_agent_keeps_does_not_change():
    with Arena("duel") as arena:
        view = arena.reset()
        scout = next(unit for unit in view.units.values() if unit.type == "scout-car")
        start = scout.x
        move = orders.move(scout, (start + 500 * METRE, scout.y), near=True)
        assert "move" in arena.preview([move])[0]
        step = arena.step([orders.deploy(scout, (0, 0)), move])

        assert [refusal["code"] for refusal in step.refusals] == ["outside_zone"]
        assert (view.turn, scout.x, scout.plan) == (0, start, [])
        assert step.view.units[scout.id].plan
        assert arena.step().view.units[scout.id].x != start


def test_agents_in_every_seat_get_opposite_rewards():
    with SharedArena("duel") as arena:
        views = arena.reset()
        assert views[0].units[1].x < views[1].units[1].x
        arena.step({})
        arena.ask(arena.games[0].resign())

        assert {seat: step[1:3] for seat, step in arena.step({}).items()} == {
            0: (-1, True),
            1: (1, True),
        }


def test_a_defeated_agent_is_done_while_the_others_play_on(tmp_path):
    (tmp_path / "three.toml").write_text(THREE_SIDES)
    with SharedArena(tmp_path / "three.toml") as arena:
        arena.reset()
        arena.ask(arena.games[1].resign())

        assert [step[1:3] for step in arena.step({}).values()] == [
            (0, False),
            (-1, True),
            (0, False),
        ]
        assert list(arena.step({})) == [0, 2]


def test_an_agent_can_buy_its_force():
    with Arena(Fixture.of("duel", budget=1_000_000)) as arena:
        arena.reset()
        arena.ask(arena.game.muster([buy("scout-car", 2)]))

        types = {unit.type for unit in arena.step().view.units.values() if not unit.vital}
        assert types == {"scout-car"}


def test_a_message_that_is_turned_down_plays_no_window():
    with Arena("duel") as arena:
        gun = arena.reset().units[1]
        with pytest.raises(RequestError, match="256"):
            arena.step([orders.hold(gun)] * 257)

        assert arena.step().view.turn == 0
        assert arena.step().view.turn == arena.briefing()["window_turns"]


def test_an_opponent_that_raises_ends_the_step_and_not_the_arena():
    class Clumsy(Bot):
        async def orders(self, game):
            return [] if game.window < 1 else {}["plan"]

    with Arena("duel", Clumsy) as arena:
        arena.reset()
        with pytest.raises(BotError, match=r"Clumsy failed in window 1.*KeyError"):
            finish(arena)
        assert arena.reset().turn == 0


async def test_it_works_inside_a_running_loop_and_leaves_no_thread():
    before = threading.active_count()
    with Arena("duel") as arena:
        arena.reset()
        assert not arena.step().done
    assert threading.active_count() <= before


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Arena("duel", seat=2), "0 to 1"),
        (lambda: Arena("duel", "general"), "recruit"),
        (lambda: SharedArena("duel", ["recruit", "recruit"]), "None"),
        (lambda: SharedArena("duel", [None]), "2 entries"),
    ],
)
def test_a_wrong_setting_is_named(make, words):
    with pytest.raises(ValueError, match=words):
        make()
