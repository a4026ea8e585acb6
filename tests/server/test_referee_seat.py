"""A referee has a seat, but no side."""

from support.hosts import resolve
from support.referees import refereed


async def test_players_must_know_the_referee_before_they_join(host):
    created = await host.create(referee=True)
    match, invite = created["match"], created["invites"][0]
    assert len(created["invites"]) == 2
    assert "joins first" in (await host.join(match, invite, accept=True)).welcome["text"]
    referee = await host.join(match, created["referee"], "Rae")
    assert referee.welcome["type"] == "overview"
    refusal = (await host.join(match, invite)).welcome
    assert refusal["code"] == "not_accepted" and "Rae is the referee" in refusal["text"]
    assert (await referee.ask("invite", seat=0))["invite"] == invite
    seat = (await host.join(match, invite, accept=True)).welcome["seats"][2]
    assert (seat["role"], seat["side"], seat["name"]) == ("referee", None, "Rae")


async def test_a_referee_is_not_the_last_side_and_is_not_waited_for(host):
    referee, *players = await refereed(host)
    assert (await referee.ask("briefing"))["type"] == "briefing"
    for kind, fields in {
        "orders": {"window": 0, "orders": [players[1].emplace()]},
        "ready": {"window": 0, "ready": True},
        "resign": {},
        "invite": {},
        "timetable": {"units": []},
    }.items():
        assert (await referee.ask(kind, **fields))["code"] == "forbidden", kind
    await resolve(players, 0)
    assert "window" not in {message["type"] for message in await referee.drain()}
