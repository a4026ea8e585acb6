"""Plain HTTP, by hand."""

import asyncio

from support.hosts import PATIENCE_S


async def http(host, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", host.url.rpartition(":")[2])
    writer.write(request)
    answer = await asyncio.wait_for(reader.read(), PATIENCE_S)
    writer.close()
    return answer


def get(host, path, method="GET"):
    return http(host, f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
