import heapq
import random

from counterfire_engine.movement.frontier import Frontier


def test_numbers_come_out_least_first_as_from_a_heap():
    rng = random.Random(0)
    frontier, heap = Frontier(), []

    for _ in range(2000):
        if heap and rng.random() < 0.48:
            assert frontier.pop() == heapq.heappop(heap)
        else:
            number = rng.randrange(100)
            frontier.push(number)
            heapq.heappush(heap, number)

    assert [frontier.pop() for _ in range(frontier.size)] == sorted(heap)
