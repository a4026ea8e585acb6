"""Leaks to plant in the rules for starships, as in `leaks`."""

from counterfire_engine.sensing import aftermath, finding, gunsight, radar, sweep
from counterfire_engine.weapons import arrival, space_mines
from counterfire_engine.world.traits import CLOAK
from support import cloaks
from support.leaks import betray


def a_cloak_hides_nothing(patch, battles):
    patch(finding, "CLOAK", 0)
    return cloaks.a_cloaked_ship_in_plain_view_for_an_empty_square


def a_cloak_is_no_use_overhead(patch, battles):
    a_cloak_hides_nothing(patch, battles)
    return cloaks.a_cloaked_ship_overhead_for_an_empty_sky


def a_guess_that_misses_is_told(patch, battles):
    def guessed(tracker, x, y):
        found = gunsight.guessed(tracker, x, y)
        if found is not None:
            tracker.knowledge.events.rare(("spent", 0, False))
        return found

    patch(arrival, "guessed", guessed)
    return cloaks.a_cloaked_ship_in_plain_view_for_an_empty_square


def a_hit_shows_where_in_its_square_a_cloaked_ship_is(patch, battles):
    patch(aftermath, "CLOAK", 0)
    return cloaks.one_corner_of_a_guessed_square_for_another


def a_minelayer_flashes(patch, battles):
    def find_units(world, tracker, masts):
        finding.find_units(world, tracker, masts)
        for unit in [trace.unit for trace in tracker.traces if trace.unit.running & CLOAK]:
            if unit.laid_by:
                finding._see_flash(world, tracker, unit)

    patch(sweep, "find_units", find_units)
    return cloaks.a_cloaked_ship_sowing_cloaked_mines_for_an_idle_one


def a_pilot_rolls_for_a_mine_that_is_only_near(patch, battles):
    def watch_squares(world, sides, mines):
        space_mines.watch_squares(world, sides, mines)
        for mine in mines:
            for ship in [unit for unit in sides[0].units if not unit.kind.minefield]:
                if max(abs(ship.x - mine.x), abs(ship.y - mine.y)) < 2 * mine.kind.minefield:
                    space_mines._pilot_check(sides[0], ship, world.secret.dice(0, 0, 0, 0, 0))

    patch("counterfire_engine.battle.watch_squares", watch_squares)
    return cloaks.a_cloaked_mine_beside_a_ships_path_for_none


def a_mines_conditions_show(patch, battles):
    def find_units(world, tracker, masts):
        finding.find_units(world, tracker, masts)
        for trace in [trace for trace in tracker.traces if trace.held()]:
            trace.contact.rounds = trace.unit.fuse

    patch(sweep, "find_units", find_units)
    return cloaks.one_mines_conditions_for_anothers


def a_mine_bursts_once_on_each_ship(patch, battles):
    patch(aftermath, "MINES", -1)
    return cloaks.three_cloaked_ships_in_a_mines_burst_for_one


def radar_ignores_a_stealth_screen(patch, battles):
    patch(radar, "STEALTH", 0)
    return cloaks.a_stealthy_ship_that_radar_would_reach_for_an_empty_square


def a_cloak_that_is_off_shows(patch, battles):
    betray(patch, lambda unit: unit.kind.devices & CLOAK)
    return cloaks.one_secret_ship_for_another_of_its_hull


SHIP_LEAKS = [
    a_cloak_hides_nothing,
    a_cloak_is_no_use_overhead,
    a_guess_that_misses_is_told,
    a_hit_shows_where_in_its_square_a_cloaked_ship_is,
    a_minelayer_flashes,
    a_pilot_rolls_for_a_mine_that_is_only_near,
    a_mines_conditions_show,
    a_mine_bursts_once_on_each_ship,
    radar_ignores_a_stealth_screen,
    a_cloak_that_is_off_shows,
]
