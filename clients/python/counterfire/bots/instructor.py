"""The enemy in the guided first battle. Anywhere else it fights as the veteran does."""

from typing import Final

from counterfire import orders
from counterfire.bots.veteran.commander import Veteran
from counterfire.game import Game
from counterfire_protocol.briefing import SideBrief
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Unit

_LESSON: Final = ("first-battle", 1)  # the scenario, and the side that it plays there
_REMIND_TURNS: Final = 40  # of silence; a firing position is forgotten not long after
_LATEST_ANSWER_TURNS: Final = 12


class Instructor(Veteran):
    """It holds its fire until it loses a vehicle, and then lets itself be heard.

    From then on it answers each shot that it hears, late enough to miss a gun that moves at once.
    It does not move after an answer, and so can be found and destroyed. It never goes for points.
    """

    def __init__(self) -> None:
        self._heard_to: int | None = None  # shots up to this turn need no answer
        self._next_show = 0

    async def orders(self, game: Game) -> list[Order]:
        briefing = await game.briefing()
        if (briefing["name"], game.side) != _LESSON:
            return await super().orders(game)
        view = game.view
        by_role = {briefing["types"][unit.type]["role"]: unit for unit in view.units.values()}
        gun = by_role.get("artillery")
        unharmed = "tractor" in by_role and "scout" in by_role
        if gun is None or (unharmed and self._heard_to is None):
            return []
        if self._heard_to is None:
            self._heard_to = view.turn + briefing["window_turns"]
        shots = [
            (contact.last_turn or view.turn, contact.id)
            for contact in view.contacts.values()
            if contact.nature == "firing-position"
        ]
        turn, latest = max(shots, default=(0, 0))
        if turn > self._heard_to:
            self._heard_to, self._next_show = turn, view.turn + _REMIND_TURNS
            return await _answer(game, gun, view.contacts[latest], briefing["window_turns"])
        if gun.plan or view.turn < self._next_show:
            return []
        self._next_show = view.turn + _REMIND_TURNS
        return _show_itself(gun, briefing["sides"][game.side])


def _show_itself(gun: Unit, side: SideBrief) -> list[Order]:
    """One round on empty ground, and away to the other end of its zone."""
    mark, zone = side["surveyed"][0], side["zones"][gun.zone]
    return [
        orders.fire(gun, (mark["x"], mark["y"])),
        orders.move(gun, (gun.x, zone["south"] + zone["north"] - gun.y), then=True),
        orders.emplace(gun, then=True),
    ]


async def _answer(game: Game, gun: Unit, target: Contact, wait: int) -> list[Order]:
    options: list[Order] = [
        orders.fire(gun, target, impact_turn=game.view.turn + delay, danger_close=True)
        for delay in range(wait, _LATEST_ANSWER_TURNS)
    ]
    forecasts = await game.preview(options)
    return [order for order, told in zip(options, forecasts, strict=True) if "fire" in told][:1]
