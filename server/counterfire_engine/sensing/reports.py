"""Gathers a turn's bearings, to tell them in an order that says nothing of their sources."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.sensing.ranking import rank
from counterfire_engine.world.geometry import CIRCLE
from counterfire_engine.world.unit import Unit

EMISSION: Final = 255  # in place of a kind of sound


@mypyc_attr(acyclic=True)
class Reports:
    def __init__(self) -> None:
        self._sorted = vec[i64]()

    def add(self, listener: i64, angle: i64, sound: i64) -> None:
        """`listener` is the unit's place in its side's observers."""
        self._sorted, _ = rank(self._sorted, sound << 40 | listener << 16 | angle)

    def tell(self, side: Knowledge, listeners: list[Unit]) -> None:
        for report in self._sorted:
            listener = listeners[report >> 16 & 0xFFFFFF]
            if report >> 40 == EMISSION:
                side.events.emission(listener, report & 0xFFFF)
            else:
                sound = report >> 40
                error = (
                    listener.kind.seismic if sound == side.setup.tremor else listener.kind.hearing
                )
                if sound == side.setup.crack:
                    error = CIRCLE // 2
                side.events.heard(listener, report & 0xFFFF, error, side.setup.sound_names[sound])
