"""A fault in a host's file. Every command imports this, so it imports nothing heavy."""

from collections.abc import Sequence
from pathlib import Path

Field = Sequence[str | int]


class ContentError(Exception):
    def __init__(self, file: Path, field: Field, text: str) -> None:
        # Entries are counted from 1, as someone reading the file would count them.
        path = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in field)[1:]
        line = ": ".join(part for part in (str(file), path, text) if part)
        super().__init__(" ".join(line.splitlines()))
        self.field = field
        self.text = text


class ContentErrors(ContentError):
    """Several faults, one to a line."""

    def __init__(self, faults: Sequence[ContentError]) -> None:
        Exception.__init__(self, "\n".join(map(str, faults)))
        self.field = faults[0].field
        self.text = faults[0].text
