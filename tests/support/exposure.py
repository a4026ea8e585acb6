"""The twin worlds' oracle: could West have sensed a difference between two worlds?

It shares no code with sensing, only the line of sight. From East's own view it lists the clues
that East gives off, each with no more than its kind of sensor could read. Its reaches are generous.
"""

import math
from typing import NamedTuple

from counterfire_engine.world.terrain import Viewpoint
from support.battles import m
from support.ghosts import BURST, Ghosts, has_senses
from support.ship_clues import landing, shows_within

SIGHT = m(7500)
SIGHT_IN_THE_DARK = m(750)
FROM_ORBIT = m(2500)
SEARCHLIGHT = m(1000)
INFRARED = m(1500)
FLARE = m(600)
EXHAUST = m(3000)
TALLEST = m(4)
MAST = m(12)
# These allow for a turn's travel.
ENGINES = {"engine": m(2000), "aircraft": m(5500)}
SUPPRESSED = m(450)
DIN = m(6000)  # of rockets and their bursts
TREMOR = m(8500)
MINEFIELD = m(500)
WRECKS = m(1600)
TRAPS = {"mine": m(400), "oil": m(500)}

DECOY = 1 << 20  # a decoy passes for the unit with this added to its projector's id


class Clue(NamedTuple):
    sense: str
    x: int
    y: int
    z: int = 0
    unit: int = 0
    detail: object = None
    reach: int = 0  # of plain optics, where that is known to be short


class Turn(NamedTuple):
    """One side's view after a frame."""

    number: int
    units: list
    moved: set
    events: list
    contacts: dict  # the quality of each that is held


def _looks(unit, spec):
    signs = {*spec.body.signs, unit.screen and unit.screen_name == "holo" and "holo"}
    mounts = zip(spec.mounts, unit.mounts, strict=True)
    signs |= {fitted.sign for fitted, now in mounts if not now.stowed}
    shield = spec.carriage is not None and spec.carriage.shield
    down = unit.recovers_turn if spec.body.nature == "person" else 0
    posture = (unit.stance == "emplaced", unit.prone, down)
    if unit.drill and unit.drill.posture != "standing":
        posture += (unit.drill.posture,)
    return spec.body.looks_like or unit.type, frozenset(filter(None, signs)), shield, posture


def _image(name, types):
    carriage = types[name].carriage
    return name, frozenset(), carriage is not None and carriage.shield, (False, False, 0)


def _noise(unit, spec, event):
    """How a shot of its own carries: `plain` unless it is one that can go unheard."""
    fitted = spec.mounts[event.mount]
    if fitted.weapon == "mine-tools":
        return None
    if fitted.kit.silencing == "gas" and unit.drill.low_gas:
        return "ear"
    return "din" if event.kind == "launched" and event.contact is None else "plain"


