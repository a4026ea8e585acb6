"""Builds orders. With `then`, one joins the end of the unit's plan instead of replacing it."""

from collections.abc import Iterable

from counterfire_protocol.orders import (
    Carry,
    Cease,
    Climb,
    Cover,
    Deploy,
    Device,
    Drop,
    Eject,
    Emplace,
    Face,
    Fire,
    Fuse,
    Hold,
    Link,
    Mode,
    Move,
    Pattern,
    Posture,
    PostureName,
    Project,
    Radar,
    React,
    Reaction,
    Refit,
    Screen,
    ScreenName,
    ShipSize,
    Switch,
    Tow,
    Unmask,
)
from counterfire_protocol.views import Contact, Unit

Point = tuple[float, float]


def deploy(unit: Unit, at: Point) -> Deploy:
    return {"kind": "deploy", "unit": unit.id, "x": round(at[0]), "y": round(at[1])}


def move(
    unit: Unit,
    to: Point,
    *,
    patrol: bool = False,
    near: bool = False,
    speed: float | None = None,
    then: bool = False,
) -> Move:
    order: Move = {"kind": "move", "unit": unit.id, "x": round(to[0]), "y": round(to[1])}
    if patrol:
        order["patrol"] = True
    if near:
        order["near"] = True
    if speed is not None:
        order["speed"] = round(speed)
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
    power: int | None = None,
    at_mount: bool = False,
    mode: Mode | None = None,
    bullets: int | None = None,
    aim: int = 0,
    pattern: Pattern | None = None,
    link: Link | None = None,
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
    if power is not None:
        order["power"] = power
    if at_mount:
        order["at_mount"] = True
    if mode is not None:
        order["mode"] = mode
    if bullets is not None:
        order["bullets"] = bullets
    if aim:
        order["aim"] = aim
    if pattern is not None:
        order["pattern"] = pattern
    if link is not None:
        order["link"] = link
    if then:
        order["then"] = True
    return order


def drop(
    unit: Unit,
    munition: str | None = None,
    *,
    rounds: int = 1,
    mount: int | None = None,
    size: ShipSize | None = None,
    ships: int | None = None,
    then: bool = False,
) -> Drop:
    order: Drop = {"kind": "drop", "unit": unit.id, "rounds": rounds, "then": then}
    if size is not None:
        order["size"] = size
    if ships is not None:
        order["ships"] = ships
    if munition is not None:
        order["munition"] = munition
    if mount is not None:
        order["mount"] = mount
    return order


def fuse(mine: Unit, *, size: ShipSize = "huge", ships: int = 1) -> Fuse:
    return {"kind": "fuse", "unit": mine.id, "size": size, "ships": ships}


def cease(unit: Unit, mount: int | None = None) -> Cease:
    order: Cease = {"kind": "cease", "unit": unit.id}
    if mount is not None:
        order["mount"] = mount
    return order


def emplace(unit: Unit, *, then: bool = False) -> Emplace:
    return {"kind": "emplace", "unit": unit.id, "then": then}


def hold(unit: Unit) -> Hold:
    return {"kind": "hold", "unit": unit.id}


def radar(unit: Unit, *, on: bool) -> Radar:
    return {"kind": "radar", "unit": unit.id, "on": on}


def screen(
    unit: Unit, name: ScreenName | None = None, *, on: bool, image: str | None = None
) -> Screen:
    order: Screen = {"kind": "screen", "unit": unit.id, "on": on}
    if name is not None:
        order["screen"] = name
    if image is not None:
        order["image"] = image
    return order


def project(unit: Unit, image: str | None, towards: Point | None = None) -> Project:
    """With None, switch the decoy off."""
    order: Project = {"kind": "project", "unit": unit.id}
    if image is not None:
        order["image"] = image
    if towards is not None:
        order["x"], order["y"] = round(towards[0]), round(towards[1])
    return order


def switch(unit: Unit, device: Device, *, on: bool) -> Switch:
    return {"kind": "switch", "unit": unit.id, "device": device, "on": on}


def posture(unit: Unit, name: PostureName) -> Posture:
    return {"kind": "posture", "unit": unit.id, "posture": name}


def face(unit: Unit, towards: Point) -> Face:
    return {"kind": "face", "unit": unit.id, "x": round(towards[0]), "y": round(towards[1])}


def refit(unit: Unit) -> Refit:
    return {"kind": "refit", "unit": unit.id}


def unmask(unit: Unit, *, on: bool) -> Unmask:
    return {"kind": "unmask", "unit": unit.id, "on": on}


def eject(unit: Unit) -> Eject:
    return {"kind": "eject", "unit": unit.id}


def carry(unit: Unit, passenger: Unit | None) -> Carry:
    """With None, set all down."""
    order: Carry = {"kind": "carry", "unit": unit.id}
    if passenger is not None:
        order["passenger"] = passenger.id
    return order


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
