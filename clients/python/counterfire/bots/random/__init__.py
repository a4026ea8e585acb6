"""Any legal order, at random."""

from typing import Final

from counterfire.bot import Bot
from counterfire.bots.random.buyer import buy_force
from counterfire.bots.random.clerk import Clerk
from counterfire.game import Game
from counterfire_protocol.orders import Order

_ORDERS_A_UNIT: Final = (0, 1, 1, 2)
_MOST_ORDERS: Final = 128  # so many of the longest fit in one message
_UNDOING: Final = 0.1  # of windows


class Random(Bot):
    async def orders(self, game: Game) -> list[Order]:
        if game.view.defeated:
            return []
        if game.purse and not game.purse["mustered"]:
            await buy_force(game, game.purse)
        clerk = Clerk(game, await game.briefing(), await game.types())
        if clerk.dice.random() < _UNDOING:
            regretted = await _draw_up(game, clerk)
            if regretted and len(await game.order(regretted)) < len(regretted):
                await game.undo()
        return await _draw_up(game, clerk)


async def _draw_up(game: Game, clerk: Clerk) -> list[Order]:
    """A form that is refused is filled in once more, or the fussy kinds would seldom be given."""
    forms = [
        (unit, clerk.pick_form(unit))
        for unit in game.units
        for _ in range(clerk.dice.choice(_ORDERS_A_UNIT))
    ]
    drafts = [clerk.fill(unit, form) for unit, form in forms]
    told = await game.preview(drafts)
    allowed = [draft for draft, f in zip(drafts, told, strict=True) if "refusal" not in f]
    again = [clerk.fill(*form) for form, f in zip(forms, told, strict=True) if "refusal" in f]
    return [*allowed, *await game.allowed(again)][:_MOST_ORDERS]
