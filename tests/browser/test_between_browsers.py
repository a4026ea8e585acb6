"""Several people in one match, and a server that fails under them."""

import re
import shutil

from playwright.sync_api import Locator, expect

from browser.player import CROSSROADS, MEADOW, Player, play_window

HOSTILE_NAMES = ["<img src=x onerror=alert(1)>", "שלום 12 مرحبا!", "W" * 32]
TEAMS = """
title = "Two against one"
text = "A test."
map = "beacon-hill"
window_turns = 5
turn_limit = 150
points_to_win = 100
objectives = [{ name = "Farm", at = [4400, 2000], radius = 200 }]

[[sides]]
name = "West"
seats = 2
zones.Camp = { south_west = [1150, 2000], north_east = [1450, 2600] }
forces = [
  { type = "howitzer", callsign = "Gun", zone = "Camp" },
  { type = "scout-car", callsign = "Scout", zone = "Camp", seat = 1 },
]

[[sides]]
name = "East"
zones.Camp = { south_west = [4700, 3550], north_east = [4900, 3850] }
forces = [{ type = "howitzer", callsign = "Gun", zone = "Camp" }]
"""


def banner(player: Player, text: str) -> Locator:
    return player.page.get_by_role("main").get_by_text(text)


def test_two_friends_play_a_whole_duel_through_a_reload_and_a_crash(visit, serve):
    server = serve()
    west = visit(server.url)
    west.enter("Ada", "Invite a friend")
    invite = west.link("Send this link")
    west.page.reload()
    assert west.link("Send this link") == invite
    east = visit(invite, phone=True)
    east.enter("Bo", "Join")
    expect(west.players).to_contain_text("Bo")

    east.order("Gun 1", "Fire", CROSSROADS)
    east.press("Fire and displace")
    expect(east.orders).to_contain_text("Fire 1 at")
    for _ in range(3):
        play_window(east, west)
    expect(west.log).to_contain_text("Radar tracks")

    east.panel("Log")
    for player in (west, east):
        player.page.reload()
        expect(player.turn).to_contain_text("10 / 150")
    expect(west.log).to_contain_text("Radar tracks")
    expect(east.page.get_by_role("region", name="Log")).to_contain_text("Gun 1 fires")
    expect(east.orders.get_by_role("heading").first).to_contain_text("Gun 1")

    west.order("Scout 1", "Move", CROSSROADS)
    expect(west.unit("Scout 1")).to_contain_text("Move to")
    server.kill()
    expect(banner(west, "Reconnecting")).to_be_visible()
    expect(west.button("Ready")).to_be_disabled()
    west.order("Scout 2", "Move", MEADOW)
    server.start()
    expect(west.unit("Scout 2")).to_contain_text("Move to")
    expect(west.unit("Scout 1")).to_contain_text("Move to")
    expect(banner(west, "Reconnecting")).to_have_count(0)

    while not west.dialog.count():
        play_window(west, east)
    expect(west.dialog.get_by_role("heading").first).to_have_text("Victory")
    expect(east.dialog.get_by_role("heading").first).to_have_text("Defeat")
    west.page.reload()
    expect(west.dialog).to_contain_text("40 points")


