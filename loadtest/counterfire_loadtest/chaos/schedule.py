"""Which faults a seed stands for."""

import random
from collections.abc import Iterator
from typing import Final, NamedTuple

NODE_KINDS: Final = "kill", "short_stall", "long_stall", "terminate"
REDIS_KINDS: Final = "redis_kill", "redis_restart", "redis_stall"
WIRE_KINDS: Final = "drop", "half_sent"
KINDS: Final = *NODE_KINDS, *REDIS_KINDS, *WIRE_KINDS

_TOGETHER: Final = 0.35  # the chance that a fault joins the one before it, if it can
_LONGEST_LULL_S: Final = 0.5


class Fault(NamedTuple):
    """`size`, from 0 to 1, sets how long it lasts or how many connections it cuts."""

    kind: str
    node: int | None
    size: float

    def __str__(self) -> str:
        return self.kind if self.node is None else f"{self.kind} {self.node}"


class Episode(NamedTuple):
    """One fault or two at once, `lull_s` after play has recovered from the last."""

    lull_s: float
    faults: list[Fault]

    def has(self, kinds: tuple[str, ...]) -> bool:
        return any(fault.kind in kinds for fault in self.faults)


def schedule(seed: int, faults: int, nodes: int) -> list[Episode]:
    """Nodes take turns to lose their matches: a fault on one that has none would prove nothing."""
    dice = random.Random(seed)
    victim = dice.randrange(nodes)
    episodes: list[Episode] = []
    for _, kind in zip(range(faults), _dealt(dice), strict=False):
        fault = Fault(kind, victim if kind in NODE_KINDS else None, dice.random())
        if kind in NODE_KINDS and kind != "short_stall":
            victim = (victim + 1) % nodes
        if episodes and dice.random() < _TOGETHER and _can_join(episodes[-1], fault, nodes):
            episodes[-1].faults.append(fault)
        else:
            episodes.append(Episode(dice.uniform(0, _LONGEST_LULL_S), [fault]))
    return episodes


def _dealt(dice: random.Random) -> Iterator[str]:
    """Every kind comes once before any comes again."""
    while True:
        yield from dice.sample(KINDS, len(KINDS))


def _can_join(episode: Episode, fault: Fault, nodes: int) -> bool:
    first, *others = episode.faults
    if others:
        return False
    if fault.kind in NODE_KINDS and first.kind in NODE_KINDS:
        return nodes > 2 and fault.node != first.node  # one is left to adopt
    return not episode.has(REDIS_KINDS if fault.kind in REDIS_KINDS else WIRE_KINDS) or (
        fault.kind in NODE_KINDS
    )
