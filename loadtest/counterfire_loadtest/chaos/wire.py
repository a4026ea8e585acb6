"""The SDK's socket, with ways to break it."""

import asyncio
from contextlib import suppress

from websockets.frames import Frame, Opcode

from counterfire.transport import Socket


class Wire(Socket):
    """`doom` is the kind of fault that its next message meets."""

    doom: str | None = None

    async def send(self, data: bytes) -> None:
        doom, self.doom = self.doom, None
        if doom == "half_sent":
            frame = Frame(Opcode.BINARY, data).serialize(mask=True)
            with suppress(RuntimeError):  # uvloop's, if it has closed already
                self._line.transport.write(frame[: len(frame) // 2])
        else:
            await super().send(data)
        if doom:
            await asyncio.sleep(0.001)  # the bytes leave, and the answer has yet to come
            self.cut()

    def cut(self) -> None:
        self._line.transport.abort()
