import re
import subprocess
import sys

from playwright.sync_api import expect

from browser.player import CROSSROADS, Player, play_window
from browser.whole_log import whole_log


def fire_back(player: Player) -> bool:
    """Answer the freshest firing position with the best gun, if any can reach it."""
    target = player.contacts.get_by_role("button", name="Firing position").first
    if not target.count():
        return False
    target.click()
    guns = player.orders.get_by_role("list", name="Guns that can hit it").get_by_role("button")
    expect(guns.first.or_(player.orders.get_by_text("No gun can hit it"))).to_be_visible()
    if not guns.count():
        return False
    gun = guns.first.locator("strong").inner_text()
    guns.first.click()
    player.orders.locator("[data-order=commit]").click()
    expect(player.unit(gun)).to_contain_text(re.compile(r"Fire 1 at C\d+"))
    return True


def test_a_whole_duel_against_the_bot(visit, serve):
    server = serve()
    player = visit(server.url)
    player.enter("Ada", "Fight the bot")
    expect(player.turn).to_contain_text("Deployment")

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

    play_window(player)
    play_window(player)
    log = whole_log(player).text_content()
    forces = player.forces.get_by_role("list").text_content()
    player.page.reload()
    expect(player.turn).to_contain_text("5 / 150")
    expect(player.forces.get_by_role("list")).to_have_text(forces)

    # An order given while the server is down arrives when it is back.
    server.kill()
    expect(player.page.get_by_text("Reconnecting")).to_be_visible()
    player.unit("Radar 1").click()
    player.press("Radar off")
    server.start()
    expect(player.unit("Radar 1")).to_contain_text("radar off")
    player.press("Radar on")
    expect(player.unit("Radar 1")).to_contain_text("radar on")
    player.page.keyboard.press("Escape")

    answered = False
    while not player.dialog.count():
        answered = answered or fire_back(player)
        play_window(player)
        log += player.log.text_content()

    assert answered
    assert re.search(r"Gun 1 fires", log)
    assert re.search(r"hears heavy guns on \d{3}°", log)
    assert re.search(r"Radar tracks \d+ shells? from C\d+", log)
    expect(player.dialog.get_by_role("heading").first).to_have_text(
        re.compile("Victory|Defeat|Draw")
    )
    with player.page.expect_download() as download:
        player.press("Download replay")
    match = player.page.url.split("/")[-2]
    assert download.value.suggested_filename == f"{match}.cfreplay"
    verify = [sys.executable, "-m", "counterfire_server", "verify", download.value.path()]
    assert subprocess.run(verify, check=False, timeout=60).returncode == 0
