"""Starts an event loop that is fit for thousands of sockets."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any, Final, TypeVar

T = TypeVar("T")

# Matches and sockets leave no cycles, so the collector runs only as the heap grows. The middle
# generation is kept small, since a pass holds the loop; a full pass takes six million new objects.
_GC_THRESHOLDS: Final = 20_000, 1, 100


def run(main: Coroutine[Any, Any, T]) -> T:
    gc.freeze()
    gc.set_threshold(*_GC_THRESHOLDS)
    if sys.platform == "win32":
        return asyncio.run(main)
    import resource

    import uvloop

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
    return uvloop.run(main)
