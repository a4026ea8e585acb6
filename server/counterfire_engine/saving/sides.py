"""Saves and loads a side's knowledge and its tracker."""

from librt.strings import BytesWriter
from mypy_extensions import i64

from counterfire_engine.knowledge.contact import Contact
from counterfire_engine.knowledge.picture import Flight, Knowledge, Reinforcement
from counterfire_engine.saving.numbers import Reader, put, put_flag
from counterfire_engine.saving.units import load_unit, save_unit
from counterfire_engine.sensing.tracker import Trace, Tracker
from counterfire_engine.world.truth import World, unit_key
from counterfire_engine.world.unit import NO_CONTACT


def save_knowledge(out: BytesWriter, side: Knowledge) -> None:
    put_flag(out, side.deploying)
    put(out, side.units_raised)
    put(out, side.contacts_found)
    put(out, side.score)
    put_flag(out, side.defeated)
    put_flag(out, side.told_defeated)
    put(out, len(side.units))
    for unit in side.units:
        save_unit(out, unit)
    put(out, len(side.awaited))
    for awaited in side.awaited:
        put(out, awaited.force.index)
        put(out, awaited.turn)
    put(out, len(side.contacts))
    for contact in side.contacts:
        _save_contact(out, contact)
    put(out, len(side.flying))
    for flight in side.flying:
        _save_flight(out, flight)


def load_knowledge(read: Reader, side: Knowledge) -> None:
    side.deploying = read.flag()
    side.units_raised = read.number()
    side.contacts_found = read.number()
    side.score = side.told_score = read.number()
    side.defeated = read.flag()
    side.told_defeated = read.flag()
    side.units.extend([load_unit(read, side.setup, side.side) for _ in range(read.number())])
    forces = side.setup.forces[side.side]
    for _ in range(read.number()):
        side.awaited.append(Reinforcement(forces[read.number()], read.number()))
    side.contacts = [_load_contact(read) for _ in range(read.number())]
    side.flying = [_load_flight(read) for _ in range(read.number())]


def save_tracker(out: BytesWriter, tracker: Tracker) -> None:
    put(out, len(tracker.traces))
    for trace in tracker.traces:
        put(out, unit_key(trace.unit))
        put(out, NO_CONTACT if trace.contact is None else trace.contact.id)
        put(out, trace.corrections)
        put_flag(out, trace.emitting)
    put(out, len(tracker.firing_positions))
    for key, contact in tracker.firing_positions.items():
        put(out, key)
        put(out, contact.id)


def load_tracker(read: Reader, tracker: Tracker, world: World) -> None:
    units = {unit_key(unit): unit for force in world.forces for unit in force}
    contacts: dict[i64, Contact] = {contact.id: contact for contact in tracker.knowledge.contacts}
    for _ in range(read.number()):
        trace = Trace(units[read.number()])
        trace.contact = contacts.get(read.number())
        trace.corrections = read.number()
        trace.emitting = read.flag()
        tracker.traces.append(trace)
    for _ in range(read.number()):
        key = read.number()
        tracker.firing_positions[key] = contacts[read.number()]


def _save_contact(out: BytesWriter, contact: Contact) -> None:
    put(out, contact.id)
    put(out, contact.x)
    put(out, contact.y)
    put(out, contact.z)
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


def _load_contact(read: Reader) -> Contact:
    contact = Contact()
    contact.id = read.number()
    contact.put(read.number(), read.number(), read.number())
    contact.grade(read.number(), read.number(), read.number(), read.number())
    contact.last_turn = read.number()
    contact.nature = read.number()
    contact.type = read.number()
    contact.side = read.number()
    contact.rounds = read.number()
    contact.wrecked = read.flag()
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


def _load_flight(read: Reader) -> Flight:
    flight = Flight(read.flag(), read.number(), read.number(), read.number(), read.number())
    flight.chance = read.number()
    flight.error = read.number()
    flight.alarm = read.flag()
    return flight
