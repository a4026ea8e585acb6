"""`counterfire serve`."""

import asyncio
import logging
import signal
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from counterfire_server.cli.bot_host import WorkerHost
from counterfire_server.cli.output import CommandError
from counterfire_server.cli.running import run
from counterfire_server.serving import make_store, serving
from counterfire_server.settings import Settings
from counterfire_server.store.interface import StoreError, UnsafeStoreError


def run_server(**flags: Any) -> None:
    try:
        settings = Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        raise CommandError(f"Setting `{problem['loc'][0]}`: {problem['msg']}.") from None
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    try:
        run(_serve(settings))
    except UnsafeStoreError as error:
        raise CommandError(f"{error}, or pass --volatile-redis to accept that.") from None
    except StoreError as error:
        raise CommandError(f"Cannot open the store. {error}") from None
    except OSError as error:
        raise CommandError(
            f"Cannot listen on {settings.host} port {settings.port}: {error.strerror}. "
            "Choose another with --host or --port."
        ) from None


async def _serve(settings: Settings) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has no such handlers; Ctrl-C cancels instead
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    bots = WorkerHost()
    async with serving(settings, make_store(settings), bots) as (_, address):
        hosting = asyncio.create_task(bots.run(address))
        kept = "Redis" if settings.redis else settings.data
        print(f"Counterfire is at {address} (matches are kept in {kept})", flush=True)
        await stop.wait()
        hosting.cancel()
        await asyncio.wait([hosting])
