"""Giving orders, on a host's own firing range where every place is known."""

import re

import msgpack
import pytest
from playwright.sync_api import Locator, expect

from browser.player import Player, play_window
from support.newer import from_a_newer_server

# The map is a canvas, so its words are caught as they are written.
CATCH_WRITING = """
    window.written = new Set();
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
        written.add(text);
        return fillText.call(this, text, ...rest);
    };
"""


@pytest.fixture(scope="module")
def server(firing_range):
    return firing_range


def start(player: Player, scenario: str = "Firing range", button: str = "Fight the bot") -> Player:
    player.page.evaluate(f"() => {{ {CATCH_WRITING} }}")
    player.page.get_by_role("radio", name=re.compile(f"^{scenario}")).check()
    player.enter("Ada", button)
    return player


def expect_on_map(player: Player, words: str) -> None:
    find = "words => [...written].some(line => line.includes(words))"
    for _ in range(200):
        if player.page.evaluate(find, words):
            return
        player.page.wait_for_timeout(50)
    pytest.fail(f"The map never said {words!r}.")


def expect_chosen(player: Player, *names: str) -> None:
    expect(player.forces.locator("[data-unit][aria-pressed=true] strong")).to_have_text(list(names))


def type_place(player: Player, place: str) -> None:
    field = player.orders.get_by_label("Grid reference")
    field.fill(place)
    field.press("Enter")


def numbers(locator: Locator, pattern: str) -> list[float]:
    return [float(each) for each in re.search(pattern, locator.text_content()).groups()]


def test_a_hosts_own_unit_and_an_unheard_of_order_get_forms(visit):
    player = visit()
    sent = []
    mines = {"kind": "mine", "title": "Drop mines", "text": "Lay a field.", "key": "k"}
    mines |= {"fixed": {"pattern": "row"}, "queues": True, "deployment": False}
    blanks = [
        {"name": "place", "title": "Place", "input": "place"},
        {"name": "width", "title": "Width", "input": "length", "least": 100, "most": 900},
        {"name": "marked", "title": "Mark the field", "input": "switch"},
        {"name": "tune", "title": "Tune", "input": "melody", "optional": True},
    ]
    unreadable = [{"name": "tune", "title": "Tune", "input": "melody"}]
    forms = [
        mines | {"blanks": blanks},
        mines | {"title": "Scatter mines", "key": "", "fixed": {"pattern": "any"}, "blanks": []},
        mines | {"kind": "sing", "title": "Sing", "key": "", "blanks": unreadable},
    ]

    def add_forms(data: bytes) -> bytes:
        reply = msgpack.unpackb(data)
        if "briefing" in reply:
            reply["briefing"]["types"]["gun-buggy"]["forms"] += forms
        return msgpack.packb(reply)

    def relay(socket) -> None:
        line = socket.connect_to_server()
        line.on_message(lambda data: socket.send(add_forms(data)))
        socket.on_message(lambda data: (sent.append(msgpack.unpackb(data)), line.send(data)))

    player.page.route_web_socket(re.compile("/ws/"), relay)
    player.page.reload()
    start(player)

    buggy = player.unit("Buggy 1")
    player.order("Buggy 1", "Fire", (5.0, 5.0))
    player.page.get_by_label("Weapon").select_option(label="2. Light gun (23)")
    player.page.get_by_label("Munition").select_option(label="Smoke (3)")
    player.press("2 rounds", "Fire and displace")
    expect(buggy).to_contain_text("Fire 2 Smoke at")

    expect(player.button("Scatter mines")).to_be_visible()
    expect(player.button("Sing")).to_have_count(0)
    player.page.keyboard.press("k")
    player.page.get_by_label("Width in metres").fill("40")
    player.page.get_by_label("Mark the field").check()
    player.page.get_by_label("After its current orders").check()
    type_place(player, "2.5E 4.25N")
    # This server has no mines, and says so.
    expect(buggy.locator(".refusals")).to_be_visible()
    [order] = [message for message in sent if message["type"] == "orders"][-1]["orders"]
    unit = int(buggy.get_attribute("data-unit"))
    filled = {"x": 25_000, "y": 42_500, "width": 400, "marked": True, "then": True}
    assert order == {"kind": "mine", "unit": unit, "pattern": "row", **filled}

    play_window(player)
    play_window(player)
    expect(player.log).to_contain_text("Buggy 1 fires")


