"""Guests, members and their passwords."""

import asyncio
import threading

import pytest
from msgspec.structs import replace

from counterfire_protocol.errors import RequestError
from counterfire_server.accounts import desk, guesses, passwords
from counterfire_server.accounts.account import Account
from counterfire_server.accounts.names import folded
from support.hosts import until
from support.members import PASSWORD, code, log_in, member

pytestmark = pytest.mark.usefixtures("quick_hashes")


async def test_a_member_is_the_same_account_after_a_restart(start_host, make_store):
    host = await start_host(make_store)
    guest = await host.guest("Visitor")
    created = await host.create()
    await host.join(created["match"], created["invites"][1], session=guest)
    for _ in range(2):  # as if the first reply were lost
        reply = await host.ask("register", name=" Ann  Lee", password="caf\xe9 noir", session=guest)
        assert (reply["name"], reply["member"], reply["session"]) == ("Ann Lee", True, guest)
    await host.restart()
    again = await log_in(host, "annlee", "cafe\u0301 noir")
    assert again["session"] != guest
    back = await host.resume({"match": created["match"], "token": again["session"]})
    assert back.welcome["seat"] == 1
    assert (
        code(await host.ask("register", name="Bob", password=PASSWORD, session=guest))
        == "forbidden"
    )


async def test_the_store_holds_no_secret(start_host, make_store, tmp_path):
    host = await start_host(make_store)
    session = await member(host)
    created = await host.create()
    seats = [await host.join(created["match"], i, session=session) for i in created["invites"]]
    await host.ask("password", session=session, old=PASSWORD, new="another password")
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"$argon2id$" in stored
    tokens = [seat.welcome["token"][-32:] for seat in seats]
    hidden = [PASSWORD, "another password", *tokens, *created["invites"]]
    assert [word for word in hidden if word.encode() in stored] == []


async def test_a_name_is_claimed_once_however_it_is_written(start_host, make_store):
    host = await start_host(make_store)
    names = ["Ann", "ANN", "\uff21nn", "A n\xa0n", "An\u200bn", "Ann\ufe0f", "\u3164Ann"]
    claims = [host.ask("register", name=n, password=f"{PASSWORD}{i}") for i, n in enumerate(names)]
    codes = sorted(map(code, await asyncio.gather(*claims)))
    assert codes == ["account"] + ["name_taken"] * 6
    assert code(await host.ask("register", name="Vete ran", password=PASSWORD)) == "name_taken"
    assert folded("Zoe\u034f\u0308") == folded("ZO\xcb") != folded("Zoe")


async def test_blank_names_and_short_passwords_are_refused(host):
    created = await host.create()
    for name in (" ", "\u200b\u2800", "\u3164", "\u0301"):
        assert "blank" in (await host.ask("guest", name=name))["text"]
        assert "blank" in (await host.ask("register", name=name, password=PASSWORD))["text"]
        joined = await host.join(created["match"], created["invites"][0], name)
        assert "blank" in joined.welcome["text"]
    assert "at least 8" in (await host.ask("register", name="Ann", password="seven.."))["text"]


async def test_an_unknown_name_costs_and_answers_the_same_as_a_wrong_password(host, quick_hashes):
    await member(host)
    quick_hashes.threads.clear()
    assert await log_in(host, "Ann", "wrong") == await log_in(host, "Nobody", "wrong")
    assert len(quick_hashes.threads) == 2
    assert threading.current_thread() not in quick_hashes.threads


async def test_the_queue_of_passwords_is_bounded(host, quick_hashes, monkeypatch):
    monkeypatch.setattr(passwords, "MOST_WAITING", 2)
    await member(host)
    with quick_hashes.held():
        tries = [asyncio.create_task(log_in(host)) for _ in range(3)]
        assert code(await next(asyncio.as_completed(tries))) == "unavailable"
    assert sorted(map(code, await asyncio.gather(*tries))) == ["account", "account", "unavailable"]


async def test_a_password_that_is_replaced_while_it_is_checked_opens_nothing(host, quick_hashes):
    await member(host)
    book = host.gateway.lobby.book
    ann, other = await book.named("Ann"), await book.add_member("Bob", "another password")
    quick_hashes.threads.clear()
    with quick_hashes.held():
        trying = asyncio.create_task(log_in(host))
        await until(lambda: quick_hashes.threads)
        await book.change(ann.id, lambda _: replace(ann, password=other.password))
    assert code(await trying) == "bad_password"


async def test_the_oldest_session_gives_way(host, monkeypatch):
    monkeypatch.setattr(desk, "SESSIONS_KEPT", 2)
    sessions = [await member(host), *[(await log_in(host))["session"] for _ in range(2)]]
    codes = [code(await host.ask("account", session=session)) for session in sessions]
    assert codes == ["bad_session", "account", "account"]


async def test_a_new_password_needs_the_old_and_can_be_sent_twice(host):
    session = await member(host)
    change = {"session": session, "new": "another password"}
    assert code(await host.ask("password", old="wrong", **change)) == "bad_password"
    for _ in range(2):
        assert code(await host.ask("password", old=PASSWORD, **change)) == "done"
    assert code(await log_in(host)) == "bad_password"
    assert code(await log_in(host, password="another password")) == "account"


async def test_an_address_has_so_many_accounts_and_log_ins_an_hour(start_host):
    host = await start_host(
        limit_own_machine=True, accounts_per_address_hour=2, log_ins_per_address_hour=2
    )
    guest, _ = await host.guest(), await member(host)
    assert code(await host.ask("guest", name="Cy")) == "full"
    assert code(await host.ask("register", name="Cy", password=PASSWORD)) == "full"
    assert (await host.ask("guest", name="Cy", session=guest))["name"] == "Cy"
    codes = [code(await log_in(host, name)) for name in ("Bob", "Ann", "Ann")]
    assert codes == ["bad_password", "account", "full"]


async def test_strangers_use_up_their_own_guesses_and_not_the_owners(start_host, monkeypatch):
    monkeypatch.setattr(guesses, "GUESSES_A_NAME", 4)
    monkeypatch.setattr(guesses, "GUESSES_A_NAME_AND_ADDRESS", 2)
    monkeypatch.setattr(desk, "new_account", lambda name: Account("0" * 16, name, 0))
    lobby = (await start_host()).gateway.lobby

    async def attempt(address, password, kind="log_in"):
        request = {"type": kind, "id": 0, "name": "Ann", "password": password}
        try:
            return (await lobby.answer(request, address))["type"]
        except RequestError as error:
            return error.code

    await attempt("home", PASSWORD, "register")
    assert [await attempt("a", "wrong") for _ in range(4)] == ["bad_password"] * 2 + ["full"] * 2
    assert await attempt("a", PASSWORD) == "full"
    assert [await attempt("work", PASSWORD) for _ in range(3)] == ["account"] * 3
    assert [await attempt(at, "wrong", "register") for at in "bcd"] == ["name_taken"] * 2 + ["full"]
    assert await attempt(None, PASSWORD) == "full"
    assert [await attempt(at, PASSWORD) for at in ("home", "work")] == ["account"] * 2
