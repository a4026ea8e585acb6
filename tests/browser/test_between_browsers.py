import re

from playwright.sync_api import expect

from browser.player import CROSSROADS, MEADOW, Player, play_window

MARKUP = "<img src=x onerror=alert(1)>"


def test_two_friends_play_through_a_reload_and_a_crash(visit, server):
    west = visit()
    west.enter("Ada", "Invite a friend")
    invite = west.link("Send this link")
    west.page.reload()
    assert west.link("Send this link") == invite
    east = visit(invite)
    east.enter(MARKUP, "Join")
    expect(west.players).to_contain_text(MARKUP)
    expect(west.players.locator("img")).to_have_count(0)

    west.unit("Gun 1").click()
    west.click_map(*CROSSROADS)
    expect(west.orders.get_by_role("alert")).to_contain_text("Gun line")

    west.press("Ready", "Not ready")
    expect(west.button("Ready")).to_be_visible()
    east.order("Gun 1", "Fire", CROSSROADS)
    east.press("10 rounds", "Fire and displace")
    expect(east.unit("Gun 1")).to_contain_text("Fire 10 at")
    for _ in range(3):
        play_window(east, west)
    expect(west.log).to_contain_text("hears heavy guns")

    west.page.reload()
    expect(west.turn).to_contain_text("10 / 150")
    expect(west.log).to_contain_text("hears heavy guns")

    west.order("Scout 1", "Move", MEADOW)
    expect(west.unit("Scout 1")).to_contain_text("Move to")
    server.kill()
    expect(west.page.get_by_role("status")).to_contain_text("Reconnecting")
    west.order("Scout 2", "Move", MEADOW)
    server.start()
    expect(west.unit("Scout 2")).to_contain_text("Move to")
    expect(west.unit("Scout 1")).to_contain_text("Move to")
    play_window(west, east)
    expect(east.turn).to_contain_text("15 / 150")

    east.press("Menu", "Resign", "Yes, resign")
    expect(east.dialog.get_by_role("heading")).to_have_text("Defeat")
    expect(west.dialog.get_by_role("heading")).to_have_text("Victory")
    expect(west.dialog).to_contain_text(MARKUP)
    west.page.reload()
    expect(west.dialog).to_contain_text("resignation")


def test_danger_close_needs_confirming(visit):
    player = visit()
    player.enter("Ada", "Fight the bot")
    player.unit("Scout 1").click()
    player.order("Gun 1", "Fire", player.position())
    expect(player.orders.get_by_role("alert")).to_contain_text(
        re.compile("danger.close", re.IGNORECASE)
    )
    expect(player.button("Fire and displace")).to_have_count(0)
    player.press("Confirm danger close")
    expect(player.unit("Gun 1")).to_contain_text("Fire 1 at")


def test_tabs_share_a_browser_but_not_a_seat(visit):
    west = visit()
    west.enter("Ada", "Invite a friend")
    invite = west.link("Send this link")
    east, later = (Player(west.page.context.new_page()) for _ in range(2))
    east.page.goto(invite)
    east.enter("Bo", "Join")
    west.page.reload()
    expect(west.forces).to_contain_text("West")
    expect(east.forces).to_contain_text("East")

    later.page.goto(invite)
    expect(later.forces).to_contain_text("East")
    expect(east.button("Play here instead")).to_be_visible()
    play_window(west, later)
    expect(east.turn).to_contain_text("Deployment")

    stranger = visit(invite)
    stranger.page.get_by_label("Your name").fill("Cy")
    stranger.press("Join")
    expect(stranger.page.get_by_role("alert")).to_contain_text("invite")


def test_a_spectator_watches_without_controls(visit):
    player = visit()
    player.enter("Ada", "Fight the bot")
    player.press("Menu", "Invite a spectator")
    spectator = visit(player.link("One spectator"))
    spectator.enter("Cy", "Join")
    player.press("Back to the map")
    play_window(player)
    expect(spectator.turn).to_contain_text("0 / 150")
    spectator.unit("Gun 1").click()
    expect(spectator.orders).to_have_count(0)
    expect(spectator.button("Ready")).to_have_count(0)
