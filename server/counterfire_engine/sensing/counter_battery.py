"""Radar tracks shells in flight, forward to where they will land and back to the gun."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.knowledge.contact import BLIP, ROUNDS, Contact
from counterfire_engine.knowledge.picture import Flight
from counterfire_engine.sensing.errors import stated
from counterfire_engine.sensing.mast import Mast
from counterfire_engine.sensing.ranking import rank
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.world.dice import PLACE_ERROR, PREDICTION
from counterfire_engine.world.geometry import distance, place_order, within
from counterfire_engine.world.truth import Shell, World
from counterfire_engine.world.unit import Unit
from counterfire_protocol import METRE

_KILOMETRE: Final[i64] = 1000 * METRE


@mypyc_attr(acyclic=True)
class Track:
    def __init__(self, origin: Contact, flight: Flight) -> None:
        self.origin = origin
        self.flight = flight


def track_shells(
    world: World, tracker: Tracker, masts: list[Mast], shells: list[Shell]
) -> list[Track]:
    """Each enemy shell is picked up once, by the nearest radar that reaches either end of it.

    They are given in order of where they are expected.
    """
    tracks: list[Track] = []
    places = vec[i64]()
    for shell in shells:
        if shell.side == tracker.side or shell.flat or shell.tracked_by & tracker.bit:
            continue
        nearest: i64 = -1
        tracking: Unit | None = None
        for mast in masts:
            radar = mast.unit
            reach = radar.kind.shell_range
            to_gun = distance(shell.from_x - radar.x, shell.from_y - radar.y)
            reaches = to_gun <= reach or within(shell.x - radar.x, shell.y - radar.y, reach)
            if reach > 0 and reaches and (nearest < 0 or to_gun < nearest):
                nearest = to_gun
                tracking = radar
        if tracking is not None:
            shell.tracked_by |= tracker.bit
            gun = shell.gun << 3 | shell.side
            origin = locate_origin(world, tracker, tracking, shell.from_x, shell.from_y, gun)
            flight = _predict(world, tracker, shell)
            places, at = rank(places, place_order(flight.x, flight.y))
            tracks.insert(at, Track(origin, flight))
    return tracks


def report_tracks(tracker: Tracker, tracks: list[Track]) -> None:
    """Once the contacts have their numbers."""
    for track in tracks:
        track.flight.source = track.origin.id
        tracker.knowledge.add_flight(track.flight)


def locate_origin(world: World, tracker: Tracker, radar: Unit, x: i64, y: i64, gun: i64) -> Contact:
    """One more round has been tracked from `x`, `y`. `gun` is the key of what fired it."""
    setup = world.setup
    length = distance(x - radar.x, y - radar.y)
    contact = tracker.firing_position(x, y)
    contact.rounds += 1
    if contact.rounds == 1:
        tracker.credit(contact, "shell-track", radar, gun, "firing")
    contact.news |= ROUNDS
    error = max(setup.least_origin_error, setup.first_round_error // contact.rounds)
    radius = stated(setup.radii, max(error, setup.origin_error_per_km * length // _KILOMETRE))
    bias = tracker.biases.of(PLACE_ERROR, place_order(x, y))
    dx, dy = bias.offset(setup, radius)
    contact.put(x + dx, y + dy, 0)
    contact.grade(BLIP, radius, radius, 0)
    contact.date(world.turn)
    return contact


def _predict(world: World, tracker: Tracker, shell: Shell) -> Flight:
    setup = world.setup
    radius = stated(setup.radii, setup.impact_error)
    bias = tracker.biases.once(PREDICTION, place_order(shell.from_x, shell.from_y), world.turn)
    dx, dy = bias.offset(setup, radius)
    flight = Flight(False, 0, shell.x + dx, shell.y + dy, shell.impact_turn)
    flight.error = radius
    # Radar cannot tell one shell from another, so the alarm allows for the largest.
    danger = radius + setup.widest_blast
    for unit in tracker.knowledge.units:
        if unit.z == 0 and within(flight.x - unit.x, flight.y - unit.y, danger):
            flight.alarm = True
            break
    return flight
