"""The sockets that watch one match. They have no seats, and nothing about them is stored."""

import asyncio
from collections import deque
from typing import Final

from counterfire_protocol.errors import RequestError
from counterfire_server.bucket import Bucket
from counterfire_server.matches.seats import Link

# Sent before the players' sockets get a turn. A write costs about as much as copying 16 KiB.
_BYTES_A_BREATH: Final = 1024 * 1024
_BYTES_A_WRITE: Final = 16 * 1024


class Watchers:
    def __init__(self) -> None:
        self.links: set[Link] = set()
        self.work: Bucket | None = None  # what they may ask for between them
        self._unsent: deque[tuple[Link, list[bytes]]] = deque()

    def __len__(self) -> int:
        return len(self.links)

    def send(self, messages: list[bytes]) -> None:
        if self.links and not self._unsent:
            asyncio.get_running_loop().call_soon(self._send_some)
        self._unsent.extend((link, messages) for link in self.links)

    def dismiss(self, reason: RequestError) -> None:
        links, self.links = self.links, set()
        for link in links:
            link.dismiss(reason)

    def _send_some(self) -> None:
        room = _BYTES_A_BREATH
        while self._unsent and room > 0:
            link, messages = self._unsent.popleft()
            if link in self.links:
                link.send(messages)
                room -= _BYTES_A_WRITE + sum(map(len, messages))
        if self._unsent:
            asyncio.get_running_loop().call_soon(self._send_some)
