"""People on foot ride when the fight is a running one, and get off where their carrier stops."""

from counterfire import orders
from counterfire.bots.situation import Situation, at
from counterfire_protocol.orders import Order
from counterfire_protocol.views import Unit


def embark(now: Situation) -> list[Order]:
    """At deployment, one party to a carrier. Armed ones first, since they go to the fight."""
    if now.game.window or now.errand not in ("deliver", "intercept"):
        return []
    carriers = [u for u in now.units if now.kind(u)["carries"] and not now.kind(u)["ceiling"]]
    carriers.sort(key=lambda u: (not u.mounts, -now.kind(u)["carries"], -u.structure))
    planned: list[Order] = []
    for party in now.units:
        carrier = next((unit for unit in carriers if unit.zone == party.zone), None)
        if carrier and now.kind(party)["role"] in ("infantry", "mortar") and not party.towed_by:
            carriers.remove(carrier)
            now.boarded.add(party.id)
            planned.append(orders.deploy(party, now.placed.get(carrier.id, at(carrier))))
            planned.append(orders.carry(carrier, party))
    return planned


def riding(now: Situation, unit: Unit) -> bool:
    return unit.id in now.boarded or (bool(unit.towed_by) and not unit.structure)


def dismount(now: Situation, party: Unit) -> list[Order]:
    carrier = now.view.units.get(party.towed_by or 0)
    if carrier is None or carrier.speed or carrier.plan or carrier.z:
        return []
    wanted = now.errand != "intercept" or carrier.top_speed == 0 or now.under_fire(carrier)
    return [orders.carry(carrier, None)] if wanted else []
