"""Sessions that end take their sockets with them, and a closed server keeps strangers out."""

import asyncio

import pytest

from counterfire_server.store import notices
from support.hosts import until
from support.members import PASSWORD, code, log_in, member

pytestmark = pytest.mark.usefixtures("quick_hashes")


@pytest.fixture(autouse=True)
def _quick_notices(monkeypatch):
    monkeypatch.setattr(notices, "POLL_S", 0.01)


async def seated(host, session, **terms):
    created = await host.create(session=session, **terms)
    return await host.join(created["match"], created["invites"][0], session=session)


async def test_each_way_of_ending_a_session_reaches_another_node(start_host, make_store):
    host, other = await start_host(make_store), await start_host(make_store)
    book = other.gateway.lobby.book
    first, bystander = await member(host), await seated(host, await host.guest())
    ann = await book.named("Ann")
    kept = await seated(host, first)

    async def ends(ending):
        session = (await log_in(host))["session"]
        client = await seated(host, session)
        await ending(session)
        reason = await client.dismissal()
        assert code((await host.resume(client.welcome)).welcome) == reason
        return reason

    assert await ends(lambda own: other.ask("log_out", session=own)) == "bad_session"
    change = {"session": first, "old": PASSWORD, "new": PASSWORD}
    assert await ends(lambda _: other.ask("password", **change)) == "bad_session"
    assert code(await kept.ask("ready", window=0, ready=True)) == "ack"
    assert (
        await ends(lambda own: other.ask("log_out", session=own, everywhere=True)) == "bad_session"
    )
    assert await kept.dismissal() == "bad_session"
    assert await ends(lambda _: book.reset_password(ann.id, PASSWORD)) == "bad_session"
    assert await ends(lambda _: book.ban(ann.id)) == "banned"
    assert code(await log_in(host)) == "banned"
    await book.ban(ann.id, banned=False)
    assert code(await log_in(host)) == "account"
    assert code(await bystander.ask("ready", window=0, ready=True)) == "ack"


async def test_a_second_seat_and_a_watcher_end_with_the_session(host):
    session = await member(host)
    created = await host.create(broadcast=2)
    match = created["match"]
    _, second = [
        await host.join(match, i, session=session, accept=True) for i in created["invites"]
    ]
    token = second.welcome["token"]
    second = await host.resume(second.welcome)
    assert second.welcome["seat"] == 1
    assert code((await host.resume({"match": match, "token": token[-32:]})).welcome) == "bad_token"
    assert code(await host.ask("account", session=token)) == "bad_session"
    watcher = await host.connect(match)
    await watcher.ask("watch", session=session)
    for _ in range(2):
        assert code(await host.ask("log_out", session=session)) == "done"
    assert [await client.dismissal() for client in (second, watcher)] == ["bad_session"] * 2
    assert code((await host.resume(second.welcome)).welcome) == "bad_session"


async def test_a_resume_in_flight_does_not_outrun_a_log_out(host, monkeypatch):
    session = await member(host)
    welcome = (await seated(host, session)).welcome
    load, reached, loaded = host.node.match, asyncio.Event(), asyncio.Event()

    async def slow_load(match):
        reached.set()
        await loaded.wait()
        return await load(match)

    monkeypatch.setattr(host.node, "match", slow_load)
    late = await host.connect(welcome["match"])
    await late.send("resume", token=session)
    await reached.wait()
    await host.ask("log_out", session=session)
    assert await late.dismissal() == "bad_session"
    loaded.set()
    await until(lambda: not host.gateway.connections)
    assert host.node.matches[welcome["match"]].seats[0].link is None
    assert not host.gateway.lobby.sentry._admitted


async def test_a_closed_server_serves_only_its_members_and_its_bots(start_host):
    before = await start_host()
    guest = await before.guest()
    created = await before.create(open=True, broadcast=2)
    match, (taken, invite) = created["match"], created["invites"]
    stranger = await before.join(match, taken, accept=True)
    await before.stop()
    host = await start_host(closed=True)
    assert (await host.ask("scenarios"))["closed"]
    assert code(await host.ask("guest", name="Cy")) == "members_only"
    assert code(await host.ask("register", name="Cy", password=PASSWORD)) == "members_only"
    for token in (stranger.welcome["token"], guest):
        assert code((await host.resume({"match": match, "token": token})).welcome) == "members_only"

    await host.gateway.lobby.book.add_member("Ann", PASSWORD)
    session = (await log_in(host))["session"]
    requests = {
        "create": {"scenario": "duel"},
        "workshop": {},
        "appraise": {"designs": []},
        "matches": {"list": "open"},
        "ladder": {},
        "about": {"invite": invite},
        "watch": {},
        "join": {"invite": invite, "name": "Cy", "nonce": "n" * 16, "accept": True},
    }
    for kind, fields in requests.items():
        client = await host.connect(match)
        assert code(await client.ask(kind, **fields)) == "members_only", kind
        assert code(await client.ask(kind, **fields, session=guest)) == "members_only", kind
        assert (await client.ask(kind, **fields, session=session))["type"] != "error", kind
    assert code(await host.ask("account", session=guest)) == "members_only"
    seek = {"scenario": "duel", "clock_ms": 60_000}
    assert code(await host.ask("seek", session=guest, **seek)) == "members_only"

    hosted = (await host.create(bots=[None, "veteran"], session=session))["match"]
    bot = await host.resume({"match": hosted, "token": host.bots.tokens[hosted]})
    assert code(bot.welcome) == "welcome"


async def test_notices_are_heeded_once_whatever_others_do_and_then_swept(make_store, monkeypatch):
    store, heard = make_store(), []
    await store.open()

    async def hear(subject):
        heard.append(subject)
        if subject == "bad":
            raise ValueError(subject)

    async def post(kind, subject):
        await store.ledger.swap({}, notices.notice(kind, subject))

    monkeypatch.setattr(notices, "_PAGE", 2)
    following = asyncio.create_task(notices.follow(store.ledger, {"news": hear}))
    for kind, subject in [("news", "bad"), ("other", "x"), ("news", "two words")]:
        await post(kind, subject)
    await until(lambda: len(heard) == 2)
    monkeypatch.setattr(notices, "_KEPT_S", -10)
    await post("news", "last")
    async with asyncio.timeout(30):
        while await store.ledger.count("notice/"):
            await asyncio.sleep(0.01)
    following.cancel()
    await store.close()
    assert sorted(heard) == ["bad", "last", "two words"]
