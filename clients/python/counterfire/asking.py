"""A request that needs no seat, on a socket of its own."""

import asyncio
from functools import partial
from time import monotonic

from counterfire import dialling
from counterfire.channel import Message, raise_if_error
from counterfire.transport import Socket
from counterfire_protocol import VERSION
from counterfire_protocol.codec import pack, unpack
from counterfire_protocol.errors import TRANSIENT, RequestError
from counterfire_protocol.links import socket_url


async def ask(server: str, request: Message, proxy: bool, match: str | None = None) -> Message:
    """Fields that are None are left out. It is sent again for a while, where that is safe."""
    given = {key: value for key, value in request.items() if value is not None}
    data = pack({**given, "id": 0, "v": VERSION})
    dial = partial(Socket.open, socket_url(server, match), proxy=proxy)
    give_up, pauses = monotonic() + dialling.RETRY_S, dialling.waits()
    while True:
        socket = await dialling.first_dial(dial)
        try:
            await socket.send(data)
            return raise_if_error(unpack(await socket.receive()))
        except RequestError as error:
            if error.code not in TRANSIENT or monotonic() > give_up:
                raise
        except OSError:
            if not _repeatable(given) or monotonic() > give_up:
                raise
        finally:
            await socket.close()
        await asyncio.sleep(next(pauses))


def _repeatable(request: Message) -> bool:
    """Whether it acts once, even if a copy whose answer was lost has been carried out."""
    return request["type"] != "guest" or "session" in request
