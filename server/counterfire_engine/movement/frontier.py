"""The regions that a search has yet to look at, nearest first."""

from librt.vecs import append, vec
from mypy_extensions import i64


class Frontier:
    """A binary heap. `heapq` makes an object of each number, which was half of a search's cost."""

    def __init__(self) -> None:
        self._heap = vec[i64]()
        self.size: i64 = 0

    def push(self, number: i64) -> None:
        at = self.size
        self.size += 1
        if at == len(self._heap):
            self._heap = append(self._heap, number)
        heap = self._heap
        while at > 0 and heap[(at - 1) >> 1] > number:
            heap[at] = heap[(at - 1) >> 1]
            at = (at - 1) >> 1
        heap[at] = number

    def pop(self) -> i64:
        heap = self._heap
        least = heap[0]
        self.size = size = self.size - 1
        last = heap[size]
        at: i64 = 0
        child: i64 = 1
        while child < size:
            if heap[child + 1] < heap[child]:  # at the end, this is `last` itself
                child += 1
            if heap[child] >= last:
                break
            heap[at] = heap[child]
            at = child
            child = 2 * at + 1
        heap[at] = last
        return least
