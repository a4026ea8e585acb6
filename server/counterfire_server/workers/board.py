"""What each worker shows the others, in memory that only the supervisor's family shares."""

import ctypes
import mmap
from time import monotonic
from typing import Final

PULSE_S: Final = 0.25
_SILENT_S: Final = 1.0
# Addresses that share a cell share an allowance. Python's hash is keyed, and a fork keeps the key.
_CELLS: Final = 2**19


class Row(ctypes.Structure):
    """Only its worker writes it, and the supervisor once that has gone, so it needs no lock."""

    _fields_ = (
        ("pulse", ctypes.c_double),
        ("pid", ctypes.c_int64),
        ("matches", ctypes.c_int64),
        ("node", ctypes.c_char * 32),
        ("former", ctypes.c_char * 32),
        ("awaited", ctypes.c_bool),
        ("has_room", ctypes.c_bool),
        ("paused", ctypes.c_bool),
        ("connections", ctypes.c_uint32 * _CELLS),
    )
    pulse: float
    pid: int
    matches: int
    node: bytes
    former: bytes  # the node that it replaces, whose leases may not have lapsed
    awaited: bool  # the server is starting, and this worker has yet to open the store
    has_room: bool
    paused: bool
    connections: "ctypes.Array[ctypes.c_uint32]"

    @property
    def lively(self) -> bool:
        return self.pulse > 0 and monotonic() - self.pulse < _SILENT_S

    def clear(self) -> None:
        former, awaited = self.node or self.former, self.awaited
        ctypes.memset(ctypes.addressof(self), 0, ctypes.sizeof(self))
        self.former, self.awaited = former, awaited


def make_board(workers: int) -> list[Row]:
    size = ctypes.sizeof(Row)
    memory = mmap.mmap(-1, workers * size)
    board = [Row.from_buffer(memory, number * size) for number in range(workers)]
    for row in board:
        row.awaited = True
    return board


def count_connection(board: list[Row], own: Row, address: str, change: int) -> int:
    """Returns how many the address has with the other workers."""
    cell = hash(address) % _CELLS
    own.connections[cell] += change
    return sum(row.connections[cell] for row in board if row is not own and row.lively)
