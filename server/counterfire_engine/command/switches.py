"""Orders that take effect at once and leave the unit's plan standing."""

from typing import cast

from mypy_extensions import i64

from counterfire_engine.command.hitches import carry, tow
from counterfire_engine.command.loading import fuse_for
from counterfire_engine.command.mounts import cease, set_stowed
from counterfire_engine.command.refusal import RefusalError, metres, require_mount
from counterfire_engine.command.upkeep import device_draw
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.world.drill import POSTURES
from counterfire_engine.world.geometry import bearing, distance, onward
from counterfire_engine.world.traits import (
    DEVICES,
    HOLO,
    POWERED,
    SCREENS,
    device_names,
    reaction_bits,
    reaction_names,
)
from counterfire_engine.world.unit import (
    CAMOUFLAGE,
    DRILL,
    DRIVE,
    EJECTING,
    GEAR,
    NO_IMAGE,
    RADAR,
    SHORTED,
    SKIDDING,
    STATE,
    Unit,
)
from counterfire_protocol.orders import (
    Carry,
    Cease,
    Climb,
    Fuse,
    Order,
    Project,
    Radar,
    React,
    Screen,
    Switch,
    Tow,
    Unmask,
)


def switch(side: Knowledge, unit: Unit, order: Order) -> None:
    kind: str = order["kind"]
    if kind == "radar":
        on = cast(Radar, order)["on"]
        _require_power(side, unit, "radar", unit.kind.has_radar, unit.kind.radar_draw if on else -1)
        unit.radar_on = on
        unit.news |= RADAR
    elif kind == "screen":
        _screen(side, unit, cast(Screen, order))
    elif kind == "project":
        _project(side, unit, cast(Project, order))
    elif kind == "switch":
        _device(side, unit, cast(Switch, order))
    elif kind == "unmask":
        _unmask(side, unit, cast(Unmask, order)["on"])
    elif kind == "cease":
        _cease(unit, cast(Cease, order))
    elif kind == "eject":
        eject(side, unit)
    elif kind in ("posture", "face", "refit"):
        _drill(side, unit, order)
    elif kind == "fuse":
        if unit.kind.ship is None or not unit.kind.minefield:
            raise RefusalError("not_equipped", f"{unit.name()} is not a ship's mine. Pick one.")
        unit.fuse = fuse_for(cast(Fuse, order))
        unit.news |= GEAR
    elif kind == "carry":
        carry(side, unit, cast(Carry, order))
    elif kind == "react":
        _react(unit, cast(React, order))
    elif kind == "tow":
        tow(side, unit, cast(Tow, order))
    else:
        _climb(unit, cast(Climb, order))
    unit.tended = True


def eject(side: Knowledge, unit: Unit) -> None:
    if not unit.kind.ejects:
        raise RefusalError("not_equipped", f"{unit.name()} has no ejection seats.")
    if unit.has(SKIDDING, side.turn + 1) and unit.z == 0:
        raise RefusalError("disabled", f"The seats will not fire until {unit.name()} is steady.")
    unit.afflict(EJECTING, side.turn + 2)


def _drill(side: Knowledge, unit: Unit, order: Order) -> None:
    drill = unit.drill
    if drill is None:
        raise RefusalError("not_equipped", f"{unit.name()} is no soldier. Pick one.")
    if order["kind"] == "posture":
        drill.wanted = POSTURES.index(order["posture"])
    elif order["kind"] == "face":
        unit.heading = bearing(order["x"] - unit.x, order["y"] - unit.y)
        side.eyes_changed = True
    elif unit.kind.insert and drill.spares:
        drill.refitting = True
    else:
        raise RefusalError("not_equipped", f"{unit.name()} has no spare insert for a suppressor.")
    unit.news |= DRILL | DRIVE


def _screen(side: Knowledge, unit: Unit, order: Screen) -> None:
    on = order["on"]
    _require_power(side, unit, "screen", unit.kind.has_screen, 1 if on else -1)
    screen = HOLO if "image" in order else unit.screen
    if "screen" in order:
        screen = SCREENS.index(order["screen"])
    if screen not in unit.kind.screens:
        fitted = ", ".join(unit.kind.spec.protection.screens)
        raise RefusalError("not_equipped", f"The screens that {unit.name()} has are: {fitted}.")
    image = unit.image
    if order.get("image") == "camouflage" and unit.kind.camouflage:
        image = CAMOUFLAGE
    elif "image" in order:
        image = _image(unit, order["image"])
    if image != unit.image or (on and screen == HOLO and not unit.wears_holo()):
        unit.guise_turn = side.turn
    unit.screen = screen
    unit.image = image
    unit.screen_on = on
    unit.news |= STATE | GEAR


