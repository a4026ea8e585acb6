"""A bot is a class with one method. The same class plays over the network and offline."""

import logging
import traceback
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import aclosing
from pathlib import Path

from counterfire.game import Game
from counterfire_protocol.errors import RequestError
from counterfire_protocol.orders import Order
from counterfire_protocol.replies import Result

log = logging.getLogger(__name__)


class Bot(ABC):
    """One instance plays one seat. After a server restart, a fresh one takes over mid-match."""

    @abstractmethod
    async def orders(self, game: Game) -> Iterable[Order]:
        """The orders for the window that has just opened, from `game.view` and `game.preview`."""


async def play(bot: Bot, game: Game) -> Result:
    """Let a bot play a seat to the end of the match. Once the seat is out, it only waits."""
    async with aclosing(game.windows()) as windows:
        async for view in windows:
            await game.declare()
            if not (game.resigned or view.defeated):
                await _play_window(bot, game)
    assert game.result is not None
    return game.result


async def _play_window(bot: Bot, game: Game) -> None:
    try:
        for refusal in await game.order(await bot.orders(game), ready=True):
            log.info("Order %d was refused: %s", refusal["index"], refusal["text"])
    except RequestError as error:
        resigned = error.code == "forbidden" and game.resigned
        if not resigned and error.code not in ("stale_window", "match_over"):
            raise


def describe_failure(bot: type[Bot], error: Exception, game: Game | None = None) -> str:
    """Names the window, and the last line of the bot's own package that the error came through."""
    package = bot.__module__.partition(".")[0]
    lines = [
        f", at line {line} of {Path(frame.f_code.co_filename).name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] == package
    ]
    when = f"in window {game.window}" if game else "to start"
    return f"{bot.__name__} failed {when}{''.join(lines[-1:])}: {type(error).__name__}: {error}"
