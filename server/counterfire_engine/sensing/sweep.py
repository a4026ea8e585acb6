"""One turn of sensing, for every side."""

from typing import Final

from counterfire_engine.knowledge.contact import BLIP, HEARD, HELD, SEEN, UNSENSED
from counterfire_engine.sensing.aftermath import (
    report_wrecks,
    search_ground,
    watch_bursts,
    watch_deaths,
)
from counterfire_engine.sensing.counter_battery import report_tracks, track_shells
from counterfire_engine.sensing.hearing import deaf, listen, run_engines
from counterfire_engine.sensing.radar import Mast, blip_error, detect_emissions
from counterfire_engine.sensing.reports import Reports
from counterfire_engine.sensing.seismic import tremor_error
from counterfire_engine.sensing.sight import look_for
from counterfire_engine.sensing.tracker import Trace, Tracker
from counterfire_engine.world.scar import SMOKE
from counterfire_engine.world.traits import NO_CLOUD
from counterfire_engine.world.truth import Hidden, Shell, World, unit_key
from counterfire_engine.world.unit import Unit

_TIDY_TURNS: Final = 32  # until then, scars that have gone are only passed over


def sense(
    world: World,
    trackers: list[Tracker],
    landed: list[Shell],
    dead: list[Unit],
    rubble: list[Hidden],
    cleared: bool,
) -> None:
    """`landed`, `dead` and `rubble` are this turn's. `cleared` says that a cloud has just gone."""
    for tracker in trackers:
        tracker.begin_turn(world.turn)
        side = tracker.knowledge
        if rubble or cleared or world.clouds or side.eyes_changed or _lays_cloud(landed):
            side.eyes_changed = False
            for trace in tracker.traces:
                trace.reach = -1  # lines of sight have changed, even between still units
    watch_bursts(world, trackers, landed)
    if dead:
        watch_deaths(world, trackers, dead)
    searching = world.turn % world.setup.search_turns == 0
    if world.turn % _TIDY_TURNS == 0:
        _drop_old_scars(world, trackers)
    clouds: list[Hidden] = []  # these are looked for on every turn
    if world.clouds and not searching:
        clouds = [hidden for hidden in world.scars if hidden.scar.what >= SMOKE]
    for tracker in trackers:
        masts = [Mast(world.setup.terrain, u) for u in tracker.knowledge.units if u.radar_on]
        _find_units(world, tracker, masts)
        tracks = track_shells(world, tracker, masts, landed + world.shells)
        run_engines(world, tracker)
        reports = Reports()
        listen(world, tracker, reports)
        detect_emissions(world, tracker, reports)
        reports.tell(tracker.knowledge)
        if searching or rubble:
            search_ground(world, tracker, world.scars if searching else rubble)
        if clouds:
            search_ground(world, tracker, clouds)
        tracker.number_contacts(world)
        report_tracks(tracker, tracks)
        if dead:
            report_wrecks(tracker)
    world.sounds = [sound for sound in world.sounds if sound.awaited_by]


def _lays_cloud(landed: list[Shell]) -> bool:
    return any(shell.round.cloud != NO_CLOUD for shell in landed)


def _find_units(world: World, tracker: Tracker, masts: list[Mast]) -> None:
    everyone = tracker.knowledge.units
    movers = [unit for unit in everyone if unit.moved]
    posts: list[Unit] = []
    if world.setup.has_seismic_posts:
        posts = [unit for unit in everyone if unit.kind.seismic and not deaf(unit, world.turn)]
    for trace in tracker.traces:
        sight = look_for(world, trace, everyone, movers)
        contact = trace.contact
        before = contact.quality if contact is not None and contact.last_turn == HELD else UNSENSED
        if sight >= SEEN:
            tracker.hold(trace, sight, 0)
            if before < SEEN:
                _credit(tracker, trace, "sight", trace.watcher)
            continue
        blip = blip_error(world.setup.terrain, masts, trace.unit)
        tremor = tremor_error(posts, trace.unit) if posts else 0
        if blip:
            tracker.hold(trace, BLIP, tremor if 0 < tremor < blip else blip)
            if before != BLIP:
                terrain = world.setup.terrain
                radars = [m.unit for m in masts if blip_error(terrain, [m], trace.unit)]
                _credit(tracker, trace, "radar", radars[0])
        elif tremor:
            tracker.hold(trace, HEARD, tremor)
            if before != HEARD:
                feeling = [post for post in posts if tremor_error([post], trace.unit)]
                _credit(tracker, trace, "seismic", feeling[0])
        else:
            tracker.miss(trace)


def _credit(tracker: Tracker, trace: Trace, means: str, by: Unit | None) -> None:
    unit = trace.unit
    assert trace.contact is not None and by is not None
    doing = "firing" if unit.fired else "moving" if unit.moved else "still"
    tracker.credit(trace.contact, means, by, unit_key(unit), doing)


def _drop_old_scars(world: World, trackers: list[Tracker]) -> None:
    world.scars = [hidden for hidden in world.scars if not hidden.forgotten(world.turn)]
    for tracker in trackers:
        side = tracker.knowledge
        side.scars = [scar for scar in side.scars if not scar.gone(world.turn)]
