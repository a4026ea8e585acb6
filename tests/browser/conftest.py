"""A real Chromium, and players who each have their own profile in it."""

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, expect, sync_playwright

from browser.player import PATIENCE_MS, Player
from support.services import Server

# Without these, Chromium calls home as it starts.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find_chromium() -> str:
    """The headless shell comes first: it draws no window around each page, so it is quicker."""
    found = map(
        shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    )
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


@pytest.fixture(scope="module")
def firing_range(tmp_path_factory) -> Iterator[Server]:
    """A server with a host's own scenarios, in which every place is known."""
    content = Path(__file__).with_name("firing_range")
    running = Server("--data", tmp_path_factory.mktemp("data"), "--content", content).start()
    yield running
    running.kill()


@pytest.fixture(scope="session")
def server(tmp_path_factory) -> Iterator[Server]:
    """Shared, since tests only play on it. One that stops a server uses `serve`."""
    running = Server("--data", tmp_path_factory.mktemp("data")).start()
    yield running
    running.kill()


@pytest.fixture
def serve(tmp_path, monkeypatch) -> Iterator[Callable[..., Server]]:
    """Start another server with these flags. `content` is a host's files, as {path: text}."""
    monkeypatch.setenv("COUNTERFIRE_LEASE_MS", "1000")  # what a restart waits after a kill
    servers: list[Server] = []

    def start(*flags: str, content: dict[str, str] | None = None) -> Server:
        home = tmp_path / f"server-{len(servers)}"
        for name, text in (content or {}).items():
            file = home / "content" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        own = ["--content", home / "content"] if content else []
        servers.append(Server(*(flags or ["--data", home / "data"]), *own).start())
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


@pytest.fixture
def visit(chromium: Browser, request) -> Iterator[Callable[..., Player]]:
    """Open an address in a new profile. The test fails if any page has complained by its end."""
    complaints: list[str] = []

    def open_page(url: str = "", *, phone: bool = False, motion: bool = False) -> Player:
        url = url or request.getfixturevalue("server").url
        origin = "/".join(url.split("/")[:3])
        width, height = (390, 780) if phone else (1280, 800)
        profile = chromium.new_context(
            viewport={"width": width, "height": height},
            has_touch=phone,
            reduced_motion="no-preference" if motion else "reduce",
        )
        request.node.addfinalizer(profile.close)  # before its server goes, in mid-download
        profile.set_default_timeout(PATIENCE_MS)

        def read_console(message) -> None:
            # Chromium reports each attempt to reach a server that a test has killed.
            if message.type in ("error", "warning") and "WebSocket" not in message.text:
                complaints.append(message.text)

        def check_request(sent) -> None:
            if not sent.url.removeprefix("blob:").startswith(origin):
                complaints.append(f"Outside request to {sent.url}")

        # Breaches of the content security policy arrive as console errors.
        profile.on("console", read_console)
        profile.on("weberror", lambda error: complaints.append(str(error.error)))
        profile.on("request", check_request)
        page = profile.new_page()
        page.goto(url)
        return Player(page, touch=phone)

    yield open_page
    assert complaints == []
