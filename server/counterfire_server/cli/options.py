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
DataFolder = Annotated[Path | None, Option(metavar="DIR", help="Folder of the SQLite store.")]
RedisUrl = Annotated[str | None, Option(metavar="URL", help="A Redis to use as the store.")]
VolatileRedis = Annotated[
    bool, Option("--volatile-redis", help="Accept a Redis that could lose matches.")
]
