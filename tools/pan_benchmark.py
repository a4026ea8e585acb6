"""Measures the map's frame times in a crowded battle, in Chromium against a real server.

`python tools/pan_benchmark.py` needs the page to be built. A frame's work is the time for which
it holds the main thread: script, style and paint. Its gap is the time until the next frame begins.
Both grow when other programs want the processor; the main thread's CPU time does not.
"""

import argparse
import asyncio
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

import counterfire

PATIENCE_MS = 90_000

# The pointer is moved from inside the page, once a frame, so that the driver's pace plays no part.
# A message posted as a frame begins arrives once that frame has been painted.
MEASURE = """async (map, { gesture, seconds, x, y }) => {
  const send = (Kind, type, details) => map.dispatchEvent(
    new Kind(type, { clientX: x, clientY: y, pointerId: 1, pointerType: "mouse", ...details }));
  const gestures = {
    pan: (n) => send(PointerEvent, "pointermove",
      { clientX: x + 300 * Math.sin(n / 24), clientY: y + 200 * Math.sin(n / 16) }),
    zoom: (n) => n % 6 || send(WheelEvent, "wheel", { deltaY: n % 60 < 30 ? 100 : -100 }),
    watch: () => {},
  };
  const [work, gaps] = [[], []];
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => work.push(performance.now() - data);
  await new Promise((done) => {
    const end = performance.now() + 1000 * seconds;
    let last;
    const frame = () => {
      const now = performance.now();
      if (last) gaps.push(now - last);
      last = now;
      if (now > end) return done();
      requestAnimationFrame(frame);
      port2.postMessage(now);
      gestures[gesture](gaps.length);
    };
    requestAnimationFrame(frame);
  });
  return { work, gaps };
}"""


@contextmanager
def serving() -> Iterator[str]:
    """A server whose `crowd` is the reference battle, with room for the largest sides."""
    reference = (files("counterfire_engine") / "content/scenarios/reference.toml").read_text()
    crowd = re.sub(r"max_units = \d+", "max_units = 1000", reference)
    with tempfile.TemporaryDirectory() as home:
        scenarios = Path(home, "content", "scenarios")
        scenarios.mkdir(parents=True)
        (scenarios / "crowd.toml").write_text(crowd.replace("window_turns = 1", "window_turns = 3"))
        flags = ["--port", "0", "--data", f"{home}/data", "--content", f"{home}/content"]
        command = [sys.executable, "-m", "counterfire_server", "serve", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield re.findall(r"http://\S+", server.stdout.readline())[0]
            finally:
                server.kill()


def measure(page: Page, title: str, gesture: str, seconds: float = 5) -> None:
    chart = page.get_by_role("img", name="Map").element_handle()
    box = chart.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if gesture == "pan":
        page.mouse.move(x, y)
        page.mouse.down()
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    times = chart.evaluate(MEASURE, {"gesture": gesture, "seconds": seconds, "x": x, "y": y})
    metrics = {one["name"]: one["value"] for one in tools.send("Performance.getMetrics")["metrics"]}
    tools.detach()
    if gesture == "pan":
        page.mouse.up()
    figures = [
        figure
        for series in (times["work"], times["gaps"])
        for figure in (
            statistics.median(series),
            statistics.quantiles(series, n=20)[-1],
            max(series),
        )
    ]
    figures.append(1000 * metrics["TaskDuration"] / len(times["gaps"]))
    print(f"{title:<16}" + "".join(f"{figure:8.1f}" for figure in figures), flush=True)


def play(page: Page, link: str, windows: int) -> None:
    page.goto(link)
    page.get_by_label("Your name").fill("Benchmark")
    page.keyboard.press("Enter")
    turn = page.get_by_test_id("turn")
    for _ in range(windows):
        before = turn.text_content()
        page.get_by_role("button", name="Ready", exact=True).click()
        expect(turn).not_to_have_text(before, timeout=PATIENCE_MS)


def settle(page: Page, *keys: str) -> None:
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_timeout(600)
    expect(page.locator("[aria-busy=true]")).to_have_count(0, timeout=PATIENCE_MS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--units", type=int, default=250, help="units on each side, up to 1000")
    parser.add_argument("--screenshot", type=Path, help="where to save a picture of the crowd")
    options = parser.parse_args()
    with serving() as url:
        match = counterfire.create(url, "crowd", bots=[None, "veteran"], units=options.units)
        link = asyncio.run(match)[0].link
        with sync_playwright() as playwright:
            found = shutil.which("chromium") or shutil.which("chromium-headless-shell")
            path = found or os.environ.get("CHROMIUM")
            page = playwright.chromium.launch(executable_path=path).new_page()
            page.set_viewport_size({"width": 1280, "height": 800})
            page.set_default_timeout(PATIENCE_MS)
            play(page, link, windows=3)
            page.wait_for_timeout(6000)
            print(f"{options.units} units a side; milliseconds a frame")
            print(f"{'work':>24}{'gap':>24}{'CPU':>24}")
            print(" " * 16 + f"{'median':>8}{'p95':>8}{'worst':>8}" * 2 + f"{'mean':>8}")
            measure(page, "at rest", "watch", 2)
            measure(page, "panning", "pan")
            settle(page, "0", "+", "+")
            measure(page, "panning closer", "pan")
            measure(page, "zooming", "zoom")
            settle(page, "0")
            if options.screenshot:
                page.screenshot(path=options.screenshot)
            page.get_by_role("img", name="Map").click(position={"x": 30, "y": 30})
            page.keyboard.press("Space")
            measure(page, "playback", "watch", 1.8)
            if faults := page.page_errors():
                sys.exit(f"The page failed, so these figures mean nothing: {faults[0]}")


if __name__ == "__main__":
    main()
