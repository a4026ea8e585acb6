"""The operator's commands on accounts, and how every command finds its store."""

import subprocess
import sys

import pytest

from counterfire_server.store import notices
from support.admin import InSqlite


@pytest.fixture
def place(places, monkeypatch):
    monkeypatch.setattr(notices, "POLL_S", 0.01)
    return places("sqlite")


async def test_a_mistyped_place_is_refused_and_no_store_is_made_there(places, kind):
    place = places(kind)
    for command in (["accounts"], ["add", "Ann"]):
        assert "There is no store" in await place.refusal(*command)
    assert place.everything() == {}


async def test_the_environment_names_the_store_unless_a_flag_does(place, start_host, monkeypatch):
    await start_host(place.make_store)
    monkeypatch.setenv("COUNTERFIRE_REDIS", "not a URL")
    await place.admin("add", "Ann")
    monkeypatch.setenv("COUNTERFIRE_DATA", str(place.path.parent))
    place.flags = []
    assert "not a Redis URL" in await place.refusal("accounts")
    monkeypatch.delenv("COUNTERFIRE_REDIS")
    assert "Ann" in await place.text("accounts")


async def test_a_file_that_is_not_a_store_is_refused(tmp_path):
    place = InSqlite(tmp_path)
    place.path.write_text("Not a database. " * 20)
    assert "not a database" in await place.refusal("accounts")


def test_other_commands_do_not_pay_for_these_to_start():
    probe = "import sys, counterfire_server.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    assert not {"redis", "sqlite3", "argon2", "counterfire_server.serving"} & set(loaded)


async def test_an_added_member_gets_into_a_closed_server_until_their_password_is_reset(
    place, start_host
):
    host = await start_host(place.make_store, closed=True)
    old = (await place.admin("add", "Ann"))["password"]
    for name, why in [("ANN", "has that name"), ("veteran", "bots"), ("a\x1b[2J", "plain text")]:
        assert why in await place.refusal("add", name)
    session = (await host.ask("log_in", name="Ann", password=old))["session"]
    created = await host.create(session=session)
    ann = await host.join(created["match"], created["invites"][0], session=session)

    new = (await place.text("reset-password", "ann")).split()[-1]
    assert await ann.dismissal() == "bad_session"
    assert (await host.ask("log_in", name="Ann", password=old))["code"] == "bad_password"
    assert (await host.ask("log_in", name="Ann", password=new))["member"]
    assert "No member is called" in await place.refusal("reset-password", "Bo")


async def test_a_guest_is_found_through_a_seat_banned_and_let_back(place, start_host):
    host = await start_host(place.make_store)
    created = await host.create()
    troll = await host.join(created["match"], created["invites"][1], session=await host.guest())
    free, taken = (await place.admin("seats", created["match"]))["seats"]
    assert (free["account"], taken["name"]) == (None, "Ann")
    assert "--id" in await place.refusal("ban", "Ann")
    assert "guest" in await place.refusal("reset-password", "--id", taken["account"])

    assert (await place.admin("ban", "--id", taken["account"]))["banned"]
    assert await troll.dismissal() == "banned"
    assert (await host.resume(troll.welcome)).welcome["code"] == "banned"
    assert len((await place.admin("accounts", "--banned"))["accounts"]) == 1
    await place.admin("unban", "--id", taken["account"])
    assert (await host.resume(troll.welcome)).welcome["seat"] == 1
    assert await place.text("accounts", "--banned") == "No accounts.\n"


async def test_accounts_are_paged_and_their_names_stay_text(place, start_host):
    host = await start_host(place.make_store)
    names = ["[bold]Ann[/]", ":smile: [/oops]", "Bo\u200f"]
    for name in names:
        await host.guest(name)
    first = await place.admin("accounts", "--limit", 2)
    second = await place.admin("accounts", "--limit", 2, "--after", first["next"])
    assert sorted(row["name"] for row in first["accounts"] + second["accounts"]) == sorted(names)
    assert second["next"] is None
    shown = await place.text("accounts")
    assert all(name in shown for name in (*names[:2], r"Bo\u200f"))
    assert len((await place.admin("accounts", "--name", "ANN"))["accounts"]) == 1
    assert (await place.admin("accounts", "--members"))["accounts"] == []
