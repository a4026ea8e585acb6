"""Two team-mates, one by keyboard and one on a phone."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

import counterfire

MARKUP = "<img src=x onerror=alert(1)> v?!"


def test_team_mates_share_a_chat_markers_and_plans(visit, firing_range):
    with ThreadPoolExecutor() as thread:  # Playwright has this one's event loop
        seats = thread.submit(asyncio.run, counterfire.create(firing_range.url, "allies")).result()
    ada, bo = visit(seats[0].link), visit(seats[1].link, phone=True)
    for player, name in [(ada, "Ada"), (bo, "Bo")]:
        player.enter(name, "Join")
        player.page.get_by_text("Waiting for").click()
    keys = ada.page.keyboard

    keys.press("/")
    expect(ada.page.get_by_label("Say to")).to_be_focused()
    keys.type(MARKUP)
    keys.press("Shift+Enter")
    expect(bo.page.get_by_test_id("chat-herald")).to_contain_text(f"only: {MARKUP}")
    expect(bo.button("Chat 1 unread")).to_be_visible()
    expect(bo.panel("Chat")).to_contain_text(MARKUP)
    expect(bo.button("Chat")).to_be_visible()
    expect(ada.page.locator("dialog, .map-card")).to_have_count(0)
    expect(ada.button("Ready")).to_be_visible()

    keys.press("Escape")
    keys.press("!")
    for key in ("ArrowRight", "Tab", *"Guns", "Enter", "Enter"):
        keys.press(key)
    bo.press("Mute Ada")
    expect(bo.button("Unmute Ada")).to_be_visible()
    bo.page.reload()
    expect(bo.button("Unmute Ada")).to_be_visible()
    expect(bo.panel("Chat")).not_to_contain_text(MARKUP)
    bo.press("Mark", "Remove Guns", "Place")
    bo.page.touchscreen.tap(*bo.centre())
    ada.press("Mark")
    expect(ada.page.get_by_role("region", name="Markers").get_by_role("listitem")).to_contain_text(
        ["NoteBo"]
    )
    expect(ada.button("Remove Guns")).to_have_count(0)

    bo.forces.locator("[data-unit]").first.click()
    bo.orders.get_by_role("button", name="Move", exact=True).click()
    bo.page.touchscreen.tap(*bo.centre())
    ada.forces.get_by_role("button").filter(has_text="Bo’s · Move to").click()
    expect(ada.orders).to_contain_text("Bo commands this unit.")
    assert bo.fits()
