"""A pause and a draw, agreed between a page and a program."""

from playwright.sync_api import expect
from websockets.sync.client import connect

from browser.test_gallery import ask
from counterfire_protocol import VERSION
from counterfire_protocol.links import Invitation, socket_url
from support.calendar import DAY


def test_a_correspondence_battle_is_paused_and_then_drawn(visit, firing_range):
    url = firing_range.url
    with connect(socket_url(url), proxy=None) as lobby:
        created = ask(lobby, "create", 0, v=VERSION, scenario="range", clock_ms=3 * DAY)
    match, invites = created["match"], created["invites"]
    west = visit(Invitation(url, match, invites[0]).link, phone=True)
    west.enter("Ada", "Join")
    with connect(socket_url(url, match), proxy=None) as east:
        ask(east, "join", 0, v=VERSION, name="Bo", nonce="n" * 16, invite=invites[1])
        clock = west.page.get_by_role("timer")
        expect(clock).to_contain_text("2d 23h")

        ask(east, "offer", 1, motion="pause", agree=True)
        expect(west.page.get_by_text("Bo offers a pause.")).to_be_visible()
        assert west.fits()
        west.press("Accept")
        expect(clock).to_contain_text("Paused")
        west.press("Restart the clock")
        expect(clock).to_contain_text("2d 23h")

        west.press("Menu", "Offer a draw")
        expect(west.button("Withdraw")).to_be_visible()
        ask(east, "offer", 2, motion="draw", agree=True)
        expect(west.page.get_by_role("dialog")).to_contain_text("The players agreed a draw")
