"""The private links between enemy units and one side's contacts. No player sees any of this."""

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.knowledge.contact import (
    FIRING_POSITION,
    HEARD,
    HELD,
    IDENTIFIED,
    IDENTITY,
    MINEFIELD,
    PERSON,
    RUNNING,
    SEEN,
    SHIFTED,
    STILL,
    UNIDENTIFIED,
    UNKNOWN,
    UNSENSED,
    VEHICLE,
    WALKING,
    Contact,
)
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.sensing.crossing import Fix
from counterfire_engine.sensing.errors import Biases, stated
from counterfire_engine.sensing.illusions import appearance, new_decoy, project
from counterfire_engine.sensing.mast import Mast
from counterfire_engine.sensing.picket import NOBODY, Picket
from counterfire_engine.world.dice import UNIT_ERROR
from counterfire_engine.world.geometry import place_order, within
from counterfire_engine.world.truth import World, unit_key
from counterfire_engine.world.unit import Unit


@mypyc_attr(acyclic=True)
class Trace:
    """One enemy unit, as one side's sensors stand towards it."""

    def __init__(self, unit: Unit, host: Unit | None = None) -> None:
        self.unit = unit
        self.host = host  # what projects it, if it is a decoy
        self.contact: Contact | None = None
        self.corrections: i64 = 0  # impacts seen beside it since it last moved
        self.emitting = False
        self.until: i64 = 0  # the turn on which it is gone, if it is a phantom
        self.saved: i64 = -1  # what the last save had of its contact, corrections and emitting

        # Short cuts from the last turn. They change no result, and are not saved.
        self.reach: i64 = -1
        self.sight: i64 = UNSENSED
        self.watcher: Unit | None = None
        self.error: i64 = -1
        self.radius: i64 = 0
        self.dx: i64 = 0
        self.dy: i64 = 0
        self.echo_from: i64 = -1  # where it stood when the masts gave `blip`
        self.blip: i64 = 0

    def held(self) -> bool:
        return self.contact is not None and self.contact.last_turn == HELD


@mypyc_attr(acyclic=True)
class Finding:
    """How a contact was gained, kept until it has its number. `unit` is the enemy's key."""

    def __init__(self, contact: Contact, means: str, by: i64, unit: i64, doing: str) -> None:
        self.contact = contact
        self.means = means
        self.by = by
        self.unit = unit
        self.doing = doing


