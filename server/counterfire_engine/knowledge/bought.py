"""The lines that a side has bought or been given. Only the side knows of them."""

from typing import Any

from mypy_extensions import i64

from counterfire_engine.content.scenario_spec import ForceSpec
from counterfire_engine.content.unit_spec import UnitSpec
from counterfire_engine.knowledge.briefing import type_brief
from counterfire_engine.world.setup import Force, Setup, Zone
from counterfire_engine.world.traits import UnitType
from counterfire_protocol.codec import Raw, pack


class Designed:
    """A design's type. It is saved as built, so that later rules for designs cannot change it."""

    def __init__(self, setup: Setup, name: str, table: dict[str, Any]) -> None:
        self.table = table
        self.kind = setup.secret_type(name, UnitSpec.model_validate(table))
        self.brief = pack(type_brief(setup, self.kind))


class Bought:
    def __init__(self, force: Force, designed: Designed | None) -> None:
        self.force = force
        self.designed = designed


def new_force(setup: Setup, side: i64, seat: i64, kind: UnitType, zone: i64, count: i64) -> Force:
    """Raises `ValueError` if the zone has no ground for it. Its side gives it an index."""
    force = _line(kind, setup.zones[side][zone], seat, count)
    force.survey(setup.scenario.light)
    return force


def posted_force(setup: Setup, side: i64, seat: i64, kind: UnitType) -> Force:
    """A line for a referee's units, which start where they are put and not in its zone."""
    force = _line(kind, setup.zones[side][0], seat, 1)
    force.meet(setup.scenario.light)
    force.posted = True
    return force


def _line(kind: UnitType, zone: Zone, seat: i64, count: i64) -> Force:
    spec = ForceSpec(type=kind.name, callsign=kind.spec.title, zone=zone.name, count=count)
    return Force(0, spec, kind, zone, seat)


def packed_types(setup: Setup, lines: list[Bought]) -> bytes:
    """The side's types that the briefing lacks, or gives without forms; or nothing."""
    briefs: dict[str, object] = {}
    for line in lines:
        if line.designed is not None:
            briefs[line.designed.kind.name] = Raw(line.designed.brief)
        elif line.force.kind.name not in briefs and not setup.fields(line.force.kind):
            briefs[line.force.kind.name] = type_brief(setup, line.force.kind)
    return pack(briefs) if briefs else b""
