"""`counterfire serve`."""

import asyncio
import logging
import signal
from contextlib import suppress
from typing import Any

from counterfire_server.cli.bot_host import WorkerHost
from counterfire_server.cli.flags import read_settings
from counterfire_server.cli.output import CommandError
from counterfire_server.cli.running import run
from counterfire_server.cli.stores import store_refusals
from counterfire_server.serving import make_store, serving
from counterfire_server.settings import Settings


def run_server(**flags: Any) -> None:
    settings = read_settings(**flags)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    try:
        with store_refusals("Cannot open the store."):
            run(_serve(settings))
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
