"""Faults beneath the messages: in websocket frames, and in HTTP."""

import asyncio
from contextlib import suppress
from random import Random
from typing import Final
from urllib.parse import urlsplit

from counterfire_server.relay.warrant import HEADER
from heckling.messages import damaged
from heckling.traps import TEXTS

_MASK: Final = bytes(4)  # which leaves a payload as it is


def _frame(first: int, payload: bytes = b"") -> bytes:
    return bytes([first, 0x80 | len(payload)]) + _MASK + payload


_FRAMES: Final = [
    b"\x82\x01a",  # not masked
    *(_frame(first) for first in (0xC2, 0xA2, 0x92, 0x83, 0x8B)),  # reserved bits and opcodes
    _frame(0x80, b"a"),  # the end of nothing
    _frame(0x02, b"a") + _frame(0x82, b"a"),  # a message inside another
    _frame(0x02, b"a") + _frame(0x88),  # a close inside one
    _frame(0x02) + _frame(0x00) * 500,  # empty pieces
    _frame(0x09),  # a ping in pieces
    b"\x89\xfe\x00\x7e" + _MASK + bytes(126),  # a long one
    _frame(0x8A, b"unasked"),
    _frame(0x81, b"\xff\xfe"),  # text that is not UTF-8
    *(_frame(0x88, why) for why in (b"\x03", b"\x00\x00", b"\x03\xed", b"\x03\xe8\xff")),
    _frame(0x88) + _frame(0x82, b"\x80"),  # more after a close
    *(b"\x82\xff" + size.to_bytes(8) + _MASK for size in (2**18 + 1, 2**63, 2**64 - 1)),
    b"\x82\xfe\x7f\xff" + _MASK + b"cut short",
]
_PATHS: Final = ["/ws", "/", "/healthz", "/readyz", "/ws/", "/../..", "/%00", "*", "/" + "a" * 9000]
_METHODS: Final = ["GET"] * 8 + ["HEAD", "POST", "OPTIONS", "get", ""]
_HEADERS: Final = {
    "Host": "localhost",
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec-WebSocket-Version": "13",
}
_MORE_HEADERS: Final = [
    *(HEADER, "Origin", "X-Forwarded-For", "Forwarded", "Content-Length", "Transfer-Encoding"),
    *("Accept-Encoding", "Sec-WebSocket-Extensions", "Sec-WebSocket-Protocol", *_HEADERS),
]
_HEADER_VALUES: Final = [
    *TEXTS,
    *("-1", "0", "9" * 5000, "chunked", "gzip", ",,", '"', "a;b=", "a" * 8000, "://", "[", "[::1"),
    *("a - 1 b", "a 192.0.2.1 0 \xe9", "a  b"),
    *("::1%a", "fe80::1%1", "::ffff:127.0.0.1", "1.2.3.4:x", "127.0.0.1, " * 500),
]


def bad_frames(dice: Random) -> bytes:
    frames = dice.choice(_FRAMES)
    return dice.choice((frames, frames, damaged(dice, frames), dice.randbytes(20)))


def bad_request(dice: Random, matches: list[str]) -> bytes:
    path = dice.choice(_PATHS) if dice.random() < 0.6 else f"/ws/{dice.choice(matches)}"
    headers = [header for header in _HEADERS.items() if dice.random() < 0.95]
    for _ in range(dice.choice((1, 1, 1, 2, 4, 130))):
        header = dice.choice(_MORE_HEADERS), dice.choice(_HEADER_VALUES)
        if dice.random() < 0.5:
            headers = [other for other in headers if other[0] != header[0]]
        headers.append(header)
    lines = [f"{dice.choice(_METHODS)} {path} HTTP/1.1", *(": ".join(pair) for pair in headers)]
    request = "\r\n".join([*lines, "", ""]).encode()
    return dice.choice((request, request + bad_frames(dice), request * 2, damaged(dice, request)))


async def status_of(url: str, request: bytes) -> str:
    address = urlsplit(url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    answer = b""
    try:
        writer.write(request)
        with suppress(OSError):  # it may hang up before it has read everything
            writer.write_eof()
            answer = await reader.read()
    finally:
        writer.transport.abort()
    return answer[9:12].decode() or "closed"
