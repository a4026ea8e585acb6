"""Runs a node's monitoring beside it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from importlib.metadata import version

from counterfire_engine import is_compiled
from counterfire_server.gateway.gateway import Gateway
from counterfire_server.monitoring.logs import event, summarise_refusals
from counterfire_server.monitoring.metrics import measure_lag

log = logging.getLogger(__name__)


@asynccontextmanager
async def watching(gateway: Gateway, address: str) -> AsyncIterator[None]:
    settings = gateway.node.settings
    with ExitStack() as stack:
        stack.callback(asyncio.create_task(summarise_refusals()).cancel)
        if settings.metrics_port is not None:
            stack.callback(asyncio.create_task(measure_lag()).cancel)
        facts = {"version": version("counterfire"), "compiled": is_compiled()}
        store = "redis" if settings.redis else "sqlite"
        log.info("Serving.", extra=event("started", address=address, store=store, **facts))
        yield
        log.info("Stopping.", extra=event("stopping"))
