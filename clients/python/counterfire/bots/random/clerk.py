"""Fills in the briefing's forms at random, so a host's own types are played too."""

from math import isqrt
from typing import Any, Final, cast

from counterfire.game import Game
from counterfire_protocol.briefing import Blank, Briefing, Form, TypeBrief, WeaponBrief
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit

Fields = dict[str, Any]

_STRIDE_WINDOWS: Final = 4
_SELDOM: Final = 0.2
_MOST_ROUNDS: Final = 8  # of a mission, or a launcher's rate if that is more
_MOST_AIM: Final = 12
_LATEST_IMPACT: Final = 30  # turns from now


class Clerk:
    def __init__(self, game: Game, briefing: Briefing, types: dict[str, TypeBrief]) -> None:
        self.game = game
        self.briefing = briefing
        self.types = types
        self.dice = game.dice()

    def pick_form(self, unit: Unit) -> Form:
        forms = self.types[unit.type]["forms"]
        later = [form for form in forms if not form["deployment"]]
        return self.dice.choice(later if self.game.window and later else forms)

    def fill(self, unit: Unit, form: Form) -> Order:
        order: Fields = {"kind": form["kind"], "unit": unit.id, **form["fixed"]}
        for blank in form["blanks"]:
            if not (blank.get("optional") and self._coin()):
                order |= self._blank(unit, form, blank)
        if form["queues"] and self._coin():
            order["then"] = True
        if self._seldom():
            self._vary(unit, order)
        return cast(Order, order)

    def _coin(self) -> bool:
        return self.dice.random() < 0.5

    def _seldom(self) -> bool:
        return self.dice.random() < _SELDOM

    def _blank(self, unit: Unit, form: Form, blank: Blank) -> Fields:
        dice, name = self.dice, blank["name"]
        match blank["input"]:
            case "place":
                return self._in_zone(unit) if form["deployment"] else self._in_stride(unit)
            case "switch":
                return {name: self._coin()}
            case "length" | "count":
                return {name: dice.randint(blank["least"], blank["most"])}
            case "choice":
                return {name: dice.choice(blank["choices"])["value"]}
            case "unit":
                return {name: self._partner(unit, blank["types"]).id}
            case "reactions":
                return {name: [r for r in self.types[unit.type]["reactions"] if self._coin()]}
            case "mission":
                return self._mission(unit)

    def _vary(self, unit: Unit, order: Fields) -> None:
        """What the protocol allows and no form offers."""
        kind = self.types[unit.type]
        match order["kind"]:
            case "move":
                order["near"] = self._coin()
            case "cease" if unit.mounts:
                order["mount"] = self.dice.randrange(len(unit.mounts))
            case "screen":
                order |= {"on": self._coin(), "screen": self.dice.choice(kind["screens"])}
            case "drop" | "fuse":
                order.pop(self.dice.choice(["mount", "munition", "size"]), None)

    def _partner(self, unit: Unit, types: list[str]) -> Unit:
        """The nearest, since it must stand close by."""
        fit = [u for u in self.game.units if {u.type, self.types[u.type]["looks_like"]} & {*types}]
        free = [other for other in fit if other.towed_by != unit.id]
        return min(free, key=lambda u: abs(u.x - unit.x) + abs(u.y - unit.y), default=unit)

    def _in_zone(self, unit: Unit) -> Fields:
        if self._seldom():  # side by side, so that some can be towed or carried
            beside = self.dice.choice([u for u in self.game.units if u.zone == unit.zone])
            return {"x": beside.x, "y": beside.y}
        zone = self.briefing["sides"][self.game.side]["zones"][unit.zone]
        pick = self.dice.randint
        return {"x": pick(zone["west"], zone["east"]), "y": pick(zone["south"], zone["north"])}

    def _in_stride(self, unit: Unit) -> Fields:
        if self._seldom() and (goals := self.briefing["objectives"]):  # where the sides meet
            goal = self.dice.choice(goals)
            return self._around(goal["x"], goal["y"], goal["radius"])
        stride = self.types[unit.type]["speed"] * self.briefing["window_turns"] * _STRIDE_WINDOWS
        return self._around(unit.x, unit.y, stride)

    def _around(self, x: int, y: int, reach: int) -> Fields:
        chart, pick = self.briefing["chart"], self.dice.randint
        east, north = (chart["cell"] * cells - 1 for cells in (chart["width"], chart["height"]))
        return {
            "x": min(max(x + pick(-reach, reach), 0), east),
            "y": min(max(y + pick(-reach, reach), 0), north),
        }

    def _mission(self, unit: Unit) -> Fields:
        dice, weapons = self.dice, self.types[unit.type]["weapons"]
        aimed = [i for i, w in enumerate(weapons) if w["delivery"] not in ("mines", "spray")]
        mount = dice.choice(aimed)
        weapon = weapons[mount]
        reach = max(weapon["max_range"], weapon["direct_range"]) // 2
        mission: Fields = {"mount": mount, "danger_close": self._coin()}
        contacts = self.game.view.enemies if self._coin() else [*self.game.view.contacts.values()]
        if contacts and not self._seldom():
            contact = dice.choice(contacts)
            mission["contact"] = contact.id
            if "surface mount" in contact.signs:
                mission["at_mount"] = self._coin()
        else:
            mission |= self._around(unit.x, unit.y, reach)
        if self._coin():
            rounds = dice.randint(1, max(weapon["rate"], _MOST_ROUNDS))
            squared = weapon["volley"] == "barrage" and self._coin()
            mission["rounds"] = isqrt(rounds) ** 2 if squared else rounds
        if weapon["max_range"] and self._seldom():
            mission["direct"] = self._coin()
        elif weapon["max_range"] and self._seldom():
            mission |= self._timing(unit, weapon, reach)
        return mission | self._settings(weapon)

    def _timing(self, unit: Unit, weapon: WeaponBrief, reach: int) -> Fields:
        timing: Fields = {"rounds": self.dice.randint(1, max(weapon["together"], 1))}
        if self._coin():
            timing["together"] = True
        else:
            timing["impact_turn"] = self.game.view.turn + self.dice.randint(1, _LATEST_IMPACT)
        if self._coin():
            timing["spread"] = [
                self._around(unit.x, unit.y, reach) for _ in range(timing["rounds"] - 1)
            ]
        return timing

    def _settings(self, weapon: WeaponBrief) -> Fields:
        racked = weapon["delivery"] == "bomb" and weapon["volley"] == "barrage"
        choices: dict[str, Any] = {
            "munition": weapon["munitions"],
            "mode": weapon["modes"],
            "link": weapon["links"],
            "pattern": ["line", "area"] if racked else [],
            "power": _span(weapon["settings"]),
            "aim": range(_MOST_AIM + 1) if weapon["family"] == "pool" else [],
        }
        set_to = {
            k: self.dice.choice(among) for k, among in choices.items() if among and self._coin()
        }
        if set_to.get("mode") == "auto" and weapon["bullets"] and self._coin():
            set_to["bullets"] = self.dice.choice(_span(weapon["bullets"]))
        return set_to


def _span(ends: list[int]) -> range:
    return range(ends[0], ends[1] + 1) if ends else range(0)
