"""Matches that are played the same way on any copy of their store, and what they are sent."""

from collections.abc import Awaitable, Callable, Sequence
from random import Random
from typing import Any

from counterfire_protocol.codec import pack, unpack
from counterfire_protocol.longhand import read_reply
from counterfire_protocol.shorthand import ShortWindow
from fuzzing import require
from heckling.line import Line
from heckling.messages import Author

Tokens = dict[str, list[str]]  # of each match's seats


async def seat_bystanders(url: str, scenarios: Sequence[str]) -> Tokens:
    tokens: Tokens = {}
    lobby = await Line.open(url)
    for scenario in scenarios:
        created = await lobby.ask("create", scenario=scenario, clock_ms=24 * 3600 * 1000)
        for invite in created["invites"]:
            line = await Line.open(url, created["match"])
            welcome = await line.ask("join", invite=invite, name="Ann", nonce="n" * 16)
            tokens.setdefault(created["match"], []).append(welcome["token"])
            line.drop()
    lobby.drop()
    return tokens


async def play(
    url: str, tokens: Tokens, windows: int, pace: Callable[[float], Awaitable[None]] | None = None
) -> list[list[bytes]]:
    """Every message that each seat gets. `pace` waits until that share of the run has passed."""
    tables = [[await _sit(url, match, token) for token in tokens[match]] for match in tokens]
    lines = [line for table in tables for line, _ in table]
    for window in range(windows):
        if pace:
            await pace(window / (windows - 1))
        tables = [table for table in tables if not await _play_window(table, window)]
    for line in lines:
        await line.ask("coverage")  # whatever was sent unasked comes before this reply
    for line in lines:
        line.drop()
    return [[*map(without_clock, line.heard)] for line in lines]


def compare(quiet: list[list[bytes]], heckled: list[list[bytes]]) -> None:
    for expected, got in zip(quiet, heckled, strict=True):
        for one, other in zip(expected, got, strict=False):
            if one != other:
                require(False, "A bystander was sent something else.", unpack(one), unpack(other))
        require(len(expected) == len(got), "A bystander was sent more messages, or fewer.")


async def _sit(url: str, match: str, token: str) -> tuple[Line, Author]:
    line = await Line.open(url, match)
    welcome = await line.ask("resume", token=token)
    author = Author(Random(welcome["seat"]))
    author.see(welcome["snapshot"])
    return line, author


async def _play_window(table: list[tuple[Line, Author]], window: int) -> dict[str, Any] | None:
    """One seat at a time, so that the server meets them in the same order. Returns any result."""
    for line, author in table:
        orders = [order for _ in range(20) for order in author.request("orders", 0, 0)["orders"]]
        await line.ask("preview", orders=orders[:4])
        await line.ask("orders", window=window, orders=orders, ready=True)
    for line, _ in table:
        await line.ask("timetable", units=[])  # which is answered after the window is sent
    last = next(m for m in map(read_reply, reversed(line.heard)) if m["type"] == "window")
    require(last["window"] == window + 1, "A bystander's window did not resolve.")
    return last.get("result")


def without_clock(data: bytes) -> bytes:
    """The time of day is all that may differ."""
    message = unpack(data)
    if isinstance(message, list):
        window = ShortWindow(*message)
        return data.replace(pack(window.due), pack(0), 1) if window.due else data
    for field in "now", "due":
        if time := message.get(field):
            data = data.replace(pack(field) + pack(time), pack(field) + pack(0))
    return data
