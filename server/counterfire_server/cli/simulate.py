"""`counterfire simulate`."""

from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import track

from counterfire_arena import Fixture
from counterfire_arena.games import BotError
from counterfire_arena.series import play_series
from counterfire_arena.tally import Tally
from counterfire_engine import is_compiled
from counterfire_server.cli.output import CommandError
from counterfire_server.cli.players import load_bot


def simulate_games(
    fixture: Fixture,
    names: list[str],
    seeds: range,
    swap: bool,
    jobs: int | None,
    replay: Path | None,
) -> dict[str, Any]:
    bots = [load_bot(name) for name in names]
    seats = len(fixture.seat_sides)
    if len(bots) not in (1, seats):
        raise CommandError(f"That scenario has {seats} seats. Give --bots one name, or {seats}.")
    tally = Tally(fixture, dict(zip(bots, names, strict=True)))
    seated = bots * (seats // len(bots))
    games = play_series(fixture, seated, seeds, swap=swap, jobs=jobs, keep_first=bool(replay))
    errors = Console(stderr=True)
    quiet = not errors.is_terminal
    try:
        for game in track(
            games, "Playing", len(seeds), console=errors, transient=True, disable=quiet
        ):
            tally.add(game)
            if replay and game.replay:
                _save(replay, game.replay)
    except BotError as error:
        raise CommandError(str(error)) from None
    except BrokenProcessPool:
        raise CommandError("A process ended in mid-game. Find the cause with --jobs 1.") from None
    return tally.figures() | {"compiled": is_compiled()}


def in_words(figures: dict[str, Any]) -> dict[str, Any]:
    """The details come first, so that the win rates are what is left on the screen."""
    details = ("events", "orders", "refusals", "digest", "compiled", "endings")
    told = {name: figures[name] for name in details if figures[name] != {}}
    told["first contact"] = "window " + _spread(figures["first_contact"])
    told["windows"] = f"{_spread(figures['windows'])}, {figures['quiet']:.0%} of them quiet"
    told |= {"games": figures["games"], "draws": figures["draws"]}
    for name, won in [*figures["sides"].items(), *figures["bots"].items()]:
        told[f"{name} won"] = (
            f"{won['wins']}, or {won['rate']:.0%} "
            f"({won['low']:.0%} to {won['high']:.0%}, with 95% confidence)"
        )
    return told


def _spread(figures: dict[str, int]) -> str:
    low, high = figures["low"], figures["high"]
    return str(figures["median"]) + (f" ({low} to {high} in most games)" if low != high else "")


def _save(file: Path, replay: bytes) -> None:
    try:
        file.write_bytes(replay)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
