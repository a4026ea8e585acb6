"""A side learns what fire has done only by seeing it."""

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from counterfire_engine.knowledge.contact import HELD, SEEN, WRECKED
from counterfire_engine.knowledge.events import NO_UNIT
from counterfire_engine.sensing.errors import stated
from counterfire_engine.sensing.finding import see
from counterfire_engine.sensing.gunsight import square_of
from counterfire_engine.sensing.ranking import rank
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.world.dice import UNIT_ERROR
from counterfire_engine.world.geometry import compass_point, place_order, within
from counterfire_engine.world.lookout import light_at, spots
from counterfire_engine.world.scar import CRATER, WRECK, Scar, is_cloud, new_scar
from counterfire_engine.world.terrain import Viewpoint
from counterfire_engine.world.traits import CLOAK, MINES, NO_CLOUD
from counterfire_engine.world.truth import Hidden, Shell, World, unit_key
from counterfire_engine.world.unit import Unit


@mypyc_attr(acyclic=True)
class Sighting:
    """A burst as one side places it. `gun` is that side's own, or `NO_UNIT`."""

    def __init__(self, tracker: Tracker, shell: Shell) -> None:
        self.tracker = tracker
        self.shell = shell
        self.gun = shell.gun if shell.side == tracker.side else i64(NO_UNIT)
        x, y = _seen_at(tracker, shell)
        self.x = x
        self.y = y


def watch_bursts(world: World, trackers: list[Tracker], landed: list[Shell]) -> None:
    """A side that sees a burst has its place and crater; any other may hear it."""
    setup = world.setup
    # In order of true place, a round aimed beside a unit would say which side of it that is.
    sightings: list[Sighting] = []
    as_seen = vec[i64]()
    for shell in landed:
        if shell.airborne and shell.struck is not None and shell.weapon.delivery == MINES:
            continue  # a ship's mine makes one burst, whoever is in it
        cloud = shell.round.cloud
        mark: Hidden | None = None
        if (
            not (shell.airborne or setup.space)
            and shell.struck is None
            and (shell.round.explosive or cloud != NO_CLOUD)
        ):
            mark = world.scar(i64(CRATER) if cloud == NO_CLOUD else cloud, shell.x, shell.y)
        unseen_by = world.all_sides
        for tracker in trackers:
            if _witnesses(world, tracker, shell):
                unseen_by &= ~tracker.bit
                sighting = Sighting(tracker, shell)
                as_seen, at = rank(as_seen, _as_seen(sighting))
                sightings.insert(at, sighting)
                if mark is not None:
                    reveal(tracker, mark)
        if shell.round.bursts and unseen_by:
            world.sound(setup.impact_sound, shell.x, shell.y, unseen_by)
    for sighting in sightings:
        _tell(sighting)
        if world.hushes and sighting.gun != NO_UNIT and sighting.shell.struck is None:
            _note_spent(world, sighting)


def _note_spent(world: World, seen: Sighting) -> None:
    """A side that sees its own mine or minefield go up knows that it has gone."""
    for record in world.hushes:
        mine = record.unit
        if mine.kind.minefield and (mine.side, mine.id) == (seen.tracker.side, seen.gun):
            record.missed = record.fatal()


def _witnesses(world: World, tracker: Tracker, shell: Shell) -> bool:
    """Only those who are following the target can tell where a bullet or a probe went."""
    bullet = shell.gunshot is not None or (shell.flat and shell.round.spec.effect == "disarm")
    if shell.side == tracker.side and (shell.airborne or bullet):
        aimed_at = tracker.knowledge.contact(shell.contact)
        if aimed_at is not None and aimed_at.last_turn == HELD:
            return True
    reach = _shows_within(world, shell)
    return not bullet and _sees(world, tracker, shell.x, shell.y, world.setup.burst_height, reach)


def _tell(seen: Sighting) -> None:
    side = seen.tracker.knowledge
    shell = seen.shell
    side.events.impact(seen.x, seen.y, seen.gun)
    area = shell.area
    if area is not None:
        # It lies along the line of fire, so its exact heading would point at the battery.
        heading = area.heading if shell.side == side.side else compass_point(area.heading)
        side.events.rare(("barrage", shell.x, shell.y, heading, area.width, area.length))
    if shell.side == side.side:
        seen.tracker.correct(shell.contact)
        if len(shell.roll) > 0:
            side.events.ready(shell.roll)
    elif not shell.round.harmless:
        side.note_burst(seen.x, seen.y)


def _as_seen(seen: Sighting) -> i64:
    return place_order(seen.x, seen.y) << 14 | seen.gun & 0x3FFF


def _shows_within(world: World, shell: Shell) -> i64:
    """Bullets and beams make no flash where they land, so it takes light to see them strike."""
    setup = world.setup
    if shell.round.bursts:
        return setup.burst
    return setup.burst * light_at(setup, world.clouds, shell.x, shell.y) // 100


def _seen_at(tracker: Tracker, shell: Shell) -> tuple[i64, i64]:
    """A burst on an enemy unit is placed no better than the unit itself would be."""
    shell = shell.unhindered or shell
    struck = shell.struck
    if struck is None or shell.grazed or struck.side == tracker.side:
        return shell.x, shell.y
    if struck.running & CLOAK:
        return square_of(tracker.setup, shell.x, shell.y)
    radius = stated(tracker.setup.radii, tracker.setup.seen_error)
    key = unit_key(struck)  # each side has its own copy of a decoy
    for trace in tracker.traces:
        if unit_key(trace.unit) == key and trace.contact is not None and trace.held():
            radius = trace.contact.major
    dx, dy = tracker.biases.of(UNIT_ERROR, key).offset(tracker.setup, radius)
    return shell.x + dx, shell.y + dy


