"""The built-in data files, and the pinned form in which a match keeps its own copy."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Final

from counterfire_engine.content.catalogue_spec import Catalogue, require
from counterfire_engine.content.scenario_spec import MapSpec, ScenarioSpec
from counterfire_engine.content.workshop.stock import changed, stocked, undesigned
from counterfire_engine.movement.going import Going
from counterfire_engine.world.landscape import draw_landscape
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.terrain import Terrain
from counterfire_protocol.codec import pack, unpack

Table = dict[str, Any]

_SHARED: Final = 16  # the latest maps and catalogues, which scenarios and their line-ups share


@cache
def tables(folder: str) -> dict[str, Table]:
    """The built-in files of `catalogue`, `maps` or `scenarios`, by name."""
    found = sorted((files(__package__) / folder).iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
        for file in found
        if file.name.endswith(".toml")
    }


def builtin_catalogue() -> Table:
    catalogue: Table = {}
    for table in tables("catalogue").values():
        catalogue = changed(catalogue, table)
    return catalogue


@cache
def builtin_rules() -> Catalogue:
    """The built-in catalogue, with its chassis and designs among the units."""
    catalogue = builtin_catalogue()
    parts = Catalogue.model_validate(undesigned(catalogue))
    return Catalogue.model_validate(stocked(catalogue, parts))


def pin(
    name: str,
    scenario: Table,
    chart: Table,
    catalogue: Table,
    levels: list[int] | None = None,
    painted: bytes | None = None,
) -> bytes:
    """Everything that a match needs, with the map drawn, so that later files cannot change it."""
    spec = MapSpec.model_validate(chart)
    parts = Catalogue.model_validate(undesigned(catalogue))
    grounds = list(parts.grounds)
    require("strips.ground", [strip.ground for strip in spec.strips], grounds)
    heights, ground = draw_landscape(spec, grounds, levels, painted)
    return pack(
        {
            "name": name,
            "scenario": scenario,
            "catalogue": stocked(catalogue, parts),
            "terrain": [spec.width, spec.height, spec.cell, heights, ground],
        }
    )


@cache
def pin_builtin(name: str) -> bytes:
    scenario = tables("scenarios")[name]
    return pin(name, scenario, tables("maps")[scenario["map"]], builtin_catalogue())


def open_pinned(pinned: bytes) -> Setup:
    content = unpack(pinned)
    rules = pack(content["catalogue"])
    catalogue = _catalogue(rules)
    scenario = ScenarioSpec.model_validate(content["scenario"]).fielded()
    for side in scenario.sides:
        require("forces.type", [force.type for force in side.forces], list(catalogue.units))
    return Setup(content["name"], scenario, catalogue, *_ground(rules, *content["terrain"]))


def pinned_ground(pinned: bytes) -> tuple[Terrain, dict[str, Going]]:
    content = unpack(pinned)
    return _ground(pack(content["catalogue"]), *content["terrain"])


@lru_cache(_SHARED)
def _catalogue(rules: bytes) -> Catalogue:
    return Catalogue.model_validate(unpack(rules))


@lru_cache(_SHARED)
def _ground(
    rules: bytes, width: int, height: int, cell: int, heights: bytes, ground: bytes
) -> tuple[Terrain, dict[str, Going]]:
    catalogue = _catalogue(rules)
    terrain = Terrain(width, height, cell, heights, ground, catalogue.grounds)
    return terrain, {key: Going(terrain, spec) for key, spec in catalogue.goings.items()}
