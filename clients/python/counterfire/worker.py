"""The process in which a server runs its bots, so that their thinking never delays a turn.

It reads one JSON line for each seat to take or match to leave, and ends when its input does.
"""

import asyncio
import json
import logging
import signal
import sys
from collections import defaultdict
from typing import Final

from counterfire.bot import play
from counterfire.bots import BUILT_IN
from counterfire.lobby import resume
from counterfire_protocol.errors import RequestError

log = logging.getLogger(__name__)

_RETRY_S: Final = 2


async def _sit(server: str, match: str, bot: str, token: str) -> None:
    while True:
        try:
            async with await resume(server, match, token) as game:
                await play(BUILT_IN[bot](), game)
            return
        except RequestError as error:
            log.info("Bot %s left match %s: %s", bot, match, error)
            return
        except Exception:
            log.exception("Bot %s failed in match %s, and will start again.", bot, match)
            await asyncio.sleep(_RETRY_S)


async def main() -> None:
    seated: defaultdict[str, list[asyncio.Task[None]]] = defaultdict(list)
    while line := await asyncio.to_thread(sys.stdin.readline):
        job = json.loads(line)
        if "token" in job:
            seated[job["match"]].append(asyncio.create_task(_sit(**job)))
        else:
            for task in seated.pop(job["match"], []):
                task.cancel()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which closes our input
    asyncio.run(main())
