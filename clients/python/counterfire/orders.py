"""Builds orders. With `then`, one joins the end of the unit's plan instead of replacing it."""

from collections.abc import Iterable

from counterfire_protocol.orders import (
    Climb,
    Cover,
    Deploy,
    Emplace,
    Fire,
    Hold,
    Move,
    Radar,
    React,
    Reaction,
    Screen,
    Tow,
)
from counterfire_protocol.views import Contact, Unit

Point = tuple[float, float]


def deploy(unit: Unit, at: Point) -> Deploy:
    return {"kind": "deploy", "unit": unit.id, "x": round(at[0]), "y": round(at[1])}


def move(unit: Unit, to: Point, *, patrol: bool = False, then: bool = False) -> Move:
    order: Move = {"kind": "move", "unit": unit.id, "x": round(to[0]), "y": round(to[1])}
    if patrol:
        order["patrol"] = True
    if then:
        order["then"] = True
    return order


def fire(
    unit: Unit,
    target: Contact | Point,
    *,
    rounds: int = 1,
    mount: int = 0,
    munition: str | None = None,
    direct: bool = False,
    together: bool = False,
    impact_turn: int | None = None,
    spread: Iterable[Point] = (),
    danger_close: bool = False,
    then: bool = False,
) -> Fire:
    order: Fire = {"kind": "fire", "unit": unit.id}
    if isinstance(target, Contact):
        order["contact"] = target.id
    else:
        order["x"], order["y"] = round(target[0]), round(target[1])
    if rounds != 1:
        order["rounds"] = rounds
    if mount:
        order["mount"] = mount
    if munition is not None:
        order["munition"] = munition
    if direct:
        order["direct"] = True
    if together:
        order["together"] = True
    if impact_turn is not None:
        order["impact_turn"] = impact_turn
    if spread:
        order["spread"] = [{"x": round(x), "y": round(y)} for x, y in spread]
    if danger_close:
        order["danger_close"] = True
    if then:
        order["then"] = True
    return order


def emplace(unit: Unit, *, then: bool = False) -> Emplace:
    return {"kind": "emplace", "unit": unit.id, "then": then}


def hold(unit: Unit) -> Hold:
    return {"kind": "hold", "unit": unit.id}


def radar(unit: Unit, *, on: bool) -> Radar:
    return {"kind": "radar", "unit": unit.id, "on": on}


def screen(unit: Unit, *, on: bool) -> Screen:
    return {"kind": "screen", "unit": unit.id, "on": on}


def cover(unit: Unit) -> Cover:
    return {"kind": "cover", "unit": unit.id}


def react(unit: Unit, *reactions: Reaction) -> React:
    return {"kind": "react", "unit": unit.id, "reactions": list(reactions)}


def tow(unit: Unit, gun: Unit | None) -> Tow:
    """With None, unhitch."""
    order: Tow = {"kind": "tow", "unit": unit.id}
    if gun is not None:
        order["gun"] = gun.id
    return order


def climb(unit: Unit, height: float) -> Climb:
    return {"kind": "climb", "unit": unit.id, "z": round(height)}
