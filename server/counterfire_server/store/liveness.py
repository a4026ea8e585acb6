"""When a node counts as dead. Redis runs the same rules in `beat.lua` and `claim.lua`."""

from typing import NamedTuple


class Pulse(NamedTuple):
    """A node's last beat, and for how long that keeps it alive. 0 gives up its leases."""

    beat: int
    alive: int

    def lives_at(self, time: int) -> bool:
        return self.alive > 0 and time < self.beat + self.alive


def after_beat(pulses: dict[str, Pulse], node: str, now: int, lease: int) -> dict[str, Pulse]:
    """A silence of every node at once was the store's, so it is not held against any of them."""
    after = {**pulses, node: Pulse(now, lease)}
    last = max((pulse.beat for pulse in pulses.values()), default=0)
    silence = now - last
    for other, pulse in pulses.items():
        if other != node and 0 < lease < 2 * silence and pulse.lives_at(last):
            longer = pulse.alive + silence + min(silence, lease) // 2  # and time to reconnect
            if node not in pulses:  # a newcomer more likely follows a crash, so waits one beat
                longer = min(longer, now - pulse.beat + lease // 4)
            after[other] = Pulse(pulse.beat, max(pulse.alive, longer))
    return after


def seems_alive(owner: Pulse, claimer: Pulse | None, now: int) -> bool:
    """A claimer that has been silent itself must beat before it can tell."""
    return owner.lives_at(min(now, claimer.beat + claimer.alive // 2) if claimer else now)
