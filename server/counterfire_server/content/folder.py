"""A host's content folder, and the place of one file within it."""

from functools import cached_property
from pathlib import Path
from typing import Final

from counterfire_engine.content.library import Table, tables
from counterfire_engine.content.scenario_spec import ScenarioSpec
from counterfire_server.content.catalogues import Rules, read_catalogue
from counterfire_server.content.errors import ContentError
from counterfire_server.content.faults import require_name, validate
from counterfire_server.content.files import entries, find, read_table, toml_files
from counterfire_server.content.maps import Chart, read_map
from counterfire_server.content.scenarios import pin_playable

PARTS: Final = ("scenarios", "maps", "catalogue", "designs")


class Folder:
    """Its maps, catalogue and designs serve its own scenarios. They never change a built-in one."""

    def __init__(self, root: Path) -> None:
        found = (toml_files(find(root, part)) for part in PARTS)
        self.scenarios, self.maps, self.catalogue, self.designs = found

    @classmethod
    def named(cls, root: Path) -> "Folder":
        root = root.expanduser()
        if not any(path.name.lower() in PARTS for path in entries(root)):
            raise ContentError(
                root, (), "Put files in scenarios/, maps/, catalogue/ or designs/ in here."
            )
        return cls(root)

    @classmethod
    def around(cls, file: Path, root: Path | None) -> "Folder":
        """The folder that is named, or else the one that the file is in."""
        if root is not None:
            return cls.named(root)
        if file.absolute().parent.name.lower() in PARTS:
            return cls((file if file.parent.name else file.absolute()).parent.parent)
        folder = cls(file.parent)
        beside = [path for path in entries(file.parent) if path.suffix.lower() == ".toml"]
        taken = {file.stem.lower(), *folder.maps, *tables("maps")}
        folder.maps |= {p.stem.lower(): p for p in beside if p.stem.lower() not in taken}
        return folder

    @cached_property
    def rules(self) -> Rules:
        return read_catalogue(list(self.catalogue.values()), self.designs)

    def chart(self, file: Path) -> Chart:
        return read_map(file, read_table(file), list(self.rules.spec.grounds))

    def pin(self, file: Path) -> bytes:
        table = read_table(file)
        spec = validate(file, ScenarioSpec, table)
        name = spec.map.removesuffix(".toml")
        builtin: dict[str, Table] = tables("maps")
        require_name(file, ("map",), name, [*builtin, *self.maps])
        if name in self.maps:
            chart = self.chart(self.maps[name])
        else:
            chart = read_map(file, builtin[name], list(self.rules.spec.grounds))
        return pin_playable(file, table, spec, chart, self.rules)

    def pin_all(self) -> dict[str, bytes]:
        """Files that no scenario uses are checked too."""
        _ = self.rules
        for file in self.maps.values():
            self.chart(file)
        return {name: self.pin(file) for name, file in self.scenarios.items()}
