"""Turning an order down."""

from mypy_extensions import i64

from counterfire_protocol import METRE
from counterfire_protocol.errors import RefusalCode


class RefusalError(Exception):
    """`text` says what to change, from the side's own knowledge."""

    def __init__(self, code: RefusalCode, text: str) -> None:
        super().__init__(text)
        self.code: RefusalCode = code
        self.text = text


def metres(length: i64) -> str:
    whole: int = length // METRE
    return format(whole, ",") + " m"


def unknown_contact(contact_id: i64) -> RefusalError:
    return RefusalError(
        "unknown_contact",
        f"Your side has no contact {contact_id}. Pick one that it has, or fire at a point.",
    )


def too_much_routing() -> RefusalError:
    return RefusalError(
        "too_much_routing",
        "That is too much route-finding for one message. Send this order on its own, "
        "or use nearer waypoints.",
    )
