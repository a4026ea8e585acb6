"""`counterfire admin`: the operator's commands. Each imports what it needs when run."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Concatenate, ParamSpec, TypeVar

import typer
from typer import Argument, Option

from counterfire_server.cli.options import DataFolder, Json, RedisUrl, VolatileRedis
from counterfire_server.cli.output import report, report_page

if TYPE_CHECKING:
    from counterfire_server.store.interface import Store

P = ParamSpec("P")
T = TypeVar("T")

admin = typer.Typer(
    help="Look after a server's store, whether or not the server is running.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

MatchId = Annotated[str, Argument(help="A match's id.")]
Member = Annotated[str | None, Argument(help="A member's name.")]
AccountId = Annotated[str | None, Option("--id", help="Any account's id, in place of a name.")]
After = Annotated[str | None, Option(help="Go on from where the last page stopped.")]
Limit = Annotated[int, Option(min=1, max=10_000, help="Rows on a page.")]


def _on_store(
    data: Path | None,
    redis: str | None,
    work: Callable[Concatenate["Store", P], Awaitable[T]],
    *arguments: P.args,
    **options: P.kwargs,
) -> T:
    from counterfire_server.cli.stores import on_store

    return on_store(data, redis, lambda store: work(store, *arguments, **options))


@admin.command()
def matches(
    name: Member = None,
    account: AccountId = None,
    finished: Annotated[bool, Option("--finished", help="Those that are over instead.")] = False,
    after: After = None,
    limit: Limit = 50,
    data: DataFolder = None,
    redis: RedisUrl = None,
    as_json: Json = False,
) -> None:
    """List the matches that are running: all of them, or one account's."""
    from counterfire_server.cli.admin_matches import list_matches

    page = _on_store(data, redis, list_matches, name, account, after, limit, finished=finished)
    report_page("matches", page, as_json=as_json)


@admin.command()
def seats(
    match: MatchId, data: DataFolder = None, redis: RedisUrl = None, as_json: Json = False
) -> None:
    """List a match's seats, and the accounts that hold them."""
    from counterfire_server.cli.admin_matches import list_seats

    report_page("seats", _on_store(data, redis, list_seats, match), as_json=as_json)


@admin.command()
def end(
    match: MatchId, data: DataFolder = None, redis: RedisUrl = None, as_json: Json = False
) -> None:
    """End a match, with no winner and no change of rating."""
    from counterfire_server.cli import admin_matches

    report(_on_store(data, redis, admin_matches.end, match), as_json=as_json)


@admin.command()
def delete(
    match: Annotated[str | None, Argument(help="One finished match's id.")] = None,
    older_than: Annotated[
        str | None, Option(metavar="AGE", help="All that ended this long ago, such as 90d or 12h.")
    ] = None,
    unused: Annotated[
        bool, Option("--unused", help="Also content and guests of that age that no match has.")
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only count.")] = False,
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
    data: DataFolder = None,
    redis: RedisUrl = None,
    as_json: Json = False,
) -> None:
    """Delete finished matches for good. Ratings stay."""
    from counterfire_server.cli import admin_matches

    choices = {"unused": unused, "dry_run": dry_run, "yes": yes}
    figures = _on_store(data, redis, admin_matches.delete, match, older_than, **choices)
    report(figures, as_json=as_json)


@admin.command()
def accounts(
    name: Annotated[str, Option(help="Only those with this in their name.")] = "",
    members: Annotated[bool, Option("--members", help="Leave out guests.")] = False,
    banned: Annotated[bool, Option("--banned", help="Only those that are banned.")] = False,
    after: After = None,
    limit: Limit = 50,
    data: DataFolder = None,
    redis: RedisUrl = None,
    as_json: Json = False,
) -> None:
    """List accounts."""
    from counterfire_server.cli.admin_accounts import list_accounts

    page = _on_store(data, redis, list_accounts, name, after, limit, members=members, banned=banned)
    report_page("accounts", page, as_json=as_json)


@admin.command()
def add(
    name: Annotated[str, Argument(help="The new member's.")],
    data: DataFolder = None,
    redis: RedisUrl = None,
    as_json: Json = False,
) -> None:
    """Add a member, and print a random password for them."""
    from counterfire_server.cli.admin_accounts import add_account

    report(_on_store(data, redis, add_account, name), as_json=as_json)


@admin.command()
def ban(
    name: Member = None,
    account: AccountId = None,
    data: DataFolder = None,
    redis: RedisUrl = None,
    as_json: Json = False,
) -> None:
    """Shut an account out, and hang up on it."""
    from counterfire_server.cli.admin_accounts import ban_account

    report(_on_store(data, redis, ban_account, name, account, banned=True), as_json=as_json)


@admin.command()
def unban(
    name: Member = None,
    account: AccountId = None,
    data: DataFolder = None,
    redis: RedisUrl = None,
    as_json: Json = False,
) -> None:
    """Let a banned account back in."""
    from counterfire_server.cli.admin_accounts import ban_account

    report(_on_store(data, redis, ban_account, name, account, banned=False), as_json=as_json)


@admin.command()
def reset_password(
    name: Member = None,
    account: AccountId = None,
    data: DataFolder = None,
    redis: RedisUrl = None,
    as_json: Json = False,
) -> None:
    """Give a member a random password, print it, and end their sessions."""
    from counterfire_server.cli.admin_accounts import replace_password

    report(_on_store(data, redis, replace_password, name, account), as_json=as_json)


@admin.command()
def export(
    file: Annotated[Path, Argument(help="The file to write. It must be new.")],
    data: DataFolder = None,
    redis: RedisUrl = None,
    as_json: Json = False,
) -> None:
    """Write every match and account to one file. On Redis, stop the server first."""
    from counterfire_server.cli.admin_files import export_store

    report(_on_store(data, redis, export_store, file), as_json=as_json)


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
    from counterfire_server.cli.flags import read_settings

    settings = read_settings(data=data, redis=redis, volatile_redis=volatile_redis or None)
    report(import_store(settings, file), as_json=as_json)
