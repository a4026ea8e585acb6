"""Spectators who leave, or are sent away."""

import pytest

from counterfire_server.matches.admission import SPECTATORS_A_SIDE
from support.hosts import resolve, until


async def watcher_of(host, player, **options):
    invite = (await player.ask("invite"))["invite"]
    watcher = await host.join(player.welcome["match"], invite, "Wat", **options)
    watcher.invite = invite
    return watcher


@pytest.mark.parametrize("sent_away", [False, True])
async def test_a_spectator_who_goes_cannot_come_back_and_frees_the_place(host, sent_away):
    west, east = await host.duel()
    session = await host.guest()
    watcher = await watcher_of(host, west, session=session, nonce="n" * 16)
    for _ in range(SPECTATORS_A_SIDE - 1):
        await watcher_of(host, west)
    seat, match = watcher.welcome["seat"], west.welcome["match"]

    done = await (west.ask("leave", seat=seat) if sent_away else watcher.ask("leave"))

    assert done["type"] == ("ack" if sent_away else "done")
    assert await watcher.dismissal() == "bad_token"
    assert seat not in [each["seat"] for each in (await east.drain())[-1]["seats"]]
    await host.restart()
    assert (await host.resume(watcher.welcome)).welcome["code"] == "bad_token"
    again = await host.join(match, watcher.invite, nonce="n" * 16, session=session)
    assert again.welcome["code"] == "bad_invite"
    assert (await watcher_of(host, await host.resume(west.welcome))).welcome["seat"] == seat


@pytest.mark.parametrize("meanwhile", ["nothing", "a restart", "a sealed log and a restart"])
async def test_sending_a_spectator_away_again_spares_the_next_in_the_place(host, meanwhile):
    west, east = await host.duel()
    seat = (await watcher_of(host, west)).welcome["seat"]
    first = await west.ask("leave", seat=seat)
    successor = await watcher_of(host, west)
    assert successor.welcome["seat"] == seat
    for window in range(17 if "sealed" in meanwhile else 0):
        await resolve([west, east], window)
    if "restart" in meanwhile:
        await host.restart()
        west = await host.resume(west.welcome)

    assert await west.ask("leave", seat=seat, id=first["id"]) == first
    assert (await host.resume(successor.welcome)).welcome["type"] == "welcome"


async def test_only_a_player_of_its_side_sends_a_spectator_away(host):
    west, east = await host.duel()
    first, second = await watcher_of(host, west), await watcher_of(host, west)
    for asker, seat in [(east, 2), (second, 2), (west, 1), (west, 0), (west, 99)]:
        assert (await asker.ask("leave", seat=seat))["code"] == "forbidden"
    assert (await first.ask("say", to="side", text="Still here"))["type"] == "ack"


async def test_one_who_is_being_sent_away_can_do_and_hear_nothing_more(host):
    west, _ = await host.duel()
    watcher = await watcher_of(host, west)
    host.store.held = True
    asked = await west.send("leave", seat=2)
    await until(lambda: host.match(west).seats[2].name is None)
    await west.send("say", to="side", text="Has he gone?")
    await watcher.send("say", to="side", text="No")

    assert await watcher.drain() == []
    assert "ack" not in [message["type"] for message in await west.drain()]
    host.store.held = False
    await west.next(type="ack", id=asked)
    assert await watcher.dismissal() == "bad_token"
    assert watcher.unread == []
    chat = (await host.resume(west.welcome)).welcome["heard"]["chat"]
    assert [line["text"] for line in chat] == ["Has he gone?"]


async def test_a_spectators_number_does_not_tell_whether_the_enemy_has_asked_for_one(host):
    (west, east), (_, alone) = await host.duel(), await host.duel()
    await west.ask("invite")
    assert (await east.ask("invite"))["seat"] == (await alone.ask("invite"))["seat"]


async def test_an_unused_invite_is_made_and_withdrawn_without_holding_up_the_enemy(host):
    west, east = await host.duel()
    await east.drain()
    host.store.held = True
    asked = await west.send("invite")
    await west.send("leave", seat=2)
    await until(lambda: any(seat.generation for seat in host.match(west).seats))

    assert (await east.ask("timetable", units=[]))["type"] == "timetable"
    host.store.held = False
    invite = (await west.next(id=asked))["invite"]
    assert (await host.join(west.welcome["match"], invite)).welcome["code"] == "bad_invite"
    assert await east.drain() == []


async def test_in_a_rated_match_a_spectator_cannot_play_against_the_side_it_watched(host):
    ann, spy, other = [await host.guest(name) for name in ("Ann", "Spy", "Bob")]
    created = await host.create(rated=True, session=ann)
    match, (first, second) = created["match"], created["invites"]
    watcher = await watcher_of(host, await host.join(match, first, session=ann), session=spy)

    assert (await host.join(match, second, session=spy)).welcome["code"] == "bad_session"
    await watcher.ask("leave")
    await host.restart()
    assert (await host.join(match, second, session=spy)).welcome["code"] == "bad_session"
    assert (await host.join(match, second, session=other)).welcome["type"] == "welcome"
