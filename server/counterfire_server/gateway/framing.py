"""An open socket's frames.

A whole binary frame is only a length and a mask, and is read and written here. Control frames,
fragments, a frame that spans reads and anything wrong all go to the sans-I/O layer of `websockets`.
"""

import logging
from typing import Final

from librt.strings import BytesWriter, read_i64_be, read_u16_be, write_i64_be, write_u16_be
from mypy_extensions import i64, u16
from websockets.frames import BINARY, CONT, TEXT, Frame, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import OPEN, SERVER, Protocol

from counterfire_protocol.bounds import MAX_MESSAGE_BYTES

# A message a little too large gets an error and the socket lives; past this it is not read at all.
HANG_UP_BYTES: Final = 8 * MAX_MESSAGE_BYTES

_WHOLE_BINARY: Final = 0x82
_MASKED: Final = 0x80
_TWO_BYTE_LENGTH: Final = 126
_EIGHT_BYTE_LENGTH: Final = 127

# `websockets` would log every page request as a rejected connection.
QUIET: Final = logging.getLogger(f"{__name__}.websockets")
QUIET.setLevel(logging.WARNING)


def framed(messages: list[bytes]) -> bytes:
    out = BytesWriter()
    for message in messages:
        size = len(message)
        out.append(_WHOLE_BINARY)
        if size < _TWO_BYTE_LENGTH:
            out.append(size)
        elif size < 2**16:
            out.append(_TWO_BYTE_LENGTH)
            write_u16_be(out, u16(size))
        else:
            out.append(_EIGHT_BYTE_LENGTH)
            write_i64_be(out, size)
        out.write(message)
    return out.getvalue()


class FrameReader:
    """Takes a frame at a time, so that the rate limit can stop a flood in the middle of a read."""

    def __init__(self) -> None:
        self._data = b""
        self._at: i64 = 0
        self._owed: i64 = 0  # of the frame that the parser is in
        self._parser: Protocol | None = None  # only while it is in a frame or a message
        self._fragments: bytearray | None = None
        self.message: bytes | None = None  # if the last frame completed one
        self.answer = b""  # what the protocol itself says back: a pong or a close
        self.closed = False

    @property
    def between_messages(self) -> bool:
        return self._parser is None and self._at == len(self._data)

    def feed(self, data: bytes) -> None:
        self._data = self._data + data if self._data else data

    def next_frame(self) -> bool:
        """False once it needs more bytes, or has closed."""
        self.message, self.answer = None, b""
        data, at = self._data, self._at
        left: i64 = len(data) - at
        if self._owed:
            return self._parse() if left else self._wait()
        if left < 2:
            return self._wait()
        second: i64 = data[at + 1]
        size = second & ~_MASKED
        header: i64 = 2 if size < _TWO_BYTE_LENGTH else 4 if size == _TWO_BYTE_LENGTH else 10
        if second & _MASKED:
            header += 4
        if left < header:
            return self._wait()
        if size == _TWO_BYTE_LENGTH:
            size = i64(read_u16_be(data, at + 2))
        elif size == _EIGHT_BYTE_LENGTH:
            size = read_i64_be(data, at + 2)
        if not 0 <= size <= HANG_UP_BYTES:
            size = 0  # its header is enough for the parser to refuse it
        elif data[at] == _WHOLE_BINARY and second & _MASKED and header + size <= left:
            if self._parser is None:
                start = at + header
                self._at = end = start + size
                self.message = apply_mask(data[start:end], data[start - 4 : start])
                return True
        self._owed = header + size
        return self._parse()

    def _wait(self) -> bool:
        self._data, self._at = self._data[self._at :], 0
        return False

    def _parse(self) -> bool:
        parser = self._parser or Protocol(SERVER, max_size=HANG_UP_BYTES, logger=QUIET)
        piece = self._data[self._at : self._at + self._owed]
        self._at += len(piece)
        self._owed -= len(piece)
        parser.receive_data(piece)
        self.answer = b"".join(parser.data_to_send())
        self.closed = parser.state is not OPEN
        for frame in parser.events_received():
            if isinstance(frame, Frame) and frame.opcode in (BINARY, TEXT, CONT):
                self._gather(frame)
        busy = self._owed > 0 or self._fragments is not None or self.closed
        self._parser = parser if busy else None
        if not busy:
            parser.parser.close()  # they hold each other, and would wait for the collector
        return self._wait() if self._owed or self.closed else True

    def _gather(self, frame: Frame) -> None:
        fragments = self._fragments or bytearray()
        fragments += frame.data
        self.message = bytes(fragments) if frame.fin else None
        self._fragments = None if frame.fin else fragments
