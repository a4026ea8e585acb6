"""`counterfire check`."""

from pathlib import Path
from typing import Any, Final

from pydantic import BaseModel

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.library import Table
from counterfire_engine.content.scenario_spec import MapSpec, ScenarioSpec
from counterfire_protocol import METRE
from counterfire_server.content.errors import ContentError
from counterfire_server.content.files import read_table
from counterfire_server.content.folder import Folder
from counterfire_server.content.offer import describe

_KINDS: Final[dict[str, type[BaseModel]]] = {
    "scenario": ScenarioSpec,
    "map": MapSpec,
    "catalogue": Catalogue,
}


def check_file(file: Path, content: Path | None) -> dict[str, Any]:
    table = read_table(file)
    kind = _kind(file, table)
    folder = Folder.around(file, content)
    figures: dict[str, Any]
    if kind == "scenario":
        folder.pin(file)
        told = describe(file.stem.lower(), table)
        figures = {"name": told["name"], "title": told["title"], "map": table["map"]}
        figures |= {"seats": told["seats"], "units": told["units"]}
    elif kind == "map":
        spec = folder.chart(file).spec
        figures = {"width": spec.width, "height": spec.height, "cell_m": spec.cell / METRE}
    else:
        folder.catalogue[file.stem.lower()] = file
        _ = folder.rules
        figures = {"entries": [f"{key}.{name}" for key in table for name in table[key]]}
    return {"ok": True, "kind": kind, **figures}


def _kind(file: Path, table: Table) -> str:
    """A file is what the server would take it for; outside a content folder, its keys tell."""
    if (part := file.absolute().parent.name.lower()) in ("scenarios", "maps", "catalogue"):
        return part.removesuffix("s")
    shared = {kind: len(table.keys() & model.model_fields.keys()) for kind, model in _KINDS.items()}
    if not any(shared.values()):
        raise ContentError(
            file,
            list(table)[:1],
            "This is no scenario, map or catalogue. Those have keys like `sides`, `cell` and "
            "`weapons`.",
        )
    return max(shared, key=shared.__getitem__)
