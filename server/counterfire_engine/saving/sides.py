"""Saves and loads a side's knowledge and its tracker."""

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.knowledge.contact import SHIFTED, Contact
from counterfire_engine.knowledge.picture import Flight, Knowledge, Reinforcement
from counterfire_engine.saving.bought import load_bought, save_bought
from counterfire_engine.saving.numbers import (
    IN_FULL,
    MOVED,
    UNCHANGED,
    Reader,
    put,
    put_change,
    put_flag,
)
from counterfire_engine.saving.units import load_units, save_units
from counterfire_engine.sensing.illusions import DECOY, PHANTOM, new_decoy, new_phantom
from counterfire_engine.sensing.tracker import Trace, Tracker
from counterfire_engine.world.truth import World, unit_key
from counterfire_engine.world.unit import NO_CONTACT


def save_knowledge(out: BytesWriter, side: Knowledge, whole: bool) -> None:
    put_flag(out, side.deploying)
    put(out, side.units_raised)
    put(out, side.contacts_found)
    put(out, side.missiles_launched)
    put(out, side.alert_until)
    put(out, side.score)
    put_flag(out, side.defeated)
    put_flag(out, side.told_defeated)
    save_bought(out, side, whole)
    for raised in side.callsigns:
        put(out, raised)
    save_units(out, side.units, whole)
    put(out, len(side.awaited))
    for awaited in side.awaited:
        put(out, awaited.force.index)
        put(out, awaited.turn)
    put(out, len(side.contacts))
    for contact in side.contacts:
        if whole or contact.unsaved & ~SHIFTED:
            put_change(out, contact.id, IN_FULL)
            _save_place(out, contact)
            _save_contact(out, contact)
        elif contact.unsaved:
            put_change(out, contact.id, MOVED)
            _save_place(out, contact)
        else:
            put_change(out, contact.id, UNCHANGED)
        contact.unsaved = 0
    put(out, len(side.flying))
    for flight in side.flying:
        _save_flight(out, flight)


def load_knowledge(read: Reader, side: Knowledge) -> None:
    side.deploying = read.flag()
    side.units_raised = read.number()
    side.contacts_found = read.number()
    side.missiles_launched = read.number() if read.layout > 1 else 0
    side.alert_until = read.number() if read.layout > 1 else -1
    side.score = read.number()
    side.told_score = 0 if side.deploying else side.score
    side.defeated = read.flag()
    side.told_defeated = read.flag()
    load_bought(read, side)
    side.callsigns = vec[i64]([read.number() for _ in side.callsigns])
    load_units(read, side.units, side.setup, side.side, side.forces)
    forces = side.forces
    side.awaited = [
        Reinforcement(forces[read.number()], read.number()) for _ in range(read.number())
    ]
    side.contacts = [_load_contact(read, side) for _ in range(read.number())]
    side.flying = [_load_flight(read) for _ in range(read.number())]


def save_tracker(out: BytesWriter, tracker: Tracker, whole: bool) -> None:
    put(out, len(tracker.traces))
    for trace in tracker.traces:
        put(out, unit_key(trace.unit))
        if trace.until:
            put(out, trace.unit.kind.index)
            put(out, trace.unit.x)
            put(out, trace.unit.y)
            put(out, trace.until)
        put(out, NO_CONTACT if trace.contact is None else trace.contact.id)
        put(out, trace.corrections << 1 | (1 if trace.emitting else 0))
    positions = tracker.firing_positions
    keys = list(positions) if whole else [k for k in tracker.unsaved_positions if k in positions]
    tracker.unsaved_positions.clear()
    put(out, len(keys))
    for key in keys:
        put(out, key)
        put(out, positions[key].id)


def load_tracker(read: Reader, tracker: Tracker, world: World) -> None:
    units = {unit_key(unit): unit for force in world.forces for unit in force}
    side = tracker.knowledge
    tracker.traces = []
    for _ in range(read.number()):
        key = read.number()
        if key & PHANTOM << 3:
            kind = side.setup.types[read.number()]
            unit = new_phantom(side.setup, key & 7, key >> 3, kind, read.number(), read.number())
            trace = Trace(unit)
            trace.until = read.number()
        else:
            unit = units[key & ~(DECOY << 3)]
            trace = Trace(new_decoy(unit), unit) if key & DECOY << 3 else Trace(unit)
        trace.contact = side.contact(read.number())
        both = read.number()
        trace.corrections = both >> 1
        trace.emitting = both & 1 != 0
        tracker.traces.append(trace)
    tracker.decoys = [trace for trace in tracker.traces if trace.host is not None]
    tracker.phantoms = [trace for trace in tracker.traces if trace.until]
    positions = {
        k: c for k, c in tracker.firing_positions.items() if side.contact(c.id) is not None
    }
    for _ in range(read.number()):
        key = read.number()
        contact = side.contact(read.number())
        assert contact is not None
        positions[key] = contact
    tracker.firing_positions = positions


def _save_place(out: BytesWriter, contact: Contact) -> None:
    put(out, contact.x)
    put(out, contact.y)
    put(out, contact.z)
    put(out, contact.pace)


def _save_contact(out: BytesWriter, contact: Contact) -> None:
    put(out, contact.quality)
    put(out, contact.major)
    put(out, contact.minor)
    put(out, contact.angle)
    put(out, contact.last_turn)
    put(out, contact.nature)
    put(out, contact.type)
    put(out, contact.side)
    put(out, contact.rounds)
    put_flag(out, contact.wrecked)
    put(out, contact.signs)


def _load_contact(read: Reader, side: Knowledge) -> Contact:
    contact_id, change = read.change()
    contact = side.contact(contact_id) or Contact()
    contact.id = contact_id
    if change != UNCHANGED:
        contact.put(read.number(), read.number(), read.number())
        contact.pace = read.number()
    if change == IN_FULL:
        contact.grade(read.number(), read.number(), read.number(), read.number())
        contact.last_turn = read.number()
        contact.nature = read.number()
        contact.type = read.number()
        contact.side = read.number()
        contact.rounds = read.number()
        contact.wrecked = read.flag()
        contact.signs = read.number() if read.layout > 1 else 0
    contact.news = 0
    return contact


def _save_flight(out: BytesWriter, flight: Flight) -> None:
    put_flag(out, flight.own)
    put(out, flight.source)
    put(out, flight.x)
    put(out, flight.y)
    put(out, flight.impact_turn)
    put(out, flight.chance)
    put(out, flight.error)
    put_flag(out, flight.alarm)
    put(out, flight.mount)


def _load_flight(read: Reader) -> Flight:
    flight = Flight(read.flag(), read.number(), read.number(), read.number(), read.number())
    flight.chance = read.number()
    flight.error = read.number()
    flight.alarm = read.flag()
    flight.mount = read.number() if read.layout > 1 else 0
    return flight
