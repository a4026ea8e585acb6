"""Each enemy unit meets a side's sensors, the best first."""

from mypy_extensions import i64

from counterfire_engine.knowledge.contact import (
    BLIP,
    HEARD,
    HELD,
    IDENTIFIED,
    SEEN,
    UNIDENTIFIED,
    UNSENSED,
)
from counterfire_engine.sensing.errors import stated
from counterfire_engine.sensing.hearing import deaf
from counterfire_engine.sensing.illusions import camouflaged, outline
from counterfire_engine.sensing.mast import Mast
from counterfire_engine.sensing.night import heat_seen_by, lit_by
from counterfire_engine.sensing.radar import echo, first_radar
from counterfire_engine.sensing.seismic import tremor_error
from counterfire_engine.sensing.sight import close_error, look_for
from counterfire_engine.sensing.tracker import Trace, Tracker
from counterfire_engine.world.dice import UNIT_ERROR
from counterfire_engine.world.lookout import sees_point
from counterfire_engine.world.traits import CLOAK
from counterfire_engine.world.truth import World, unit_key
from counterfire_engine.world.unit import Unit


def find_units(world: World, tracker: Tracker, masts: list[Mast]) -> None:
    posts: list[Unit] = []
    if world.has_seismic_posts:
        posts = [
            unit for unit in tracker.observers if unit.kind.seismic and not deaf(unit, world.turn)
        ]
    flashing: list[Unit] = []
    for trace in tracker.traces:
        contact = trace.contact
        before: i64 = UNSENSED
        if contact is not None and contact.last_turn == HELD:
            before = contact.quality
        if see(world, tracker, trace, before):
            continue
        if trace.unit.absent or trace.host is not None or trace.unit.running & CLOAK != 0:
            tracker.miss(trace)
            if trace.unit.fired and trace.unit.running & CLOAK:
                flashing.append(trace.unit)
            continue
        blip = echo(world.setup, masts, trace)
        tremor = tremor_error(posts, trace.unit) if posts else i64(0)
        if blip:
            tracker.hold(trace, BLIP, tremor if 0 < tremor < blip else blip)
            if before != BLIP:
                _credit(tracker, trace, "radar", first_radar(world.setup, masts, trace.unit))
        elif tremor:
            tracker.hold(trace, HEARD, tremor)
            if before != HEARD:
                feeling = [post for post in posts if tremor_error([post], trace.unit)]
                _credit(tracker, trace, "seismic", feeling[0])
        else:
            tracker.miss(trace)
    if flashing:
        for ship in sorted(flashing, key=unit_key):  # those on one point make one contact
            _see_flash(world, tracker, ship)


def see(world: World, tracker: Tracker, trace: Trace, before: i64) -> bool:
    """Hold the unit if it is in sight. `before` is last turn's quality."""
    picket = tracker.picket
    aided = picket.aided
    unit = trace.unit
    sight: i64 = UNSENSED
    means = "sight"
    by: Unit | None = None
    shape = outline(world.setup, world.secret, tracker.side, unit) if unit.screen_on else unit
    if unit.running & CLOAK:
        trace.reach = -1
        trace.watcher = None
        return False
    if unit.absent or (
        unit.screen_on and camouflaged(world.setup, world.secret, tracker.side, unit)
    ):
        trace.reach = -1
        trace.watcher = None
    else:
        sight = look_for(world, trace, shape, tracker)
        by = trace.watcher
        if aided and sight < IDENTIFIED:
            sight, lamp = lit_by(world, aided, shape, sight)
            if lamp is not None:
                means = "searchlight"
                by = lamp
    if sight >= SEEN:
        error = close_error(world, tracker, unit, shape) if picket.soldiers else i64(0)
        contact = tracker.hold(trace, sight, error)
        if (unit.kind.has_looks or trace.host is not None) and contact.type != UNIDENTIFIED:
            tracker.recognise(contact, unit)
    else:
        warm = (
            len(aided) > 0 and not unit.absent and unit.kind.minefield == 0 and trace.host is None
        )
        by = heat_seen_by(world, aided, shape) if warm else None
        if by is None:
            return False
        means = "infrared"
        tracker.hold(trace, SEEN, close_error(world, tracker, unit, shape))
    if before < SEEN:
        _credit(tracker, trace, means, by)
    return True


def _see_flash(world: World, tracker: Tracker, ship: Unit) -> None:
    """A cloaked ship that fires shows roughly where from, and no more."""
    setup = world.setup
    for unit in tracker.observers:
        if sees_point(
            setup,
            world.razed,
            world.clouds,
            [unit],
            ship.x,
            ship.y,
            ship.z + ship.kind.height,
            setup.flash,
        ):
            radius = stated(setup.radii, setup.rules.starships.flash_error)
            # The error goes with the ship: fresh ones along its course would average away.
            bias = tracker.biases.of(UNIT_ERROR, unit_key(ship))
            dx, dy = bias.offset(setup, radius)
            contact = tracker.firing_position(ship.x, ship.y)
            if contact.major == 0:
                tracker.credit(contact, "sight", unit, unit_key(ship), "firing")
            if contact.major == 0 or radius <= contact.major:
                contact.put(ship.x + dx, ship.y + dy, 0)
                contact.grade(BLIP, radius, radius, 0)
            contact.date(world.turn)
            return


def _credit(tracker: Tracker, trace: Trace, means: str, by: Unit | None) -> None:
    unit = trace.unit
    assert trace.contact is not None and by is not None
    doing = (
        "firing" if unit.fired else "lit" if unit.flashed else "moving" if unit.moved else "still"
    )
    if trace.host is not None:
        unit = trace.host
        doing = "projecting"
    tracker.credit(trace.contact, means, by, unit_key(unit), doing)
