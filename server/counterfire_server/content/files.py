"""Finds and reads files, whatever the letter case of their names, keys and names within them."""

import stat
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any, Final

from counterfire_engine.content.library import Table
from counterfire_server.content import limits
from counterfire_server.content.errors import ContentError, Field

# Words for players to read keep their case, as do the names of files.
_AS_WRITTEN: Final = {"title", "text", "name", "callsign", "zone", "image", "ground_image"}
_TOO_DEEP: Final = f"This is nested too deeply. Keep to {limits.NESTING} levels."


def entries(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise ContentError(folder, (), f"Cannot read this folder: {error.strerror}.") from None


def find(folder: Path, name: str) -> Path:
    """The path as the disk spells it, or as it was given if there is none."""
    for part in Path(name).parts:
        if (folder / part).exists() or not folder.is_dir():
            folder /= part
        else:
            alike = (path for path in entries(folder) if path.name.lower() == part.lower())
            folder = next(alike, folder / part)
    return folder


def toml_files(folder: Path) -> dict[str, Path]:
    """By name. A folder that is not there has none."""
    found: dict[str, Path] = {}
    for file in entries(folder) if folder.is_dir() else []:
        if file.suffix.lower() == ".toml" and found.setdefault(file.stem.lower(), file) != file:
            raise ContentError(file, (), "Another file's name differs only in case. Rename one.")
    if len(found) > limits.FILES:
        raise ContentError(folder, (), f"This has too many files. Keep to {limits.FILES}.")
    return dict(sorted(found.items()))


def read_bytes(file: Path, most: int) -> bytes:
    try:
        status = file.stat()
        if not stat.S_ISREG(status.st_mode):
            raise ContentError(file, (), "This is not a file. Name one.")
        if status.st_size > most:
            raise ContentError(file, (), f"This file is too large. Keep to {most // 1024:,} KiB.")
        return file.read_bytes()
    except OSError as error:
        raise ContentError(file, (), f"Cannot read this file: {error.strerror}.") from None


def read_table(file: Path) -> Table:
    try:
        text = read_bytes(file, limits.FILE_BYTES).decode("utf-8-sig")
        table: Table = _folded(file, tomllib.loads(text), ())
    except UnicodeDecodeError:
        raise ContentError(file, (), "This is not UTF-8 text. Save it as UTF-8.") from None
    except RecursionError:
        raise ContentError(file, (), _TOO_DEEP) from None
    except ValueError as error:
        raise ContentError(file, (), f"This is not valid TOML: {error}.") from None
    return table


def _folded(file: Path, value: Any, field: Field) -> Any:
    if len(field) > limits.NESTING:
        raise ContentError(file, field, _TOO_DEEP)
    if isinstance(value, dict):
        for key, times in Counter(key.lower() for key in value).items():
            if times > 1:
                raise ContentError(file, (*field, key), "This is given twice. Remove one.")
        zones = len(field) == 3 and field[0] == "sides" and field[2] == "zones"
        named = {key if zones else key.lower(): inner for key, inner in value.items()}
        return {key: _folded(file, inner, (*field, key)) for key, inner in named.items()}
    if isinstance(value, list):
        return [_folded(file, inner, (*field, i)) for i, inner in enumerate(value)]
    if isinstance(value, str):
        return value if field[-1] in _AS_WRITTEN else value.lower()
    if isinstance(value, int | float) and not abs(value) < limits.NUMBER:
        raise ContentError(file, field, "Write a number below ten million.")
    return value
