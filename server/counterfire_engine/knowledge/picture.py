"""All that one side knows."""

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.knowledge.contact import HELD, Contact
from counterfire_engine.world.scar import RUBBLE, Scar
from counterfire_engine.world.setup import Force, Setup
from counterfire_engine.world.unit import Unit

Row = tuple[object, ...]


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
        self.error: i64 = 0
        self.alarm = False

    def event(self) -> Row:
        if self.own:
            return ("shot", self.source, self.x, self.y, self.impact_turn, self.chance)
        return ("track", self.source, self.x, self.y, self.error, self.impact_turn, self.alarm)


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
        self.units_raised: i64 = 0
        self.awaited: list[Reinforcement] = []
        self.contacts: list[Contact] = []
        self.contacts_found: i64 = 0
        self.scars: list[Scar] = []
        self.razed: set[int] = set()
        self.flying: list[Flight] = []
        self.score: i64 = 0
        self.defeated = False

        # For the next frame.
        self.events: list[Row] = []
        self.lost: list[int] = []
        self.forgotten: list[int] = []
        self.new_scars: list[Scar] = []
        self.told_score: i64 = 0
        self.told_defeated = False

    def unit(self, unit_id: i64) -> Unit | None:
        for unit in self.units:
            if unit.id == unit_id:
                return unit
        return None

    def contact(self, contact_id: i64) -> Contact | None:
        for contact in self.contacts:
            if contact.id == contact_id:
                return contact
        return None

    def add_contacts(self, found: list[Contact]) -> None:
        """Number new contacts by where they were sensed, which says nothing of who they are."""
        for contact in sorted(found, key=_by_place):
            self.contacts_found += 1
            contact.id = self.contacts_found
            self.contacts.append(contact)
            self.events.append(("found", contact.id))

    def add_scar(self, scar: Scar) -> None:
        self.scars.append(scar)
        self.new_scars.append(scar)
        if scar.what == RUBBLE:
            self.razed.add(self.setup.terrain.cell_at(scar.x, scar.y))

    def add_flight(self, flight: Flight) -> None:
        self.events.append(flight.event())
        if flight.impact_turn > self.turn:
            self.flying.append(flight)

    def begin_turn(self, turn: i64) -> None:
        self.turn = turn
        if self.flying:
            self.flying = [flight for flight in self.flying if flight.impact_turn > turn]
        oldest: i64 = turn - self.setup.rules.tracking.forget_turns
        for contact in self.contacts:
            if contact.last_turn != HELD and contact.last_turn <= oldest:
                self.forgotten.append(contact.id)
        if self.forgotten:
            self.contacts = [
                c for c in self.contacts if c.last_turn == HELD or c.last_turn > oldest
            ]


def _by_place(contact: Contact) -> tuple[i64, i64, i64, i64]:
    return contact.y, contact.x, contact.quality, contact.nature
