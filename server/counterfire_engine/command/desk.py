"""Takes one message's orders or previews. Each stands or falls alone."""

from collections.abc import Mapping
from typing import Final

from mypy_extensions import i64

from counterfire_engine.command.orders import commanded, give
from counterfire_engine.command.preview import Fields, preview
from counterfire_engine.command.refusal import RefusalError
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.movement.routing import Budget
from counterfire_engine.world.unit import Unit
from counterfire_protocol.orders import Order

# A few milliseconds of searching, compiled; a route across the whole duel map takes some 300.
NODES_A_MESSAGE: Final = 10_000


def take_orders(
    side: Knowledge, seat: i64, orders: list[Order], faults: Mapping[int, str], budget: Budget
) -> tuple[list[Order], list[Fields]]:
    """Returns the orders that stand, and a `Refusal` for each of the rest."""
    taken: list[Order] = []
    refused: list[Fields] = []
    faulty = bool(faults)
    for index, order in enumerate(orders):
        try:
            if faulty and index in faults:
                raise RefusalError("malformed", faults[index])
            unit = commanded(side, seat, order["unit"])
            if (
                "impact_turn" in order
                or unit.failing != 0
                or (unit.kind.engages and order["kind"] == "fire")
            ):
                preview(side, unit, order, budget)  # only acting it out shows if it can be done
            give(side, unit, order, budget)
            taken.append(order)
        except RefusalError as refusal:
            refused.append(_refusal(index, refusal))
    return taken, refused


def touched(side: Knowledge, seat: i64, orders: list[Order]) -> list[Unit]:
    """Every unit that these orders could change."""
    ordered = {order["unit"] for order in orders}
    hitches = any(order["kind"] in ("tow", "carry", "deploy") for order in orders)
    return [
        unit
        for unit in side.units
        if unit.force.seat == seat and (unit.id in ordered or (hitches and _hitches(unit)))
    ]


def forecasts(
    side: Knowledge,
    seat: i64,
    orders: list[Order],
    faults: Mapping[int, str],
    budget: Budget,
    jointly: bool = False,
) -> list[Fields]:
    answers: list[Fields] = []
    for index, order in enumerate(orders):
        try:
            if index in faults:
                raise RefusalError("malformed", faults[index])
            unit = commanded(side, seat, order["unit"])
            beside = _other_mounts(orders, faults, order) if jointly and unit.kind.engages else []
            answers.append(preview(side, unit, order, budget, beside))
        except RefusalError as refusal:
            answers.append({"refusal": _refusal(index, refusal)})
    return answers


def _other_mounts(orders: list[Order], faults: Mapping[int, str], order: Order) -> list[Order]:
    return [
        other
        for index, other in enumerate(orders)
        if index not in faults
        and other["kind"] == order["kind"] == "fire"
        and other["unit"] == order["unit"]
        and other.get("mount", 0) != order.get("mount", 0)
    ]


def _hitches(unit: Unit) -> bool:
    return unit.kind.has_carriage or not unit.kind.vehicle


def _refusal(index: int, refusal: RefusalError) -> Fields:
    return {"index": index, "code": refusal.code, "text": refusal.text}