class Oracle:
    """Keeps the clues of one world. `illusions_work` says that no holo-screen ever fails."""

    def __init__(self, world, illusions_work):
        self.world = world
        self.setup = world.match.content.setup
        self.illusions_work = illusions_work
        self.marks = set()
        self.behind = {}  # the unit or decoy behind each of West's contacts, as the review has it
        self.held = set()
        self.facts = []
        self.ghosts = Ghosts(self.setup.rules.surprise.check_turns)
        self.fallen = {}  # the turn on which each of East's died, whatever East believes
        self.types = {kind.name: kind.spec for kind in self.setup.types}

    def mark(self, what, x, y, turn=None):
        self.marks.add(Clue("mark", x, y, detail=(what, turn)))

    def window(self):
        """For each turn since this was last called: West's units, what it held, and the clues."""
        west, east = self.world.west, self.world.east
        truth = self.world.match.journal.recent_windows()[-1].truth
        self.types |= {f.kind.name: f.kind.spec for f in self.world.battle.sides[1].forces}
        self.facts += truth
        turns = []
        for own, enemy in zip(west.turns, east.turns, strict=True):
            rows = [row for row in truth if row[1] == own.number]
            for row in rows:
                if row[0] == "finding" and row[2] == 0:
                    self.behind[row[4]] = row[7] | (DECOY if row[8] == "projecting" else 0)
                elif row[0] == "marked":
                    self.mark(*row[2:5], row[1])
                elif row[0] == "loss" and row[2] == 1:
                    self.fallen[row[3]] = row[1]
            held = {self.behind.get(contact): how for contact, how in own.contacts.items()}
            seen = {unit for unit, how in held.items() if how in ("seen", "identified")}
            noises = self._noises(enemy)
            quiet = [unit for unit, made in noises.items() if made == {"ear"}]
            missed = self.ghosts.missed(own, rows, self.types, quiet)
            clues = {Clue("plain", 0, 0, 0, unit, self.ghosts.dead.get(unit)) for unit in missed}
            clues |= self.marks | set(self._of_fire(rows, own, enemy, seen, noises))
            for unit in enemy.units:
                if unit.id not in self.fallen:
                    clues.update(self._of_unit(unit, enemy, seen, noises.get(unit.id)))
                elif self.fallen[unit.id] == own.number:
                    clues.add(Clue("lamp", unit.x, unit.y, detail=unit.name))
            turns.append((own.units, self.held, clues))
            self.held = set(held)
        west.turns.clear()
        east.turns.clear()
        return turns

    def _noises(self, turn):
        """The noises of each of East's units that fired."""
        units = {unit.id: unit for unit in turn.units}
        noises = {}
        for event in turn.events:
            if event.kind in ("shot", "launched"):
                unit = units.get(event.unit)
                noise = _noise(unit, self.types[unit.type], event) if unit else "plain"
                noises.setdefault(event.unit, set()).add(noise)
        return noises

    def _of_fire(self, rows, own, enemy, seen, noises):
        for row in rows:
            if row[0] == "shell" and (told := landing(row, enemy.units, self.types)) is not None:
                yield from (Clue("plain", 0, 0, detail=detail) for detail in told)
            elif row[0] == "shell" and row[2] == 1 and noises.get(row[3]) in ({"ear"}, {None}):
                if noises[row[3]] == {"ear"}:
                    yield Clue("ear", *row[4:6], detail=tuple(row[:4]))
            elif row[0] == "shell" and (
                (row[2] == 0 and row[3] in self.ghosts.minefields)
                or (row[2], *row[7:9]) == (1, None, "missile")
            ):
                yield Clue("din", *row[4:6], detail=tuple(row[:4]))
            elif row[0] == "downed" or (row[0] == "shell" and row[2] == 1):
                yield Clue("plain", 0, 0, detail=tuple(row[:7]))
            elif row[0] == "flown" and row[2] == 1:
                yield Clue("missile", *row[4:7], detail=row[7])
            elif row[0] == "shell":  # West's own tells only of something unseen that stops it
                solid = [unit for unit in enemy.units if not self.types[unit.type].minefield]
                there = {unit.id for unit in solid if (unit.x, unit.y) == tuple(row[4:6])}
                if there and not there & seen:
                    yield Clue("plain", *row[4:6], detail=tuple(row[:4]))
        for event in enemy.events:
            if event.kind == "lost":
                yield Clue("lamp", event.x, event.y, detail=event.name)
        if any(event.kind == "spent" and event.arrived for event in own.events):
            jamming = [unit.id for unit in enemy.units if "jammer" in unit.running]
            for unit in self.held & {*jamming, *(unit | DECOY for unit in jamming)}:
                yield Clue("plain", 0, 0, unit=unit, detail="jammer")

    def _of_unit(self, unit, turn, seen, noises):
        spec = self.types[unit.type]
        vehicle = spec.body.nature == "vehicle"
        if unit.towed_by and not vehicle:
            return
        place = unit.x, unit.y, unit.z, unit.id
        cloaked = "cloak" in unit.running
        reach = shows_within(spec)
        if spec.minefield:
            if not cloaked:
                yield Clue("eye" if spec.ship else "minefield", *place, unit.type, reach)
            return
        moved = unit.id in turn.moved
        motion = moved, "dodging" in unit.running
        fired = noises is not None
        lamps = {"searchlight", moved and "headlights"} & set(unit.running)
        lit = (bool(lamps) and self.setup.scenario.light != "day") or noises == {"din"}
        holo = unit.screen and unit.screen_name == "holo"
        looks = _looks(unit, spec)
        for noise in {*(noises or ()), "plain" if unit.radar else None} - {None}:
            yield Clue(noise, *place, (looks, motion, fired, unit.radar))
        if cloaked:
            return
        motion += (True,) if fired else ()
        if not (holo and unit.image and self.illusions_work and not lit):
            yield Clue("lamp" if lit else "eye", *place, (looks, motion), reach)
        if holo and unit.image not in (None, "camouflage"):
            yield Clue("eye", *place, (_image(unit.image, self.types), motion))
        if holo and unit.decoy:
            image, dx, dy = unit.decoy
            thrown = unit.x + dx, unit.y + dy, unit.z, unit.id | DECOY
            yield Clue("eye", *thrown, (_image(image, self.types), motion))
        if "jammer" not in unit.running:
            yield Clue("heat", *place, motion)
        if vehicle:
            yield Clue("faint" if "stealth" in unit.running else "radar", *place, motion)
        if moved and not spec.ship and not {unit.id, unit.id | DECOY} & seen:
            yield Clue(spec.movement.sound or ("engine" if vehicle else "steps"), *place)

    def senses(self, watchers, clue):
        if clue.sense == "plain":
            return True
        return any(self._senses(watcher, clue) for watcher in watchers)

    def _senses(self, watcher, clue):
        apart = math.dist((watcher.x, watcher.y), (clue.x, clue.y))
        spec = self.types[watcher.type]
        if not has_senses(spec):  # but it feels a blast
            return clue.sense == "din" and not spec.minefield and apart <= BURST
        if clue.sense == "steps":
            return spec.sensors.seismic is not None and apart <= ENGINES["engine"]
        if clue.sense == "ear":
            return apart <= SUPPRESSED
        if clue.sense == "din":
            return apart <= (TREMOR if spec.sensors.seismic else DIN)
        if clue.sense == "minefield":
            return apart <= MINEFIELD * max(spec.sensors.optics, 100) // 100
        if clue.sense in ENGINES:
            return apart <= ENGINES[clue.sense]
        if clue.sense == "mark" and clue.detail[0] in TRAPS:
            return apart <= TRAPS[clue.detail[0]]
        if watcher.radar and clue.sense in ("radar", "faint", "missile"):
            radar = self.types[watcher.type].sensors.radar
            reach = max(radar.range, radar.shell_range if clue.sense == "missile" else 0)
            reach //= 2 if clue.sense == "faint" else 1
            if apart <= reach and self._clear(watcher, clue, MAST, None):
                return True
        if clue.sense in ("radar", "faint"):
            return False
        if clue.sense == "eye" and clue.reach:
            slant = math.hypot(apart, watcher.z - clue.z) if spec.ship else apart
            if slant > clue.reach * spec.sensors.optics // 100:
                return False
            if self.setup.space or clue.z > MAST:  # nothing but distance is trusted to hide a ship
                return True
        height = MAST if clue.sense == "mark" else TALLEST
        return apart <= self._reach(watcher, clue) and self._clear(
            watcher, clue, height, self.world.battle.world.razed
        )

    def _reach(self, watcher, clue):
        if watcher.z > m(10_000):
            return FROM_ORBIT
        if clue.sense == "heat":
            return INFRARED if "infrared" in watcher.running else -1
        if clue.sense == "missile":
            return EXHAUST
        flares = [mark for mark in self.marks if mark.detail[0] == "flare"]
        under_flare = any(math.dist(flare[1:3], clue[1:3]) <= FLARE for flare in flares)
        if clue.sense == "mark" and self.setup.space:  # only wrecks, and no hills to hide them
            return WRECKS * self.types[watcher.type].sensors.optics // 100
        if self.setup.scenario.light != "night" or clue.sense == "lamp" or under_flare:
            return SIGHT
        return SEARCHLIGHT if "searchlight" in watcher.running else SIGHT_IN_THE_DARK

    def _clear(self, watcher, clue, height, razed):
        terrain = self.setup.terrain
        eye = Viewpoint().stand(terrain, watcher.x, watcher.y, watcher.z + height)
        return terrain.clear(eye, Viewpoint().stand(terrain, *clue[1:3], clue.z + height), razed)


def exposed(plain, changed):
    """The clues by which West could have told the two worlds apart in their last window."""
    if plain.match.result != changed.match.result:
        return [Clue("plain", 0, 0, detail="the result")]
    found = []
    for (watchers, held, these), (_, _, those) in zip(
        plain.oracle.window(), changed.oracle.window(), strict=True
    ):
        found += [
            clue
            for clue in these ^ those
            # A shot at a contact meets the unit wherever it has gone.
            if (clue.sense in ("eye", "minefield") and clue.unit in held)
            or plain.oracle.senses(watchers, clue)
            or changed.oracle.senses(watchers, clue)
        ]
    return found
