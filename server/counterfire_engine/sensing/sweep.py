"""One turn of sensing, for every side."""

from typing import Final

from mypy_extensions import i64

from counterfire_engine.sensing.aftermath import (
    report_wrecks,
    search_ground,
    watch_bursts,
    watch_deaths,
)
from counterfire_engine.sensing.counter_battery import report_tracks, track_shells
from counterfire_engine.sensing.finding import find_units
from counterfire_engine.sensing.hearing import hear_cracks, listen, run_engines
from counterfire_engine.sensing.missile_watch import watch_missiles
from counterfire_engine.sensing.radar import detect_emissions, raise_masts
from counterfire_engine.sensing.reports import Reports
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.world.scar import SMOKESCREEN, is_cloud
from counterfire_engine.world.traits import NO_CLOUD
from counterfire_engine.world.truth import Hidden, Shell, World
from counterfire_engine.world.unit import Unit

_TIDY_TURNS: Final = 8  # until then, scars that have gone are only passed over


def sense(
    world: World,
    trackers: list[Tracker],
    landed: list[Shell],
    dead: list[Unit],
    rubble: list[Hidden],
    cleared: bool,
) -> None:
    """`landed`, `dead` and `rubble` are this turn's. `cleared` says that a cloud has just gone."""
    changed = len(rubble) > 0 or cleared or len(world.clouds) > 0 or _lays_cloud(landed)
    for tracker in trackers:
        tracker.begin_turn(world.turn)
        tracker.place_decoys()
        tracker.call_roll(world)
        side = tracker.knowledge
        if changed or side.eyes_changed:
            side.eyes_changed = False
            for trace in tracker.traces:
                trace.reach = -1  # lines of sight have changed, even between still units
    watch_bursts(world, trackers, landed)
    if dead:
        watch_deaths(world, trackers, dead)
    searching = world.turn % world.setup.search_turns == 0
    if world.turn % _TIDY_TURNS == 0:
        _drop_old_scars(world, trackers)
    sought = _still_sought(world) if searching else rubble
    if world.clouds and not searching:  # these are looked for on every turn
        sought = rubble + [hidden for hidden in _still_sought(world) if is_cloud(hidden.scar.what)]
    shells = landed + world.shells
    for tracker in trackers:
        masts = raise_masts(tracker)
        find_units(world, tracker, masts)
        tracks = track_shells(world, tracker, masts, shells)
        if world.missiles:
            watch_missiles(world, tracker, masts)
        run_engines(world, tracker)
        reports = Reports()
        listen(world, tracker, reports)
        if world.cracks:
            hear_cracks(world, tracker, reports)
        detect_emissions(world, tracker, reports)
        reports.tell(tracker.knowledge, tracker.observers)
        if sought:
            search_ground(world, tracker, sought)
        tracker.number_contacts(world)
        report_tracks(tracker, tracks)
        if dead:
            report_wrecks(tracker)
        tracker.stand_down()
    if world.cracks:
        world.cracks.clear()
    world.sounds = [sound for sound in world.sounds if sound.awaited_by]


def _still_sought(world: World) -> list[Hidden]:
    """The scars worth a search: those that a side lacks, and traps, which can go early."""
    scars = world.scars
    new: i64 = len(scars)
    while new > 0 and scars[new - 1].number > world.sought_to:
        new -= 1
    world.sought_to = world.scars_made
    world.sought = [
        hidden
        for hidden in world.sought + scars[new:]
        if (hidden.unseen_by != 0 or hidden.scar.what >= SMOKESCREEN)
        and not hidden.scar.gone(world.turn)
    ]
    return world.sought


def _lays_cloud(landed: list[Shell]) -> bool:
    return any(shell.round.cloud != NO_CLOUD for shell in landed)


def _drop_old_scars(world: World, trackers: list[Tracker]) -> None:
    world.scars = [hidden for hidden in world.scars if not hidden.forgotten(world.turn)]
    for tracker in trackers:
        side = tracker.knowledge
        side.scars = [scar for scar in side.scars if not scar.gone(world.turn)]
