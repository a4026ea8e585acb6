"""`counterfire admin`: the operator's commands. Each imports what it needs when run."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from counterfire_server.cli.options import DataFolder, Json, RedisUrl, VolatileRedis
from counterfire_server.cli.output import report

admin = typer.Typer(
    help="Look after a server's store, whether or not the server is running.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@admin.command()
def export(
    file: Annotated[Path, Argument(help="The file to write. It must be new.")],
    data: DataFolder = None,
    redis: RedisUrl = None,
    as_json: Json = False,
) -> None:
    """Write every match and account to one file. On Redis, stop the server first."""
    from counterfire_server.cli.admin_files import export_store
    from counterfire_server.cli.stores import on_store

    report(on_store(data, redis, lambda store: export_store(store, file)), as_json=as_json)


@admin.command("import")
def import_(
    file: Annotated[Path, Argument(help="A file that `export` wrote.")],
    data: DataFolder = None,
    redis: RedisUrl = None,
    volatile_redis: VolatileRedis = False,
    as_json: Json = False,
) -> None:
    """Fill a new or empty store from an export."""
    from counterfire_server.cli.admin_files import import_store
    from counterfire_server.cli.stores import read_settings

    settings = read_settings(data=data, redis=redis, volatile_redis=volatile_redis or None)
    report(import_store(settings, file), as_json=as_json)
