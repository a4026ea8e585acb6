"""How a client can tell that the workload's orders took effect."""

from typing import Any

from counterfire import Order, Unit, View
from counterfire.channel import Message
from counterfire_protocol.events import Aborted, Event, Shot
from counterfire_protocol.views import MoveTask


def standing(sent: list[Order], ack: Message) -> list[Order]:
    refused = {refusal["index"] for refusal in ack.get("refused", ())}
    return [order for i, order in enumerate(sent) if i not in refused]


def route_of(unit: Unit) -> list[int]:
    task = unit.plan[0] if unit.plan else None
    return task.route if isinstance(task, MoveTask) else []


def without_effect(orders: list[Order], view: View, frame: Message, events: list[Event]) -> int:
    """How many fail to show in the next frame, which the view has, as a plan or as its outcome."""
    replanned = {patch["id"] for patch in frame.get("units", ()) if "plan" in patch}
    fired = {event.unit for event in events if isinstance(event, Shot | Aborted)}
    lost = 0
    order: Any
    for order in orders:
        unit = view.units.get(order["unit"])
        if unit is None:
            continue
        if order["kind"] == "fire":
            taken = unit.id in fired or bool(unit.plan)
        else:
            taken = [order["x"], order["y"]] in (route_of(unit)[-2:], [unit.x, unit.y])
        lost += not (taken and unit.id in replanned)
    return lost
