"""Soldiers' and launchers' orders and events, in a host's own yard where nothing fires unbidden."""

import re

import pytest
from playwright.sync_api import expect

from browser.player import Player, play_window
from browser.test_orders import expect_on_map, type_place
from browser.test_vehicles import aim, meet
from browser.whole_log import whole_log


@pytest.fixture(scope="module")
def server(firing_range):
    return firing_range


def weapon(player: Player, title: str) -> None:
    player.orders.get_by_role("button", name=re.compile(f"^{title}")).click()


def test_soldiers_and_launchers_take_their_orders_and_the_replay_tells_of_it(visit):
    west, east = meet(visit, "Drill yard", "Sleeper")
    drill = west.page.get_by_test_id("drill")
    west.unit("Marksman 1").click()
    west.press("Prone", "Sights", "By hand", "Face")
    type_place(west, "0.785 0.1")
    expect(drill).to_contain_text("Standing, facing 180°, low gas Still to do: prone, sights up")
    aim(west, "Marksman 1", "Sleeper")
    expect(west.orders).to_contain_text("12 dice against 2")
    expect(west.odds).to_contain_text("heard to 400\u00a0m")
    expect_on_map(west, "heard to 400")
    west.page.get_by_label("Munition").select_option("subsonic")
    expect(west.odds).to_contain_text("heard to 150\u00a0m")
    west.press("Aim for 2 actions")
    expect(west.orders.get_by_role("list", name="Modifiers")).to_contain_text("Aiming −2")
    west.press("Open fire")
    expect(west.orders).to_contain_text(re.compile(r"Engage C\d, 3 pulls"))

    aim(west, "Lifter 1", "Pressure minefield")
    west.press("10 attempts", "Lift the mines", "Refit", "One hand")
    play_window(west, east)
    expect(drill).to_contain_text("good for 50 rounds, 0 spares")
    expect(west.log).to_contain_text(re.compile(r"Sleeper is dead"))
    west.log.get_by_text("Explain").click()
    expect(west.log).to_contain_text(re.compile(r"12 dice against 2 \(99%\)Rolled[\d ]+ of 12Hit"))
    expect(east.unit("Sleeper 1")).to_be_visible()

    west.unit("Sapper 1").click()
    west.press("Fire", "Auto")
    type_place(west, "0.835 0.505")
    west.page.get_by_label("Bullets").fill("3")  # the fourth step, from a burst's three
    expect(west.orders.get_by_role("list", name="Modifiers")).to_contain_text("Recoil +4")
    weapon(west, "Demolition charge")
    expect(west.orders).to_contain_text("Fuse 6 turns")
    west.press("Set it, then move", "Walk")
    expect(west.button("Walk")).to_have_attribute("aria-pressed", "true")
    west.press("Run")
    type_place(west, "0.7 0.5")
    expect(west.unit("Sapper 1")).to_contain_text("then move")
    west.unit("Battery 1").click()
    west.press("Fire")
    type_place(west, "0.785 0.805")
    expect(west.button("Confirm danger close")).to_be_visible()
    west.press("Cancel", "Fire")
    type_place(west, "1.405 0.705")
    expect(west.orders.get_by_role("group", name="Barrage")).to_have_text("Barrage14916")
    expect(west.orders).to_contain_text(re.compile("Fire control 2D.*Covers 40 × 40"))
    west.press("Launch")
    expect(west.unit("Battery 1")).to_contain_text("Engage")
    west.unit("Bomber 1").click()
    west.press("Fire")
    type_place(west, "1.1 0.3")
    expect(west.orders).to_contain_text("Covers 20 × 180")
    west.press("Area", "4 rounds")
    expect(west.orders).to_contain_text("Covers 40 × 40")
    west.press("Make the bombing run")
    expect(west.unit("Bomber 1")).to_contain_text("bomb 1.10E")
    play_window(west, east)
    expect_on_map(west, "charge bursts turn")
    log = whole_log(west)
    expect(log).to_contain_text("Battery 1 launches 16 missiles")
    expect(log).to_contain_text("A barrage from Bomber 1 covers 40 × 40")
    expect(log).to_contain_text(re.compile(r"14D against 20 \(99%\)Rolledwild \d"))

    play_window(west, east)
    play_window(west, east)
    expect(whole_log(east)).to_contain_text("Sleeper 1 missed a radio check. It was killed earlier")
    assert east.fits()

    west.press("Menu", "Resign", "Yes, resign")
    west.dialog.get_by_role("button", name="Watch the replay").click()
    losses = west.page.get_by_role("region", name="East's losses")
    expect(losses).to_contain_text(re.compile(r"Barn 1 [^\d]*caught in a barrage"))
    expect(losses).to_contain_text(re.compile(r"Shed 1 [^\d]*blown up"))
    expect(losses).to_contain_text("Field 1 Lifted")
    losses.get_by_role("button", name=re.compile("^Sleeper 1.*shot, unnoticed")).click()
    expect(losses).to_contain_text(re.compile(r"for 1\d turns, until it missed a radio check"))

    west.page.get_by_label("Turn on show").fill("10")
    for view, standing in (("East's view", 1), ("Truth", 0)):
        west.press(view)
        west.page.mouse.move(*west.pixel_of(0.825, 0.805))
        expect(west.page.get_by_test_id("pointer")).to_be_visible()
        expect(west.page.get_by_role("tooltip").get_by_text("Sleeper 1")).to_have_count(standing)
