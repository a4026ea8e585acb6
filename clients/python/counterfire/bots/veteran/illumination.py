"""In poor light, a gun lights what the side cannot make out."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import shells
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import at, gap
from counterfire_protocol import METRE
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Contact, Unit

_FLARE: Final = "illumination"
_FLARES_APART: Final = 900 * METRE
_FLARE_CLEAR: Final = 700 * METRE  # of own units, which it would light too
_IN_VIEW: Final = 2000 * METRE


async def light(now: Situation, gun: Unit) -> list[Order]:
    """Over something that the side cannot make out."""
    loaded = [index for index in range(len(gun.mounts)) if shells.stock(now, gun, index, _FLARE)]
    if now.briefing["light"] == "day" or not loaded:
        return []
    dark = [
        at(contact)
        for contact in now.held
        if contact.type is None
        and (now.night or _looms(now, contact))
        and all(math.dist(at(contact), flare) > _FLARES_APART for flare in now.flares)
        and all(gap(contact, unit) > _FLARE_CLEAR for unit in now.units if unit.z == 0)
    ]
    for place in dark[:TRIES]:
        if flare := await now.game.allowed(
            [orders.fire(gun, place, mount=loaded[0], munition=_FLARE)]
        ):
            now.flares.append(place)
            return flare
    return []


def _looms(now: Situation, contact: Contact) -> bool:
    """At dusk a flare is worth a gun's time only over a halted blip that a scout could then see."""
    scouts = (unit for unit in now.units if now.kind(unit)["role"] in ("scout", "drone"))
    halted = contact.quality == "blip" and contact.z == 0 and now.still(contact)
    return halted and any(gap(unit, contact) < _IN_VIEW for unit in scouts)
