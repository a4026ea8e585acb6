"""Moving about the map by mouse, touch and keys, and what it shows."""

import asyncio
import io
import itertools
import math
import re
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

import counterfire
from browser.player import Player, play_window

KILOMETRE = 1000 * counterfire.METRE


def run(work):
    # Playwright's event loop holds this thread.
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, work).result()


def enter(player: Player) -> Player:
    player.page.get_by_label("Your name").fill("Ada")
    player.page.keyboard.press("Enter")
    expect(player.map).to_have_attribute("aria-busy", "false")
    return player


@pytest.fixture
def start(visit, server):
    def start_battle(scenario: str = "duel", **manner) -> Player:
        (invitation,) = run(counterfire.create(server.url, scenario, bots=[None, "veteran"]))
        return enter(visit(invitation.link, **manner))

    return start_battle


def kilometres_across(player: Player) -> float:
    """The ground under 100 pixels."""
    x, y = player.centre()
    return player.place_under(x + 50, y)[0] - player.place_under(x - 50, y)[0]


def touch(player: Player, *steps: list[tuple[float, float]]) -> None:
    """Put fingers down where the first step says, move them through the rest, and lift them."""
    screen = player.page.context.new_cdp_session(player.page)
    kinds = ["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"]
    for kind, fingers in zip(kinds, [*steps, []], strict=True):
        points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(fingers)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def photograph(player: Player) -> Image.Image:
    player.page.evaluate("new Promise(requestAnimationFrame)")
    return Image.open(io.BytesIO(player.page.screenshot())).convert("L")


def test_the_map_pans_and_zooms_and_a_reload_keeps_the_view(start):
    player = start()
    mouse, keyboard = player.page.mouse, player.page.keyboard
    x, y = player.centre()
    middle, across = player.place_under(x, y), kilometres_across(player)
    assert player.place_under(x, y - 100)[1] - middle[1] == pytest.approx(across, abs=0.03)

    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 90, y + 60, steps=3)
    mouse.up()
    assert player.place_under(x + 90, y + 60) == pytest.approx(middle, abs=0.02)
    mouse.wheel(0, -400)
    assert player.place_under(x + 90, y + 60) == pytest.approx(middle, abs=0.02)
    assert kilometres_across(player) == pytest.approx(across / 2, abs=0.03)

    player.page.reload()
    expect(player.map).to_have_attribute("aria-busy", "false")
    assert player.place_under(x + 90, y + 60) == pytest.approx(middle, abs=0.02)
    assert kilometres_across(player) == pytest.approx(across / 2, abs=0.03)

    keyboard.press("0")
    assert player.place_under(x, y) == pytest.approx(middle, abs=0.02)
    keyboard.down("ArrowRight")
    expect(player.page.get_by_test_id("pointer")).to_contain_text(re.compile(r"^1\d\."))
    keyboard.up("ArrowRight")


def test_fingers_drag_and_pinch(start):
    player = start(phone=True)
    x, y = player.centre()
    middle, across = player.place_under(x, y), kilometres_across(player)

    touch(player, *([(x - gap, y), (x + gap, y)] for gap in (40, 60, 80)))
    assert kilometres_across(player) == pytest.approx(across / 2, abs=0.05)
    assert player.place_under(x, y) == pytest.approx(middle, abs=0.05)
    touch(player, *([(x + far, y - far / 2)] for far in (0, 30, 60)))
    assert player.place_under(x + 60, y - 30) == pytest.approx(middle, abs=0.05)


def test_a_long_press_sends_the_chosen_unit(start):
    player = start(phone=True)
    play_window(player)
    player.unit("Scout 1").click()
    x, y = player.pixel_of(5.5, 8.0)
    screen = player.page.context.new_cdp_session(player.page)
    finger = {"x": x, "y": y}
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(player.orders).to_contain_text("Move to 5.")
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(player.orders.get_by_role("heading")).to_contain_text("Scout 1")


def test_the_keyboard_cursor_gives_an_order(start):
    player = start()
    keyboard, readout = player.page.keyboard, player.page.get_by_test_id("pointer")
    player.unit("Scout 1").press("Enter")
    keyboard.press("m")
    keyboard.press("ArrowUp")
    expect(player.map).to_be_focused()
    first = readout.inner_text()

    keyboard.press("ArrowLeft")
    expect(readout).not_to_have_text(first)
    place = re.match(r"\S+E \S+N", readout.inner_text())[0]
    assert float(place.split("E")[0]) < float(first.split("E")[0])
    keyboard.press("Enter")
    expect(player.unit("Scout 1")).to_contain_text(place)


def test_only_unseen_ground_is_shaded_and_the_choice_is_remembered(visit, server):
    async def survey():
        (invitation,) = await counterfire.create(server.url, "duel", bots=[None, "veteran"])
        async with await counterfire.join(invitation, "Bea") as game:
            spectator = counterfire.Invitation(server.url, game.match, await game.invite())
            return await game.coverage(), spectator.link

    covered, link = run(survey())
    player = enter(visit(link))
    (x, y), per_kilometre = player.pixel_of(0, 0), 100 / kilometres_across(player)
    ground = {True: [], False: []}
    for east, north in itertools.product(range(30_000, 100_000, 1000), repeat=2):
        # The shade's edge is soft, so only places well inside or outside it count.
        around = itertools.product((east - 1000, east + 1000), (north - 1000, north + 1000))
        sight = {covered(place).sight for place in around}
        if len(sight) == 1:
            pixel = x + per_kilometre * east / KILOMETRE, y - per_kilometre * north / KILOMETRE
            ground[sight.pop()].append(pixel)
    shade = player.page.get_by_label("Shade unseen ground")
    player.page.keyboard.press("v")

    def darkening() -> dict[bool, float]:
        shade.check()
        shaded = photograph(player)
        shade.uncheck()
        change = ImageChops.difference(photograph(player), shaded)
        return {seen: median(map(change.getpixel, pixels)) for seen, pixels in ground.items()}

    # The page's own question to the server may still be on its way.
    found = next(found for found in (darkening() for _ in range(10)) if found[False] > 12)
    assert found[True] < 5

    player.page.reload()
    player.press("Layers")
    expect(shade).not_to_be_checked()


def test_units_in_one_place_get_symbols_of_their_own(start):
    player = start("counter-battery")
    mouse, tip = player.page.mouse, player.page.get_by_role("tooltip")
    player.unit("Tractor 1").click()
    place = player.position()
    mouse.move(*player.pixel_of(*place))
    mouse.wheel(0, -1000)
    x, y = player.pixel_of(*place)
    expect(player.map).to_have_attribute("aria-busy", "false")

    on_top = {}
    for reach, twelfth in [(0, 0), *((36, twelfth) for twelfth in range(12))]:
        turn = twelfth * math.tau / 12
        pixel = x + reach * math.cos(turn), y + reach * math.sin(turn)
        mouse.move(*pixel)
        if tip.is_visible():
            on_top[tip.locator("b").first.inner_text()] = pixel
    for name in ("Field gun 1", "Tractor 1"):
        mouse.click(*on_top[name])
        expect(player.orders.get_by_role("heading").first).to_contain_text(name)


def test_the_key_draws_a_sample_of_every_mark(start):
    player = start(phone=True)
    player.press("Key")
    key = player.page.get_by_role("region", name="Key to the map")
    expect(key).to_be_in_viewport(ratio=1)
    samples = key.locator("canvas").evaluate_all("all => all.map((one) => one.toDataURL())")
    assert len(set(samples)) == key.get_by_role("listitem").count() > 30
    player.page.keyboard.press("Escape")
    expect(key).to_be_hidden()
