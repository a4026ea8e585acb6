"""The page as a whole: its weight, its policy, its front, and its shape on a phone."""

import re

import pytest
from playwright.sync_api import expect

from browser.player import CROSSROADS, play_window

BUDGET_BYTES = 600_000


def test_the_first_load_is_within_its_budget(visit):
    player = visit()
    network = player.page.context.new_cdp_session(player.page)
    sizes = {"files": 0, "messages": 0}

    def add(kind: str, size: int) -> None:
        sizes[kind] += size

    network.on("Network.loadingFinished", lambda file: add("files", file["encodedDataLength"]))
    network.on(
        "Network.webSocketFrameReceived",
        lambda frame: add("messages", len(frame["response"]["payloadData"]) * 3 // 4),  # base64
    )
    network.send("Network.enable")
    network.send("Network.setCacheDisabled", {"cacheDisabled": True})
    player.page.reload()
    player.page.get_by_role("radio", name=re.compile("^Counter-battery")).check()  # the largest
    player.enter("Ada", "Fight the bot")
    play_window(player)
    assert min(sizes.values()) > 20_000
    assert sum(sizes.values()) < BUDGET_BYTES


def test_the_content_security_policy_is_strict_and_enforced(chromium, server):
    with chromium.new_context() as profile:
        page = profile.new_page()
        policy = page.goto(server.url).headers["content-security-policy"]
        assert policy.startswith("default-src 'none';")
        assert not re.search(r"unsafe|\*|https?:|wss?:", policy)

        page.evaluate("""() => {
            window.breaches = new Set();
            addEventListener("securitypolicyviolation", (e) => breaches.add(e.effectiveDirective));
            const attempts = [
                () => document.body.insertAdjacentHTML("beforeend", "<b id=markup></b>"),
                () => trustedTypes.createPolicy("default", {}),
                () => document.body.setAttribute("style", "display: none"),
                () => document.body.append(Object.assign(new Audio(), { src: "healthz" })),
                () => fetch("data:,").catch(() => {}),
            ];
            for (const attempt of attempts) try { attempt(); } catch {}
        }""")
        page.wait_for_function("() => breaches.size === 5")
        expect(page.locator("#markup")).to_have_count(0)
        expect(page.get_by_role("heading", name="Counterfire")).to_be_visible()


def test_a_battle_needs_no_name_and_is_resumed_from_the_front_page(visit, server):
    player = visit()
    expect(player.page.get_by_role("radio").first).to_be_checked()
    player.press("Fight the bot")
    expect(player.players).to_contain_text(re.compile("Commander.*recruit"))
    play_window(player)
    player.page.goto(server.url)
    player.page.get_by_role("link", name="Resume: Artillery duel").click()
    expect(player.turn).to_contain_text("0 / 150")

    player.page.keyboard.press("?")
    expect(player.dialog).to_contain_text("Shift+Enter")
    player.page.keyboard.press("Escape")
    player.button("Menu").focus()
    for key in ("Enter", "Escape"):
        player.page.keyboard.press(key)
    expect(player.dialog).to_have_count(0)
    expect(player.button("Menu")).to_be_focused()

    for key in ("Shift+Tab", "Enter"):
        player.page.keyboard.press(key)
    expect(player.map).to_be_focused()

    stranger = visit(player.page.url)
    expect(stranger.page.get_by_role("alert")).to_contain_text("does not hold that seat")


def test_a_player_chooses_a_side_and_an_opponent_which_is_remembered(visit, server):
    player = visit()
    player.page.get_by_label("Your side").select_option("East")
    player.page.get_by_label("Bot to fight").select_option("veteran")
    player.enter("Ada", "Fight the bot")
    expect(player.players).to_contain_text(re.compile("Ada.?East, you.*veteran.?West, bot"))
    player.page.goto(server.url)
    expect(player.page.get_by_label("Bot to fight")).to_have_value("veteran")


def test_the_alarm_leads_to_its_place(visit):
    west = visit()
    west.enter("Ada", "Invite a friend")
    east = visit(west.link("Send this link"))
    east.enter("Bo", "Join")
    west.order("Scout 1", "Move", CROSSROADS)
    expect(west.unit("Scout 1")).to_contain_text("Move to")
    while "Move to" in west.unit("Scout 1").inner_text():
        play_window(west, east)
    east.order("Gun 1", "Fire", CROSSROADS)
    east.press("10 rounds", "Fire and displace")
    alarm = west.page.get_by_role("alert").filter(has=west.button("Show me"))
    while not alarm.count():
        play_window(east, west)
    west.press("Zoom in", "Zoom in", "Zoom in")
    west.unit("Gun 1").click()
    assert west.place_under(*west.centre()) != pytest.approx(CROSSROADS, abs=0.2)
    west.press("Show me")
    assert west.place_under(*west.centre()) == pytest.approx(CROSSROADS, abs=0.2)


def test_a_phone_has_the_map_and_one_panel_either_way_up(visit):
    player = visit(phone=True)
    assert player.fits()
    player.enter("Ada", "Fight the bot")
    play_window(player)
    orders = player.page.get_by_role("region", name="Orders")
    for width, height in [(390, 780), (780, 390)]:
        player.page.set_viewport_size({"width": width, "height": height})
        player.unit("Gun 1").tap()
        expect(orders).to_be_visible()
        expect(player.button("Ready")).to_be_in_viewport(ratio=1)
        assert player.fits()
        before = player.map.bounding_box()
        player.press("Fold the panel away")
        expect(orders).to_be_hidden()
        after = player.map.bounding_box()
        assert after["width"] * after["height"] > 1.3 * before["width"] * before["height"]
