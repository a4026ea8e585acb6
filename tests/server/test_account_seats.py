"""What holds for a seat with a token must hold for an account's seat, and for an open one."""

import asyncio

from support.hosts import resolve, until


async def open_duel(host):
    match = (await host.create(open=True))["match"]
    return [await host.join(match, None, session=await host.guest(name)) for name in ("Ann", "Bo")]


async def test_an_open_match_tells_a_socket_with_no_seat_nothing(host):
    west, east = await open_duel(host)
    match, session = west.welcome["match"], await host.guest("Ann")
    await west.socket.close()
    strangers = [
        await host.join(match, None),
        await host.join(match, None, session=session),
        await host.join(match, None, session=session, seat=0),
        await host.resume({"match": match, "token": session}),
    ]
    codes = [stranger.welcome["code"] for stranger in strangers]
    assert codes == ["bad_session", "full", "full", "bad_token"]
    await resolve([await host.resume(west.welcome), east], 0)
    for stranger in strangers:
        assert (await stranger.ask("briefing"))["code"] == "wrong_place"
        assert {message["type"] for message in stranger.heard} == {"error"}


async def test_only_a_session_resumes_an_accounts_seat_and_wrong_ones_lock_nobody_out(host):
    created = await host.create()
    match, invite, nonce = created["match"], created["invites"][0], "n" * 16
    session = await host.guest()
    west = await host.join(match, invite, nonce=nonce, session=session)
    east = await host.join(match, created["invites"][1], "Bo")
    await west.drain()
    account = host.match(west).seats[0].account
    for guess in (account, f"{account}.", f"{account}.{invite}", session[:-1], "Ann", invite):
        for _ in range(3):
            refused = (await host.resume({"match": match, "token": guess})).welcome
            assert refused["code"] in ("bad_token", "bad_session")
    for other in ({}, {"session": await host.guest()}):
        repeated = await host.join(match, invite, nonce=nonce, **other)
        assert repeated.welcome["code"] == "bad_invite"
    assert await west.drain() == []
    await resolve([west, east], 0)
    assert account not in repr(east.heard)
    assert (await host.resume(west.welcome)).welcome["seat"] == 0


async def test_an_accounts_new_socket_wins_over_its_half_open_one(host):
    old, east = await open_duel(host)
    old.socket.transport.pause_reading()
    new = await host.join(old.welcome["match"], None, session=old.welcome["token"])
    assert new.welcome["seat"] == 0
    await old.send("resign")
    old.socket.transport.abort()
    await until(lambda: len(host.gateway.connections) == 2)
    assert "result" not in (await resolve([new, east], 0))[0]
    assert all(m["seats"][0]["connected"] for m in east.heard if m["type"] == "seats")


async def test_of_accounts_racing_for_open_seats_each_seat_goes_to_one(host):
    match = (await host.create(open=True))["match"]
    sessions = [await host.guest(f"Racer {number}") for number in range(5)]
    racers = await asyncio.gather(*(host.join(match, None, session=s) for s in sessions))
    answers = sorted(str(racer.welcome.get("code", racer.welcome.get("seat"))) for racer in racers)
    assert answers == ["0", "1", "full", "full", "full"]


async def test_an_account_that_races_itself_takes_one_open_seat(host):
    match, session = (await host.create(open=True))["match"], await host.guest()
    joins = (host.join(match, None, session=session) for _ in range(3))
    await asyncio.gather(*joins, return_exceptions=True)  # the later ones replace the earlier
    other = await host.join(match, None, "Bo", session=await host.guest("Bo"))
    assert [seat["name"] for seat in other.welcome["seats"]] == ["Ann", "Bo"]


async def test_a_session_and_its_orders_survive_a_restart_and_a_retry_applies_once(
    make_store, start_host
):
    host = await start_host(make_store)
    west, east = await open_duel(host)
    command = {"id": 7, "window": 0, "orders": [west.emplace()]}
    assert (await west.ask("orders", **command))["type"] == "ack"
    await host.restart()
    west = await host.resume(west.welcome)
    assert west.welcome["due"] >= east.welcome["due"]
    assert (await west.ask("orders", **command))["type"] == "ack"
    assert (await host.resume(west.welcome)).plan() == [["emplace"]]


async def test_an_open_seat_is_not_given_out_before_it_is_stored(host):
    match, session = (await host.create(open=True))["match"], await host.guest()
    host.store.held = True
    client = await host.connect(match)
    await client.send("join", name="Ann", nonce="n" * 16, session=session)
    await until(lambda: match in host.node.matches and host.node.matches[match].seats[0].account)
    assert await client.drain() == []
    host.store.held = False
    await client.next(type="welcome")
