"""Soldiers ride, as do all people in a running fight, and get off where their carrier stops."""

from counterfire import orders
from counterfire.bots.veteran import sapping
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, gap
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit


def embark(now: Situation) -> list[Order]:
    """At deployment, one party to a carrier. Armed ones first, since they go to the fight."""
    if now.game.window or now.errand in ("defend", "strike"):
        return []
    carriers = [u for u in now.units if now.kind(u)["carries"] and not now.kind(u)["ceiling"]]
    carriers.sort(key=lambda u: (not u.mounts, -now.kind(u)["carries"], -u.structure))
    planned: list[Order] = []
    for party in now.units:
        carrier = next((unit for unit in carriers if unit.zone == party.zone), None)
        kind = now.kind(party)
        hurried = now.errand != "contest" and kind["role"] in ("infantry", "mortar")
        if carrier and (hurried or kind["soldier"]) and not party.towed_by:
            carriers.remove(carrier)
            now.boarded.add(party.id)
            planned.append(orders.deploy(party, now.placed.get(carrier.id, at(carrier))))
            planned.append(orders.carry(carrier, party))
    return planned


def riding(now: Situation, unit: Unit) -> bool:
    return unit.id in now.boarded or (bool(unit.towed_by) and not unit.structure)


def set_down_sappers(now: Situation, carrier: Unit) -> list[Order]:
    """It halts for them by a minefield that has been found."""
    aboard = [unit for unit in now.units if unit.towed_by == carrier.id]
    if not any(sapping.tools(now, unit) for unit in aboard):
        return []
    near = any(gap(carrier, field) < sapping.LIFTS_WITHIN for field in now.fields)
    return [orders.hold(carrier)] if near else []


def dismount(now: Situation, party: Unit) -> list[Order]:
    carrier = now.view.units.get(party.towed_by or 0)
    if carrier is None or carrier.speed or carrier.plan or carrier.z:
        return []
    wanted = now.errand != "intercept" or carrier.top_speed == 0 or now.under_fire(carrier)
    return [orders.carry(carrier, None)] if wanted else []
