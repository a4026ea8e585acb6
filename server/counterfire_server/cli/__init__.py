"""The `counterfire` command."""

import sys

from counterfire_server.cli.app import app
from counterfire_server.cli.output import CommandError
from counterfire_server.content.errors import ContentError


def main() -> None:
    try:
        app(prog_name="counterfire")
    except (CommandError, ContentError) as error:
        print(f"counterfire: {error}", file=sys.stderr)
        sys.exit(2)
