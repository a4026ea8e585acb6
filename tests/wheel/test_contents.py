"""What the wheel installs. `make test-wheel` runs this folder in a venv outside the checkout."""

import sys
from importlib.machinery import ExtensionFileLoader
from importlib.metadata import files
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGES = {
    "counterfire": ROOT / "clients/python",
    "counterfire_arena": ROOT / "server",
    "counterfire_engine": ROOT / "server",
    "counterfire_loadtest": ROOT / "loadtest",
    "counterfire_protocol": ROOT / "protocol",
    "counterfire_server": ROOT / "server",
}


def installed():
    return {path for path in files("counterfire") if "__pycache__" not in path.parts}


@pytest.mark.parametrize("package", PACKAGES)
def test_the_checkout_is_not_imported(package):
    origin = Path(find_spec(package).origin)
    assert origin.is_relative_to(sys.prefix)
    assert not origin.is_relative_to(ROOT)


def test_nothing_installs_under_a_bare_name():
    tops = {path.parts[0] for path in installed()} - {".."}  # the command is in ../bin
    assert {top for top in tops if not top.endswith(".dist-info")} == set(PACKAGES)


@pytest.mark.parametrize(("package", "root"), PACKAGES.items(), ids=list(PACKAGES))
def test_every_source_and_data_file_is_installed(package, root):
    wanted = {
        path.relative_to(root).as_posix()
        for path in (root / package).rglob("[!.]*")
        if path.is_file() and not {"__pycache__", "page"} & set(path.relative_to(root).parts)
    }
    assert (wanted | {f"{package}/py.typed"}) - {str(path) for path in installed()} == set()


def test_the_engine_is_compiled_but_for_its_content_and_so_is_the_message_path():
    modules = {
        ".".join(path.with_suffix("").parts)
        for path in installed()
        if path.suffix == ".py" and path.stem != "__init__"
    }
    compiled = {name for name in modules if isinstance(find_spec(name).loader, ExtensionFileLoader)}
    assert "counterfire_server.matches.match" in compiled
    assert {name for name in compiled if not name.startswith("counterfire_server.")} == {
        name
        for name in modules
        if name.startswith("counterfire_engine.") and name.split(".")[1] != "content"
    } | {"counterfire_protocol.longhand"}