def test_a_group_is_chosen_in_many_ways_and_acts_as_one(visit):
    player = start(visit())
    mouse, keys = player.page.mouse, player.page.keyboard
    player.unit("Gun 2").click()
    player.unit("Buggy 1").click(modifiers=["Shift"])
    expect_chosen(player, "Gun 2", "Mortar 1", "Buggy 1")
    player.unit("Mortar 1").click(modifiers=["Control"])
    keys.press("}")
    expect_chosen(player, "Gun 2", "Buggy 1", "Radar 1")

    player.press("Radar off")
    expect(player.unit("Radar 1")).to_contain_text("radar off")
    expect(player.orders.get_by_role("alert")).to_have_count(0)

    player.unit("Gun 1").click()
    player.press("Displace")
    expect(player.button("Displace")).to_have_attribute("aria-pressed", "false")
    player.press("All 2")
    expect(player.button("Displace")).to_have_attribute("aria-pressed", "mixed")
    player.press("Displace")
    expect(player.button("Displace")).to_have_attribute("aria-pressed", "true")

    play_window(player)
    keys.press("Escape")
    corner, far_corner = player.pixel_of(0.35, 3.4), player.pixel_of(1.9, 1.8)
    keys.down("Shift")
    mouse.move(*corner)
    mouse.down()
    mouse.move(*far_corner, steps=3)
    mouse.up()
    expect_chosen(player, "Gun 1", "Gun 2")
    for chosen in (["Gun 1", "Gun 2", "Radar 1"], ["Gun 1", "Gun 2"]):
        player.click_map(0.6, 4.8)
        expect_chosen(player, *chosen)
    keys.up("Shift")
    keys.down("Control")
    for chosen in (["Gun 1", "Gun 2", "Radar 1"], ["Gun 1", "Gun 2"]):
        player.click_map(0.6, 4.8)
        expect_chosen(player, *chosen)
    keys.up("Control")

    mouse.click(*player.pixel_of(3.0, 1.6), button="right")
    for gun, place in [("Gun 1", (2.6, 2.0)), ("Gun 2", (3.4, 1.2))]:
        expect(player.unit(gun)).to_contain_text("Move to")
        assert numbers(player.unit(gun), r"to (\S+)E (\S+)N") == pytest.approx(place, abs=0.06)
    mouse.click(*player.pixel_of(6.0, 3.0), button="right")
    player.press("Fire the battery")
    for gun in ("Gun 1", "Gun 2"):
        expect(player.unit(gun)).to_contain_text(re.compile(r"Fire 1 at C\d+"))


def test_waypoints_are_timed_and_orders_are_taken_back(visit):
    player = start(visit())
    keys = player.page.keyboard
    scout = player.unit("Scout 1")
    scout.click()
    expect(player.button("Emplace")).to_have_count(0)
    keys.press("m")
    player.page.mouse.move(*player.pixel_of(4.0, 3.0))
    expect(player.orders).to_contain_text("Arrives on turn")
    keys.down("Shift")
    player.click_map(4.0, 3.0)
    player.click_map(4.0, 1.5)
    keys.up("Shift")
    steps = player.orders.get_by_role("list", name="Plan of Scout 1").get_by_role("listitem")
    expect(steps).to_have_text([re.compile(r"Move to .*turn \d+")] * 2)
    first, second = (int(numbers(step, r"turn (\d+)")[0]) for step in steps.all())
    assert 0 < first < second
    expect_on_map(player, f"2. turn {second}")

    keys.press("h")
    expect(scout).to_contain_text("No orders")
    player.press("Undo")
    expect(player.orders).to_contain_text("Taken back: Hold for Scout 1.")
    expect(steps).to_have_count(2)
    keys.press("Control+z")
    expect(steps).to_have_count(1)
    player.page.reload()
    expect(scout).to_contain_text("Move to")
    keys.press("u")
    expect(player.orders).to_contain_text("Taken back: the last order for Scout 1.")
    expect(scout).to_contain_text("No orders")
    expect(player.button("Undo")).to_be_disabled()

    scout.click()
    player.press("Move")
    player.page.get_by_label("Patrol").check()
    type_place(player, "4 3")
    expect(scout).to_contain_text("Patrol")


