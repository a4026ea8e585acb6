"""Leaks to plant in the rules for soldiers, launchers and minefields, as in `leaks`."""

from counterfire_engine.command import drilling, orders
from counterfire_engine.command.refusal import RefusalError
from counterfire_engine.damage import blast, surprise
from counterfire_engine.sensing import aftermath, finding, missile_watch, sight, sweep
from counterfire_engine.weapons import firearms, minefields
from support import stealth
from support.leaks import betray, glimpse
from support.tricks import STAGED


def a_soldiers_second_weapon_shows(patch, battles):
    betray(patch, lambda unit: len(unit.mounts) > 1 and unit.id == STAGED)
    return stealth.one_soldiers_kit_for_another


def raised_sights_glint_through_hills(patch, battles):
    real = finding.look_for

    def look_for(world, trace, target, tracker):
        glints = target.drill is not None and target.drill.sighted
        return glimpse(trace, tracker) if glints else real(world, trace, target, tracker)

    patch(finding, "look_for", look_for)
    return stealth.one_hidden_stance_for_another


def a_suppressed_shot_carries_like_a_loud_one(patch, battles):
    def gunshot(*args):
        shot = firearms.gunshot(*args)
        shot.sound = "rifle"
        return shot

    patch(drilling, "gunshot", gunshot)
    return stealth.a_suppressed_shot_out_of_earshot


def the_dead_are_missed_at_once(patch, battles):
    patch(surprise, "_how_found", lambda *_: "check")
    return stealth.a_sentry_killed_unawares_for_one_that_lives


def a_preview_knows_the_dead(patch, battles):
    def give(side, unit, order, budget):
        if side.unit(unit.id).hushed:
            raise RefusalError("disabled", "It does not answer.")
        orders.give(side, unit, order, budget)

    patch("counterfire_engine.command.preview.give", give)
    return stealth.a_sentry_killed_unawares_for_one_that_lives


def a_minefield_is_seen_from_afar(patch, battles):
    real = sight.seen_within
    patch(sight, "seen_within", lambda w, unit: real(w, unit) * (9 if unit.kind.minefield else 1))
    return stealth.a_minefield_for_clear_ground


def a_safe_crossing_is_told(patch, battles):
    real = minefields.dodge

    def dodge(unit, *odds):
        battle = next(b for b in reversed(battles) if unit in b.sides[unit.side].units)
        battle.sides[unit.side].events.rare(("dodged", unit.id, "barrage", True))
        return real(unit, *odds)

    patch(minefields, "dodge", dodge)
    return stealth.a_minefield_safely_crossed_for_none


def tell_of_harm(patch, module, battles):
    def hush(world, unit, stamina, shell):
        surprise.hush(world, unit, stamina, shell)
        battle = next(battle for battle in battles if battle.world is world)
        battle.sides[unit.side].events.hit(unit.id, 0, stamina, 0)

    patch(module, "hush", hush)


def a_minefield_feels_its_mines_lifted(patch, battles):
    tell_of_harm(patch, blast, battles)
    return stealth.an_own_minefield_lifted_out_of_sight


def a_minefield_reports_being_tripped(patch, battles):
    tell_of_harm(patch, minefields, battles)
    return stealth.a_far_barrage_on_an_own_minefield_that_a_car_trips


def a_sighting_counts_a_volley(patch, battles):
    def watch_missiles(world, tracker, masts):
        for _ in range(max(missile.count for missile in world.missiles)):
            missile_watch.watch_missiles(world, tracker, masts)

    patch(sweep, "watch_missiles", watch_missiles)
    return stealth.one_launchers_load_for_another


def a_barrage_is_seen_anywhere(patch, battles):
    real = aftermath._witnesses
    patch(aftermath, "_witnesses", lambda w, t, shell: shell.count > 20 or real(w, t, shell))
    return stealth.a_far_barrage_on_an_own_minefield_that_a_car_trips


QUIET_LEAKS = [
    a_soldiers_second_weapon_shows,
    raised_sights_glint_through_hills,
    a_suppressed_shot_carries_like_a_loud_one,
    the_dead_are_missed_at_once,
    a_preview_knows_the_dead,
    a_minefield_is_seen_from_afar,
    a_safe_crossing_is_told,
    a_minefield_feels_its_mines_lifted,
    a_minefield_reports_being_tripped,
    a_sighting_counts_a_volley,
    a_barrage_is_seen_anywhere,
]
