"""Night gear, radar and holo-screens: see as much as can be seen, and show little."""

from typing import Final

from counterfire import orders
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import gap
from counterfire_protocol import METRE
from counterfire_protocol.briefing import TypeBrief
from counterfire_protocol.events import Heard, Track
from counterfire_protocol.orders import Device, Order
from counterfire_protocol.views import Unit

_LAMP_REACH: Final = 1400 * METRE  # an aircraft this far off is in the beam by the next window
_LISTEN_WINDOWS: Final = 3
_BORROWED: Final = 0.2


def manage(now: Situation, unit: Unit) -> list[Order]:
    kind = now.kind(unit)
    live = unit.power > 0 and all(condition.name != "shorted" for condition in unit.conditions)
    planned: list[Order] = []
    for device in kind["devices"]:
        on = _wanted(now, unit, device, live)
        if on != (device in unit.running):
            planned.append(orders.switch(unit, device, on=on))
    if live and kind["radar_range"] and (on := _radar_wanted(now, unit)) != unit.radar:
        planned.append(orders.radar(unit, on=on))
    if live and "holo" in kind["screens"]:
        planned += _illusions(now, unit, kind)
    return planned


def _wanted(now: Situation, unit: Unit, device: Device, live: bool) -> bool:
    kind = now.kind(unit)
    hunted = any(missile.alarm for missile in now.view.missiles)
    match device:
        case "infrared":
            return live
        case "jammer":
            return live and (now.night or hunted or device in unit.running)
        case "searchlight":
            return live and now.night and any(gap(unit, c) < _LAMP_REACH for c in now.held)
        case "headlights":  # they show only on the move
            return now.night and not (live and "infrared" in kind["devices"])
        case "dodging":
            return bool(now.held) if kind["ceiling"] else False
        case _:
            return device in unit.running


def _radar_wanted(now: Situation, unit: Unit) -> bool:
    """A defender's big radar has little power and draws missiles, so it waits for a reason."""
    if now.kind(unit)["role"] != "radar":
        return unit.radar or now.night or bool(unit.z)
    if now.errand == "contest":
        return _can_spare(now, unit) and not now.under_fire(unit)
    if now.errand != "defend":
        return unit.radar
    heard = any(isinstance(e, Heard) and e.sound == "aircraft" for _, e in now.view.events)
    raid = heard or any(contact.z > 0 for contact in now.held)
    return unit.power > 1 and (raid or now.game.window % _LISTEN_WINDOWS == 0)


def _can_spare(now: Situation, radar: Unit) -> bool:
    """It makes its power last the battle, but borrows from later while enemy guns are firing."""
    full = now.memory.full_power.setdefault(radar.id, radar.power)
    firing = any(
        isinstance(event, Track) or (isinstance(event, Heard) and event.sound == "artillery")
        for _, event in now.view.events
    )
    left = 1 - now.view.turn / now.briefing["turn_limit"]
    return radar.power > 1 and radar.power / full >= left - _BORROWED * firing


def _illusions(now: Situation, unit: Unit, kind: TypeBrief) -> list[Order]:
    """Camouflage if it has that. A gun throws no decoy, which would draw fire to its side."""
    offered = [
        choice["value"]
        for form in kind["forms"]
        if form["kind"] == "screen"
        for blank in form["blanks"]
        if blank["name"] == "image"
        for choice in blank.get("choices", [])
    ]
    planned: list[Order] = []
    if offered and not (unit.screen and unit.image):
        image = "camouflage" if "camouflage" in offered else now.dice.choice(offered)
        planned.append(orders.screen(unit, on=True, image=image))
    projects = "project" in kind["orders"] and kind["images"] and kind["role"] != "artillery"
    if projects and unit.decoy is None:
        planned.append(orders.project(unit, now.dice.choice(kind["images"]), now.enemy_start))
    return planned
