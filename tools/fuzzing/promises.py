"""An order that a preview allows is accepted, unless an earlier order has changed things."""

from typing import Any, Final

from counterfire_protocol.codec import pack
from counterfire_protocol.orders import Order
from counterfire_protocol.replies import Forecast, Refusal
from fuzzing import require

_HITCHING: Final = ("tow", "carry")
_OUT_OF_NODES: Final = "too_much_routing"  # which depends on the rest of the message


class Promises:
    def __init__(self) -> None:
        self._allowed: set[bytes] = set()

    def note(self, preview: dict[str, Any], forecasts: list[Forecast]) -> None:
        for order, forecast in zip(preview["orders"], forecasts, strict=True):
            if "refusal" not in forecast and not preview.get("jointly"):
                self._allowed.add(pack(order))

    def check(self, orders: list[Order], refused: dict[int, Refusal]) -> None:
        for index, refusal in refused.items():
            order = orders[index]
            if pack(order) in self._allowed and refusal["code"] != _OUT_OF_NODES:
                excused = any(_bears_on(earlier, order) for earlier in orders[:index])
                require(excused, "A preview allowed an order that was refused.", order, refusal)
        self._allowed.clear()


def _bears_on(earlier: Order, order: Order) -> bool:
    if earlier["kind"] == "deploy" or {earlier["kind"], order["kind"]} <= {*_HITCHING}:
        return True
    return bool(_units(earlier) & _units(order))


def _units(order: Order) -> set[object]:
    return {order.get(field) for field in ("unit", "gun", "passenger")} - {None}
