"""What a ship shows: its radar finds the enemy and betrays it, and its screens run on power."""

from typing import Final

from counterfire import orders
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import gap
from counterfire_protocol import METRE
from counterfire_protocol.events import Emission
from counterfire_protocol.orders import Device, Order
from counterfire_protocol.views import Unit

_NEAR: Final[dict[Device, int]] = {"cloak": 9000 * METRE, "stealth": 16_000 * METRE}
_COMPANY: Final = 3500 * METRE
_FRESH_TURNS: Final = 8
_LOOK_WINDOWS: Final = 3


def manage(now: Situation, ship: Unit) -> list[Order]:
    kind = now.kind(ship)
    planned: list[Order] = []
    for device in kind["devices"]:
        if device in _NEAR and (on := _screened(now, ship, device)) != (device in ship.running):
            planned.append(orders.switch(ship, device, on=on))
    if kind["radar_range"] and ship.power and (on := _searching(now, ship)) != ship.radar:
        planned.append(orders.radar(ship, on=on))
    return planned


def _screened(now: Situation, ship: Unit, device: Device) -> bool:
    """Power is saved until there is someone to hide from."""
    swept = any(isinstance(event, Emission) for _, event in now.view.events)
    near = any(gap(ship, c) < _NEAR[device] and now.age(c) < _FRESH_TURNS for c in now.known)
    return ship.power > 0 and (near or ship.id in now.hit or (swept and device == "stealth"))


def _searching(now: Situation, ship: Unit) -> bool:
    """One ship looks for all those near it. Cargo and cloaked ships do so only if none else can."""
    if not now.briefing["space"]:
        return True
    able = [u for u in now.units if now.kind(u)["radar_range"] and u.power]
    able = [u for u in able if not (u.vital or "cloak" in now.kind(u)["devices"])] or able
    lookout = min(
        (unit for unit in able if gap(unit, ship) < _COMPANY),
        key=lambda unit: ("stealth" in now.kind(unit)["devices"], -unit.structure),
        default=None,
    )
    resting = not now.known and now.game.window % _LOOK_WINDOWS == _LOOK_WINDOWS - 1
    return ship is lookout and not resting
