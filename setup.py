"""Compiles the engine and the message path when a wheel is built. The rest is in pyproject.toml."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Distribution, Extension, setup
from setuptools.errors import CCompilerError, ExecError, PlatformError

ENGINE = Path("server/counterfire_engine")

# The part of the server that every message passes through.
MESSAGE_PATH = [
    f"server/counterfire_server/{module}.py"
    for module in (
        "bucket",
        "gateway/allowance",
        "gateway/connection",
        "gateway/framing",
        "gateway/session",
        "matches/acks",
        "matches/bots",
        "matches/clocks",
        "matches/commands",
        "matches/committer",
        "matches/journal",
        "matches/match",
        "matches/pauses",
        "matches/requests",
        "matches/seats",
        "matches/timekeeper",
        "monitoring/tally",
        "store/redis_commit",
        "store/write",
    )
]

NO_COMPILER = """
warning: no working C compiler with Python's headers was found ({reason}).
The engine will run interpreted: the same results, many times slower.
"""


def can_compile(scratch: Path) -> bool:
    """Try an empty extension, so that an error in the engine is never taken for no compiler."""
    source = scratch / "probe.c"
    source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
    probe = Distribution({"ext_modules": [Extension("probe", [str(source)])]})
    command = probe.get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(scratch / "probe")
    try:
        probe.run_command("build_ext")
    except (CCompilerError, ExecError, PlatformError, OSError) as error:
        print(NO_COMPILER.format(reason=error), file=sys.stderr)
        return False
    return True


def compiled_engine(scratch: Path) -> list[Extension]:
    modules = [
        str(path)
        for path in sorted(ENGINE.rglob("*.py"))
        if path.name != "__init__.py" and not path.is_relative_to(ENGINE / "content")
    ]
    return compiled([*modules, *MESSAGE_PATH], "counterfire_engine._native", scratch)


def compiled_reader(scratch: Path) -> list[Extension]:
    """In a library of its own, so that a client does not load the engine."""
    reader = "protocol/counterfire_protocol/longhand.py"
    return compiled([reader], "counterfire_protocol._native", scratch / "reader")


def compiled(modules: list[str], library: str, scratch: Path) -> list[Extension]:
    from mypyc.build import mypycify

    os.environ["MYPYPATH"] = os.pathsep.join(["protocol", "server"])
    # The runtime dependencies are not installed during a build; `make lint` does the strict check.
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    return mypycify(
        [*options, f"--cache-dir={scratch / 'mypy'}", *modules],
        opt_level=os.environ.get("MYPYC_OPT_LEVEL", "2"),  # 3 builds slower, and runs no faster
        debug_level="0",
        target_dir=str(scratch / "c"),
        # Without this the shared library lands at the top level, under a hash.
        group_name=library,
    )


if "bdist_wheel" in sys.argv:
    # A new folder each time: setuptools packs whatever an earlier build left in its own.
    with TemporaryDirectory(prefix="counterfire-build-") as folder:
        scratch = Path(folder)
        parts = (compiled_engine, compiled_reader) if can_compile(scratch) else ()
        setup(
            ext_modules=[extension for part in parts for extension in part(scratch)],
            options={
                "build": {"build_base": folder, "parallel": os.cpu_count()},
                "egg_info": {"egg_base": folder},
            },
        )
else:
    setup()
