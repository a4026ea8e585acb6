"""The `counterfire` command."""

import gc
import sys

_START_UP_THRESHOLD = 50_000  # importing makes many objects, and next to no garbage


def main() -> None:
    gc.set_threshold(_START_UP_THRESHOLD)
    # Here, because the bots' process starts from this package and needs none of it.
    from counterfire_server.cli.app import app
    from counterfire_server.cli.output import CommandError
    from counterfire_server.content.errors import ContentError

    try:
        app(prog_name="counterfire")
    except (CommandError, ContentError) as error:
        print(f"counterfire: {error}", file=sys.stderr)
        sys.exit(2)
    finally:
        gc.freeze()  # or leaving would search all of them again
