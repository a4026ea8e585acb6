"""Two strangers find each other, with no link passed between them."""

import re

from playwright.sync_api import Locator, expect

from browser.player import Player

BATTLE = "Drill yard"
HOSTILE = "<img src=x onerror=alert(1)>"


def turn_to(player: Player, section: str, board: str) -> Locator:
    player.page.get_by_role("navigation").get_by_role("link", name=section).click()
    return player.page.get_by_role("region", name=board)


def test_an_open_battle_its_rematch_and_a_quick_match(visit, firing_range):
    url = firing_range.url
    ada, bo = visit(url), visit(url, phone=True)
    ada.page.get_by_role("radio", name=BATTLE).check()
    ada.page.get_by_label("Time to give orders").select_option("3 days")
    ada.page.get_by_text("More options").click()
    ada.page.get_by_label("Open:").check()
    ada.page.get_by_label("Broadcast").select_option("3")
    ada.enter(HOSTILE, "Open the battle")

    turn_to(bo, "Open battles", "Open battles").get_by_role("link").click()
    terms = bo.page.get_by_role("region", name="Terms")
    expect(terms).to_contain_text("Correspondence, 3 days for orders · unrated")
    expect(terms.get_by_role("listitem").first).to_have_text(f"West {HOSTILE} guest")
    assert bo.fits()
    bo.press("Join")
    expect(bo.page.get_by_label("I accept")).to_be_focused()
    bo.page.keyboard.press("Space")
    bo.enter("Bo", "Join")

    bo.page.goto(f"{url}#")
    mine = bo.page.get_by_role("link", name=f"Resume: {BATTLE}")
    expect(mine).to_contain_text("Your move · 2 days left")
    mine.click()
    bo.press("Menu", "Resign", "Yes, resign")
    expect(ada.dialog).to_contain_text("Victory")
    bo.press("Rematch")
    expect(ada.dialog).to_contain_text("Bo has asked for a rematch")
    bo.page.get_by_label("I accept").check()
    bo.press("Join")
    expect(bo.forces).to_contain_text("West")
    bo.press("Leave")
    expect(turn_to(bo, "Finished", "Finished battles")).to_contain_text("Defeat")

    for player in (bo, ada):
        player.page.goto(f"{url}#")
        player.page.get_by_role("radio", name=BATTLE).check()
    ada.press("Quick match")
    expect(ada.dialog).to_contain_text("Looking for an opponent")
    ada.press("Cancel")
    for player in (bo, ada):
        player.press("Quick match")
    expect(ada.players).to_contain_text("Bo")
    bo.press("Menu", "Resign", "Yes, resign")
    expect(ada.dialog).to_contain_text(re.compile(r"Your rating: \+[1-9]"))
