"""`counterfire serve`."""

import asyncio
import signal
from contextlib import suppress
from typing import Any

from counterfire_server.cli.bot_host import WorkerHost
from counterfire_server.cli.flags import read_settings
from counterfire_server.cli.output import CommandError
from counterfire_server.cli.running import run
from counterfire_server.cli.stores import store_refusals
from counterfire_server.monitoring.logs import start_logging
from counterfire_server.monitoring.metrics import NodeMetrics, open_metrics
from counterfire_server.monitoring.watch import watching
from counterfire_server.serving import make_store, serving
from counterfire_server.settings import SettingError, Settings


def run_server(**flags: Any) -> None:
    settings = read_settings(**flags)
    start_logging(settings.log_format, settings.log_level)
    try:
        with store_refusals("Cannot open the store."):
            run(_serve(settings))
    except SettingError as error:
        raise CommandError(str(error)) from None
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
    port = settings.metrics_port
    metrics = None if port is None else open_metrics(settings.metrics_host, port)
    async with (
        serving(settings, make_store(settings), bots) as (gateway, address),
        watching(gateway, address),
    ):
        if metrics is not None:
            metrics.register(NodeMetrics(gateway))
        hosting = asyncio.create_task(bots.run(address))
        kept = "Redis" if settings.redis else settings.data
        print(f"Counterfire is at {address} (matches are kept in {kept})", flush=True)
        await stop.wait()
        hosting.cancel()
        await asyncio.wait([hosting])
