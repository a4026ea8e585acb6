"""The `counterfire` command."""

import sys


def main() -> None:
    # Here, because the bots' process starts from this package and needs none of it.
    from counterfire_server.cli.app import app
    from counterfire_server.cli.output import CommandError
    from counterfire_server.content.errors import ContentError

    try:
        app(prog_name="counterfire")
    except (CommandError, ContentError) as error:
        print(f"counterfire: {error}", file=sys.stderr)
        sys.exit(2)