def test_a_server_that_has_lost_turns_says_so(visit, serve, tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup"
    server = serve("--data", data)
    player = visit(server.url)
    player.enter("Ada", "Fight the bot")
    play_window(player)
    server.kill()
    shutil.copytree(data, backup)
    server.start()
    play_window(player)
    expect(player.turn).to_contain_text("5 / 150")
    expect(player.page.get_by_role("alert").filter(has_text="lost some turns")).to_have_count(0)

    server.kill()
    shutil.rmtree(data)
    backup.rename(data)
    server.start()
    warning = player.page.get_by_role("alert").filter(has_text="lost some turns")
    expect(warning).to_contain_text("goes on from turn 0")
    play_window(player)
    expect(warning).to_have_count(0)


def test_the_battle_pauses_while_redis_is_down(visit, serve, redis_server):
    player = visit(serve("--redis", redis_server.url).url)
    player.enter("Ada", "Fight the bot")
    play_window(player)
    redis_server.kill()
    player.press("Ready")
    expect(banner(player, "Paused")).to_be_visible()
    expect(player.page.get_by_role("timer")).to_contain_text("\N{EN DASH}")
    expect(player.turn).to_contain_text("0 / 150")
    redis_server.start()
    expect(player.turn).to_contain_text("5 / 150")
    expect(banner(player, "Paused")).to_have_count(0)


def three_players(visit, serve, names: list[str]) -> list[Player]:
    """Two team-mates, the second on a phone, and their enemy."""
    ada = visit(serve(content={"scenarios/teams.toml": TEAMS}).url)
    ada.page.get_by_role("radio", name="Two against one").check()
    ada.enter(names[0], "Invite a friend")
    bo = visit(ada.link("to a team-mate"), phone=True)
    cy = visit(ada.link("whoever plays East"))
    bo.enter(names[1], "Join")
    cy.enter(names[2], "Join")
    return [ada, bo, cy]


def test_hostile_names_stay_text(visit, serve):
    players = host, mate, enemy = three_players(visit, serve, HOSTILE_NAMES)
    expect(host.players.locator("bdi")).to_have_text(HOSTILE_NAMES)
    mate.unit("Gun 1").click()
    expect(mate.orders).to_contain_text(HOSTILE_NAMES[0])
    mate.press("Menu")
    expect(mate.dialog.locator("bdi")).to_have_text(HOSTILE_NAMES)
    assert mate.fits()
    mate.press("Back to the map")
    enemy.press("Menu", "Resign", "Yes, resign")
    for player in players:
        expect(player.dialog).to_contain_text("resignation")
        expect(player.dialog.locator("bdi")).to_have_text(HOSTILE_NAMES)
        expect(player.page.locator("img[src=x]")).to_have_count(0)
        assert player.fits()


def test_team_mates_see_who_is_ready_and_the_enemy_does_not(visit, serve):
    ada, bo, cy = three_players(visit, serve, ["Ada", "Bo", "Cy"])

    def seat(viewer: Player, name: str) -> Locator:
        return viewer.players.get_by_role("listitem").filter(has_text=name)

    expect(ada.page).to_have_title(re.compile("Your move"))
    cy.press("Ready")
    expect(seat(cy, "Cy")).to_contain_text("ready")
    ada.page.keyboard.press("Shift+Enter")
    expect(ada.page).to_have_title(re.compile("^Waiting"))
    expect(bo.page.get_by_test_id("team")).to_contain_text("1 of 2")
    bo.press("Menu")
    expect(bo.dialog.get_by_role("listitem").filter(has_text="ready")).to_have_text(
        re.compile("^Ada")
    )
    bo.press("Back to the map")
    expect(seat(ada, "Cy")).not_to_contain_text("ready")
    expect(seat(cy, "Ada")).not_to_contain_text("ready")

    ada.press("Not ready")
    expect(bo.page.get_by_test_id("team")).to_contain_text("0 of 2")
    bo.press("Ready")
    expect(seat(ada, "Bo")).to_contain_text("ready")
    ada.press("Ready")
    expect(ada.turn).to_contain_text("0 / 150")
    expect(bo.turn).not_to_contain_text("Deployment")
    assert bo.fits()
    expect(ada.players).not_to_contain_text("ready")
    bo.page.close()
    expect(seat(ada, "Bo")).to_contain_text("away")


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
    expect(east.page).to_have_title(re.compile("^Disconnected"))
    play_window(west, later)
    expect(east.turn).to_contain_text("Deployment")
    east.press("Play here instead")
    expect(east.turn).to_contain_text("0 / 150")
    expect(later.button("Play here instead")).to_be_visible()

    stranger = visit(invite)
    expect(stranger.page.get_by_role("alert")).to_contain_text("invite")