def test_a_contact_offers_its_guns_and_the_keyboard_alone_fires_one(visit):
    player = start(visit())
    keys = player.page.keyboard
    play_window(player)
    play_window(player)
    keys.press("n")
    guns = player.orders.get_by_role("list", name="Guns that can hit it").get_by_role("listitem")
    expect(guns.locator("strong")).to_have_text(["Gun 2", "Gun 1", "Buggy 1"])
    chances = [int(numbers(gun, r"(\d+)%")[0]) for gun in guns.all()]
    assert chances == sorted(chances, reverse=True)
    expect(player.orders).to_contain_text(re.compile("Mortar 1 That target is .* away"))

    keys.press("2")
    expect(player.odds).to_contain_text(f"{chances[1]}% on C")
    expect(player.orders.get_by_role("list", name="Modifiers")).to_contain_text("Skill +")
    expect(player.orders.get_by_role("list", name="Fall of shot")).to_contain_text(
        re.compile(r"Scatter \d+.m.*Blast \d+.m")
    )
    keys.press("]")
    expect(player.odds).to_contain_text(f"{chances[0]}% on C")
    keys.type("4f")
    expect(player.unit("Gun 2")).to_contain_text(re.compile(r"Fire 4 at C\d+"))
    expect(player.button("5 idle")).to_be_visible()
    keys.press("i")
    expect_chosen(player, "Mortar 1")


def test_a_time_on_target_lands_on_the_turn_that_was_planned(visit):
    player = start(visit())
    player.unit("Gun 1").click()
    player.press("Fire", "Flag", "Together", "+ Gun 2", "+ Mortar 1")
    player.page.get_by_label("Rounds for Gun 2").select_option("3")
    commit = player.button("Fire 2 of 3 guns")
    expect(commit).to_be_enabled()
    rows = player.orders.get_by_role("list", name="Time on target").get_by_role("listitem")
    expect(rows.last).to_contain_text("Mortar 1 reaches")
    expect(player.button("Land earlier")).to_be_disabled()
    turn = int(numbers(player.odds, r"2 guns land on turn (\d+)")[0]) + 2
    player.press("Land later", "Land later")
    for row, shots in zip(rows.all(), [r"\d+", r"\d+ to \d+"], strict=False):
        timing = re.compile(f"^Fires on turn {shots}, lands on turn {turn}$")
        expect(row.get_by_role("img", name=timing)).to_be_visible()
    expect(commit).to_be_in_viewport(ratio=1)
    expect(player.unit("Scout 1")).to_be_in_viewport()
    commit.click()
    for gun, rounds in [("Gun 1", 1), ("Gun 2", 3)]:
        expect(player.unit(gun)).to_contain_text(f"{rounds} at 7.00E 1.00N to land on turn {turn}")
    expect(player.unit("Mortar 1")).to_contain_text("Mortar 1 reaches")


def test_deployment_refusals_and_missions_given_up_show_on_their_units(visit):
    player = start(visit())
    player.unit("Gun 1").dblclick()
    player.click_map(4.0, 1.0)
    for gun in ("Gun 1", "Gun 2"):
        refusal = f"Place {gun} inside"
        expect(player.unit(gun)).to_contain_text(refusal)
        expect(player.orders.get_by_role("alert")).to_contain_text(refusal)
        expect_on_map(player, refusal)
    player.unit("Gun 1").click()
    player.click_map(2.0, 1.0)
    expect(player.unit("Gun 1")).not_to_contain_text("Place")
    expect(player.unit("Gun 2")).to_contain_text("Place")
    assert player.position() == pytest.approx((2.0, 1.0), abs=0.05)

    # The scout drives under the fire of a mission that was safe when it was given.
    player.press("Fire", "10 rounds")
    type_place(player, "4.3 3")
    player.press("Fire and displace")
    player.unit("Scout 1").click()
    player.press("Move")
    type_place(player, "4.8 3")
    expect(player.unit("Scout 1")).to_contain_text("Move to")
    play_window(player)
    play_window(player)
    expect(player.unit("Gun 1")).to_contain_text("Mission given up. Scout 1 is within")
    expect_on_map(player, "Mission given up")


