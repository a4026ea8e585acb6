"""Any legal order, at random. It fills in the briefing's forms, so it knows no order by name."""

from random import Random as Dice
from typing import Any, Final, cast

from counterfire.bot import Bot
from counterfire.game import Game
from counterfire_protocol.bounds import MAX_ORDERS
from counterfire_protocol.briefing import Blank, Briefing, Form, TypeBrief
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

_ORDERS_A_UNIT: Final = (0, 1, 1, 2)
_STRIDE_WINDOWS: Final = 4


class Random(Bot):
    async def orders(self, game: Game) -> list[Order]:
        if game.view.defeated:
            return []
        clerk = _Clerk(game, await game.briefing(), await game.types())
        drafts = [
            clerk.draft(unit)
            for unit in game.units
            for _ in range(clerk.dice.choice(_ORDERS_A_UNIT))
        ]
        return (await game.allowed(drafts))[:MAX_ORDERS]


class _Clerk:
    def __init__(self, game: Game, briefing: Briefing, types: dict[str, TypeBrief]) -> None:
        self.game = game
        self.briefing = briefing
        self.types = types
        self.dice: Dice = game.dice()

    def draft(self, unit: Unit) -> Order:
        forms = self.types[unit.type]["forms"]
        later = [form for form in forms if not form["deployment"]]
        form = self.dice.choice(later if self.game.window and later else forms)
        order: dict[str, Any] = {"kind": form["kind"], "unit": unit.id, **form["fixed"]}
        for blank in form["blanks"]:
            if not (blank.get("optional") and self._coin()):
                order |= self._fill(unit, form, blank)
        if form["queues"] and self._coin():
            order["then"] = True
        return cast(Order, order)

    def _coin(self) -> bool:
        return self.dice.random() < 0.5

    def _fill(self, unit: Unit, form: Form, blank: Blank) -> dict[str, Any]:
        dice, name = self.dice, blank["name"]
        match blank["input"]:
            case "place":
                return self._in_zone(unit) if form["deployment"] else self._place(unit)
            case "switch":
                return {name: self._coin()}
            case "length" | "count":
                return {name: dice.randint(blank["least"], blank["most"])}
            case "choice":
                return {name: dice.choice(blank["choices"])["value"]}
            case "unit":
                return {name: dice.choice(self.game.units).id}
            case "reactions":
                return {name: [r for r in self.types[unit.type]["reactions"] if self._coin()]}
            case "mission":
                return self._mission(unit)

    def _in_zone(self, unit: Unit) -> dict[str, Any]:
        zone = self.briefing["sides"][self.game.side]["zones"][unit.zone]
        pick = self.dice.randint
        return {"x": pick(zone["west"], zone["east"]), "y": pick(zone["south"], zone["north"])}

    def _place(self, unit: Unit, reach: int | None = None) -> dict[str, Any]:
        stride = self.types[unit.type]["speed"] * self.briefing["window_turns"] * _STRIDE_WINDOWS
        reach = stride if reach is None else reach
        x, y = (max(0, here + self.dice.randint(-reach, reach)) for here in (unit.x, unit.y))
        return {"x": x, "y": y}

    def _mission(self, unit: Unit) -> dict[str, Any]:
        weapons = self.types[unit.type]["weapons"]
        mount = self.dice.randrange(len(weapons))
        weapon = weapons[mount]
        mission: dict[str, Any] = {"mount": mount, "danger_close": self._coin()}
        if self.game.view.contacts and self._coin():
            return mission | {"contact": self.dice.choice(list(self.game.view.contacts))}
        return mission | self._place(unit, max(weapon["max_range"], weapon["direct_range"]) // 2)
