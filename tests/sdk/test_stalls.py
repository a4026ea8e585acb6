"""Clients whose node falls silent, and those who must not think that it has."""

import asyncio
import time

import pytest

import counterfire
from counterfire import Account, RequestError, dialling, transport
from counterfire.bots import BUILT_IN
from counterfire.worker import Sitter, Turnstile
from counterfire_protocol.codec import pack
from counterfire_protocol.links import socket_url
from support.balancers import BUSY, DEAF, HANG, Balancer
from support.hosts import until


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(transport, "QUIET_S", 0.05)
    monkeypatch.setattr(transport, "ANSWER_S", 0.05)
    monkeypatch.setattr(dialling, "_NEXT_ATTEMPT_S", 0.03)


@pytest.fixture
async def balancer(host):
    async with Balancer(host.url) as running:
        yield running


async def player_behind(balancer):
    first, _ = await counterfire.create(balancer.url, "duel")
    return await counterfire.join(first, "Ann")


def link_of(host, game):
    return host.node.matches[game.match].seats[game.seat].link


async def test_every_kind_of_client_leaves_a_silent_node_though_dials_hang(
    start_host, balancer, impatient
):
    host = await start_host(bot_wait_s=3600)
    balancer.urls = [host.url]
    first, umpire = await counterfire.create(
        balancer.url, "duel", bots=[None, "veteran"], referee=True, broadcast=2
    )
    async with (
        await counterfire.join_as_referee(umpire, "Ump") as referee,
        await counterfire.join(first, "Ann", accept=True) as game,
        await counterfire.watch(balancer.url, game.match) as gallery,
    ):
        sitter = Sitter(socket_url(balancer.url, game.match), BUILT_IN["random"], Turnstile())
        bot = asyncio.create_task(sitter.sit(host.bots.tokens[game.match]))
        await until(lambda: host.node.matches[game.match].seats[1].ready)
        balancer.freeze()
        balancer.fates = [HANG] * 9

        for window in range(3):
            await game.ready()
            await until(lambda: game.window > window)  # noqa: B023
        await until(lambda: referee.shown == 3 and gallery.shown == 1)
        bot.cancel()
        await asyncio.wait([bot])


async def test_a_resume_that_a_woken_node_passes_on_does_not_end_the_game(
    host, balancer, impatient
):
    async with await player_behind(balancer) as game:
        greet, greetings = game._channel._greeting, []

        def freeze_the_first():
            if not greetings:
                balancer.freeze()
            greetings.append(greet())
            return greetings[-1]

        game._channel._greeting = freeze_the_first
        host.cut()
        await until(lambda: len(greetings) > 1)
        await game.ready()
        current = link_of(host, game)
        balancer.thaw()
        await until(lambda: link_of(host, game) is not current)
        await game.ready(False)
        assert game.failure is None


async def test_a_briefing_that_trickles_in_is_not_silence(host, balancer, impatient, monkeypatch):
    monkeypatch.setattr(transport, "ANSWER_S", 0.2)
    async with await player_behind(balancer) as game:
        link = link_of(host, game)
        balancer.slow = len(host.node.matches[game.match].content.briefing) // 60, 0.01
        assert (await game.briefing())["types"]
        assert link_of(host, game) is link


async def test_a_bot_that_blocks_its_loop_keeps_its_socket(host, impatient):
    game, _ = await host.games()
    link = link_of(host, game)
    for _ in range(4):
        time.sleep(0.12)
        await asyncio.sleep(0)
    await game.ready()
    assert link_of(host, game) is link


async def test_a_silent_socket_is_kept_while_no_other_opens(host, balancer, impatient):
    async with await player_behind(balancer) as game:
        link, dials = link_of(host, game), balancer.dials
        balancer.fates = [HANG] * 1000
        balancer.freeze()
        await until(lambda: balancer.dials > dials + 3)
        balancer.thaw()
        await game.ready()
        assert link_of(host, game) is link


@pytest.mark.parametrize("trouble", ["held", "down"])
async def test_a_ping_overtakes_replies_that_wait_for_the_store(host, trouble):
    west, _ = await host.duel()
    setattr(host.store, trouble, True)
    command = await west.send("ready", window=0, ready=True)
    assert await west.ask("ping", id=0) == {"type": "pong", "id": 0}
    assert not [message for message in west.heard if message.get("id") == command]
    setattr(host.store, trouble, False)


async def test_a_ping_overtakes_a_bots_input_that_waits_its_turn(host, monkeypatch):
    west, east = await host.duel()
    for client in (west, east):
        await client.ask("declare")
    queued = []
    monkeypatch.setattr(host.node.backlog, "add", lambda _, job: queued.append(job))
    assert (await west.ask("ping", id=0))["type"] == "pong"
    asked = await west.send("timetable", units=[])
    await until(lambda: queued)
    assert (await west.ask("ping", id=0))["type"] == "pong"
    queued[0]()
    assert (await west.next(id=asked))["type"] == "timetable"


async def test_a_create_outlasts_a_restarting_node_and_makes_one_match(host, balancer):
    balancer.fates = [BUSY, DEAF, DEAF]
    first, _ = await counterfire.create(balancer.url, "duel")
    assert list(host.node.matches) == [first.match]
    assert (await host.join(first.match, first.invite)).welcome["type"] == "welcome"


async def test_a_create_goes_on_from_a_full_node_to_another(start_host, host, monkeypatch):
    full = await start_host(max_matches=1)
    await full.create()
    async with Balancer(host.url, full.url) as balancer:
        first, _ = await counterfire.create(balancer.url, "duel")
    assert first.match in host.node.matches
    monkeypatch.setattr(dialling, "RETRY_S", 0)
    with pytest.raises(RequestError, match="all the matches"):
        await counterfire.create(full.url, "duel")


async def test_copies_of_a_create_on_two_nodes_give_the_same_invites(start_host, make_store):
    nodes = [await start_host(make_store) for _ in range(2)]
    terms = {"nonce": "n" * 16, "referee": True}
    replies = await asyncio.gather(*(node.create(**terms) for node in nodes * 2))
    assert len({pack(reply) for reply in replies}) == 1
    assert sum(len(node.node.matches) for node in nodes) == 1
    assert (await nodes[0].create(nonce="m" * 16))["match"] != replies[0]["match"]


async def test_a_new_guest_is_asked_for_again_only_if_it_cannot_have_been_made(balancer):
    balancer.fates = [BUSY]
    account = await Account.guest(balancer.url, "Ann")
    balancer.fates = [DEAF]
    await account.refresh()
    balancer.fates = [DEAF]
    with pytest.raises(ConnectionError, match="was lost"):
        await Account.guest(balancer.url, "Bo")


async def test_a_create_refused_for_unfinished_matches_counts_once(start_host):
    limits = {"unfinished_per_address": 1, "matches_per_address_hour": 3}
    host = await start_host(limit_own_machine=True, **limits)
    await counterfire.create(host.url, "duel")
    for _ in range(2):
        with pytest.raises(RequestError, match="unfinished"):
            await counterfire.create(host.url, "duel")
