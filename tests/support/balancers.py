"""A TCP balancer whose connections can be frozen, slowed or robbed of an answer."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

HANG, BUSY, DEAF = "hang", "busy", "deaf"


class Balancer:
    """Sends connections to its `urls` in turn.

    `fates` are for the next ones: never answered, answered 503, or cut as the first reply comes.
    """

    def __init__(self, *urls):
        self.urls = list(urls)
        self.fates = []
        self.dials = 0
        self.slow = None  # bytes towards the client, and the seconds that each such piece takes
        self._flows = []
        self._tasks = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def freeze(self):
        """The connections that are open stay so, and carry nothing until `thaw`."""
        for flow in self._flows:
            flow.clear()

    def thaw(self):
        for flow in self._flows:
            flow.set()

    def _accept(self, reader, writer):
        self.dials += 1
        fate = self.fates.pop(0) if self.fates else None
        url = urlsplit(self.urls[self.dials % len(self.urls)])
        self._tasks.add(asyncio.create_task(self._carry(reader, writer, url, fate)))

    async def _carry(self, reader, writer, url, fate):
        writers = [writer]
        try:
            with suppress(OSError, EOFError):
                if fate == HANG:
                    await reader.read()
                elif fate == BUSY:
                    await reader.readuntil(b"\r\n\r\n")
                    writer.write(b"HTTP/1.1 503 Busy\r\nContent-Length: 0\r\n\r\n")
                else:
                    answers, node = await asyncio.open_connection(url.hostname, url.port)
                    writers.append(node)
                    self._flows.append(flow := asyncio.Event())
                    flow.set()
                    await asyncio.gather(
                        self._pump(reader, node, flow, False, False),
                        self._pump(answers, writer, flow, True, fate == DEAF),
                    )
        finally:
            for each in writers:
                each.close()

    async def _pump(self, reader, writer, flow, down, deaf):
        with suppress(OSError):
            while data := await reader.read(65536):
                if deaf and not data.startswith(b"HTTP") and b"pong" not in data:
                    break
                size, pause = self.slow if down and self.slow else (len(data), 0)
                for start in range(0, len(data), size):
                    await flow.wait()
                    writer.write(data[start : start + size])
                    await asyncio.sleep(pause)
        await flow.wait()
        writer.close()
