"""A side learns what fire has done only by seeing it."""

from librt.vecs import append, vec
from mypy_extensions import i64

from counterfire_engine.knowledge.contact import SEEN, WRECKED
from counterfire_engine.knowledge.events import NO_UNIT
from counterfire_engine.sensing.sight import look_for
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.world.lookout import sees_point
from counterfire_engine.world.scar import CRATER, SCARS, WRECK, Scar, new_scar
from counterfire_engine.world.truth import Hidden, Shell, World
from counterfire_engine.world.unit import Unit


def watch_bursts(world: World, trackers: list[Tracker], landed: list[Shell]) -> None:
    """A side that sees a burst has its place and crater; any other may hear it."""
    setup = world.setup
    for shell in landed:
        crater = world.scar(CRATER, shell.x, shell.y)
        for tracker in trackers:
            side = tracker.knowledge
            if _sees(world, tracker, crater.scar, setup.burst_height, setup.burst):
                own = shell.side == side.side
                side.events.impact(shell.x, shell.y, shell.gun if own else NO_UNIT)
                _reveal(tracker, crater)
                if own:
                    tracker.correct(shell.contact)
        world.sound(setup.impact_sound, shell.x, shell.y, crater.unseen_by)


def watch_deaths(world: World, trackers: list[Tracker], dead: list[Unit]) -> None:
    """A unit that dies in sight is known to be wrecked. Any other leaves only a ghost."""
    for unit in sorted(dead, key=_by_place):
        wreck = world.scar(WRECK, unit.x, unit.y)
        for tracker in trackers:
            if tracker.side == unit.side:
                _reveal(tracker, wreck)
                continue
            trace = next(trace for trace in tracker.traces if trace.unit is unit)
            tracker.traces.remove(trace)
            observers = tracker.knowledge.units
            sight = look_for(world, trace, observers, observers)
            if sight < SEEN:
                tracker.miss(trace)
                continue
            contact = tracker.hold(trace, sight, 0)
            contact.wrecked = True
            contact.news |= WRECKED
            contact.date(world.turn)
            _reveal(tracker, wreck)


def report_wrecks(tracker: Tracker) -> None:
    """Once the contacts have their numbers."""
    side = tracker.knowledge
    for contact in side.contacts:
        if contact.wrecked and contact.news & WRECKED:
            side.events.wrecked(contact.id)


def search_ground(world: World, tracker: Tracker, scars: list[Hidden]) -> None:
    setup = world.setup
    rules = [setup.rules.scars[name] for name in SCARS]
    heights = vec[i64]([rule.height for rule in rules])
    reaches = vec[i64]([rule.seen_within * setup.light // 100 for rule in rules])
    for hidden in scars:
        scar = hidden.scar
        unseen = hidden.unseen_by & tracker.bit != 0 and not scar.gone(world.turn)
        if unseen and _sees(world, tracker, scar, heights[scar.what], reaches[scar.what]):
            until = new_scar(setup, scar.what, scar.x, scar.y, world.turn).until
            hidden.found_late = append(hidden.found_late, until << 3 | tracker.side)
            _reveal(tracker, hidden)
            world.unsaved_scars.append(hidden)


def _sees(world: World, tracker: Tracker, scar: Scar, height: i64, reach: i64) -> bool:
    observers = tracker.knowledge.units
    return sees_point(world.setup.terrain, world.razed, observers, scar.x, scar.y, height, reach)


def _reveal(tracker: Tracker, hidden: Hidden) -> None:
    hidden.unseen_by &= ~tracker.bit
    tracker.knowledge.add_scar(hidden.known_to(tracker.side))


def _by_place(unit: Unit) -> tuple[i64, i64]:
    return unit.y, unit.x
