"""`counterfire admin export` and `import`."""

import asyncio
from contextlib import aclosing
from pathlib import Path
from typing import BinaryIO

from counterfire_protocol.records import FormatError
from counterfire_server.admin.exports import Tally, check_export, read_export, write_export
from counterfire_server.cli.output import CommandError
from counterfire_server.cli.stores import opened, store_refusals
from counterfire_server.serving import make_store
from counterfire_server.settings import Settings
from counterfire_server.store.archive import ContentRow, EntryRow, MatchRow
from counterfire_server.store.interface import Store


async def export_store(store: Store, path: Path) -> dict[str, object]:
    try:
        if await asyncio.to_thread(path.exists):
            raise CommandError(f"{path} is already there. Remove it, or give a new name.")
        served = await store.archive.served()
        async with aclosing(store.archive.dump()) as batches:
            tally = await write_export(batches, path)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
    return {"file": str(path), **_figures(tally), "server_running": served}


def import_store(settings: Settings, path: Path) -> dict[str, object]:
    try:
        with path.open("rb") as file, store_refusals("The import failed, and can be run again."):
            tally = asyncio.run(_import(make_store(settings), file, path))
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror or 'it is not a file'}.") from None
    return {"file": str(path), **_figures(tally)}


async def _import(store: Store, file: BinaryIO, path: Path) -> Tally:
    try:
        tally = check_export(file)
        async with opened(store):
            await store.archive.restore(read_export(file))
    except FormatError as error:
        raise CommandError(f"Cannot import {path}: {error}.") from None
    return tally


def _figures(tally: Tally) -> dict[str, int]:
    return {"matches": tally[MatchRow], "contents": tally[ContentRow], "entries": tally[EntryRow]}