def test_the_line_of_sight_from_any_place(visit):
    player = start(visit())
    player.page.keyboard.press("l")
    type_place(player, "2.4 5.4")
    expect(player.orders).to_contain_text("From 2.40E 5.40N someone standing would see")
    for place, reading in [
        ((2.4, 4.4), r"(9[5-9]\d.m|1.km) on 1[78]\d°, .* in sight"),
        ((3.6, 5.4), r"1\.2.km on 0[89]\d°, .* hidden"),
    ]:
        player.page.mouse.move(*player.pixel_of(*place))
        expect(player.page.get_by_test_id("reading")).to_have_text(re.compile(reading))
    player.unit("Scout 1").click()
    player.press("Look")
    expect(player.orders).to_contain_text("From 5.00E 3.00N Scout 1 would see")


def test_a_team_mates_units_take_no_orders_and_an_order_takes_ready_back(visit):
    player = start(visit(), "Allies", "Invite a friend")
    expect(player.unit("Ally 1")).to_contain_text("A team-mate’s")
    player.unit("Ally 1").click()
    expect(player.orders).to_contain_text("commands this unit")
    expect(player.button("Fire")).to_have_count(0)
    player.unit("Gun 1").click(modifiers=["Shift"])
    expect_chosen(player, "Gun 1", "Gun 2")

    player.press("Ready")
    expect(player.button("Not ready")).to_be_visible()
    player.press("Cover")
    expect(player.unit("Gun 2")).to_contain_text("Prone")
    expect(player.button("Ready")).to_be_visible()
    expect(player.orders).to_contain_text("Press Ready again")


def test_a_phone_picks_several_guns_and_confirms_danger_close(visit):
    player = start(visit(phone=True))
    player.forces.get_by_role("button", name="Several").tap()
    for row in player.forces.get_by_role("button", name=re.compile(r"^Gun \d")).all():
        row.tap()
    player.button("Done (2)").tap()
    player.button("Fire").tap()
    player.click_map(5.2, 3.0)
    expect(player.orders.get_by_role("alert")).to_contain_text("Danger close. Scout 1 is within")
    expect(player.odds).to_be_in_viewport(ratio=1)
    confirm = player.button("Confirm danger close")
    expect(confirm).to_be_in_viewport(ratio=1)
    assert confirm.bounding_box()["height"] >= 40
    assert player.page.locator("html").evaluate("page => page.scrollWidth") == 390
    confirm.tap()
    for gun in ("Gun 1", "Gun 2"):
        expect(player.unit(gun)).to_contain_text("Fire 1 at 5.")


def test_the_page_skips_unknown_kinds_and_says_when_its_version_is_wrong(visit):
    player = visit()
    version = {}

    def relay(socket) -> None:
        def pass_on(data: bytes) -> None:
            reply = from_a_newer_server(msgpack.unpackb(data))
            socket.send(msgpack.packb({"type": "gossip"}))
            socket.send(msgpack.packb(reply))

        line = socket.connect_to_server()
        line.on_message(pass_on)
        socket.on_message(lambda data: line.send(msgpack.packb(msgpack.unpackb(data) | version)))

    player.page.route_web_socket(re.compile("/ws/"), relay)
    player.page.reload()
    player.press("Fight the bot")
    for _ in range(2):
        play_window(player)
    expect(player.log).not_to_contain_text("undefined")
    expect(player.forces).not_to_contain_text("undefined")

    version["v"] = 999
    player.page.reload()
    expect(player.page.get_by_role("alert")).to_contain_text("protocol version")
