"""Builds orders. With `then`, one joins the end of the unit's plan instead of replacing it."""

from counterfire_protocol.orders import Deploy, Emplace, Fire, Hold, Move, Radar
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
