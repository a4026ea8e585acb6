"""For tests that kill a server's processes."""

from contextlib import suppress

import psutil

from support.hosts import until


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


async def next_window(game):
    window = game.window
    await game.ready()
    await until(lambda: game.window > window)
