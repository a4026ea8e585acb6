"""Letters between workers, over socket pairs. Those have no name, so nothing else can reach one."""

import socket
from collections.abc import Iterator, Sequence
from typing import Any, Final

import msgpack

LETTER_BYTES: Final = 128 * 1024
_BOX_BYTES: Final = 1024 * 1024  # or as much as the system allows
_AT_ONCE: Final = 64

Letter = list[Any]


class Mailbox:
    """One worker's. It outlasts the worker, and every worker holds both of its ends."""

    def __init__(self) -> None:
        self._slot, self._door = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._slot.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BOX_BYTES)
        self._door.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BOX_BYTES)
        self._slot.setblocking(False)
        self._door.setblocking(False)

    def fileno(self) -> int:
        return self._door.fileno()

    def post(self, letter: Letter, descriptors: Sequence[int] = ()) -> bool:
        """False if the letter is too long or the box is full."""
        data = msgpack.packb(letter)
        if len(data) > LETTER_BYTES:
            return False
        try:
            if descriptors:
                socket.send_fds(self._slot, [data], descriptors)
            else:
                self._slot.send(data)
        except OSError:
            return False
        return True

    def collect(self) -> Iterator[tuple[Letter, list[socket.socket]]]:
        for _ in range(_AT_ONCE):
            try:
                data, descriptors, _flags, _sender = socket.recv_fds(self._door, LETTER_BYTES, 1)
            except BlockingIOError:
                return
            enclosed = [socket.socket(fileno=descriptor) for descriptor in descriptors]
            for each in enclosed:
                each.set_inheritable(False)  # or the bots' process would hold it open
            yield msgpack.unpackb(data), enclosed
