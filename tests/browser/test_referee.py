"""A game master's tools, and what a player and a replay then show of them."""

from playwright.sync_api import expect
from websockets.sync.client import connect

from counterfire_protocol import VERSION
from counterfire_protocol.codec import pack, unpack
from counterfire_protocol.links import Invitation, socket_url


def test_a_referee_changes_the_battle_stops_it_and_rules(visit, firing_range):
    with connect(socket_url(firing_range.url), proxy=None) as lobby:
        terms = {"scenario": "range", "referee": True, "bots": [None, "recruit"]}
        lobby.send(pack({"type": "create", "id": 0, "v": VERSION, **terms}))
        created = unpack(lobby.recv(20))
    referee = visit(Invitation(firing_range.url, created["match"], created["referee"]).link)
    referee.enter("Rae", "Join")
    player = visit(referee.link("whoever plays West"))
    player.page.get_by_label("I accept this").check()
    player.enter("Ann", "Join")
    expect(player.button("referee \u2068Rae\u2069")).to_be_visible()

    docket = referee.page.get_by_role("region", name="Waiting acts").get_by_role("listitem")
    referee.click_map(0.4, 0.8)
    referee.press("Remove", "Place a unit")
    referee.page.get_by_label("Type").select_option(label="Gun buggy")
    near_the_scout = referee.pixel_of(5, 3.5)
    for _ in range(2):
        referee.page.mouse.click(*near_the_scout)
    referee.press("Plant a false contact")
    referee.page.mouse.click(*near_the_scout)
    expect(docket).to_have_count(4)
    docket.nth(2).get_by_role("button", name="Take back").click()
    expect(docket).to_have_count(3)
    referee.press("Stop the clock")
    expect(player.page.get_by_text("Paused by the referee.")).to_be_visible()
    player.press("Ready")
    referee.press("Restart the clock")
    expect(docket).to_have_text(["No act is waiting."])
    expect(player.unit("Gun buggy 1")).to_be_visible()
    expect(player.unit("Mortar 1")).to_have_count(0)
    expect(player.contacts).to_contain_text("Gun buggy")

    referee.press("Chat")
    referee.page.get_by_label("Say to everyone").fill("Time, please")
    referee.press("Send")
    expect(player.page.get_by_test_id("chat-herald")).to_contain_text("Rae, referee, to all: Time")
    referee.press("Referee", "Rule on the result")
    referee.page.get_by_label("Result").select_option(label="A win for West")
    referee.press("Yes, end it")
    expect(player.page.get_by_role("dialog")).to_contain_text("The referee ruled on the result")

    with referee.page.expect_download() as download:
        referee.press("Summary", "Download replay")
    player.page.goto(firing_range.url)
    player.page.locator("input[type=file]").set_input_files(download.value.path())
    acts = player.page.get_by_role("region", name="The referee's acts")
    expect(acts.first).to_contain_text("Rule a win for West")
    expect(acts.last.get_by_role("listitem")).to_contain_text(
        ["Remove West's Mortar 1", "Place for West", "Taken back", "a false Gun buggy", "Stop"]
    )
    player.press("Losses")
    expect(player.page.get_by_text("Removed by the referee")).to_be_visible()
