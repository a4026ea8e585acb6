"""`counterfire check`."""

from pathlib import Path
from typing import Any, Final

from rich.table import Column
from rich.table import Table as Sheet

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.library import Table
from counterfire_engine.content.scenario_spec import MapSpec, ScenarioSpec
from counterfire_protocol import METRE
from counterfire_protocol.designs import BillLine, Design, ShotFigures
from counterfire_server.cli.output import console
from counterfire_server.content.catalogues import read_parts
from counterfire_server.content.designs import read_design, require_sound
from counterfire_server.content.errors import ContentError
from counterfire_server.content.files import read_table
from counterfire_server.content.folder import PARTS, Folder
from counterfire_server.content.offer import describe

_KINDS: Final = {
    "scenario": set(ScenarioSpec.model_fields),
    "map": set(MapSpec.model_fields),
    "catalogue": set(Catalogue.model_fields),
    "design": set(Design.__annotations__),
}
_APPRAISED: Final = ("price", "fit_cost", "spaces_free", "cargo_free", "crew", "power", "signs")


def check_file(file: Path, content: Path | None) -> dict[str, Any]:
    table = read_table(file)
    kind = _kind(file, table)
    folder = Folder.around(file, content)
    figures: dict[str, Any]
    if kind == "scenario":
        folder.pin(file)
        told = describe(file.stem.lower(), table, folder.rules.spec)
        figures = {"name": told["name"], "title": told["title"], "map": table["map"]}
        figures |= {"seats": told["seats"], "units": told["units"], "budget": told["budget"]}
    elif kind == "map":
        spec = folder.chart(file).spec
        figures = {"width": spec.width, "height": spec.height, "cell_m": spec.cell / METRE}
    elif kind == "design":
        design = read_design(file)
        rules = read_parts(list(folder.catalogue.values()), folder.designs)
        priced = require_sound(file, design, rules)
        appraisal = dict(priced)
        figures = {"name": design["name"], "chassis": design["chassis"]}
        figures |= {key: appraisal[key] for key in _APPRAISED}
        if "dc" in priced["bill"][0]:
            figures["purchase_dc"] = priced["bill"][0]["dc"]
        if shots := [_shot(s) for m in priced["mounts"] if m for s in m["shots"]]:
            figures["shots"] = shots
        figures["bill"] = priced["bill"]
    else:
        folder.catalogue[file.stem.lower()] = file
        _ = folder.rules
        figures = {"entries": [f"{key}.{name}" for key in table for name in table[key]]}
    return {"ok": True, "kind": kind, **figures}


def _shot(shot: ShotFigures) -> str:
    noise = f" (heard within {shot['noise'] // METRE:,} m)" if shot["noise"] else ""
    return f"{shot['munition'].lower()} {shot['damage']}{noise}"


def print_bill(bill: list[BillLine]) -> None:
    priced = any("dc" in line for line in bill)
    headings = ["count", *["DC each"] * priced, "credits", "kg"]
    figures = [Column(heading, justify="right") for heading in headings]
    table = Sheet("part", *figures, box=None, pad_edge=False)
    for line in bill:
        row = [line["count"], *[line.get("dc", 0)] * priced, line["price"], line["mass"]]
        table.add_row(line["title"], *(f"{n:,}" for n in row))
    console().print("", table)


def _kind(file: Path, table: Table) -> str:
    """A file is what the server would take it for; outside a content folder, its keys tell."""
    if (part := file.absolute().parent.name.lower()) in PARTS:
        return part.removesuffix("s")
    shared = {kind: len(table.keys() & keys) for kind, keys in _KINDS.items()}
    if not any(shared.values()):
        raise ContentError(
            file,
            list(table)[:1],
            "This is no scenario, map, catalogue or design. Those have keys like `sides`, `cell`, "
            "`weapons` and `chassis`.",
        )
    return max(shared, key=shared.__getitem__)
