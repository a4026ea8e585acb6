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
    put_wide,
)
from counterfire_engine.saving.units import load_units, save_units
from counterfire_engine.sensing.illusions import DECOY, PHANTOM, new_decoy, new_phantom
from counterfire_engine.sensing.tracker import Trace, Tracker
from counterfire_engine.world.truth import unit_key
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
    last: i64 = 0
    for contact in side.contacts:
        if whole or contact.unsaved & ~SHIFTED != 0:
            put_change(out, contact.id - last, IN_FULL)
            _save_place(out, contact)
            _save_contact(out, contact)
        elif contact.unsaved:
            put_change(out, contact.id - last, MOVED)
            _save_place(out, contact)
        else:
            put_change(out, contact.id - last, UNCHANGED)
        contact.unsaved = 0
        last = contact.id
    put(out, len(side.flying))
    for flight in side.flying:
        _save_flight(out, flight)


def load_knowledge(read: Reader, side: Knowledge) -> None:
    side.deploying = read.flag()
    side.units_raised = read.number()
    side.contacts_found = read.number()
    side.missiles_launched = read.number()
    side.alert_until = read.number()
    side.score = read.number()
    side.told_score = 0 if side.deploying else side.score
    side.defeated = read.flag()
    side.told_defeated = read.flag()
    load_bought(read, side)
    side.callsigns = vec[i64]([read.number() for _ in side.callsigns])
    load_units(read, side)
    forces = side.forces
    side.awaited = [
        Reinforcement(forces[read.number()], read.number()) for _ in range(read.number())
    ]
    contacts: list[Contact] = []
    for _ in range(read.number()):
        contacts.append(_load_contact(read, side, contacts[-1].id if contacts else 0))
    side.set_contacts(contacts)
    side.flying = [_load_flight(read) for _ in range(read.number())]


def save_tracker(out: BytesWriter, tracker: Tracker, whole: bool) -> None:
    put(out, len(tracker.traces))
    last: i64 = 0
    for trace in tracker.traces:
        key = unit_key(trace.unit)
        link: i64 = i64(NO_CONTACT) if trace.contact is None else trace.contact.id
        link = link << 8 | trace.corrections << 1 | i64(trace.emitting)
        changed = whole or link != trace.saved
        put(out, (key - last) * 2 + i64(changed))
        last = key
        if trace.until:
            put(out, trace.unit.kind.index)
            put(out, trace.unit.x)
            put(out, trace.unit.y)
            put(out, trace.until)
        if changed:
            trace.saved = link
            put(out, link)
    positions = tracker.firing_positions
    keys = list(positions) if whole else [k for k in tracker.unsaved_positions if k in positions]
    tracker.unsaved_positions.clear()
    put(out, len(keys))
    for place in keys:
        put(out, place)
        put(out, positions[place].id)


def load_tracker(read: Reader, tracker: Tracker, sides: list[Knowledge]) -> None:
    links = {unit_key(trace.unit): trace.saved for trace in tracker.traces}
    side = tracker.knowledge
    tracker.traces = []
    key: i64 = 0
    for _ in range(read.number()):
        step = read.number()
        key += step >> 1
        if key & PHANTOM << 3:
            kind = side.setup.types[read.number()]
            x, y = read.number(), read.number()
            trace = Trace(new_phantom(side.setup, key & 7, key >> 3, kind, x, y))
            trace.until = read.number()
        else:
            unit = sides[key & 7].unit(key >> 3 & ~DECOY)
            assert unit is not None
            trace = Trace(new_decoy(unit), unit) if key & DECOY << 3 else Trace(unit)
        trace.saved = link = read.number() if step & 1 else links[key]
        trace.contact = side.contact(link >> 8)
        trace.corrections = link >> 1 & 127
        trace.emitting = link & 1 != 0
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
    put_wide(out, contact.x)
    put_wide(out, contact.y)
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


def _load_contact(read: Reader, side: Knowledge, last: i64) -> Contact:
    step, change = read.change()
    contact_id = last + step
    contact = side.contact(contact_id) or Contact()
    contact.id = contact_id
    if change != UNCHANGED:
        contact.put(read.wide(), read.wide(), read.number())
        contact.pace = read.number()
    if change == IN_FULL:
        contact.grade(read.number(), read.number(), read.number(), read.number())
        contact.last_turn = read.number()
        contact.nature = read.number()
        contact.type = read.number()
        contact.side = read.number()
        contact.rounds = read.number()
        contact.wrecked = read.flag()
        contact.signs = read.number()
    contact.told()
    return contact


def _save_flight(out: BytesWriter, flight: Flight) -> None:
    put_flag(out, flight.own)
    put(out, flight.source)
    put_wide(out, flight.x)
    put_wide(out, flight.y)
    put(out, flight.impact_turn)
    put(out, flight.chance)
    put(out, flight.error)
    put_flag(out, flight.alarm)
    put(out, flight.mount)


def _load_flight(read: Reader) -> Flight:
    flight = Flight(read.flag(), read.number(), read.wide(), read.wide(), read.number())
    flight.chance = read.number()
    flight.error = read.number()
    flight.alarm = read.flag()
    flight.mount = read.number()
    return flight
