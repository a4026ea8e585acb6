"""Cards: who is shown what about a match, and in which lists."""

import asyncio

from counterfire_server.lobby.clerk import Clerk
from counterfire_server.lobby.index import ENDED, RUNNING, every_card, find_cards, unlist
from counterfire_server.matches.card import OFFERED_MS, read_card
from counterfire_server.matches.node import now_ms
from support.hosts import PATIENCE_S, resolve, until
from support.lobbies import about, cards, listed, seated, settled


async def test_a_match_goes_through_the_lists(host):
    ann, bob = await host.guest("Ann"), await host.guest("Bob")
    match = (await host.create(open=True, broadcast=2))["match"]
    assert await listed(host, "open") == []  # nobody sits in it
    await host.join(match, None, session=ann, accept=True)
    assert await listed(host, "open") == await listed(host, "mine", ann) == [match]
    assert await listed(host, "broadcasts") == await listed(host, "mine", bob) == []

    second = await host.join(match, None, "Bob", session=bob, accept=True)
    assert await listed(host, "open") == []
    (card,) = await cards(host, "broadcasts")
    assert [seat["name"] for seat in card["seats"]] == ["Ann", "Bob"]
    assert not {"window", "due", "recess", "yours"} & card.keys()

    await second.ask("resign")
    assert await listed(host, "broadcasts") == await listed(host, "mine", ann) == []
    (card,) = await cards(host, "finished", ann)
    assert card["result"]["winner"] == card["yours"]["seat"] == 0
    assert "rating_change" not in card["yours"]

    ledger = host.store.ledger
    assert [card.match async for card in every_card(ledger, RUNNING)] == []
    assert [card.match async for card in every_card(ledger, ENDED)] == [match]
    await unlist(ledger, await find_cards(ledger, [match]))
    assert not [key for key, _ in await ledger.scan("", None, 100) if match in key]


async def test_my_move_comes_first_and_the_enemys_is_never_shown(host):
    ann, bob, cat, dan = [await host.guest() for _ in range(4)]
    older = await seated(host, [ann, cat, bob, dan], team=2)
    newer = await seated(host, [ann, bob])
    ids = [clients[0].welcome["match"] for clients in (newer, older)]
    assert await listed(host, "mine", ann) == ids
    enemys = await cards(host, "mine", bob)

    await newer[0].ask("ready", window=0, ready=True)
    first, second = await cards(host, "mine", ann)
    assert (first["match"], first["yours"]) == (
        ids[1],
        {"seat": 0, "move": True, "waiting_for": [1]},
    )
    assert second["yours"]["move"] is False
    await older[1].ask("ready", window=0, ready=True)
    assert (await cards(host, "mine", ann))[0]["yours"]["waiting_for"] == []
    assert await cards(host, "mine", bob) == enemys

    await resolve(newer[1:], 0)
    first, _ = await cards(host, "mine", ann)
    assert (first["match"], first["window"], first["yours"]["move"]) == (ids[0], 1, True)

    page = await host.ask("matches", list="mine", session=ann, limit=1)
    last = await host.ask("matches", list="mine", session=ann, limit=1, after=page["next"])
    assert [page["cards"][0]["match"], last["cards"][0]["match"], last["next"]] == [*ids, None]
    assert (await host.ask("matches", list="mine"))["code"] == "bad_session"


async def test_a_private_match_is_described_only_to_those_invited(host):
    ann = await host.guest()
    created = await host.create()
    match, (first, second) = created["match"], created["invites"]
    await host.join(match, first, session=ann)
    assert await listed(host, "open") == []
    for stranger in {}, {"invite": "guess"}, {"session": await host.guest()}:
        assert (await about(host, match, **stranger))["code"] == "bad_invite"
    assert (await about(host, "0" * 16))["code"] == "unknown_match"
    assert (await about(host, match, invite=second))["invited"]["side"] == 1
    assert "invited" not in await about(host, match, invite=first)
    assert (await about(host, match, session=ann))["card"]["yours"]["seat"] == 0


async def test_a_live_offer_lapses_until_its_player_is_back(host):
    ann = await host.guest()
    (live,) = await seated(host, [ann], open=True)
    (slow,) = await seated(host, [ann], open=True, clock_ms=24 * 3600 * 1000)
    await live.socket.close()
    await settled(host)
    clerk = host.gateway.lobby.clerk
    await clerk.withdraw_offers(now_ms())
    assert len(await listed(host, "open")) == 2
    await clerk.withdraw_offers(now_ms() + OFFERED_MS)
    assert await listed(host, "open") == [slow.welcome["match"]]
    await host.resume(live.welcome)
    assert len(await listed(host, "open")) == 2


async def test_only_an_accounts_match_writes_cards_as_it_plays(host):
    clients = await host.duel()
    await settled(host)
    host.store.attempts.clear()
    await resolve(clients, 0)
    assert host.store.attempts
    assert not any("card=b" in attempt for attempt in host.store.attempts)


async def test_an_old_card_never_replaces_a_newer(host):
    ann = await host.guest()
    (client,) = await seated(host, [ann], open=True)
    await settled(host)
    match = client.welcome["match"]
    (old,) = await host.store.ledger.read([f"card/{match}"])
    await host.join(match, None, session=await host.guest())
    await settled(host)
    await host.gateway.lobby.clerk.file([read_card(old)])
    assert await listed(host, "open") == []


async def test_the_clerk_files_unasked(host):
    filed = []
    real = host.store.real.filed

    async def noting(cards):
        await real(cards)
        filed.extend(cards)

    host.store.filed = noting
    match = (await host.create())["match"]
    await until(lambda: match in filed)
    assert [card.match async for card in every_card(host.store.ledger, RUNNING)] == [match]


async def test_a_clerk_whose_outbox_is_never_empty_still_does_its_chores(host):
    match = (await host.create())["match"]
    await settled(host)
    (card,) = await host.store.ledger.read([f"card/{match}"])

    async def a_busy_servers():
        return {f"{number:016}": card for number in range(20)}

    host.store.cards = a_busy_servers
    done = asyncio.Event()

    async def chores():
        done.set()

    clerk = asyncio.create_task(Clerk(host.store).run(asyncio.Event(), chores))
    try:
        await asyncio.wait_for(done.wait(), PATIENCE_S)
    finally:
        clerk.cancel()


async def test_talk_after_the_end_gives_the_clerk_no_work(host):
    west, east = await host.duel()
    await east.ask("resign")
    await settled(host)
    await west.ask("say", to="all", text="Well played")
    assert "card=None" in host.store.attempts[-1]
