"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Json = Annotated[bool, Option("--json", help="Print one JSON document.")]
ContentFolder = Annotated[
    Path | None,
    Option(
        metavar="DIR",
        envvar="COUNTERFIRE_CONTENT",
        help="Your own scenarios/, maps/, catalogue/ and designs/.",
    ),
]