def _project(side: Knowledge, unit: Unit, order: Project) -> None:
    on = "image" in order
    _require_power(side, unit, "projector", unit.kind.projects, 1 if on else -1)
    decoy: i64 = NO_IMAGE
    if on:
        decoy = _image(unit, order["image"])
        if "x" not in order or "y" not in order:
            raise RefusalError("no_target", "Give x and y, to say which way to throw the decoy.")
        dx = order["x"] - unit.x
        dy = order["y"] - unit.y
        throw: i64 = min(distance(dx, dy), side.setup.rules.gear.throw)
        unit.decoy_dx, unit.decoy_dy = onward(0, 0, bearing(dx, dy), throw)
        if not unit.wears_holo():
            unit.guise_turn = side.turn
        unit.screen = HOLO
        unit.screen_on = True
    unit.decoy = decoy
    unit.news |= STATE | GEAR


def _image(unit: Unit, name: str) -> i64:
    images = unit.kind.spec.protection.images
    if name not in images:
        stored = ", ".join(images) or "none"
        raise RefusalError("not_equipped", f"The images that {unit.name()} carries are: {stored}.")
    return images.index(name)


def _device(side: Knowledge, unit: Unit, order: Switch) -> None:
    device: i64 = 1 << DEVICES.index(order["device"])
    needs: i64 = -1
    if order["on"] and device & POWERED and not unit.kind.minefield:
        needs = -(-device_draw(side.setup, device) // side.setup.screen_turns)  # for one turn
    if not unit.kind.devices & device:
        fitted = ", ".join(device_names(unit.kind.devices)) or "nothing"
        raise RefusalError("not_equipped", f"{unit.name()} can switch: {fitted}.")
    _require_power(side, unit, order["device"], True, needs)
    unit.running = unit.running | device if order["on"] else unit.running & ~device
    unit.news |= GEAR


def _unmask(side: Knowledge, unit: Unit, on: bool) -> None:
    concealed = [mount for mount in unit.mounts if mount.fitting.spec.concealed]
    if not concealed:
        raise RefusalError("not_equipped", f"{unit.name()} has no concealed mounts.")
    for mount in concealed:
        set_stowed(unit, mount, not on, side.turn + 1)
        if not on:
            cease(unit, mount)


def _cease(unit: Unit, order: Cease) -> None:
    if not unit.kind.engages:
        raise RefusalError("not_equipped", f"{unit.name()} fires from its plan. Tell it to hold.")
    for mount in [require_mount(unit, order["mount"])] if "mount" in order else list(unit.mounts):
        cease(unit, mount)


def _require_power(side: Knowledge, unit: Unit, device: str, fitted: bool, needs: i64) -> None:
    """`needs` is below 0 for switching off."""
    if not fitted:
        raise RefusalError(
            "not_equipped", f"{unit.name()} has no {device}. Pick a unit that has one."
        )
    if unit.power < needs:
        left = "too little" if unit.power else "no"
        raise RefusalError(
            "no_power", f"{unit.name()} has {left} power left. Use another {device}."
        )
    if needs >= 0 and unit.has(SHORTED, side.turn + 1):
        until = unit.conditions[SHORTED]
        raise RefusalError("no_power", f"{unit.name()} is shorted out. Wait for turn {until}.")


def _react(unit: Unit, order: React) -> None:
    wanted = reaction_bits(order["reactions"])
    if wanted & ~unit.kind.reactions:
        usable = ", ".join(reaction_names(unit.kind.reactions)) or "none"
        raise RefusalError(
            "not_equipped", f"The reactions that {unit.name()} can use are: {usable}."
        )
    unit.reactions = wanted
    unit.news |= STATE


def _climb(unit: Unit, order: Climb) -> None:
    flight = unit.kind.spec.movement.flight
    if flight is None or flight.climb == 0:
        raise RefusalError("not_equipped", f"{unit.name()} cannot change height. Pick an aircraft.")
    if not flight.lowest <= order["z"] <= flight.ceiling:
        raise RefusalError(
            "too_high",
            f"{unit.name()} flies between {metres(flight.lowest)} and {metres(flight.ceiling)}.",
        )
    unit.climbing_to = order["z"]
    unit.news |= STATE
