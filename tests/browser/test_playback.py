"""What happens over time: playback, Continue, the log and the sounds."""

import pytest
from playwright.sync_api import expect

from browser.player import Player, play_window

# An engine is heard all night, and nothing is found until a camera appears by Eye 1 on turn 18.
CONTENT = {
    "maps/plain.toml": "width = 60\nheight = 60\ncell = 100",
    "scenarios/watch.toml": """
title = "Night watch"
text = "Wait."
map = "plain"
light = "night"
window_turns = 5
turn_limit = 900

[[sides]]
name = "West"
zones.Home = { south_west = [0, 0], north_east = [5900, 5900] }
forces = [
  { type = "howitzer", callsign = "Gun", zone = "Home", at = [1500, 3000], reactions = [] },
  { type = "spotter", callsign = "Eye", zone = "Home", at = [4000, 4000] },
]

[[sides]]
name = "East"
zones.Road = { south_west = [4800, 3500], north_east = [5200, 4500] }
zones.Hide = { south_west = [4000, 4000], north_east = [4100, 4100] }
forces = [
  { type = "tractor", callsign = "Lorry", zone = "Road", patrol = true },
  { type = "camera", callsign = "Camera", zone = "Hide", at = [4010, 4010], arrives_turn = 18 },
]
""",
}
TARGET = (3.0, 3.0)
CONTINUE = "Continue until something happens"
COUNT_SOUNDS = """() => {
  window.sounds = 0;
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...given) {
    window.sounds++;
    start.apply(this, given);
  };
}"""


@pytest.fixture
def begin(serve, visit):
    server = serve(content=CONTENT)

    def open_battle(button="Fight the bot", **options) -> Player:
        player = visit(server.url, **options)
        player.page.get_by_text("Night watch").click()
        player.enter("Ada", button)
        return player

    open_battle.server = server
    return open_battle


def fire(player):
    player.order("Gun 1", "Fire", TARGET)
    player.page.locator("[data-order=commit]").click()
    expect(player.unit("Gun 1")).to_contain_text("Fire")


def test_a_window_plays_before_the_log_tells_of_it_and_can_be_rewound(begin):
    player = begin(motion=True)
    page, moment = player.page, player.page.get_by_test_id("moment")
    fire(player)
    play_window(player)

    # With no animation frames, the window waits at its start.
    page.evaluate("() => { window.real = requestAnimationFrame; requestAnimationFrame = () => 0 }")
    player.press("Ready")
    expect(moment).to_have_text("Turn 0playing")
    expect(player.log).not_to_contain_text("Gun 1 fires")
    page.evaluate("() => { requestAnimationFrame = window.real }")
    page.keyboard.press("Space")
    expect(moment).to_have_text("Turn 5now")
    expect(player.log).to_contain_text("Gun 1 fires")

    player.press("Ready")
    expect(moment).to_have_text("Turn 10now")
    page.keyboard.press(",")
    expect(moment).to_have_text("Turn 91 turn ago")
    page.get_by_role("slider").fill("2")
    player.press("A turn on")
    expect(moment).to_have_text("Turn 37 turns ago")
    player.unit("Eye 1").click()
    expect(moment).to_have_text("Turn 10now")
    player.press("A turn back")
    page.mouse.click(*player.centre())
    expect(moment).to_have_text("Turn 10now")


def test_continue_runs_past_what_goes_on_and_stops_at_what_is_new(begin):
    player = begin()
    bar = player.page.get_by_role("region", name="Playback")
    player.press(CONTINUE)
    expect(bar).to_contain_text("Stopped. New contact: C1")
    expect(player.turn).to_contain_text("20 / 900")
    expect(player.log.get_by_text("hears engines")).to_have_count(1)
    expect(player.page.get_by_test_id("herald")).to_contain_text("Turn 20. New contact")

    player.page.keyboard.press("g")
    expect(player.turn).not_to_contain_text("20 / 900")
    begin.server.kill()
    expect(bar).to_contain_text("Stopped. The connection was lost.")


def test_an_order_stops_continue_and_takes_ready_back(begin):
    player = begin("Invite a friend")
    for stop in (lambda: player.press("Stop continuing")), (lambda: fire(player)):
        player.press(CONTINUE)
        expect(player.button("Not ready")).to_be_visible()
        stop()
        expect(player.button("Ready")).to_be_visible()
        expect(player.button(CONTINUE)).to_be_visible()
    expect(player.page.get_by_text("You gave an order.")).to_be_visible()


def test_the_log_and_the_mute_outlast_a_reload(begin):
    player = begin()
    page = player.page
    page.evaluate(COUNT_SOUNDS)
    fire(player)
    play_window(player)
    play_window(player)
    page.wait_for_function("() => window.sounds > 0")

    player.press("Mute")
    heard = page.evaluate("window.sounds")
    fire(player)
    for _ in range(4):
        play_window(player)
    expect(player.log.get_by_text("Gun 1 fires")).to_have_count(2)
    assert page.evaluate("window.sounds") == heard

    lines = player.log.get_by_role("listitem").all_text_contents()
    page.reload()
    expect(player.log.get_by_role("listitem")).to_have_text(lines)
    expect(player.button("Unmute")).to_be_visible()

    page.keyboard.press("+")
    player.log.get_by_role("button", name="New contact").click()
    assert player.place_under(*player.centre()) == pytest.approx((4, 4), abs=0.2)
    player.log.get_by_text("Explain").last.click()
    expect(player.log.get_by_text("Gun 1, shot on turn 1")).to_be_visible()
    expect(player.log.locator("details[open]")).to_contain_text("Needed5 or less")
