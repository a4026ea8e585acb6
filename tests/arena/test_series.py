"""Runs of offline games, and what is reported of them."""

import os
from collections import Counter

import pytest

from counterfire import Bot, orders
from counterfire.bots import Recruit
from counterfire_arena import Fixture
from counterfire_arena.games import play_game
from counterfire_arena.series import play_series
from counterfire_arena.tally import rate, spread
from support.commands import counterfire, refusal, report

BOTS = """
import os
from counterfire import Bot

class Quitter(Bot):
    async def orders(self, game):
        if game.window == 2:
            await game.resign()
        return []

class Clumsy(Bot):
    async def orders(self, game):
        return [] if game.window < 3 else game.view.units[99]

class Doomed(Bot):
    async def orders(self, game):
        os._exit(1)
"""


class Idle(Bot):
    async def orders(self, game):
        return []


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    return tmp_path


def test_cores_change_no_game_and_a_seed_repeats_one():
    def digests(seeds, jobs):
        games = play_series(Fixture.of("duel"), [Recruit, Idle], seeds, swap=True, jobs=jobs)
        return [(game.seed, game.bots, game.digest) for game in games]

    alone = digests(range(4), 1)

    assert digests(range(4), 2) == alone
    assert digests(range(3, 4), 1) == alone[3:]
    assert [bots[0] for _, bots, _ in alone] == [Recruit, Idle] * 2


def test_swapped_games_are_counted_by_side_and_by_bot(folder):
    command = "simulate", "duel", "--games", 4, "--swap", "--bots", "mine:Quitter,recruit"
    figures = report(*command, cwd=folder)

    assert (figures["wins"], figures["endings"]) == ([2, 2], {"resignation": 4})
    assert figures["bots"] == {"mine:Quitter": rate(0, 4), "recruit": rate(4, 4)}
    last = counterfire(*command, cwd=folder).stdout.splitlines()[-1]
    assert " ".join(last.split()) == "recruit won 4, or 100% (51% to 100%, with 95% confidence)"


def test_progress_shows_on_a_terminal_and_stays_out_of_the_report():
    terminal = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm"}
    done = counterfire("simulate", "duel", "--bots", "recruit", "--json", env=terminal)

    assert "Playing" in done.stderr
    assert done.stdout.startswith("{")


def test_a_bots_fault_is_named_with_its_seed_and_line(folder):
    line = refusal(
        "simulate", "duel", "--games", 3, "--seed", 6, "--bots", "mine:Clumsy", cwd=folder
    )

    for words in ("seed 6", "Clumsy", "window 3", "line 13 of mine.py", "KeyError: 99"):
        assert words in line


def test_a_process_that_dies_does_not_hang_the_run(folder):
    command = "simulate", "duel", "--games", 2, "--jobs", 2, "--bots", "mine:Doomed"
    assert "--jobs 1" in refusal(*command, cwd=folder)


def test_windows_with_no_news_and_no_orders_are_quiet():
    class Fidget(Bot):
        async def orders(self, game):
            return [orders.hold(game.units[0])]

    idle, busy = (play_game(Fixture.of("duel"), [bot, bot], 0) for bot in (Idle, Fidget))

    assert idle.quiet > 0 == busy.quiet
    assert busy.orders == {"hold": 2 * busy.windows}


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(50, 100, 0.404, 0.596), (0, 10, 0, 0.278), (95, 100, 0.888, 0.978)],
)
def test_the_interval_is_wilsons(wins, games, low, high):
    assert rate(wins, games) == {"wins": wins, "rate": wins / games, "low": low, "high": high}


def test_a_spread_leaves_out_a_tenth_at_each_end():
    assert spread(Counter(range(100))) == {"low": 10, "median": 50, "high": 90}
