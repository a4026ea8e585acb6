"""A real Chromium, and players who each have their own profile in it."""

import os
import shutil
from collections.abc import Callable, Iterator

import pytest
from playwright.sync_api import Browser, expect, sync_playwright

from browser.player import PATIENCE_MS, Player

# Without these, Chromium calls home as it starts.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find_chromium() -> str:
    found = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    path = next(filter(None, found), os.environ.get("CHROMIUM"))
    if not path:
        pytest.fail("Install Chromium, or give its path in the CHROMIUM environment variable.")
    return path


# Playwright keeps an event loop running while it is open, which would break async tests elsewhere.
@pytest.fixture(scope="module")
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium: Browser, server) -> Iterator[Callable[..., Player]]:
    """Open an address in a new profile. The test fails if any page has complained by its end."""
    complaints: list[str] = []

    def open_page(url: str = server.url, *, phone: bool = False) -> Player:
        width, height = (390, 780) if phone else (1280, 800)
        profile = chromium.new_context(viewport={"width": width, "height": height}, has_touch=phone)
        profile.set_default_timeout(PATIENCE_MS)

        def read_console(message) -> None:
            # Chromium reports each attempt to reach a server that a test has killed.
            if message.type in ("error", "warning") and "WebSocket" not in message.text:
                complaints.append(message.text)

        def check_request(request) -> None:
            if not request.url.removeprefix("blob:").startswith(server.url):
                complaints.append(f"Outside request to {request.url}")

        # Breaches of the content security policy arrive as console errors.
        profile.on("console", read_console)
        profile.on("weberror", lambda error: complaints.append(str(error.error)))
        profile.on("request", check_request)
        page = profile.new_page()
        page.goto(url)
        return Player(page, touch=phone)

    yield open_page
    for profile in chromium.contexts:
        profile.close()
    assert complaints == []
