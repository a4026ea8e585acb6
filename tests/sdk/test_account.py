import asyncio
from functools import partial

import pytest

import counterfire
from counterfire import Account, Invitation, RequestError
from counterfire_server.cli import signing
from counterfire_server.cli.output import CommandError
from counterfire_server.cli.players import play_online
from counterfire_server.store import notices
from support.hosts import until


async def test_a_guest_adds_a_password_and_returns_to_the_seat_from_elsewhere(
    start_host, monkeypatch
):
    monkeypatch.setattr(notices, "POLL_S", 0.01)
    host = await start_host()
    ann = await Account.guest(host.url, "Ann")
    west, _ = await counterfire.create(host.url, "duel", session=ann.session)
    await (await counterfire.join(west, ann.name, session=ann.session)).close()
    await ann.add_password("first password")
    assert ann.member
    assert ann.session not in repr(ann)

    again = await Account.log_in(host.url, "ann", "first password")
    await again.change_password("first password", "second password")
    with pytest.raises(RequestError, match="session has ended"):
        await ann.refresh()
    assert await Account.restore(host.url, again.session) == again
    async with await counterfire.resume(host.url, west.match, again.session) as game:
        windows = game.windows()
        await anext(windows)
        await again.log_out()
        with pytest.raises(RequestError, match="session has ended"):
            await anext(windows)


async def test_a_debug_log_holds_no_message(host, caplog):
    caplog.set_level("DEBUG")
    await Account.register(host.url, "Ann", "first password")
    assert "BINARY" not in caplog.text


@pytest.mark.parametrize("prompted", [True, False], ids=["password", "environment"])
async def test_the_bot_command_plays_as_a_member_and_accepts_a_broadcast(
    host, monkeypatch, capsys, prompted
):
    bob = await Account.register(host.url, "Bob", "bob's password")
    created = await host.create(broadcast=2)
    west, east = [Invitation(host.url, created["match"], each) for each in created["invites"]]
    monkeypatch.setattr(signing, "getpass", lambda _: "bob's password")
    command = partial(asyncio.to_thread, play_online, east.link, "recruit")
    if not prompted:
        monkeypatch.setenv("COUNTERFIRE_SESSION", bob.session)
        with pytest.raises(CommandError, match="set COUNTERFIRE_SERVER"):
            await command(None)
        monkeypatch.setenv("COUNTERFIRE_SERVER", host.url)
    async with await counterfire.join(west, "Ann", accept=True) as ann:
        playing = asyncio.create_task(command("Bob" if prompted else None))
        await until(lambda: ann.seats[1]["bot"])
        assert (ann.seats[1]["name"], ann.seats[1]["member"]) == ("Bob", True)
        await ann.resign()
        assert (await playing)["outcome"] == "won"
    assert "anyone can watch" in capsys.readouterr().err
    assert len((await host.gateway.lobby.book.named("Bob")).sessions) == 1
