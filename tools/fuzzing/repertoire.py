"""Names for all that the protocol lets a bot order or see."""

from typing import Final

from counterfire_protocol.events import Event
from counterfire_protocol.orders import Order
from counterfire_protocol.rows import by_kind


def names_in(order: Order) -> list[str]:
    return _names(order["kind"], list(order))


def _names(kind: str, fields: list[str]) -> list[str]:
    return [f"order {kind}", *(f"field {kind}.{f}" for f in fields if f not in ("kind", "unit"))]


ORDERS: Final = {
    name for kind, shape in by_kind(Order).items() for name in _names(kind, shape.__annotations__)
}
EVENTS: Final = {f"event {kind}" for kind in by_kind(Event)}
EVERYTHING: Final = ORDERS | EVENTS | {"command undo", "command muster"}
