"""Matches between bots give way to people's, and a person does not wait on the server's bots."""

import asyncio

from counterfire_server.matches import backlog
from support.hosts import resolve, until


async def bots(host, **settings):
    clients = await host.duel(**settings)
    for client in clients:
        assert (await client.ask("declare"))["type"] == "declared"
    return clients


async def hold_a_commit(host):
    """Bots' input is not read while one is on its way."""
    writer, _ = await host.duel()
    await until(host.node._committer.idle.is_set)
    host.store.held, before = True, len(host.store.attempts)
    await writer.send("ready", window=0, ready=True)
    await until(lambda: len(host.store.attempts) > before)


def connection(host, client):
    return host.match(client).seats[client.welcome["seat"]].link


async def queue(host, client, kind, **fields):
    asked = await client.send(kind, **fields)
    await until(lambda: connection(host, client)._unread)
    return asked


async def test_a_person_is_answered_ahead_of_bots_that_asked_first(host, monkeypatch):
    monkeypatch.setattr(backlog, "_SLICE_S", 0)  # one match in each turn of the loop
    crowd = [(await bots(host))[0] for _ in range(30)]
    person, _ = await host.duel()
    await hold_a_commit(host)
    answered = []

    async def hear(client, asked):
        await client.next(id=asked)
        answered.append(client)

    hearing = [
        asyncio.create_task(hear(bot, await queue(host, bot, "preview", orders=[])))
        for bot in crowd
    ]
    host.store.held = False
    await hearing[0]
    await hear(person, await person.send("preview", orders=[]))
    await asyncio.gather(*hearing)
    assert answered.index(person) < len(crowd) / 2
    assert [client for client in answered if client is not person] == crowd


async def test_a_bot_gives_way_only_while_no_person_plays_in_its_match(host):
    bot, other = await bots(host)
    assert [seat["bot"] for seat in (await bot.drain())[-1]["seats"]] == [True, True]
    person = await host.resume(other.welcome)
    assert [seat["bot"] for seat in person.welcome["seats"]] == [True, False]
    await hold_a_commit(host)
    assert (await bot.ask("preview", orders=[]))["type"] == "previewed"
    host.store.held = False


async def test_a_bot_that_keeps_sending_is_not_read_until_its_turn_and_loses_nothing(host):
    bot, _ = await bots(host)
    await hold_a_commit(host)
    asked = [await queue(host, bot, "preview", orders=[]), await bot.send("preview", orders=[])]
    link = connection(host, bot)
    await until(lambda: not link._transport.is_reading())
    asked += [await bot.send("preview", orders=[]) for _ in range(20)]
    host.store.held = False
    assert [(await bot.next(type="previewed"))["id"] for _ in asked] == asked


async def test_a_bots_orders_that_wait_their_turn_are_still_in_time(host):
    bot, _ = await bots(host)
    await hold_a_commit(host)
    asked = await queue(host, bot, "orders", window=0, orders=[bot.emplace()])
    host.match(bot).due = 0
    host.node._timekeeper.run_out(host.match(bot))
    host.store.held = False
    assert (await bot.next(id=asked))["type"] == "ack"
    await bot.next(type="window", window=1)


async def test_a_tick_comes_though_no_bot_answers(host):
    bot, _ = await bots(host, clock_ms=100, fixed_tick=True)
    await bot.next(type="window", window=host.match(bot).window + 2)


async def test_many_bots_writing_do_not_make_peoples_input_wait_for_a_commit(start_host):
    host = await start_host(commit_ms=20)
    crowd = [await bots(host) for _ in range(12)]
    busy = []
    commit = host.store.commit

    async def watched(writes):
        busy.append((len(writes), host.node._committer._busy))
        return await commit(writes)

    await hold_a_commit(host)
    for clients in crowd:
        await queue(host, clients[0], "ready", window=0, ready=True)
        host.node.backlog.catch_up(host.match(clients[0]))
    host.store.commit, host.store.held = watched, False
    await until(lambda: busy)
    assert busy == [(12, False)]


async def test_only_a_person_who_is_ready_stops_waiting_for_the_servers_bot(start_host):
    host = await start_host(bot_wait_s=0.05)

    async def against_a_silent_bot():
        created = await host.create(bots=[None, "veteran"])
        return await host.join(created["match"], created["invites"][0])

    thinker, bot, person = [await against_a_silent_bot() for _ in range(3)]
    friend, outside_bot = await host.duel()
    await thinker.ask("orders", window=0, orders=[])
    for client in (bot, outside_bot):
        await client.ask("declare")
    for client in (bot, friend):
        await client.ask("ready", window=0, ready=True)
    for window in range(2):
        await resolve([person], window)
    assert [host.match(client).window for client in (thinker, bot, friend)] == [0, 0, 0]
