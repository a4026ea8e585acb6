"""Pausing and drawing by agreement."""

from counterfire_server.matches.offers import OFFER_EVERY_MS, OFFERS_AT_ONCE
from counterfire_server.matches.pace import LONGEST_RECESS_MS
from counterfire_server.matches.recesses import call_recess
from support.calendar import DAY, MINUTE, Calendar, verifies
from support.hosts import until
from support.referees import refereed


async def agree(client, motion, agree=True, **fields):
    reply = await client.ask("offer", motion=motion, agree=agree, **fields)
    return reply.get("code", reply["type"])


async def test_a_recess_keeps_the_time_left_and_takes_orders_but_closes_no_window(
    host, monkeypatch
):
    calendar = Calendar(monkeypatch)
    west, east = await host.duel(clock_ms=DAY)
    calendar.skip(DAY // 2)
    await agree(west, "pause")
    await east.next(type="seats", offers=[{"motion": "pause", "seats": [0]}])
    await agree(east, "pause")
    assert "offers" not in await west.next(type="seats", recess="players", due=None)
    for client in (west, east):
        await client.ask("orders", window=0, orders=[client.emplace()], ready=True)
    calendar.skip(3 * DAY)
    await host.restart()

    west = await host.resume(west.welcome)
    assert (west.welcome["window"], west.welcome["recess"], len(west.plan())) == (0, "players", 1)
    await agree(west, "pause", False)
    due = (await west.next(type="seats"))["due"]
    assert abs(due - west.welcome["now"] - DAY // 2) < 10 * MINUTE
    await west.next(type="window", window=1)


async def test_a_draw_needs_everyone_survives_a_restart_and_verifies(host):
    first, second, third = await host.duel(sides=3)
    await agree(first, "draw")
    await agree(third, "draw", False)
    await agree(second, "draw")
    await host.restart()
    first, second, third = [await host.resume(each.welcome) for each in (first, second, third)]
    assert third.welcome["offers"] == [{"motion": "draw", "seats": [1]}]
    await agree(first, "draw")
    assert host.match(first).result is None

    await third.ask("resign")

    result = (await first.next(type="window"))["result"]
    assert (result["winner"], result["ending"]) == (None, "agreement")
    assert await verifies(first)


async def test_a_retried_offer_does_not_undo_its_refusal(host):
    west, east = await host.duel()
    await agree(west, "draw", id=50)
    await agree(east, "draw", False)
    await host.restart()
    west = await host.resume(west.welcome)
    assert await agree(west, "draw", id=50) == "ack"
    assert host.match(west).pace.offers == {}


async def test_offers_are_rationed_even_across_a_restart(host, monkeypatch):
    calendar = Calendar(monkeypatch)
    west, _ = await host.duel(clock_ms=DAY)
    for _ in range(OFFERS_AT_ONCE):
        assert (await agree(west, "draw"), await agree(west, "draw", False)) == ("ack", "ack")
    await host.restart()
    west = await host.resume(west.welcome)
    assert await agree(west, "pause") == "forbidden"
    calendar.skip(OFFER_EVERY_MS)
    assert await agree(west, "pause") == "ack"


async def test_the_servers_bots_pause_but_never_draw_and_a_recess_runs_out(host, monkeypatch):
    calendar = Calendar(monkeypatch)
    created = await host.create(bots=[None, "veteran"])
    west = await host.join(created["match"], created["invites"][0])
    assert await agree(west, "draw") == "forbidden"
    await agree(west, "pause")
    match = host.match(west)
    assert match.recess == "players" and match.due <= match.clock() + LONGEST_RECESS_MS
    await calendar.run_out(match)
    assert (match.recess, match.window) == (None, 0)


async def test_only_players_of_a_begun_match_offer_and_none_ends_a_referees_recess(host):
    referee, west, _ = await refereed(host)
    spectator = await host.join(west.welcome["match"], (await west.ask("invite"))["invite"])
    created = await host.create()
    early = await host.join(created["match"], created["invites"][0])
    assert {await agree(each, "pause") for each in (referee, spectator, early)} == {"forbidden"}
    call_recess(host.match(west), "referee")
    assert await agree(west, "pause", False) == "forbidden"


async def test_the_sdk_pauses_and_draws(host):
    west, east = await host.games()
    await west.offer("pause")
    await until(lambda: east.offers == {"pause": [0]})
    await east.offer("pause")
    assert (east.recess, east.due, east.offers) == ("players", None, {})
    await west.decline("pause")
    assert west.recess is None and west.due
    await west.offer("draw")
    await east.offer("draw")
    await until(lambda: west.result)
    assert (west.result["ending"], west.offers) == ("agreement", {})
