"""A bot is a class with one method. The same class plays over the network and offline."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterable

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
    """Let a bot play a seat to the end of the match."""
    async for _ in game.windows():
        try:
            for refusal in await game.order(await bot.orders(game), ready=True):
                log.info("Order %d was refused: %s", refusal["index"], refusal["text"])
        except RequestError as error:
            if error.code not in ("stale_window", "match_over"):
                raise
    assert game.result is not None
    return game.result
