"""All that one side knows."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, mypyc_attr

from counterfire_engine.knowledge.bought import Bought, packed_types
from counterfire_engine.knowledge.contact import HELD, Contact
from counterfire_engine.knowledge.events import Events
from counterfire_engine.knowledge.wire import Places, Wire
from counterfire_engine.world.geometry import place_order
from counterfire_engine.world.scar import RUBBLE, Scar, is_cloud
from counterfire_engine.world.setup import Force, Setup
from counterfire_engine.world.traits import SCARS
from counterfire_engine.world.unit import NO_CONTACT, Unit

_FEW: Final = 48  # so many ids are read in turn faster than they are halved


@mypyc_attr(acyclic=True)
class Flight:
    """A shell that the side knows to be in the air: its own, or one that radar tracks."""

    def __init__(self, own: bool, source: i64, x: i64, y: i64, impact_turn: i64) -> None:
        self.own = own
        self.source = source  # the gun, or the contact that it came from
        self.x = x
        self.y = y
        self.impact_turn = impact_turn
        self.chance: i64 = 0
        self.mount: i64 = 0
        self.error: i64 = 0
        self.alarm = False

    def report(self, events: Events, turn: i64) -> None:
        turns = self.impact_turn - turn
        if self.own:
            events.shot(self.source, self.x, self.y, turns, self.chance, self.mount)
        else:
            events.track(self.source, self.x, self.y, self.error, turns, self.alarm)


@mypyc_attr(acyclic=True)
class Reinforcement:
    def __init__(self, force: Force, turn: i64) -> None:
        self.force = force
        self.turn = turn


class Knowledge:
    def __init__(self, setup: Setup, side: i64, units: list[Unit]) -> None:
        self.setup = setup
        self.side = side
        self.turn: i64 = 0
        self.deploying = True
        self.units = units  # in order of id, like the contacts
        self.forces = setup.forces[side]  # the scenario's lines, then those that it has bought
        self.bought: list[Bought] = []
        self.unsaved_bought = False
        self.types = b""  # those that it has bought, packed
        self.has_remote_sensors = _any_remote(self.forces)
        self.units_raised: i64 = 0
        self.callsigns = vec[i64]([0] * len(setup.forces[side]))  # how many of each were raised
        self.awaited: list[Reinforcement] = []
        self.contacts: list[Contact] = []
        self.contacts_found: i64 = 0
        # Side by side in memory, so that a search need not fetch each thing that it passes.
        self._unit_ids = vec[i32]()
        self._contact_ids = vec[i32]()
        self.scars: list[Scar] = []
        self.razed: set[int] = set()
        self.clouds: list[Scar] = []
        self.flying: list[Flight] = []
        self.missiles_launched: i64 = 0
        self.alert_until: i64 = -1  # the last turn on which it expects trouble
        self.score: i64 = setup.scenario.sides[side].score
        self.defeated = False

        # What this turn gives its units to react to.
        self.tracks: list[Flight] = []
        self.bursts = vec[i64]()  # x, y of each that was seen or felt, and was not its own
        self.hunted: set[int] = set()  # the units that enemy missiles were seen to make for
        self.eyes_changed = False
        self.startled = False  # it heard a shot, or lost a unit

        # For the next frame.
        half = setup.terrain.cell // 2
        self.events = Events(Places(setup.terrain.width * half, setup.terrain.height * half))
        self.lost = Wire()
        self.forgotten = Wire()
        self.new_scars: list[Scar] = []
        self.new_types = False
        self.told_score: i64 = 0
        self.told_defeated = False

    def enlist(self, bought: list[Bought]) -> None:
        """These lines replace any that it had bought."""
        self.bought = bought
        self.unsaved_bought = True
        self.types = packed_types(self.setup, bought)
        self.forces = self.setup.forces[self.side] + [line.force for line in bought]
        callsigns = [force.spec.callsign for force in self.forces]
        for index in range(len(self.forces) - len(bought), len(self.forces)):
            self.forces[index].index = index
            self.forces[index].callsign = callsigns.index(callsigns[index])
        self.callsigns = vec[i64]([0] * len(self.forces))
        self.has_remote_sensors = _any_remote(self.forces)

    def attach(self, lines: list[Bought]) -> None:
        """These lines join the rest, in the middle of a battle."""
        raised = self.callsigns
        types = self.types
        self.enlist(self.bought + lines)
        for index in range(len(raised)):
            self.callsigns[index] = raised[index]
        self.new_types = self.types != types

    def unit(self, unit_id: i64) -> Unit | None:
        units = self.units
        at = _index(self._unit_ids, unit_id)
        if not 0 <= at < len(units) or units[at].id != unit_id:  # some have come or gone
            self._unit_ids = vec[i32]([i32(unit.id) for unit in units])
            at = _index(self._unit_ids, unit_id)
        return None if at < 0 else units[at]

    def contact(self, contact_id: i64) -> Contact | None:
        if contact_id == NO_CONTACT:
            return None
        at = _index(self._contact_ids, contact_id)
        return None if at < 0 else self.contacts[at]

    def set_contacts(self, contacts: list[Contact]) -> None:
        self.contacts = contacts
        self._contact_ids = vec[i32]([i32(contact.id) for contact in contacts])

    def add_contacts(self, found: list[Contact]) -> None:
        """Number new contacts by where they were sensed, which says nothing of who they are."""
        for contact in sorted(found, key=_by_place) if len(found) > 1 else found:
            self.contacts_found += 1
            contact.id = self.contacts_found
            self.contacts.append(contact)
            self._contact_ids = append(self._contact_ids, i32(contact.id))
            self.events.found(contact.id)

    def add_scar(self, scar: Scar) -> None:
        self.scars.append(scar)
        self.new_scars.append(scar)
        if is_cloud(scar.what):
            self.clouds.append(scar)
        elif scar.what == RUBBLE:
            self.razed.add(self.setup.terrain.cell_at(scar.x, scar.y))

    def clear_scar(self, gone: Scar) -> None:
        for i, scar in enumerate(self.scars):
            if (scar.what, scar.x, scar.y, scar.until) == (gone.what, gone.x, gone.y, gone.until):
                del self.scars[i]
                self.events.rare(("cleared", SCARS[gone.what], gone.x, gone.y, gone.until))
                return

    def add_flight(self, flight: Flight) -> None:
        flight.report(self.events, self.turn)
        if not flight.own:
            self.tracks.append(flight)
        if flight.impact_turn > self.turn:
            self.flying.append(flight)

    def note_burst(self, x: i64, y: i64) -> None:
        self.bursts = append(append(self.bursts, x), y)

    def stay_alert(self) -> None:
        """At the end of a turn."""
        if self.startled or len(self.bursts) > 0 or any(c.in_sight() for c in self.contacts):
            self.alert_until = self.turn + self.setup.alert_turns
        self.startled = False

    def end_turn(self) -> None:
        """Once its units have reacted."""
        self.tracks.clear()
        if self.hunted:
            self.hunted.clear()
        self.bursts = vec[i64]()

    def begin_turn(self, turn: i64) -> None:
        self.turn = turn
        if self.clouds:
            self.clouds = [cloud for cloud in self.clouds if not cloud.gone(turn)]
        if self.flying:
            self.flying = [flight for flight in self.flying if flight.impact_turn > turn]
        oldest: i64 = turn - self.setup.forget_turns
        for contact in self.contacts:
            if contact.last_turn != HELD and contact.last_turn <= oldest:
                self.forgotten.item(contact.id)
                contact.forgotten = True
        if self.forgotten.count:
            self.set_contacts([contact for contact in self.contacts if not contact.forgotten])


def _index(ids: vec[i32], wanted: i64) -> i64:
    """Where it is among these, which ascend; or -1."""
    low: i64 = 0
    high = len(ids)
    while high - low > _FEW:
        middle = (low + high) >> 1
        if i64(ids[middle]) <= wanted:
            low = middle
        else:
            high = middle
    for at in range(low, high):
        if i64(ids[at]) == wanted:
            return at
    return -1


def _by_place(contact: Contact) -> i64:
    return place_order(contact.x, contact.y) << 8 | contact.quality << 4 | contact.nature


def _any_remote(forces: list[Force]) -> bool:
    return any(force.kind.grade != 0 for force in forces)
