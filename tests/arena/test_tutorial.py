"""The code and commands in docs/bots.md, as a reader would run them."""

import asyncio
import re
import shlex
import subprocess
import sys

import pytest

import counterfire as sdk
from counterfire.bots import Recruit
from support.commands import report


@pytest.fixture
def blocks(pytestconfig, tmp_path):
    page = (pytestconfig.rootpath / "docs/bots.md").read_text("utf-8")
    found = {
        language: re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)
        for language in ("python", "sh")
    }
    (tmp_path / "mybot.py").write_text("\n".join(found["python"][:2]))
    return found


def run(script, folder):
    return subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True)


def test_the_first_bot_is_short_and_the_commands_run(blocks, tmp_path):
    commands = [shlex.split(line)[1:] for line in "".join(blocks["sh"]).splitlines()]
    camper, avenger, verdict = (report(*command, cwd=tmp_path) for command in commands)

    assert len(blocks["python"][0].splitlines()) <= 25
    assert camper["bots"]["mybot:Camper"]["low"] > 0.5
    assert avenger["events"]["shot"]
    assert verdict["ok"]
    assert re.search(r"window \d+: [1-9]\d* enemies, [1-9]", run(blocks["python"][2], tmp_path))


def test_the_scripts_run(blocks, tmp_path):
    assert re.search(r"reward -?[01] score \d+", run("\n".join(blocks["python"][3:]), tmp_path))


async def test_the_same_class_plays_live(blocks, start_host, tmp_path):
    host = await start_host(work_per_second=100_000)
    first, second = await sdk.create(host.url, "duel")
    async with await sdk.join(first, "Ann") as west:
        command = "bot", second.link, "--player", "mybot:Avenger"
        result, told = await asyncio.gather(
            sdk.play(Recruit(), west), asyncio.to_thread(report, *command, cwd=tmp_path)
        )
    assert told.items() >= result.items()
    assert "Avenger" in [seat["name"] for seat in west.seats]
