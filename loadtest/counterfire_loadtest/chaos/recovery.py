"""How long play took to recover from each fault, as the clients saw it."""

from collections import Counter
from typing import Any, NamedTuple

from counterfire_loadtest.chaos.schedule import NODE_KINDS, REDIS_KINDS, Episode
from counterfire_loadtest.chaos.seat import Outage


class Recovery(NamedTuple):
    episode: Episode
    seconds: float
    matches: int
    missed_turns: int

    @classmethod
    def of(
        cls, episode: Episode, outages: list[Outage], since: float, noticed_by: float, missed: int
    ) -> "Recovery":
        """A slow answer to something first sent after `noticed_by` is not the fault's doing."""
        own = [outage for outage in outages if outage.reconnected or outage.began <= noticed_by]
        seconds = max([since, *(outage.ended for outage in own)]) - since
        return cls(episode, round(seconds, 2), len({outage.match for outage in own}), missed)

    def row(self) -> dict[str, Any]:
        return {
            "fault": " + ".join(map(str, self.episode.faults)),
            "recovery_s": self.seconds,
            "matches": self.matches,
            "missed_turns": self.missed_turns,
        }


def figures(recoveries: list[Recovery]) -> dict[str, Any]:
    kinds = Counter(fault.kind for each in recoveries for fault in each.episode.faults)
    of_redis = [r for r in recoveries if r.episode.has(REDIS_KINDS)]
    of_nodes = [r for r in recoveries if r.episode.has(NODE_KINDS) and r not in of_redis]
    handovers = [r for r in of_nodes if all(f.kind == "terminate" for f in r.episode.faults)]
    return {
        "faults": kinds.total(),
        "faults_by_kind": dict(sorted(kinds.items())),
        "max_recovery_s": _longest(of_nodes),
        "max_redis_recovery_s": _longest(of_redis),
        "max_handover_s": _longest(handovers),
        "handover_missed_turns": sum(r.missed_turns for r in handovers) if handovers else None,
        "recoveries": [recovery.row() for recovery in recoveries],
    }


def _longest(recoveries: list[Recovery]) -> float | None:
    return max((recovery.seconds for recovery in recoveries), default=None)
