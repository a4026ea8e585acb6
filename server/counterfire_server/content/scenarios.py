"""Checks that a scenario can be played on its map, and pins it."""

from pathlib import Path

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.library import Table, open_pinned, pin, pinned_ground
from counterfire_engine.content.lineup import lined_up
from counterfire_engine.content.scenario_spec import MapSpec, ScenarioSpec, SideSpec, ZoneSpec
from counterfire_server.content import limits
from counterfire_server.content.catalogues import Rules
from counterfire_server.content.errors import ContentError, Field
from counterfire_server.content.faults import require_name
from counterfire_server.content.maps import Chart, require_on_map


def pin_playable(file: Path, table: Table, spec: ScenarioSpec, chart: Chart, rules: Rules) -> bytes:
    if len(file.stem) > limits.NAME:
        raise ContentError(file, (), f"Shorten the file's name to {limits.NAME} characters.")
    for i, place in enumerate(spec.objectives):
        require_on_map(file, ("objectives", i, "at"), place.at, chart.spec, edge=False)
    for i, side in enumerate(spec.sides):
        _check_places(file, ("sides", i), side, chart.spec)
        _check_forces(file, ("sides", i, "forces"), side, rules.spec)
    zones = [side.zones[force.zone] for side in spec.sides for force in side.forces]
    if sum(_cells(zone, chart.spec.cell) for zone in zones) > limits.CELL_VISITS:
        raise ContentError(
            file,
            ("sides",),
            f"The zones of all the forces cover over {limits.CELL_VISITS:,} cells. "
            "Use smaller zones, or fewer forces with a larger `count`.",
        )
    name = file.stem.lower()
    pinned = pin(name, table, chart.table, rules.table, chart.levels, chart.ground)
    try:
        open_pinned(lined_up(pinned, len(spec.sides) if spec.least_sides else None, 1))
    except ValueError as error:
        _find_the_stranded(file, spec, rules.spec, pinned)
        raise ContentError(file, (), f"This cannot be played: {error}.") from None
    return pinned


def _check_places(file: Path, field: Field, side: SideSpec, chart: MapSpec) -> None:
    for name, zone in side.zones.items():
        corner = (*field, "zones", name, "north_east")
        if zone.north_east[0] < zone.south_west[0] or zone.north_east[1] < zone.south_west[1]:
            raise ContentError(file, corner, "Put this north and east of `south_west`.")
        require_on_map(file, corner, zone.north_east, chart, edge=True)
    for i, place in enumerate(side.surveyed):
        require_on_map(file, (*field, "surveyed", i, "at"), place.at, chart, edge=False)
    for i, force in enumerate(side.forces):
        if force.at is not None:
            require_on_map(file, (*field, "forces", i, "at"), force.at, chart, edge=False)


def _check_forces(file: Path, field: Field, side: SideSpec, rules: Catalogue) -> None:
    if (units := sum(force.count for force in side.forces)) > limits.UNITS:
        raise ContentError(file, field, f"This side has {units:,} units. Keep to {limits.UNITS:,}.")
    for i, force in enumerate(side.forces):
        require_name(file, (*field, i, "type"), force.type, rules.units)
        for mount in rules.units[force.type].mounts:
            for name in force.stock or {}:
                known = rules.weapons[mount.weapon].munitions
                require_name(file, (*field, i, "stock"), name, known)


def _cells(zone: ZoneSpec, cell: int) -> int:
    (west, south), (east, north) = zone.south_west, zone.north_east
    return ((east - west) // cell + 1) * ((north - south) // cell + 1)


def _find_the_stranded(file: Path, spec: ScenarioSpec, rules: Catalogue, pinned: bytes) -> None:
    """The engine has refused. It names a callsign, but sides can share those."""
    terrain, goings = pinned_ground(pinned)
    middles = [terrain.middle(i) for i in range(max(terrain.width, terrain.height))]
    for i, side in enumerate(spec.sides):
        for j, force in enumerate(side.forces):
            going = goings[rules.units[force.type].movement.going]
            needs = f"gentle ground of these kinds: {', '.join(going.grounds)}."
            if force.at is not None and not going.allows(*force.at):
                text = f"{force.callsign} cannot stand there. Move it to {needs}"
                raise ContentError(file, ("sides", i, "forces", j, "at"), text)
            zone = side.zones[force.zone]
            columns = [x for x in middles if zone.south_west[0] <= x <= zone.north_east[0]]
            rows = [y for y in middles if zone.south_west[1] <= y <= zone.north_east[1]]
            if not any(going.allows(x, y) for x in columns for y in rows):
                text = (
                    f"{force.zone!r} has no ground on which {force.callsign} can stand. "
                    f"Move or widen it to take in {needs}"
                )
                raise ContentError(file, ("sides", i, "forces", j, "zone"), text)
