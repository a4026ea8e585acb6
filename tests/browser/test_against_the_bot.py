import math
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from browser.player import CROSSROADS, MEADOW, Player, play_window


def fire_back(player: Player) -> bool:
    """Answer the freshest firing position with the first gun that can reach it."""
    target = player.contacts.get_by_role("button", name="Firing position").first
    if not target.count():
        return False
    for gun in player.forces.get_by_role("button", name=re.compile(r"^Gun \d")).all():
        gun.click()
        target.click()
        expect(player.odds.or_(player.orders.get_by_role("alert")).first).to_be_visible()
        if not player.orders.get_by_role("alert").count():
            player.press("Fire and displace")
            expect(gun).to_contain_text(re.compile(r"Fire 1 at C\d+"))
            return True
    return False


def test_a_whole_duel_against_the_bot(visit):
    player = visit()
    player.enter("Ada", "Fight the bot")
    expect(player.turn).to_contain_text("Deployment")

    # Units start anywhere in their zone, and a click on one would pick it instead.
    starts = []
    for name in ("Gun 1", "Gun 2", "Gun 3", "Radar 1", "Gun car 1"):
        player.unit(name).click()
        expect(player.orders).to_contain_text(name)
        starts.append(player.position())
    clearings = [(east, north / 10) for east in (2.7, 3.3) for north in range(60, 78)]
    site = max(clearings, key=lambda place: min(math.dist(place, start) for start in starts))
    player.unit("Gun 1").click()
    expect(player.orders).to_contain_text("Gun 1")
    before = "{:.2f}E {:.2f}N".format(*player.position())
    player.click_map(*site)
    expect(player.orders).not_to_contain_text(before)
    assert player.position() == pytest.approx(site, abs=0.05)
    for gun in ("Gun 2", "Gun 3"):
        player.unit(gun).click()
        player.press("Emplace")
        expect(player.unit(gun)).to_contain_text("Emplace")
    for scout in ("Scout 1", "Scout 2"):
        player.order(scout, "Move", CROSSROADS)
        expect(player.unit(scout)).to_contain_text("Move to 6.")
    player.order("Gun 1", "Fire", CROSSROADS)
    expect(player.odds).to_contain_text(re.compile(r"\d+% on 6.40E 6.40N"))
    player.press("Fire, then move")
    expect(player.button("Move")).to_have_attribute("aria-pressed", "true")
    player.click_map(3.0, 7.0)
    expect(player.unit("Gun 1")).to_contain_text("Fire 1 at 6.40E 6.40N, then move to")

    answered = False
    log = ""
    while not player.dialog.count():
        answered = answered or fire_back(player)
        play_window(player)
        log += player.log.inner_text()

    assert answered
    assert re.search(r"Gun 1 fires", log)
    assert re.search(r"hears artillery on \d{3}°", log)
    assert re.search(r"Radar tracks \d+ shells? from C\d+", log)
    expect(player.dialog.get_by_role("heading")).to_have_text(re.compile("Victory|Defeat|Draw"))
    with player.page.expect_download() as download:
        player.press("Download replay")
    match = player.page.url.split("/")[-2]
    assert download.value.suggested_filename == f"{match}.cfreplay"
    verify = [sys.executable, "-m", "counterfire_server", "verify", download.value.path()]
    assert subprocess.run(verify, check=False, timeout=60).returncode == 0


def test_waypoints_patrols_holding_and_radar(visit):
    player = visit()
    player.enter("Ada", "Fight the bot")
    scout = player.unit("Scout 1")
    scout.click()
    expect(player.button("Emplace")).to_have_count(0)
    player.page.keyboard.press("m")
    player.page.keyboard.down("Shift")
    player.click_map(*CROSSROADS)
    player.click_map(*MEADOW)
    player.page.keyboard.up("Shift")
    expect(scout).to_contain_text(re.compile(r"Move to 6\..*, then move to [45]\."))
    player.press("Hold")
    expect(scout).to_contain_text("No orders")
    player.press("Move")
    player.page.get_by_label("Patrol").check()
    player.click_map(*CROSSROADS)
    expect(scout).to_contain_text("Patrol")

    radar = player.unit("Radar 1")
    radar.click()
    player.press("Radar off")
    expect(radar).to_contain_text("radar off")
    player.press("Radar on")
    expect(radar).to_contain_text("radar on")


def test_the_map_pans_and_zooms(visit):
    player = visit()
    player.enter("Ada", "Fight the bot")
    mouse = player.page.mouse
    x, y = player.centre()
    start = player.place_under(x, y)
    north = player.place_under(x, y - 100)[1] - start[1]
    assert north > 0

    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 90, y + 60, steps=3)
    mouse.up()
    assert player.place_under(x + 90, y + 60) == pytest.approx(start, abs=0.02)
    mouse.wheel(0, -400)
    assert player.place_under(x + 90, y - 40)[1] - start[1] == pytest.approx(north / 2, abs=0.03)
    player.page.keyboard.press("0")
    assert player.place_under(x, y) == start
    player.page.keyboard.press("ArrowRight")
    assert player.place_under(x, y)[0] > start[0]


def test_a_phone_can_fire_by_touch(visit):
    player = visit(phone=True)
    player.enter("Ada", "Fight the bot")
    player.order("Gun 1", "Fire", CROSSROADS)
    expect(player.button("Fire and displace")).to_be_in_viewport()
    player.press("2 rounds", "Fire and displace")
    expect(player.unit("Gun 1")).to_contain_text("Fire 2 at 6.40E 6.40N")
    expect(player.button("Ready")).to_be_in_viewport(ratio=1)
    play_window(player)
    assert player.page.locator("html").evaluate("page => page.scrollWidth") == 390
