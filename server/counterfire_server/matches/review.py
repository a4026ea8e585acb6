"""A finished match, told from its stored frames and truth. No turn is run again."""

from typing import Final

import zstandard

from counterfire_protocol.codec import Raw, pack
from counterfire_server.matches.journal import WINDOWS_A_CHUNK
from counterfire_server.matches.records import inflate, read_windows

# Few enough that a part of a very large battle still fits in a client's outbox.
WINDOWS_A_PART: Final = 4


def review_parts(windows: int) -> int:
    return -(-windows // WINDOWS_A_PART)


def chunk_of(part: int) -> int:
    return part * WINDOWS_A_PART // WINDOWS_A_CHUNK


def share_of(chunk: bytes) -> int:
    """The bytes for which a part is charged: each reads through its whole chunk."""
    return zstandard.frame_content_size(chunk) * WINDOWS_A_PART // WINDOWS_A_CHUNK


def review_message(request_id: int, part: int, parts: int, chunk: bytes) -> bytes:
    first = part * WINDOWS_A_PART + 1
    windows = [
        {"frames": [Raw(frames) for frames in record.frames], "facts": record.truth}
        for record in read_windows(inflate(chunk), range(first, first + WINDOWS_A_PART))
    ]
    return pack({"type": "review", "id": request_id, "parts": parts, "windows": windows})
