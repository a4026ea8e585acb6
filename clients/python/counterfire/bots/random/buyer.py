"""Spends a budget at random, on stock units and on designs of its own."""

from random import Random as Dice
from typing import Any, Final, cast, get_args

from counterfire.designs import buy
from counterfire.game import Game
from counterfire_protocol.designs import Design, Drive, Facing, Purchase, Purse, Wares
from counterfire_protocol.errors import RequestError

_TRIES: Final = 3
_LINES: Final = 10
_MOST_A_LINE: Final = 3
_DESIGNS: Final = 3
_CHANGES: Final = 12  # tried on each design
_FEW: Final = 3


async def buy_force(game: Game, purse: Purse) -> None:
    """If no try is allowed, as when a zone has no ground for a unit, the scenario's force stays."""
    dice, wares = game.dice(), await game.workshop()
    for _ in range(_TRIES):
        try:
            await game.muster(await _force(game, dice, wares, purse))
            return
        except RequestError as error:
            if error.code != "bad_force":
                raise


async def _force(game: Game, dice: Dice, wares: Wares, purse: Purse) -> list[Purchase]:
    credits, room = purse["budget"], purse["max_units"]
    force: list[Purchase] = []
    for line in range(_LINES):
        on_sale = [name for name, ware in wares["stock"].items() if ware["price"] <= credits]
        if not on_sale or not room:
            break
        name = dice.choice(on_sale)
        what: str | Design = name
        price = wares["stock"][name]["price"]
        if line < _DESIGNS and (name in wares["designs"] or name in wares["chassis"]):
            what, price = await _design(game, dice, wares, name, credits)
        count = dice.randint(1, min(_MOST_A_LINE, room, credits // price))
        force.append(buy(what, count, dice.choice(purse["zones"])))
        credits -= count * price
        room -= count
    return force


async def _design(
    game: Game, dice: Dice, wares: Wares, name: str, credits: int
) -> tuple[str | Design, int]:
    """A stock unit with each random change that the workshop allows, and its price."""
    design: Design = wares["designs"].get(name, {"name": "Oddity", "chassis": name})
    best: tuple[str | Design, int] = name, wares["stock"][name]["price"]
    for _ in range(_CHANGES):
        changed = cast(Design, {**design, **_change(dice, wares, design)})
        appraisal = await game.appraise(changed)
        if not appraisal["breaches"] and appraisal["price"] <= credits:
            design = changed
            best = design, appraisal["price"]
    return best


def _change(dice: Dice, wares: Wares, design: Design) -> dict[str, Any]:
    chassis, mounts = wares["chassis"][design["chassis"]], design.get("mounts", [])
    if chassis["mounts"] and dice.random() < 0.5:
        kept = dice.sample(mounts, dice.randint(max(len(mounts) - 1, 0), min(len(mounts), 15)))
        return {"mounts": [*kept, _mount(dice, wares, dice.choice([*chassis["mounts"]]))]}
    changes = {
        "equipment": _some(dice, chassis["equipment"]),
        "screens": _some(dice, [*chassis["screen_prices"]]),
        "images": _some(dice, chassis["images"]),
        "armor_coats": dice.randint(0, chassis["coats"]),
        "reflective_paint": dice.random() < 0.5,
    }
    if chassis["carriage"]:
        changes["drive"] = dice.choice(get_args(Drive))
        changes |= {part: dice.random() < 0.5 for part in ("shield", "recoil", "autoloader")}
    return dict([dice.choice([*changes.items()])])


def _mount(dice: Dice, wares: Wares, kind: str) -> dict[str, Any]:
    ware = wares["mounts"][kind]
    weapons = _some(dice, ware["weapons"])[:1]
    mount: dict[str, Any] = {"kind": kind, "weapons": weapons * dice.choice((1, 1, 2, _FEW))}
    if ware["faces"]:
        mount["facing"] = dice.choice(get_args(Facing))
    if ware["concealable"]:
        mount["concealed"] = dice.random() < 0.5
    for name in weapons:
        weapon = wares["weapons"][name]
        if weapon["kit"]:
            mount["kit"] = _some(dice, [*weapon["kit"]])
        if weapon["volleys"]:
            mount["launcher"] = {"volley": dice.choice([*weapon["volleys"]])}
        if weapon["munitions"] and dice.random() < 0.5:
            load = dict.fromkeys(_some(dice, [*weapon["munitions"]]), weapon["pack"])
            mount["ammunition"] = {name: load}
    return mount


def _some(dice: Dice, among: list[str]) -> list[str]:
    return dice.sample(among, min(dice.randint(1, _FEW), len(among)))
