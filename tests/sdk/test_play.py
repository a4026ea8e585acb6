"""`play` and `counterfire bot`, when things do not go the bot's way."""

import asyncio

import pytest

import counterfire
from counterfire import Bot, orders, play
from counterfire.bots import Recruit
from support.commands import counterfire as command
from support.commands import refusal
from support.content import THREE_SIDES
from support.hosts import until

CLUMSY = """from counterfire import Bot


class Clumsy(Bot):
    async def orders(self, game):
        if game.window:
            raise ConnectionError("no oracle")
        return []


class Needy(Clumsy):
    def __init__(self):
        self.book = {}["openings"]
"""


class Quitter(Bot):
    asked = 0

    async def orders(self, game):
        self.asked += 1
        await game.resign()
        return await game.allowed([orders.emplace(game.units[0])])


@pytest.mark.parametrize("when", ["in play", "before a resume"])
async def test_a_bot_that_has_resigned_waits_for_the_result(start_host, tmp_path, when):
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios/three.toml").write_text(THREE_SIDES)
    host = await start_host(content=tmp_path)
    out, second, third = await host.games("three")
    if when == "before a resume":
        await out.resign()
        out = await counterfire.resume(host.url, out.match, out.token)
    bot = Quitter()
    async with out:
        playing = asyncio.create_task(play(bot, out))
        for game in (second, third):
            await game.ready()
        await until(lambda: out.window == 1)
        await second.resign()
        assert (await playing)["winner"] == third.side
    assert bot.asked == (when == "in play")


async def test_the_bot_command_says_where_a_bot_failed(host, tmp_path):
    (tmp_path / "mine.py").write_text(CLUMSY)
    first, second = await counterfire.create(host.url, "duel")
    arguments = "bot", second.link, "--player"
    line = await asyncio.to_thread(refusal, *arguments, "mine:Needy", cwd=tmp_path)
    assert line.endswith("Needy failed to start, at line 13 of mine.py: KeyError: 'openings'")

    async with await counterfire.join(first, "Ann") as west:  # and the invite is still good
        await west.ready()
        done = await asyncio.to_thread(command, *arguments, "mine:Clumsy", cwd=tmp_path)
    assert done.returncode == 2
    assert done.stderr.splitlines()[1:] == [
        "counterfire: Clumsy failed in window 1, at line 7 of mine.py: ConnectionError: no oracle"
    ]


async def test_play_declares_its_bot_and_does_so_again_after_a_restart(host):
    west, east = await host.games()
    playing = asyncio.create_task(play(Recruit(), west))
    await until(lambda: east.seats[0]["bot"])
    await host.restart()
    await east.ready()
    await until(lambda: host.node.matches[west.match].seats[0].declared)
    await east.resign()
    await playing
