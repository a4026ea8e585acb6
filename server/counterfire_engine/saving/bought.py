"""Saves and loads what a side has bought."""

from typing import Final

from librt.strings import BytesWriter

from counterfire_engine.knowledge.bought import Bought, Designed, new_force, posted_force
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.saving.numbers import Reader, put_bytes
from counterfire_protocol.codec import pack, unpack

_NO_ZONE: Final = -1


def save_bought(out: BytesWriter, side: Knowledge, whole: bool) -> None:
    if not (side.unsaved_bought or (whole and side.bought)):
        put_bytes(out, b"")
        return
    side.unsaved_bought = False
    tables: dict[str, object] = {}
    rows: list[object] = []
    for line in side.bought:
        force = line.force
        zone = _NO_ZONE if force.posted else force.zone.index
        rows.append((force.seat, force.kind.name, zone, force.spec.count))
        if line.designed is not None:
            tables[force.kind.name] = line.designed.table
    put_bytes(out, pack((tables, rows)))


def load_bought(read: Reader, side: Knowledge) -> None:
    saved = read.data()
    if not saved:
        return
    setup = side.setup
    tables, rows = unpack(saved)
    designs = {name: Designed(setup, name, table) for name, table in tables.items()}
    lines: list[Bought] = []
    for seat, name, zone, count in rows:
        designed = designs.get(name)
        kind = setup.named_types[name] if designed is None else designed.kind
        if zone == _NO_ZONE:
            force = posted_force(setup, side.side, seat, kind)
        else:
            force = new_force(setup, side.side, seat, kind, zone, count)
        lines.append(Bought(force, designed))
    side.enlist(lines)
    side.unsaved_bought = False
