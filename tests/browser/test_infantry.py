"""Soldiers' and launchers' orders and events, in a host's own yard where nothing fires unbidden."""

import re

import pytest
from playwright.sync_api import expect

from browser.player import Player, play_window
from browser.test_orders import expect_on_map, start, type_place
from browser.test_vehicles import aim
from browser.whole_log import whole_log


@pytest.fixture(scope="module")
def server(firing_range):
    return firing_range


@pytest.fixture
def sides(visit) -> tuple[Player, Player]:
    west = start(visit(), "Drill yard", "Invite a friend")
    east = visit(west.link("Send this link"), phone=True)
    east.enter("Bo", "Join")
    west.press("Ready")
    east.press("Ready")
    expect(west.contacts).to_contain_text("Sleeper")
    return west, east
