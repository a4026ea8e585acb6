"""The oracle's part for West's own units that can be harmed without its knowing."""

import math

from support.battles import m

BURST = m(400)  # no blast, mine or stray bullet reaches farther from where it is recorded


def has_senses(spec):
    sensors = spec.sensors
    return bool(sensors.optics or sensors.hearing or sensors.radar or sensors.seismic)


class Ghosts:
    """It follows only units that sense nothing. The loss of any other shows in what West senses."""

    def __init__(self, check_turns):
        self.check_turns = check_turns
        self.dead = {}  # and the turn on which each died
        self.minefields = set()
        self.struck = {}  # the turn on which each was first shot
        self.units = {}
        self.bursts = []  # the shells that are not quiet bullets

    def missed(self, turn, rows, types, quiet):
        """Those whose harm West could notice this turn. `quiet` are the silenced shooters."""
        # One that has just left the picture counts: whether it should have is what is being tested.
        units = self.units | {unit.id: unit for unit in turn.units}
        self.units = {unit.id: unit for unit in turn.units}
        self.minefields |= {unit.id for unit in turn.units if types[unit.type].minefield}
        shells = [row for row in rows if row[0] == "shell"]
        self.bursts += [row for row in shells if row[2] == 0 or row[3] not in quiet]
        lost = {row[3] for row in rows if row[0] == "loss" and row[2] == 0}
        for unit in [unit for unit in units.values() if not has_senses(types[unit.type])]:
            if unit.id in lost:
                self.dead[unit.id] = turn.number
            if unit.id in self.minefields:
                continue
            if unit.id in self.dead:
                if turn.number % self.check_turns == 0 or unit.towed_by or self._hit(unit, turn):
                    yield unit.id
            elif self.struck.get(unit.id, turn.number) < turn.number:
                yield unit.id
            if any(tuple(row[4:6]) == (unit.x, unit.y) for row in shells):
                self.struck.setdefault(unit.id, turn.number)

    def _hit(self, unit, turn):
        """If it lived, it would say so."""
        landing = [row for row in self.bursts if row[6] == turn.number]
        return any(math.dist(row[4:6], (unit.x, unit.y)) <= BURST for row in landing)
