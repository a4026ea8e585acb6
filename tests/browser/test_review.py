"""A night on which West loses a unit in every way there is, and the replay that explains it."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from math import dist

import pytest
from playwright.sync_api import expect

import counterfire
from browser.player import Player
from counterfire import METRE, orders

# Callsign, type and place in metres. At night, and so far apart, each is found in only one way.
WEST = [
    ("Gun", "howitzer", (1000, 1000)),
    ("Sniper", "howitzer", (4000, 1000)),
    ("Beacon", "radar", (1000, 11000)),
    ("Picket", "tractor", (4000, 11000)),
    ("Lorry", "tractor", (10000, 4000)),
    ("Walker", "spotter", (10000, 4100)),
    ("Creeper", "tractor", (1000, 8000)),
    ("Hermit", "spotter", (1000, 5000)),
    ("Stray", "spotter", (3000, 3000)),
    ("Cougher", "spotter", (3000, 5000)),
    ("Tinder", "tractor", (3000, 7000)),
    ("Survivor", "spotter", (7000, 11500)),
]
EAST = [
    *[("Gun", "howitzer", (11500, 8000 + 100 * number)) for number in range(9)],
    ("Radar", "radar", (11500, 6000)),
    ("Ear", "sound-post", (4000, 100)),
    ("Ear", "sound-post", (4900, 1000)),
    ("Scout", "scout-car", (100, 11000)),
    ("Scout", "scout-car", (1000, 11900)),
    ("Eye", "spotter", (4000, 11200)),
    ("Post", "seismic-post", (1000, 8200)),
]
# Wide, sure blasts, so that no roll of the dice saves anyone.
CATALOGUE = """
weapons.howitzer = { blast = 450, flash = false }
artillery.scatter = { short = 1, medium = 1, long = 1, extreme = 1 }
units.radar.sensors.radar.error = 30
units.scout-car.sensors.receiver = 1
damage = { burning = "1d10+200", gas = "1d10+200" }
"""


def side(name, forces):
    lines = [
        f'{{ type = "{kind}", callsign = "{callsign}", zone = "All", at = {list(at)}, '
        + ("stock = { gas = 1, incendiary = 1 }, " if kind == "howitzer" else "")
        + "reactions = [] }"
        for callsign, kind, at in forces
    ]
    zone = "{ south_west = [0, 0], north_east = [11950, 11950] }"
    return f'[[sides]]\nname = "{name}"\nzones.All = {zone}\nforces = [{", ".join(lines)}]\n'


CONTENT = {
    "maps/plain.toml": "width = 120\nheight = 120\ncell = 100",
    "catalogue/sure.toml": CATALOGUE,
    "scenarios/shambles.toml": 'title = "Shambles"\ntext = "A bad night."\nmap = "plain"\n'
    'light = "night"\nwindow_turns = 10\nturn_limit = 20\n'
    + side("West", WEST)
    + side("East", EAST),
}
PLACES = {callsign: (x * METRE, y * METRE) for callsign, _, (x, y) in WEST}
STORIES = {
    "Gun 1": r"Gun 1 fired 3 rounds from one place on turns 1.9\..*East's Radar 1 tracked them and "
    r"placed it within 50\sm\..*East's Gun 1 fired at that on turn 11, and the shell landed \d+\sm "
    r"from Gun 1\..*Move after firing",
    "Sniper 1": r"fired 1 round on turn 1\..*Ear \d heard the firing, and crossed bearings",
    "Beacon 1": r"had its radar on\..*Scout \d picked up the beam.*Switch it off",
    "Picket 1": r"East's Eye 1 saw West's Picket 1 standing still on turn 0, from 200\sm away",
    "Lorry 1": r"Radar 1 picked West's Lorry 1 up as a blip.*Keep a hill between",
    "Walker 1": r"fired at Lorry 1 on turn 11.* from Walker 1.*Spread out",
    "Creeper 1": r"Post 1 felt West's Creeper 1 moving.*lost touch.*at its last known place",
    "Hermit 1": r"East had never found Hermit 1\..*fired at bare ground",
    "Stray 1": r"West's own Gun 1 fired at 3.00E 3.00N.*friend and enemy alike",
    "Cougher 1": r"East's Gun 8 fired.*stayed in the gas.*Move out of it",
    "Tinder 1": r"East's Gun 9 fired.*caught fire",
}


async def play_shambles(url):
    """Returns the seat of a spectator of West, as MATCH/SEAT, and its token."""
    invitations = await counterfire.create(url, "shambles")
    async with (
        await counterfire.join(invitations[0], "Ada") as west,
        await counterfire.join(invitations[1], "Bo") as east,
    ):
        invitation = counterfire.Invitation(url, west.match, await west.invite())
        async with await counterfire.join(invitation, "Cy") as spectator:
            seat = f"{spectator.match}/{spectator.seat}", spectator.token
        turns = west.windows(), east.windows()

        async def window(west_orders, east_orders):
            for game, given in (west, west_orders), (east, east_orders):
                assert not await game.order(given, ready=True)
            for each in turns:
                await anext(each, None)

        for each in turns:
            await anext(each)
        await window([], [])
        own = {unit.name: unit for unit in west.view.units.values()}
        x, y = PLACES["Creeper"]
        await window(
            [
                orders.fire(own["Gun 1"], PLACES["Stray"], rounds=3, danger_close=True),
                orders.fire(own["Sniper 1"], (6000 * METRE, 2000 * METRE), direct=True),
                orders.move(own["Creeper 1"], (x + 100 * METRE, y)),
            ],
            [],
        )

        def contact(callsign):
            return min(
                east.view.contacts.values(), key=lambda c: dist((c.x, c.y), PLACES[callsign])
            )

        found = ["Gun", "Sniper", "Beacon", "Picket", "Lorry", "Creeper"]
        missions = [(contact(callsign), "standard") for callsign in found] + [
            (PLACES["Hermit"], "standard"),
            (PLACES["Cougher"], "gas"),
            (PLACES["Tinder"], "incendiary"),
        ]
        guns = [unit for unit in east.view.units.values() if unit.type == "howitzer"]
        await window(
            [],
            [
                orders.fire(gun, target, munition=munition, danger_close=True)
                for gun, (target, munition) in zip(guns, missions, strict=True)
            ],
        )
        return seat


@pytest.fixture
def watch(serve, visit):
    """Opens the finished match's replay as a spectator."""
    url = serve(content=CONTENT).url
    # Playwright's event loop has this thread.
    with ThreadPoolExecutor() as pool:
        seat, token = pool.submit(asyncio.run, play_shambles(url)).result()

    def open_replay(**options) -> Player:
        viewer = visit(url, **options)
        keep = "([key, token]) => localStorage.setItem(key, JSON.stringify(token))"
        viewer.page.evaluate(keep, [f"counterfire/token/{seat}", token])
        viewer.page.goto(f"{url}#play/{seat}")
        viewer.press("Watch the replay")
        return viewer

    return open_replay


