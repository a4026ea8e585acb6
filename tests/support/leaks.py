"""Leaks to plant. Each returns the change or trick by which the twin worlds must catch it."""

import itertools
from types import SimpleNamespace

from counterfire_engine import victory
from counterfire_engine.command import orders
from counterfire_engine.command.refusal import RefusalError
from counterfire_engine.knowledge import picture
from counterfire_engine.knowledge.contact import SEEN
from counterfire_engine.sensing import (
    aftermath,
    finding,
    gunsight,
    hearing,
    missile_watch,
    night,
    sweep,
    tracker,
)
from counterfire_engine.weapons import shells
from counterfire_engine.world.dice import Secret
from counterfire_engine.world.traits import HOLO_SEEN, JAMMER
from counterfire_server.matches import admission
from counterfire_server.matches.seats import Seat
from support import changes, tricks


def enemies(battles, side):
    """The truth about the enemy, for a planted leak that has only one side's knowledge."""
    battle = next(battle for battle in reversed(battles) if side in battle.sides)
    return battle.sides[1 - side.side].units


def a_resume_counts_the_enemy(patch, battles):
    real = admission.snapshot
    patch(admission, "snapshot", lambda side: real(side) | {"of": len(enemies(battles, side))})
    return changes.add_a_hidden_unit


def a_refusal_betrays_an_occupied_spot(patch, battles):
    def give(side, unit, order, budget):
        if any((e.x, e.y) == (order.get("x"), order.get("y")) for e in enemies(battles, side)):
            raise RefusalError("impassable", "Something is in the way.")
        orders.give(side, unit, order, budget)

    patch("counterfire_engine.command.preview.give", give)
    return changes.add_a_hidden_unit


def dice_come_from_one_stream(patch, battles):
    real = Secret.digest

    def digest(secret, *label):
        secret.stream = getattr(secret, "stream", None) or itertools.count()
        return real(secret, next(secret.stream), 0, 0, 0, 0)

    patch(Secret, "digest", digest)
    return changes.reorder_the_traces


def contacts_are_numbered_in_roster_order(patch, battles):
    patch(picture, "_by_place", lambda contact: 0)
    return changes.shuffle_the_enemys_roster


def craters_are_known_unseen(patch, battles):
    patch(aftermath, "_sees", lambda *_: True)
    return changes.scar_hidden_ground


def glimpse(trace, tracker):
    trace.watcher = tracker.observers[0]
    return SEEN


def sight_goes_through_hills(patch, battles):
    real = finding.look_for
    patch(
        finding,
        "look_for",
        lambda w, t, unit, by: glimpse(t, by) if unit.id == 900 else real(w, t, unit, by),
    )
    return changes.add_a_hidden_unit


def the_enemys_readiness_is_shown(patch, battles):
    real = Seat.info
    patch(Seat, "info", lambda seat, _, *rest: real(seat, seat.side, *rest))
    return changes.make_the_enemy_fidget


def the_score_counts_unseen_losses(patch, battles):
    def score(side):
        victory.score_objectives(side)
        side.score = len(enemies(battles, side))

    patch("counterfire_engine.battle.score_objectives", score)
    return changes.remove_a_hidden_unit


def a_decoy_lets_rounds_through(patch, battles):
    def first_in_line(world, tracker, *line):
        return gunsight.first_in_line(world, SimpleNamespace(decoys=[], phantoms=[]), *line)

    patch(shells, "first_in_line", first_in_line)
    return tricks.a_decoy_for_a_real_car


def a_decoys_projector_is_heard(patch, battles):
    patch(hearing, "_passes_for_decoy", lambda *_: False)
    return tricks.a_decoy_for_a_real_car


def a_disguise_keeps_its_own_size(patch, battles):
    patch(finding, "outline", lambda setup, secret, side, unit: unit)
    return tricks.a_small_disguise_too_far_off_to_identify


def camouflage_is_seen_through(patch, battles):
    patch(finding, "camouflaged", lambda *_: False)
    return tricks.camouflage_for_an_empty_place


def betray(patch, secret):
    """A sign shows on each unit that has this secret."""
    real = tracker.appearance

    def appearance(*args):
        look, signs = real(*args)
        return look, signs | HOLO_SEEN if secret(args[-1]) else signs

    patch(tracker, "appearance", appearance)


def a_working_disguise_flickers(patch, battles):
    betray(patch, lambda unit: unit.wears_holo())
    return tricks.a_disguise_for_the_real_thing


def stowed_mounts_show(patch, battles):
    betray(patch, lambda unit: unit.mounts)
    return tricks.a_q_truck_for_a_plain_transport


def a_designs_armour_can_be_counted(patch, battles):
    betray(patch, lambda unit: unit.kind.spec.protection.coats > 5)
    return tricks.one_secret_design_for_another


def a_jammer_shows(patch, battles):
    betray(patch, lambda unit: unit.running & JAMMER)
    return tricks.a_jammer_for_none


def infrared_sees_through_a_jammer(patch, battles):
    patch(night, "JAMMER", 0)
    return tricks.a_jammer_in_the_dark_for_an_empty_place


def passengers_are_seen(patch, battles):
    def find_units(world, tracker, masts):
        riders = [t.unit for t in tracker.traces if t.unit.absent and t.unit.towed_by]
        for rider in riders:
            rider.absent = False
        finding.find_units(world, tracker, masts)
        for rider in riders:
            rider.absent = True

    patch(sweep, "find_units", find_units)
    return tricks.passengers_for_an_empty_truck


def mines_are_seen_from_afar(patch, battles):
    real = aftermath._sees
    patch(aftermath, "_sees", lambda *args: real(*args[:-1], 10 * args[-1]))
    return tricks.mines_and_oil_for_a_clear_road


def a_mine_is_known_to_have_burst(patch, battles):
    mines_are_seen_from_afar(patch, battles)
    return tricks.a_spent_mine_for_one_that_west_knows


def missiles_are_seen_anywhere(patch, battles):
    patch(missile_watch, "sees_point", lambda *_: True)
    return changes.fly_a_hidden_missile


def a_sighting_counts_the_enemys_missiles(patch, battles):
    def watch_missiles(world, tracker, masts):
        missile_watch.watch_missiles(world, tracker, masts)
        for missile in world.missiles:
            tracker.knowledge.events.rare(("spent", missile.number, False))

    patch(sweep, "watch_missiles", watch_missiles)
    return tricks.one_missile_for_another


LEAKS = [
    a_resume_counts_the_enemy,
    a_refusal_betrays_an_occupied_spot,
    dice_come_from_one_stream,
    contacts_are_numbered_in_roster_order,
    craters_are_known_unseen,
    sight_goes_through_hills,
    the_enemys_readiness_is_shown,
    the_score_counts_unseen_losses,
    a_decoy_lets_rounds_through,
    a_decoys_projector_is_heard,
    a_disguise_keeps_its_own_size,
    camouflage_is_seen_through,
    a_working_disguise_flickers,
    stowed_mounts_show,
    a_designs_armour_can_be_counted,
    a_jammer_shows,
    infrared_sees_through_a_jammer,
    passengers_are_seen,
    mines_are_seen_from_afar,
    a_mine_is_known_to_have_burst,
    missiles_are_seen_anywhere,
    a_sighting_counts_the_enemys_missiles,
]
