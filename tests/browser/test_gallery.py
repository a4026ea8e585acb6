"""The truth screen: a referee's, a broadcast's, and a shared link's."""

from playwright.sync_api import expect
from websockets.sync.client import connect

from counterfire_protocol import VERSION
from counterfire_protocol.codec import pack
from counterfire_protocol.links import Invitation, Showing, socket_url
from counterfire_protocol.longhand import read_reply
from counterfire_server.matches.replay import verify


def ask(socket, kind, number, **fields):
    socket.send(pack({"type": kind, "id": number, **fields}))
    while (reply := read_reply(socket.recv(20))).get("id") != number:
        pass
    assert reply["type"] != "error", reply
    return reply


def test_the_referee_sees_it_live_a_watcher_late_and_anyone_after_the_end(visit, firing_range):
    server = firing_range
    with connect(socket_url(server.url), proxy=None) as lobby:
        terms = {"scenario": "range", "referee": True, "broadcast": 2}
        created = ask(lobby, "create", 0, v=VERSION, **terms)
    match = created["match"]
    referee = visit(Invitation(server.url, match, created["referee"]).link)
    referee.enter("Rae", "Join")
    watcher = visit(Showing(server.url, match).link, phone=True)
    expect(watcher.page.get_by_text("2 windows behind the battle")).to_be_visible()

    url = socket_url(server.url, match)
    with connect(url, proxy=None) as west, connect(url, proxy=None) as east:
        joining = {"v": VERSION, "name": "Ann", "nonce": "n" * 16, "accept": True}
        welcome, _ = [
            ask(socket, "join", 0, invite=invite, **joining)
            for socket, invite in zip((east, west), created["invites"][::-1], strict=True)
        ]
        (hulk,) = welcome["snapshot"]["units"]
        referee.click_map(hulk["x"] / 10_000, hulk["y"] / 10_000)
        expect(referee.page.get_by_role("region", name="Picked unit")).to_contain_text(
            "East's Hulk"
        )

        def play(window):
            for socket in (west, east):
                ask(socket, "ready", window + 1, window=window, ready=True)
            while read_reply(west.recv(20))["type"] != "window":
                pass

        def moment(viewer):
            return viewer.page.get_by_test_id("moment")

        for window in range(4):
            play(window)
        expect(referee.page.get_by_test_id("lag")).to_contain_text("Window 4")
        expect(moment(referee)).to_have_text("Turn 15 of 15")
        expect(moment(watcher)).to_have_text("Turn 5 of 5")
        assert watcher.fits()

        watcher.press("A turn back")
        play(4)
        expect(moment(watcher)).to_have_text("Turn 4 of 10")
        watcher.press("Follow")
        ask(west, "resign", 9)
        expect(moment(watcher)).to_have_text("Turn 20 of 20")

    referee.press("Summary", "Share")
    link = referee.page.get_by_label("Anyone with this link").input_value()
    assert Showing.from_link(link).key
    watcher.page.goto(link)
    with watcher.page.expect_download() as download:
        watcher.press("Download replay")
    with download.value.path().open("rb") as file:
        assert verify(file, welcome["secret_hash"]).ok