def loss(viewer, name):
    losses = viewer.page.get_by_role("region", name="West's losses")
    return losses.get_by_role("button", name=re.compile(f"^{name} .*turn \\d+$")).first


def test_each_loss_is_explained_and_leads_to_its_moments(watch):
    viewer = watch()
    page, moment = viewer.page, viewer.page.get_by_test_id("moment")
    losses = page.get_by_role("region", name="West's losses")
    for name, story in STORIES.items():
        loss(viewer, name).click()
        expect(losses).to_contain_text(re.compile(story))

    loss(viewer, "Gun 1").click()
    losses.get_by_role("button", name="tracked them").click()
    expect(moment).to_have_text("Turn 9 of 20")
    expect(viewer.button("East's view")).to_have_attribute("aria-pressed", "true")
    assert viewer.place_under(*viewer.centre()) == pytest.approx((6.25, 3.5), abs=0.2)

    page.reload()
    expect(moment).to_have_text("Turn 9 of 20")
    expect(losses).to_contain_text("tracked them")

    viewer.press("Orders", "Next window")
    east = page.get_by_role("region", name="East's orders")
    expect(east).to_contain_text(re.compile(r"Gun 1 Fire at C\d+.*Gun 8 Fire at 3.00E 5.00N.*Gas"))

    viewer.press("Summary")
    expect(page.get_by_role("row", name="Units lost")).to_contain_text("11 of 12")
    with page.expect_download() as download:
        viewer.press("Download replay")
    assert download.value.path().stat().st_size > 0


def test_the_timeline_and_the_views_work_by_keys_on_a_phone(watch):
    viewer = watch(phone=True)
    page, moment = viewer.page, viewer.page.get_by_test_id("moment")
    viewer.press("Reports")
    for key, turn in [("End", 20), (",", 19), ("Home", 0), (".", 1)]:
        page.keyboard.press(key)
        expect(moment).to_have_text(f"Turn {turn} of 20")

    pictures = set()
    for key, side in [("2", "East"), ("1", "West")]:
        page.keyboard.press(key)
        expect(page.get_by_role("region", name=re.compile("'s log"))).to_have_attribute(
            "aria-label", f"{side}'s log"
        )
        pictures.add(viewer.map.screenshot())
    expect(page.get_by_role("region", name="West's log")).to_contain_text("Gun 1 fires a round")
    for key in "mt":
        page.keyboard.press(key)
        pictures.add(viewer.map.screenshot())
    assert len(pictures) == 4
    expect(moment).to_have_text("Turn 1 of 20")
    for key, turn in [("ArrowRight", 2), (".", 3)]:
        page.get_by_role("slider").press(key)
        expect(moment).to_have_text(f"Turn {turn} of 20")

    page.get_by_role("slider").fill("15")
    viewer.press("Speed: 1×", "Speed: 2×", "Play")
    expect(moment).to_have_text("Turn 20 of 20")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    viewer.press("Back")
    expect(viewer.button("Replay")).to_be_visible()
