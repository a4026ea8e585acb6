"""The events that a side gathers during a turn, laid out as the protocol's."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.knowledge.wire import Wire
from counterfire_engine.world.unit import Unit
from counterfire_protocol.codec import pack

NO_UNIT: Final = 0

_SHOT: Final = pack("shot")
_TRACK: Final = pack("track")
_IMPACT: Final = pack("impact")
_HEARD: Final = pack("heard")
_EMISSION: Final = pack("emission")
_FOUND: Final = pack("found")
_WRECKED: Final = pack("wrecked")
_HIT: Final = pack("hit")


class Events(Wire):
    def shot(self, gun: i64, x: i64, y: i64, impact_turn: i64, chance: i64, mount: i64) -> None:
        self.row(7).packed(_SHOT).number(gun).number(x).number(y).number(impact_turn)
        self.number(chance).number(mount)

    def track(self, origin: i64, x: i64, y: i64, error: i64, turn: i64, alarm: bool) -> None:
        self.row(7).packed(_TRACK).number(origin).number(x).number(y)
        self.number(error).number(turn).flag(alarm)

    def impact(self, x: i64, y: i64, gun: i64) -> None:
        self.row(4).packed(_IMPACT).number(x).number(y).number_or_nil(gun, NO_UNIT)

    def heard(self, listener: Unit, angle: i64, error: i64, sound: bytes) -> None:
        self.row(7).packed(_HEARD)
        self._bearing(listener, angle, error)
        self.packed(sound)

    def emission(self, listener: Unit, angle: i64) -> None:
        self.row(6).packed(_EMISSION)
        self._bearing(listener, angle, listener.kind.receiver)

    def found(self, contact: i64) -> None:
        self.row(2).packed(_FOUND).number(contact)

    def wrecked(self, contact: i64) -> None:
        self.row(2).packed(_WRECKED).number(contact)

    def hit(self, unit: i64, structure: i64, stamina: i64, stun: i64) -> None:
        self.row(5).packed(_HIT).number(unit).number(structure).number(stamina).number(stun)

    def rare(self, event: tuple[object, ...]) -> None:
        """Any other event, packed by the library."""
        self.ready(pack(event))

    def ready(self, packed: bytes) -> None:
        self.count += 1
        self.packed(packed)

    def _bearing(self, listener: Unit, angle: i64, error: i64) -> None:
        self.number(listener.id).number(listener.x).number(listener.y).number(angle).number(error)
