"""Turning an order down."""

from mypy_extensions import i64

from counterfire_engine.world.terrain import Terrain
from counterfire_engine.world.unit import Mount, Unit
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


def require_gun(unit: Unit) -> None:
    if len(unit.mounts) == 0:
        raise RefusalError("not_equipped", f"{unit.name()} has no gun. Pick a unit that has one.")


def require_mount(unit: Unit, index: i64) -> Mount:
    require_gun(unit)
    if index >= len(unit.mounts):
        last = len(unit.mounts) - 1
        raise RefusalError(
            "not_equipped", f"{unit.name()} has no mount {index}. Its last is {last}."
        )
    return unit.mounts[index]


def require_on_map(terrain: Terrain, x: i64, y: i64) -> None:
    if not terrain.holds(x, y):
        raise RefusalError(
            "off_map",
            f"That is off the map. Stay within {metres(terrain.width * terrain.cell)} east and "
            f"{metres(terrain.height * terrain.cell)} north of its south-west corner.",
        )
