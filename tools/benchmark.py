"""Times what players and hosts ask for, each small and ten times larger, in milliseconds."""

import argparse
import asyncio

from counterfire_engine import is_compiled
from timing.commands import commands
from timing.crowd import crowd
from timing.designer import designer
from timing.history import history
from timing.requests import largest, requests, routes
from timing.windows import windows

PARTS = {
    part.__name__: part
    for part in (windows, requests, crowd, largest, routes, designer, history, commands)
}
MOST_S = 600  # for one part


async def main(names: list[str]) -> None:
    print(f"The engine is {'compiled' if is_compiled() else 'interpreted, so much slower'}.")
    for name in names:
        async with asyncio.timeout(MOST_S):
            await PARTS[name]()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:10}{part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="By default, all of those below.")
    chosen = parser.parse_args().parts
    if unknown := [name for name in chosen if name not in PARTS]:
        parser.error(f"There is no part {unknown[0]!r}. Choose from {', '.join(PARTS)}.")
    asyncio.run(main(chosen or list(PARTS)))
