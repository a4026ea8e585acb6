"""The orders and events of the whole artillery war, in the scenario that has them all."""

import re

import msgpack
from playwright.sync_api import expect

from browser.player import Player, play_window
from browser.whole_log import whole_log
from counterfire_protocol.longhand import read_reply
from counterfire_protocol.shorthand import ShortFrame, ShortWindow

FORD = (10.0, 8.0)
CLOUDS = ("smoke", "gas", "flare")


def start(west: Player, opponent: str) -> None:
    west.page.get_by_role("radio", name=re.compile("^Counter-battery")).check()
    west.enter("Ada", opponent)


def test_orders_that_leave_the_plan_standing(visit):
    player = visit()
    start(player, "Fight the bot")

    player.unit("Sound post 1").click()
    expect(player.button("Look")).to_be_visible()
    expect(player.button("Move")).to_have_count(0)

    player.unit("Laser 1").click()
    expect(player.unit("Laser 1")).to_contain_text("Screen on")
    player.press("Screen off")
    expect(player.unit("Laser 1")).not_to_contain_text("Screen on")
    player.press("Screen on")
    expect(player.unit("Laser 1")).to_contain_text("Screen on")

    player.unit("Infantry 1").click()
    player.press("Cover")
    expect(player.unit("Infantry 1")).to_contain_text("Prone")

    player.unit("Gun 1").click()
    for reaction, pressed in [("Answer guns", "true"), ("Displace", "false")]:
        player.press(reaction)
        expect(player.button(reaction)).to_have_attribute("aria-pressed", pressed)
    expect(player.button("Take cover")).to_have_attribute("aria-pressed", "true")
    player.press("Fire")
    expect(player.button("Fire and stay")).to_be_visible()

    player.unit("Tractor 1").click()
    player.press("Tow", "Give the order")
    expect(player.unit("Field gun 1")).to_contain_text("Towed by Tractor 1")
    player.press("Tow")
    player.orders.get_by_role("combobox").select_option(label="None")
    player.press("Give the order")
    expect(player.unit("Field gun 1")).not_to_contain_text("Towed")

    player.unit("Drone 1").click()
    player.press("Climb")
    player.page.get_by_label("Height in metres").fill("5")
    player.press("Give the order")
    expect(player.orders.get_by_role("alert")).to_contain_text("flies between")
    player.page.get_by_label("Height in metres").fill("600")
    player.press("Give the order")
    expect(player.unit("Drone 1")).to_contain_text("climbing to 600 m")


def test_every_way_to_fire(visit):
    """The enemy gives no orders, so that nothing disturbs the guns."""
    west = visit()
    start(west, "Invite a friend")
    east = visit(west.link("Send this link"))
    east.enter("Bo", "Join")

    west.order("Mortar 1", "Fire", FORD)
    west.page.get_by_label("Munition").select_option(label="Smoke (4)")
    expect(west.orders).to_contain_text("blocks sight")
    west.press("Fire and stay")
    expect(west.unit("Mortar 1")).to_contain_text("Fire 1 Smoke at 10.00E 8.00N")

    west.order("Field gun 1", "Fire", (6.0, 7.93))
    west.press("Direct")
    expect(west.orders).to_contain_text("Direct fire")
    west.press("Confirm danger close")
    expect(west.unit("Field gun 1")).to_contain_text("Fire 1 direct at")

    west.order("Gun 3", "Fire", (14.0, 7.0))
    west.press("Together", "2 rounds")
    west.page.get_by_label("Aim each round separately").check()
    expect(west.button("Fire and displace")).to_be_disabled()
    west.click_map(14.0, 9.5)
    west.press("Fire and displace")
    expect(west.unit("Gun 3")).to_contain_text(re.compile("Fire 2 at .* to land together"))

    west.order("Gun 1", "Fire", (14.0, 6.0))
    west.press("Together", "+ Gun 2")
    expect(west.odds).to_contain_text("2 guns land on turn")
    turn = re.search(r"land on turn \d+", west.odds.inner_text())[0]
    west.press("Fire the battery")
    for gun in ("Gun 1", "Gun 2"):
        expect(west.unit(gun)).to_contain_text(turn)

    for _ in range(6):
        play_window(west, east)
    for line in [
        r"Mortar 1 fires a round",
        r"Field gun 1 fires a round",
        r"Gun 1 fires a round",
        r"Gun 2 fires a round",
        r"Gun 3 fires a round \(\d+%\) at 1[34]\.\d+E [67]\.",
        r"Gun 3 fires a round \(\d+%\) at 1[34]\.\d+E 9\.",
        r"Displacing: .*Gun 1",
    ]:
        expect(whole_log(west)).to_contain_text(re.compile(line))
    expect(west.log).not_to_contain_text("gives up")
    west.unit("Mortar 1").click()
    west.press("Fire")
    expect(west.page.get_by_label("Munition")).to_contain_text("Smoke (3)")
    roll = west.log.get_by_text(re.compile(r"Field gun 1, shot on turn \d+"))
    expect(roll).to_be_hidden()
    for line in west.log.get_by_text("Explain").all():
        line.click()
    expect(roll).to_be_visible()


