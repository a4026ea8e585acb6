"""Orders that take effect at once and leave the unit's plan standing."""

from typing import cast

from mypy_extensions import i64

from counterfire_engine.command.plans import begin_stance
from counterfire_engine.command.refusal import RefusalError, metres
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.world.geometry import within
from counterfire_engine.world.traits import reaction_bits, reaction_names
from counterfire_engine.world.unit import MOBILE, PACKING, PLAN, RADAR, SHORTED, STATE, Unit
from counterfire_protocol.orders import Climb, Order, Radar, React, Screen, Tow


def switch(side: Knowledge, unit: Unit, order: Order) -> None:
    kind: str = order["kind"]
    if kind == "radar":
        on = cast(Radar, order)["on"]
        _require_power(side, unit, "radar", unit.kind.has_radar, unit.kind.radar_draw if on else -1)
        unit.radar_on = on
        unit.news |= RADAR
    elif kind == "screen":
        on = cast(Screen, order)["on"]
        _require_power(side, unit, "screen", unit.kind.has_screen, 1 if on else -1)
        unit.screen_on = on
        unit.news |= STATE
    elif kind == "react":
        _react(unit, cast(React, order))
    elif kind == "tow":
        _tow(side, unit, cast(Tow, order))
    else:
        _climb(unit, cast(Climb, order))
    unit.tended = True


def _require_power(side: Knowledge, unit: Unit, device: str, fitted: bool, needs: i64) -> None:
    """`needs` is below 0 for switching off."""
    if not fitted:
        raise RefusalError(
            "not_equipped", f"{unit.name()} has no {device}. Pick a unit that has one."
        )
    if unit.power < needs:
        raise RefusalError("no_power", f"{unit.name()} has no power left. Use another {device}.")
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


def _tow(side: Knowledge, tractor: Unit, order: Tow) -> None:
    if not tractor.kind.spec.movement.tows:
        raise RefusalError("not_equipped", f"{tractor.name()} cannot tow. Pick a tractor.")
    gun = _towable(side, tractor, order["gun"]) if "gun" in order else None
    if side.unit(tractor.id) is not tractor:
        return  # a preview's copy must not hitch the real gun
    for unit in side.units:
        if unit.towed_by == tractor.id:
            unhitch(unit)
    if gun is None:
        return
    gun.towed_by = tractor.id
    gun.tended = True
    gun.plan.clear()
    gun.news |= STATE | PLAN
    if gun.stance not in (MOBILE, PACKING):
        begin_stance(gun, PACKING, side.setup.rules.artillery.pack_turns)
    tractor.hitched_turn = side.turn + gun.busy + 1
    tractor.news |= STATE


def unhitch(gun: Unit) -> None:
    gun.towed_by = 0
    gun.news |= STATE


def _towable(side: Knowledge, tractor: Unit, gun_id: i64) -> Unit:
    gun = side.unit(gun_id)
    if gun is None or gun.force.seat != tractor.force.seat:
        raise RefusalError("unknown_unit", f"You command no unit {gun_id}. Pick one of your guns.")
    if not gun.kind.towed or gun.kind.going is not tractor.kind.going:
        raise RefusalError(
            "cannot_tow", f"{tractor.name()} cannot tow {gun.name()}. Pick a towed gun."
        )
    hitch: i64 = side.setup.rules.artillery.hitch
    if not within(gun.x - tractor.x, gun.y - tractor.y, hitch):
        raise RefusalError(
            "cannot_tow", f"Bring {tractor.name()} within {metres(hitch)} of {gun.name()} first."
        )
    return gun
