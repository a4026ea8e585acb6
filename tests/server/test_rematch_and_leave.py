"""Playing again, and giving up a seat before the start."""

import asyncio
import io

from counterfire_server.matches.replay import verify
from support.hosts import resolve
from support.lobbies import about, listed, seated


async def test_a_rematch_moves_teams_along_and_keeps_bots_and_the_referee(host):
    created = await host.create(team=2, bots=[None, "veteran", None, None], referee=True, open=True)
    match = created["match"]
    referee = await host.join(match, created["referee"])
    players = [await host.join(match, i, accept=True) for i in created["invites"] if i]
    watcher = await host.join(match, (await players[0].ask("invite"))["invite"])
    assert (await players[0].ask("rematch"))["code"] == "not_over"
    for player in players[1:]:
        await player.ask("resign")
    assert (await watcher.ask("rematch"))["code"] == "forbidden"

    asked = await players[0].ask("rematch")
    offers = [asked] + [await each.next(type="rematch", by=0) for each in (*players[1:], referee)]
    told = [await about(host, asked["match"], invite=offer["invite"]) for offer in offers]
    assert [each["invited"]["seat"] for each in told] == [2, 0, 1, 4]
    card = told[0]["card"]
    assert [seat["bot"] for seat in card["seats"]] == [False, False, False, True, False]
    assert not card["open"]
    assert host.node.matches[asked["match"]].terms.secret != host.match(players[0]).terms.secret
    assert not [message for message in await watcher.drain() if message["type"] == "rematch"]


async def test_all_who_ask_on_any_node_get_one_rematch(start_host):
    here, there = await start_host(), await start_host()
    west, east = await here.duel()
    await west.ask("resign")
    east = await there.resume(east.welcome)
    first, second = await asyncio.gather(west.ask("rematch"), east.ask("rematch"))
    assert await here.store.due(2**50) == [first["match"]] == [second["match"]]
    assert (await west.ask("rematch"))["invite"] == first["invite"] != second["invite"]


async def test_a_rematch_counts_as_a_creation(start_host):
    host = await start_host(limit_own_machine=True, matches_per_address_hour=1)
    west, _ = await host.duel()
    await west.ask("resign")
    assert (await west.ask("rematch"))["code"] == "full"


def places(client):
    return {(unit["x"], unit["y"]) for unit in client.welcome["snapshot"]["units"]}


async def test_the_next_occupant_inherits_nothing_and_the_replay_verifies(host):
    created = await host.create(sides=3, budget=2_000_000)
    match, invites = created["match"], created["invites"]
    stayer, leaver = [await host.join(match, invite) for invite in invites[:2]]
    purse = leaver.welcome["purse"]
    await leaver.ask("muster", window=0, force=[purse["bought"][0] | {"count": 1}])
    await leaver.ask("say", to="side", text="My plan")
    await leaver.ask("mark", kind="note", x=5, y=5)
    await leaver.ask("ready", window=0, ready=True)
    eyes = await host.join(match, (await leaver.ask("invite"))["invite"])

    assert (await leaver.ask("leave"))["type"] == "done"
    assert [await leaver.dismissal(), await eyes.dismissal()] == ["bad_token"] * 2
    assert (await host.resume(leaver.welcome)).welcome["code"] == "bad_token"
    assert (await host.join(match, invites[1])).welcome["code"] == "bad_invite"
    assert {message["type"] for message in await stayer.drain()} == {"seats"}

    heir = await host.join(match, (await stayer.ask("invite", seat=1))["invite"])
    await host.restart()
    stayer, again = await host.resume(stayer.welcome), await host.resume(heir.welcome)
    for welcome in heir.welcome, again.welcome:
        assert (welcome["purse"], welcome["ready"], welcome["last_id"]) == (purse, False, 0)
        assert not any(welcome["heard"].values())
    assert again.welcome["snapshot"] == heir.welcome["snapshot"]
    assert len(places(heir)) == len(places(leaver)) == len(places(heir) - places(leaver))

    third = await host.join(match, invites[2])
    assert (await third.ask("leave"))["code"] == "forbidden"
    await resolve([stayer, again, third], 0)
    await again.ask("resign")
    await third.ask("resign")
    assert (await stayer.ask("review", part=0))["type"] == "review"
    parts = [(await stayer.ask("replay", part=part))["data"] for part in range(2)]
    assert verify(io.BytesIO(b"".join(parts))).ok


async def test_a_leaver_cannot_change_teams_and_the_last_ends_the_match(host):
    ann, bob = await host.guest(), await host.guest()
    first, second = await seated(host, [ann, bob], team=2, open=True)
    match = first.welcome["match"]
    await second.ask("leave")
    news = await first.next(type="mustered")
    mine = [unit for unit in first.welcome["snapshot"]["units"] if unit["seat"] == 0]
    assert [unit for unit in news["snapshot"]["units"] if unit["seat"] == 0] == mine
    assert [await listed(host, "mine", bob), await listed(host, "open")] == [[], [match]]
    assert (await host.join(match, None, session=bob, seat=2)).welcome["code"] == "forbidden"

    assert (await first.ask("leave"))["type"] == "done"
    assert await listed(host, "open") == []
    assert (await about(host, match))["card"]["result"]["ending"] == "abandoned"


async def test_the_next_player_does_not_read_what_a_leavers_spectator_said(host):
    created = await host.create(sides=3)
    match = created["match"]
    leaver, other = [await host.join(match, invite) for invite in created["invites"][:2]]
    friend = await host.join(match, (await leaver.ask("invite"))["invite"])
    await friend.ask("say", to="side", text="Between ourselves")
    await leaver.ask("leave")
    stranger = await host.join(match, (await other.ask("invite", seat=0))["invite"])
    await host.restart()
    again = await host.resume(stranger.welcome)
    assert stranger.welcome["heard"]["chat"] == again.welcome["heard"]["chat"] == []


async def test_whoever_leaves_a_rematch_can_ask_for_it_again(host):
    first, second, _ = await host.duel(sides=3)
    await first.ask("resign")
    await second.ask("resign")

    async def rematch(player):
        offer = await player.ask("rematch")
        return await host.join(offer["match"], offer["invite"])

    leaver, _ = await rematch(first), await rematch(second)
    await leaver.ask("leave")
    assert (await rematch(first)).welcome["seat"] == leaver.welcome["seat"]
