"""The lines that a side has bought, beside its scenario's. Only the side knows of them."""

from typing import Any

from mypy_extensions import i64

from counterfire_engine.content.scenario_spec import ForceSpec
from counterfire_engine.content.unit_spec import UnitSpec
from counterfire_engine.knowledge.briefing import type_brief
from counterfire_engine.world.setup import Force, Setup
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
    place = setup.zones[side][zone]
    spec = ForceSpec(type=kind.name, callsign=kind.spec.title, zone=place.name, count=count)
    force = Force(0, spec, kind, place, seat)
    force.survey(setup.scenario.light)
    return force


def packed_types(setup: Setup, lines: list[Bought]) -> bytes:
    """The side's types that the briefing lacks, or gives without forms; or nothing."""
    briefs: dict[str, object] = {}
    for line in lines:
        if line.designed is not None:
            briefs[line.designed.kind.name] = Raw(line.designed.brief)
        elif not setup.fields(line.force.kind):
            briefs[line.force.kind.name] = type_brief(setup, line.force.kind)
    return pack(briefs) if briefs else b""
