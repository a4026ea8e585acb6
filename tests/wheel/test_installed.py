"""The installed wheel, as a user runs it."""

import asyncio
import json
import os
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

import counterfire
from counterfire.bots import Veteran

COMPILED = [Path(sys.executable).with_name("counterfire")]


def output(*command):
    return subprocess.check_output(command, text=True, timeout=120)


def get(url):
    with build_opener(ProxyHandler({})).open(url, timeout=10) as response:
        return response.read()


def test_the_version_says_compiled():
    expected = f"counterfire {version('counterfire')} (compiled engine)\n"
    assert output(*COMPILED, "--version") == expected


def test_serve_gives_the_page_its_assets_and_the_health_check(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert get(f"{server.url}/healthz").strip() == b"ok"

    assets = set(re.findall(r'"\./(assets/[^"]+)"', get(f"{server.url}/").decode()))
    assert {".js", ".css"} <= {Path(asset).suffix for asset in assets}
    for asset in assets:
        body = get(f"{server.url}/{asset}").decode()
        for chunk in re.findall(r"import\(.\./([\w.-]+\.js)", body):  # loaded on demand
            assert get(f"{server.url}/assets/{chunk}")


def test_the_page_comes_with_the_licences_of_what_it_bundles(server):
    notices = get(f"{server.url}/licences.txt").decode()
    for name in ("preact", "milsymbol", "@msgpack/msgpack", "SIL OPEN FONT LICENSE"):
        assert name in notices


async def test_a_duel_against_the_servers_bot_is_played_to_its_end(server):
    async with asyncio.timeout(120):
        [invitation] = await counterfire.create(server.url, "duel", bots=[None, "veteran"])
        async with await counterfire.join(invitation, "Ada") as game:
            result = await counterfire.play(Veteran(), game)
    assert result["turn"] > 0
    assert game.window > 1


@pytest.mark.parametrize("scenario", ["duel", "convoy", "raid", "barrage", "blockade", "landing"])
def test_compiled_and_interpreted_engines_give_the_same_digest(scenario):
    simulate = ["simulate", scenario, "--seed", "1", "--json"]
    editable = [os.environ["INTERPRETED_PYTHON"], "-m", "counterfire_server"]
    compiled = json.loads(output(*COMPILED, *simulate))
    interpreted = json.loads(output(*editable, *simulate))
    assert (compiled["compiled"], interpreted["compiled"]) == (True, False)
    assert compiled["digest"] == interpreted["digest"]
