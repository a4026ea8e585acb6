"""A replay file, opened in the page with no match on the server."""

import re
import zlib

from playwright.sync_api import expect

from support.replays import MARKUP, SPOILT, rebuilt, skirmish

DROP = """(bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(bytes)], "dropped"));
    const drag = (type) => new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true });
    return ["dragover", "drop"].map((type) => document.body.dispatchEvent(drag(type)));
}"""


def briefed(**changes):
    return rebuilt(lambda head, *rest: [head | {"briefing": head["briefing"] | changes}, *rest])


def charted(**changes):
    chart = {"width": 40, "height": 40, "cell": 1000, "grounds": ["open"], "looks": ["open"]}
    layers = {"heights": zlib.compress(bytes(3200)), "ground": zlib.compress(bytes(1600))}
    return briefed(chart=chart | layers | changes)


def choose(player, file, data):
    file.write_bytes(data)
    with player.page.expect_file_chooser() as chooser:
        player.press("Open a replay")
    chooser.value.set_files(file)


def test_a_file_shows_each_windows_orders_and_refusals(visit, server, tmp_path):
    player = visit()
    page = player.page
    expect(player.button("Fight the bot")).to_be_visible()
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    choose(player, tmp_path / "game.replay", skirmish())

    def lines(name):
        return page.get_by_role("region", name=name).get_by_role("listitem")

    expect(lines("Side 0's deployment")).to_have_text(["Gun 1 Deploy at 0.60E 0.50N"])
    expect(lines("Side 0's orders")).to_have_text(
        ["Gun 1 Cover Taken back.", "Gun 1 Fire at 2.00E 2.50N · 2 rounds"]
    )
    expect(lines("Side 1's orders")).to_have_count(0)
    player.press("Truth")
    expect(lines("Side 1's orders")).to_have_text([f"{MARKUP} 1 Emplace"])

    player.press("Next window")
    expect(page.get_by_test_id("moment")).to_have_text("Turn 5 of 85")
    expect(lines("Side 0's orders")).to_have_text(
        [re.compile(r"Gun 1 Radar on Refused\. .*radar"), "Gun 1 Move to 0.90E 0.50N"]
    )
    page.get_by_role("slider").fill("8")
    lines("Side 0's orders").last.click()
    expect(page.get_by_test_id("moment")).to_have_text("Turn 5 of 85")
    expect(player.button("Side 0's view")).to_have_attribute("aria-pressed", "true")
    for key in ("2", "End"):
        page.keyboard.press(key)
    expect(lines("Side 1's orders")).to_have_text(["twin Resign"])
    page.keyboard.press("p")
    expect(page.get_by_test_id("window")).to_contain_text("Window 17")
    assert sockets == []

    # Another can be dropped over it, and the browser must not leave the page for the file.
    assert page.evaluate(DROP, list(briefed(title=MARKUP)(skirmish()))) == [False, False]
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"{MARKUP} · Side 0 wins")
    player.press("Summary", "Back")
    expect(player.button("Fight the bot")).to_be_visible()


def test_a_file_that_cannot_be_read_says_why(visit, tmp_path):
    player = visit(phone=True)
    only_drawn = {
        "wide map": (charted(width=1_000_000), "damaged"),
        "map bomb": (charted(heights=zlib.compress(bytes(20_000_000))), "damaged"),
        "odd objectives": (briefed(objectives=7), "damaged"),
    }
    for name, (spoil, reason) in (SPOILT | only_drawn).items():
        choose(player, tmp_path / name, spoil(skirmish()))
        expect(player.page.get_by_role("alert")).to_contain_text(re.compile(f"{name}: .*{reason}"))
    choose(player, tmp_path / "sound", charted()(skirmish()))
    expect(player.map).to_be_visible()
    assert player.fits()
