"""Plays through the page as a person would: by what it shows, with real clicks."""

import re

from playwright.sync_api import Locator, Page, expect

PATIENCE_MS = 20_000
NARROW_PX = 980
CROSSROADS = (6.4, 6.4)
MEADOW = (5.0, 7.8)


class Player:
    """Places are kilometres east and north, as the page gives them."""

    def __init__(self, page: Page, touch: bool = False) -> None:
        self.page = page
        self.touch = touch
        self.map = page.get_by_role("img", name="Map")
        self.turn = page.get_by_test_id("turn")
        self.odds = page.get_by_test_id("odds")
        self.players = page.get_by_role("list", name="Players")
        self.dialog = page.get_by_role("dialog")

    def panel(self, name: str) -> Locator:
        """On a phone, this turns to the panel's tab."""
        if self.page.viewport_size["width"] <= NARROW_PX:
            tab = self.page.get_by_role("navigation", name="Panels").get_by_role(
                "button", name=name
            )
            if tab.get_attribute("aria-expanded") == "false":
                tab.click()
        return self.page.get_by_role("region", name=name)

    @property
    def forces(self) -> Locator:
        return self.panel("Forces")

    @property
    def orders(self) -> Locator:
        return self.panel("Orders")

    @property
    def contacts(self) -> Locator:
        return self.panel("Contacts")

    @property
    def log(self) -> Locator:
        return self.panel("Log")

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names: str) -> None:
        for name in names:
            self.button(name).click()

    def enter(self, name: str, button: str) -> None:
        self.page.get_by_label("Your name").fill(name)
        self.press(button)
        expect(self.map).to_be_visible()

    def link(self, label: str) -> str:
        field = self.page.get_by_label(label)
        expect(field).to_have_value(re.compile("#join/"))
        return field.input_value()

    def unit(self, name: str) -> Locator:
        return self.forces.get_by_role("button").filter(has=self.page.get_by_text(name, exact=True))

    def fits(self) -> bool:
        """Whether the page, its top bar and any dialog need no sideways scrolling."""
        return self.page.locator("html, .top-bar, dialog").evaluate_all(
            "boxes => boxes.every((box) => box.scrollWidth <= box.clientWidth)"
        )

    def place_under(self, x: float, y: float) -> tuple[float, float]:
        """Read the grid reference at a pixel of the page."""
        readout = self.page.get_by_test_id("pointer")
        self.page.mouse.move(0, 0)
        expect(readout).to_be_hidden()
        self.page.mouse.move(x, y)
        east, north = re.findall(r"\d+\.\d+", readout.inner_text())[:2]
        return float(east), float(north)

    def centre(self) -> tuple[float, float]:
        box = self.map.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def pixel_of(self, east: float, north: float) -> tuple[float, float]:
        x, y = self.centre()
        reach = min(150, self.map.bounding_box()["height"] // 3)
        left, middle = self.place_under(x - reach, y)
        right, _ = self.place_under(x + reach, y)
        scale = 2 * reach / (right - left)
        return x - reach + (east - left) * scale, y - (north - middle) * scale

    def click_map(self, east: float, north: float) -> None:
        click = self.page.touchscreen.tap if self.touch else self.page.mouse.click
        click(*self.pixel_of(east, north))

    def order(self, unit: str, tool: str, place: tuple[float, float]) -> None:
        self.unit(unit).click()
        self.orders.get_by_role("button", name=tool, exact=True).click()
        self.click_map(*place)

    def position(self) -> tuple[float, float]:
        """Where the chosen unit stands."""
        heading = self.orders.get_by_role("heading").inner_text()
        east, north = re.findall(r"\d+\.\d+", heading)[-2:]
        return float(east), float(north)


def play_window(*players: Player) -> None:
    before = players[0].turn.text_content()
    for player in players:
        player.press("Ready")
    for player in players:
        expect(player.turn).not_to_have_text(before)