def watch_deaths(world: World, trackers: list[Tracker], dead: list[Unit]) -> None:
    """A unit that dies in sight is known to be wrecked. Any other leaves only a ghost."""
    for unit in sorted(dead, key=_by_place):
        if unit.absent:  # a wreck would mark the very place of its carrier
            for tracker in trackers:
                if tracker.side != unit.side:
                    tracker.miss(tracker.drop(unit))
            continue
        wreck = world.scar(WRECK, unit.x, unit.y)
        for tracker in trackers:
            if tracker.side == unit.side:
                if unit.hushed:
                    world.hush_of(unit).wreck = wreck.number
                else:
                    reveal(tracker, wreck)
                continue
            trace = tracker.drop(unit)
            trace.reach = -1
            if not see(world, tracker, trace, SEEN):
                tracker.miss(trace)
                continue
            contact = trace.contact
            assert contact is not None
            contact.wrecked = True
            contact.news |= WRECKED
            contact.date(world.turn)
            reveal(tracker, wreck)


def report_wrecks(tracker: Tracker) -> None:
    """Once the contacts have their numbers."""
    side = tracker.knowledge
    for contact in side.contacts:
        if contact.wrecked and contact.news & WRECKED:
            side.events.wrecked(contact.id)


def search_ground(world: World, tracker: Tracker, scars: list[Hidden]) -> None:
    setup = world.setup
    gone: list[Hidden] = []
    for hidden in scars:
        scar = hidden.scar
        # It is looked for if it is there and unknown, or known and no longer there.
        if (hidden.unseen_by & tracker.bit == 0) != hidden.spent or scar.gone(world.turn):
            continue
        # A flare is under its own light, and so is seen as far by night as by day.
        light = light_at(setup, world.clouds, scar.x, scar.y) if world.clouds else setup.light
        reach = setup.scar_reaches[scar.what]
        if world.hushes:
            reach = _body_within(world, tracker, hidden) or reach
        reach = reach * light // 100
        if not _sees(world, tracker, scar.x, scar.y, setup.scar_heights[scar.what], reach):
            continue
        world.unsaved_scars.append(hidden)
        if hidden.spent:
            gone.append(hidden)
            continue
        if not is_cloud(scar.what):  # a cloud shows its age by how thin it is
            until = new_scar(setup, scar.what, scar.x, scar.y, world.turn).until
            hidden.found_late = append(hidden.found_late, until << 3 | tracker.side)
        reveal(tracker, hidden)
    if gone:
        _clear(tracker, gone)


def _body_within(world: World, tracker: Tracker, hidden: Hidden) -> i64:
    """If it is a person whom the side has not missed, how far off that shows lying down; or 0."""
    for hush in world.hushes:
        kind = hush.unit.kind
        own = hush.wreck == hidden.number and hush.unit.side == tracker.side
        if own and not (kind.vehicle or kind.minefield):
            return kind.seen_within * world.setup.rules.firearms.postures["prone"].seen // 100
    return 0


def watch_clearing(world: World, trackers: list[Tracker], mines: list[Hidden]) -> None:
    """A side that knew of a mine, and sees it burst, takes it off its map."""
    setup = world.setup
    for tracker in trackers if mines else []:
        tracker.call_roll(world)
        seen = [
            mine
            for mine in mines
            if not mine.unseen_by & tracker.bit
            and _sees(world, tracker, mine.scar.x, mine.scar.y, setup.burst_height, setup.burst)
        ]
        tracker.stand_down()
        _clear(tracker, seen)


def _clear(tracker: Tracker, gone: list[Hidden]) -> None:
    """In an order that says nothing of who laid them, or who set them off."""
    for hidden in gone:
        hidden.unseen_by |= tracker.bit
    for scar in sorted([hidden.known_to(tracker.side) for hidden in gone], key=_as_known):
        tracker.knowledge.clear_scar(scar)


def _as_known(scar: Scar) -> tuple[i64, i64]:
    return place_order(scar.x, scar.y), scar.until


def _sees(world: World, tracker: Tracker, x: i64, y: i64, height: i64, reach: i64) -> bool:
    """Smoke hides what lies beyond it, but not itself or a burst inside it."""
    setup = world.setup
    clouds = world.clouds
    if clouds:
        clouds = [c for c in clouds if not within(c.x - x, c.y - y, setup.scar_radii[c.what])]
    point = Viewpoint().stand(setup.terrain, x, y, height)
    for nth in range(tracker.picket.search(x, y, reach, 0)):
        observer = tracker.observers[tracker.picket.found[nth]]
        if spots(setup, world.razed, clouds, observer, point, x, y, reach):
            return True
    return False


def reveal(tracker: Tracker, hidden: Hidden) -> None:
    hidden.unseen_by &= ~tracker.bit
    tracker.knowledge.add_scar(hidden.known_to(tracker.side))


def _by_place(unit: Unit) -> tuple[i64, i64]:
    return unit.y, unit.x
