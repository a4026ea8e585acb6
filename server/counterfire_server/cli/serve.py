"""`counterfire serve`."""

import asyncio
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import Any

from counterfire_server.cli.bot_host import WorkerHost
from counterfire_server.cli.flags import read_settings
from counterfire_server.cli.output import CommandError
from counterfire_server.cli.running import run
from counterfire_server.cli.stores import store_refusals
from counterfire_server.content.errors import ContentError
from counterfire_server.listening import local_url
from counterfire_server.monitoring.logs import start_logging
from counterfire_server.monitoring.metrics import NodeMetrics, open_metrics
from counterfire_server.monitoring.watch import watching
from counterfire_server.serving import make_store, serving
from counterfire_server.settings import SettingError, Settings
from counterfire_server.workers.commons import Commons
from counterfire_server.workers.supervisor import StartError, Supervisor
from counterfire_server.workers.worker import Worker


def run_server(**flags: Any) -> None:
    settings = read_settings(**flags)
    start_logging(settings.log_format, settings.log_level)
    with _refusals(settings):
        if settings.workers == 1:
            run(_serve(settings, partial(_announce, settings)))
        else:
            _supervise(settings)


@contextmanager
def _refusals(settings: Settings) -> Iterator[None]:
    try:
        with store_refusals("Cannot open the store."):
            yield
    except (SettingError, StartError) as error:
        raise CommandError(str(error)) from None
    except OSError as error:
        raise CommandError(
            f"Cannot listen on {settings.host} port {settings.port}: {error.strerror}. "
            "Choose another with --host or --port."
        ) from None


def _announce(settings: Settings, address: str) -> None:
    kept = "Redis" if settings.redis else settings.data
    print(f"Counterfire is at {address} (matches are kept in {kept})", flush=True)


def _supervise(settings: Settings) -> None:
    if sys.platform == "win32":
        raise CommandError(
            "Windows cannot run more than one worker. Run a server on each of several ports, "
            "with one Redis, behind a load balancer."
        )
    commons = Commons.open(settings)
    work = partial(_work, settings, commons)
    one_lock = settings.redis is None
    supervisor = Supervisor(commons.board, work, settings.worker_stall_s, one_lock=one_lock)
    try:
        if supervisor.start():
            _announce(settings, local_url(commons.listeners[0]))
            supervisor.keep_going()
    finally:
        commons.stop_listening()
        supervisor.stop()


def _work(
    settings: Settings, commons: Commons, number: int, started: Callable[[], None]
) -> str | None:
    worker = Worker(commons, number)
    worker.let_first_go_first()
    try:
        with _refusals(settings):
            run(_serve(settings, lambda _: started(), worker))
    except (CommandError, ContentError) as error:
        return str(error)
    except Exception as error:  # multiprocessing would print it, outside the log's format
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(1)
    return None


async def _serve(
    settings: Settings, started: Callable[[str], None], worker: Worker | None = None
) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has no such handlers; Ctrl-C cancels instead
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    bots = WorkerHost()
    port = settings.metrics_port
    metrics = None if port is None or worker else open_metrics(settings.metrics_host, port)
    async with (
        serving(settings, make_store(settings), bots, worker) as (gateway, address),
        watching(gateway, address),
        worker.working() if worker else nullcontext(),
    ):
        if metrics is not None:
            metrics.register(NodeMetrics(gateway))
        hosting = asyncio.create_task(bots.run(address))
        started(address)
        await stop.wait()
        hosting.cancel()
        await asyncio.wait([hosting])