def test_what_the_dice_seldom_bring_is_shown(visit):
    """The news is added to a real window on its way to the page."""
    player = visit()
    ids = {}

    def add_news(data: bytes) -> bytes:
        reply = read_reply(data)
        if reply["type"] == "welcome":
            ids.update({unit["name"]: unit["id"] for unit in reply["snapshot"]["units"]})
        if reply["type"] != "window" or reply["window"] != 2:
            return data
        laser, gun, post = ids["Laser 1"], ids["Gun 1"], ids["Seismic post 1"]
        contact = {"x": 120_000, "y": 90_000, "z": 0, "error": [900, 500, 0], "quality": "blip"}
        contact |= {"last_turn": None, "type": None, "side": None, "rounds": 0, "wrecked": False}
        contact |= {"signs": []}
        news = {  # in full, since `more` can hold any field
            "units": [{"id": gun, "conditions": [["tangled", 19]], "structure": 1}],
            "contacts": [
                contact | {"id": 901, "nature": "vehicle", "z": 3000},
                contact | {"id": 902, "nature": "emitter", "y": 70_000, "quality": "heard"},
                contact | {"id": 903, "nature": "person", "quality": "seen", "last_turn": 3},
            ],
            "scars": [[what, 100_000, 60_000 + 8000 * i, 12] for i, what in enumerate(CLOUDS)],
            "events": [
                ["intercepted", laser],
                ["intercepted", laser],
                ["afflicted", gun, "tangled", 19],
                ["heard", post, 70_000, 80_000, 900, 30, "tremor"],
                ["heard", post, 70_000, 80_000, 450, 10, "mortar"],
            ],
        }
        window = ShortWindow(*msgpack.unpackb(data))
        window.frames.append(ShortFrame(5, 0, 0, [], [], [], [], [], [], more=news))
        return msgpack.packb(window)

    def relay(socket) -> None:
        socket.connect_to_server().on_message(lambda data: socket.send(add_news(data)))

    player.page.route_web_socket(re.compile("/ws/"), relay)
    player.page.reload()
    start(player, "Fight the bot")
    for _ in range(2):
        play_window(player)

    expect(player.unit("Gun 1")).to_contain_text("Tangled to turn 19")
    expect(player.contacts.get_by_role("button", name="C901 Aircraft")).to_contain_text("300 m up")
    expect(player.contacts).to_contain_text("C902 Emitter")
    planted = player.contacts.get_by_role("button", name=re.compile(r"^C90\d"))
    expect(planted).to_contain_text(["C901", "C902", "2 turns ago"])
    expect(player.unit("Gun 1").get_by_role("img", name="health")).to_have_text("1%")
    for line in [
        "Laser 1 shoots down 2 shells.",
        "Gun 1 is tangled until turn 19.",
        "feels a tremor on",
        "hears a mortar on",
    ]:
        expect(whole_log(player)).to_contain_text(line)
