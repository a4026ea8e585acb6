"""Vehicles' orders and events, on a host's own test track where nothing fires unbidden."""

import re

import pytest
from playwright.sync_api import expect

from browser.player import Player, play_window
from browser.test_orders import expect_on_map, start, type_place
from browser.whole_log import whole_log


@pytest.fixture(scope="module")
def server(firing_range):
    return firing_range


def meet(visit, scenario: str, sighted: str) -> tuple[Player, Player]:
    """West, and East on a phone, once they have deployed."""
    west = start(visit(), scenario, "Invite a friend")
    east = visit(west.link("Send this link"), phone=True)
    east.enter("Bo", "Join")
    west.press("Ready")
    east.press("Ready")
    expect(west.contacts).to_contain_text(sighted)
    return west, east


@pytest.fixture
def sides(visit) -> tuple[Player, Player]:
    return meet(visit, "Test track", "Armed hulk")


def give(player: Player, unit: str, *buttons: str, then_reads: str) -> None:
    player.unit(unit).click()
    player.press(*buttons)
    expect(player.unit(unit)).to_contain_text(re.compile(then_reads, re.IGNORECASE))


def aim(player: Player, unit: str, contact: str, weapon: str = "") -> None:
    player.unit(unit).click()
    player.contacts.get_by_role("button", name=contact).click()
    if weapon:
        player.orders.get_by_role("button", name=re.compile(f"^{weapon}")).first.click()


def test_vehicles_drive_fight_lay_traps_and_work_their_gear(sides):
    west, east = sides
    expect(west.contacts).to_contain_text(re.compile("Groundcar ?looks civilian"))
    expect(west.contacts).to_contain_text(re.compile("Armed hulk ?surface mount"))

    west.unit("Escort 1").click()
    west.press("Move")
    west.page.get_by_label("Speed in metres a turn").fill("40")
    type_place(west, "3.55E 3.85N")
    expect(west.unit("Escort 1")).to_contain_text("Move to")
    aim(west, "Escort 1", "Armed hulk")
    expect(west.button("Fire, then move")).to_have_count(0)
    west.press("10 rounds", "Open fire")
    expect(west.unit("Escort 1")).to_contain_text(re.compile(r"Move to .* · engage C\d"))
    west.press("Lay oil")
    west.page.get_by_label("Turns").fill("2")
    west.press("Give the order")
    expect(west.orders).to_contain_text("Lay oil, 2 turns")

    aim(west, "Lancer 1", "Armed hulk")
    expect(west.orders.get_by_role("list", name="Weapons")).to_contain_text("2 of 2")
    west.page.get_by_label("Laser power").fill("7")
    west.page.get_by_label("Aim at its surface mount").check()
    expect(west.orders.get_by_role("list", name="Modifiers")).to_contain_text("Aimed at a mount")
    west.press("1 round", "Open fire", "Cease with Heavy laser")
    expect(west.orders.get_by_text(re.compile("^Engage"))).to_have_count(1)

    give(west, "Bastion 1", "Change screen", "Gauss screen", "Give the order", then_reads="gauss")
    give(west, "Phantom 1", "Disguise", "Explorer", "Give the order", then_reads="as explorer")
    west.press("Jammer")
    expect(west.button("Jammer")).to_have_attribute("aria-pressed", "true")
    west.press("Decoy", "Groundcycle")
    type_place(west, "3E 2N")
    expect_on_map(west, "decoy")
    give(west, "Truck 1", "Carry", "Give the order", then_reads="carrying Spotter 1")
    expect_on_map(west, "1 aboard")
    expect(west.orders).to_contain_text("Looks civilian")
    west.press("Unmask")
    expect(west.orders).to_contain_text("Shows turret")

    play_window(west, east)
    log = whole_log(west)
    expect(log).to_contain_text(re.compile(r"Escort 1 and Lancer 1 fire 6 rounds directly"))
    expect(log).to_contain_text("Escort 1 lays oil.")
    expect_on_map(west, "oil")
    west.unit("Escort 1").click()
    expect(west.page.get_by_test_id("going")).to_contain_text("40\u00a0m a turn")
    west.unit("Lancer 1").click()
    # One shot at a power of 7, 2 for its cyberlink, and a minute of its screen at most.
    expect(west.orders).to_contain_text(re.compile("Power 49[01]"))


def test_missiles_bombs_mines_and_an_ejection_reach_the_log_and_the_replay(sides):
    west, east = sides
    aim(east, "Hulk 1", "Ground transport")
    east.press("Launch")
    assert east.fits()
    aim(west, "Striker 1", "Armed hulk", "Self-guided missile")
    weapons = west.orders.get_by_role("list", name="Weapons")
    expect(weapons).to_contain_text(re.compile("Vehicle machine gun.*That target is"))
    assert weapons.evaluate("list => list.scrollWidth <= list.clientWidth")
    west.press("2 rounds", "Launch")
    expect(west.unit("Striker 1")).to_contain_text("Engage")
    aim(west, "Striker 1", "Armed hulk", "Heavy bomb")
    west.press("Make the bombing run")
    expect(west.unit("Striker 1")).to_contain_text(re.compile(r"Move to .* bomb C\d"))
    give(west, "Gunship 1", "Eject", then_reads="ejecting")
    west.unit("Escort 1").click()
    west.press("Lay mines")
    west.page.get_by_label("Turns").fill("5")
    west.press("Give the order")
    expect(west.unit("Escort 1")).to_contain_text("Lay mines")

    west.press("Continue until something happens")
    east.press("Ready")
    expect(west.page.get_by_role("button", name="Stopped.")).to_contain_text("Missile!")
    log = whole_log(west)
    expect(log).to_contain_text("Striker 1 launches 2 missiles")
    expect(log).to_contain_text("The crew of Gunship 1 eject")
    west.press("A turn back", "A turn back")
    expect(west.page.get_by_role("alert").filter(has_text="Missile!")).to_be_visible()
    expect_on_map(west, "MISSILE")
    west.unit("Lancer 1").click()
    west.press("Move")
    type_place(west, "3.55E 2.5N")
    expect(west.unit("Lancer 1")).to_contain_text("Move to")
    play_window(west, east)
    expect(whole_log(west)).to_contain_text("Striker 1 drops a bomb")
    expect(west.log).to_contain_text("mines are gone")

    west.press("Menu", "Resign", "Yes, resign")
    west.dialog.get_by_role("button", name="Watch the replay").click()
    losses = west.page.get_by_role("region", name="West's losses")
    losses.get_by_role("button", name="Gunship 1 Abandoned").click()
    expect(losses).to_contain_text("The crew of Gunship 1 ejected on turn 1")
    expect(losses).to_contain_text("Lancer 1 Hit its own side's mine")