class Tracker:
    def __init__(self, world: World, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.setup = world.setup
        self.side = knowledge.side
        self.bit: i64 = 1 << knowledge.side
        self.biases = Biases(world.setup, world.secret, knowledge.side)
        self.secret = world.secret
        self.observers = knowledge.units  # those of them that can report
        self.picket = NOBODY  # the same, only from the roll call until they stand down
        self.masts: list[Mast] = []
        self.traces: list[Trace] = []
        self.decoys: list[Trace] = []  # some of those
        self.phantoms: list[Trace] = []  # and others
        self.firing_positions: dict[int, Contact] = {}
        self.unsaved_positions: list[int] = []
        self.found: list[Contact] = []  # new this turn, and not yet numbered
        self.findings: list[Finding] = []
        self.dodges: list[tuple[int, bool]] = []  # its own units', this turn

    def begin_turn(self, turn: i64) -> None:
        if self.biases.begin_turn(turn, len(self.traces)):
            for trace in self.traces:
                trace.error = -1
        if self.knowledge.forgotten.count:
            for key in [k for k, c in self.firing_positions.items() if c.forgotten]:
                del self.firing_positions[key]
            for trace in self.traces:
                if trace.contact is not None and trace.contact.forgotten:
                    trace.contact = None

    def call_roll(self, world: World) -> None:
        units = self.knowledge.units
        self.observers = [unit for unit in units if not unit.hushed] if world.hushes else units
        self.picket = Picket(self.observers, self.setup.keenest)

    def stand_down(self) -> None:
        self.picket = NOBODY

    def follow(self, unit: Unit) -> None:
        """An enemy unit has entered the battle."""
        self.traces.append(Trace(unit))
        if unit.kind.projects:
            self.decoys.append(Trace(new_decoy(unit), unit))
            self.traces.append(self.decoys[-1])

    def drop(self, unit: Unit) -> Trace:
        """An enemy unit has left it."""
        for decoy in [trace for trace in self.decoys if trace.host is unit]:
            self.miss(decoy)
            self.decoys.remove(decoy)
            self.traces.remove(decoy)
        trace = next(trace for trace in self.traces if trace.unit is unit)
        self.traces.remove(trace)
        return trace

    def plant(self, phantom: Unit, until: i64) -> None:
        trace = Trace(phantom)
        trace.until = until
        self.traces.append(trace)
        self.phantoms.append(trace)

    def age_phantoms(self) -> None:
        """While real units move."""
        for trace in list(self.phantoms):
            trace.unit.begin_turn()
            if self.knowledge.turn >= trace.until:
                self.phantoms.remove(trace)
                self.miss(self.drop(trace.unit))

    def trace_of(self, contact_id: i64) -> Trace | None:
        for trace in self.traces:
            if trace.contact is not None and trace.contact.id == contact_id:
                return trace
        return None

    def knows(self, unit: Unit) -> bool:
        """Whether it is the side's own, or in its sight."""
        for trace in self.traces:
            if trace.unit is unit:
                return trace.contact is not None and trace.contact.in_sight()
        return unit.side == self.side

    def tell_dodges(self) -> None:
        """In an order that says nothing of who launched what, or when."""
        for unit_id, dodged in sorted(self.dodges):
            self.knowledge.events.rare(("dodged", unit_id, "missile", dodged))
        self.dodges = []

    def place_decoys(self) -> None:
        for trace in self.decoys:
            assert trace.host is not None
            project(self.setup, self.secret, self.side, trace.host, trace.unit)
            trace.reach = -1

    def recognise(self, contact: Contact, unit: Unit) -> None:
        """By eye. Signs that have been seen are remembered."""
        look, signs = appearance(self.setup, self.secret, self.side, unit)
        if look != contact.type or signs & ~contact.signs:
            contact.type = look
            contact.side = unit.side
            contact.signs |= signs
            contact.news |= IDENTITY

    def hold(self, trace: Trace, quality: i64, sensor_error: i64) -> Contact:
        """Sensors have the unit this turn."""
        unit = trace.unit
        setup = self.setup
        contact = trace.contact
        if contact is None:
            contact = self._new_contact()
            trace.contact = contact
        if quality >= SEEN and contact.type == UNIDENTIFIED:
            if quality == IDENTIFIED or contact.nature == UNKNOWN:
                contact.nature = VEHICLE if unit.kind.vehicle else PERSON
                if unit.kind.minefield:
                    contact.nature = MINEFIELD
                contact.news |= IDENTITY
            if quality == IDENTIFIED:
                self.recognise(contact, unit)
        elif quality == SEEN:
            quality = IDENTIFIED
        pace: i64 = STILL
        if unit.moved and quality >= SEEN:
            walks = within(unit.x - unit.last_x, unit.y - unit.last_y, setup.walk)
            pace = WALKING if walks else RUNNING
        if contact.pace != pace:
            contact.pace = pace
            contact.unsaved |= SHIFTED
        if unit.moved or quality < SEEN:
            trace.corrections = 0

        error = sensor_error
        if quality >= SEEN:
            error = (
                setup.seen_error if quality == SEEN else setup.identified_error
            ) >> trace.corrections
            if error < setup.corrected_to:
                error = setup.corrected_to
            if 0 < sensor_error < error:
                error = sensor_error
        if error != trace.error:
            trace.error = error
            trace.radius = stated(setup.radii, error)
            bias = self.biases.of(UNIT_ERROR, unit_key(unit))
            trace.dx, trace.dy = bias.offset(setup, trace.radius)
        contact.put(unit.x + trace.dx, unit.y + trace.dy, unit.z)
        contact.grade(quality, trace.radius, trace.radius, 0)
        contact.date(HELD)
        return contact

    def miss(self, trace: Trace) -> None:
        """No sensor has the unit this turn. Its contact stays behind as a ghost."""
        contact = trace.contact
        if contact is None:
            return
        trace.corrections = 0
        if contact.last_turn == HELD:
            contact.date(self.knowledge.turn - 1)
        if self.knowledge.turn - contact.last_turn >= self.setup.relink_turns:
            trace.contact = None

    def correct(self, contact_id: i64) -> None:
        """An impact was seen beside this contact, which halves the error of its position."""
        contact = self.knowledge.contact(contact_id)
        trace = self.trace_of(contact_id) if contact is not None and contact.in_sight() else None
        if trace is not None:
            if self.setup.seen_error >> trace.corrections > self.setup.corrected_to:
                trace.corrections += 1

    def firing_position(self, x: i64, y: i64, nature: i64 = FIRING_POSITION) -> Contact:
        """The contact for a place, not a gun: nothing links it to where the gun fired before."""
        key: int = place_order(x, y)
        contact = self.firing_positions.get(key)
        if contact is None:
            contact = self._new_contact()
            contact.nature = nature
            self.firing_positions[key] = contact
            self.unsaved_positions.append(key)
        return contact

    def plot(self, fix: Fix, x: i64, y: i64, nature: i64, by: Unit, source: i64) -> None:
        """Crossed bearings on the place at `x`, `y`. The side keeps its tightest fix."""
        contact = self.firing_position(x, y, nature)
        if contact.major == 0 and nature == FIRING_POSITION:
            self.credit(contact, "sound", by, source, "firing")
        elif contact.major == 0:
            self.credit(contact, "emission", by, source, "emitting")
        if contact.major == 0 or fix.major * fix.minor < contact.major * contact.minor:
            contact.put(fix.x, fix.y, 0)
            contact.grade(HEARD, fix.major, fix.minor, fix.angle)
        contact.date(self.knowledge.turn)

    def has_tracked(self, x: i64, y: i64) -> bool:
        contact = self.firing_positions.get(place_order(x, y))
        return contact is not None and contact.rounds > 0

    def credit(self, contact: Contact, means: str, by: Unit, unit: i64, doing: str) -> None:
        if unit:  # a sound from the first storage format has no maker
            self.findings.append(Finding(contact, means, by.id, unit, doing))

    def number_contacts(self, world: World) -> None:
        if self.found:
            self.knowledge.add_contacts(self.found)
            self.found.clear()
        if self.findings:
            turn = world.turn
            for f in self.findings:
                side, unit = f.unit & 7, f.unit >> 3
                world.facts.append(
                    ("finding", turn, self.side, f.by, f.contact.id, f.means, side, unit, f.doing)
                )
            self.findings.clear()

    def _new_contact(self) -> Contact:
        contact = Contact()
        self.found.append(contact)
        return contact
