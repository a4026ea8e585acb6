"""Ships' orders and events, in a host's own void where nothing fires unbidden."""

import re

import pytest
from playwright.sync_api import expect

from browser.player import play_window
from browser.test_orders import expect_on_map, start, type_place
from browser.test_vehicles import aim
from browser.whole_log import whole_log


@pytest.fixture(scope="module")
def server(firing_range):
    return firing_range


def test_ships_take_their_orders_and_the_replay_tells_of_it(visit):
    west = start(visit(), "Gunnery void", "Invite a friend")
    east = visit(west.link("Send this link"), phone=True)
    east.enter("Bo", "Join")
    east.unit("Ghost 1").click()
    expect(east.button("Cloak")).to_have_attribute("aria-pressed", "true")
    east.press("Radar", "Ready")
    west.press("Ready")
    expect(west.contacts).to_contain_text("Barge")

    east.press("Fire")
    type_place(east, "8 5")
    expect(east.odds).to_contain_text(re.compile(r"%\? on the square at 8.00E"))
    east.press("Open fire")
    east.unit("Fighter 1").click()
    east.orders.get_by_role("button", name="Move", exact=True).click()
    type_place(east, "4 1")

    aim(west, "Cruiser 1", "Barge", "Particle beam ×4")
    expect(west.orders).to_contain_text("Defense 2 · hardness 5")
    expect(west.orders).to_contain_text(re.compile(r"d20.\d against Defense 2.*Damage 24d8"))
    west.press("Pairs")
    expect(west.orders).to_contain_text("Damage 18d8")
    west.press("3 turns", "Open fire")
    aim(west, "Archer 1", "Barge", "CHE missile")
    west.press("Launch")
    west.unit("Layer 1").click()
    west.press("Lay fusion mine", "Colossal or more", "Give the order")
    west.unit("Trap 1").click()
    west.press("Fuse", "Gargantuan or more", "Give the order")
    expect(west.page.get_by_test_id("ship")).to_contain_text("1 ship, gargantuan or more")
    play_window(west, east)

    log = whole_log(west)
    expect(log).to_contain_text("Cruiser 1 fires 6 shots from its particle beam")
    expect(log).to_contain_text("Archer 1 launches 8 missiles")
    expect(log).to_contain_text("Layer 1 lays 1 fusion mine")
    expect(log).to_contain_text("Trap 1 bursts")
    expect(log).to_contain_text(re.compile(r"Defense 2, threat 20 \(\d+%\)Rolled\d+ [+−]\d+ = "))
    expect(whole_log(east)).to_contain_text(re.compile(r"Barge 1 takes \w+ hits?: −\d+ hit points"))
    expect(east.log).to_contain_text(re.compile("Fighter 1, pilot check.*against DC 25"))
    assert east.fits()
    west.unit("Mine 1").click()
    expect(west.orders).to_contain_text(
        "Safe until its layer leaves, then set for 1 ship, colossal"
    )

    west.unit("Picket 1").click()
    expect(west.unit("Picket 1")).to_contain_text("Stealth on")
    west.press("Stealth screen")
    expect(west.unit("Picket 1")).not_to_contain_text("Stealth on")
    aim(west, "Picket 1", "Firing position", "Needle driver")
    expect(west.odds).to_contain_text("? on the square at")
    west.page.get_by_label("Autofire over an area").check()
    expect(west.orders).to_contain_text("Covers 305 × 305")
    west.press("10 turns", "Open fire")
    west.press("Zoom in", "Zoom in")
    expect_on_map(west, "squares 152")
    play_window(west, east)

    west.press("Menu", "Resign", "Yes, resign")
    west.dialog.get_by_role("button", name="Watch the replay").click()
    losses = west.page.get_by_role("region", name="East's losses")
    expect(losses).to_contain_text("Fighter 1 Caught by a cloaked mine")
    losses.get_by_role("button", name=re.compile("^Ghost 1 Its flash gave it away")).click()
    expect(losses).to_contain_text("Picket 1 fired its needle driver at that square")
