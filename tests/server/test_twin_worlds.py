import pytest

from counterfire_engine.battle import Battle
from counterfire_engine.content.library import tables
from counterfire_server.matches.minutes import Minutes
from support import changes, cloaks, stealth, tricks
from support.changes import CHANGES, shuffle_the_enemys_roster
from support.leaks import LEAKS
from support.quiet_leaks import QUIET_LEAKS
from support.ship_leaks import SHIP_LEAKS
from support.tricks import TRICKS
from support.twins import TURNS_AFTER, LeakError, compare, is_trick

DARK_ONLY = {tricks.a_jammer_in_the_dark_for_an_empty_place}

# The small first battle is the cheapest stage. The rest repeat what their light or forces alter.
STAGINGS = {
    "first-battle": [trick for trick in TRICKS if trick not in DARK_ONLY],
    "convoy": [
        tricks.a_q_truck_for_a_plain_transport,
        tricks.camouflage_for_an_empty_place,
        tricks.mines_and_oil_for_a_clear_road,
    ],
    "night-strike": [
        *DARK_ONLY,
        tricks.a_decoy_for_a_real_car,
        tricks.a_disguise_for_the_real_thing,
        tricks.one_missile_for_another,
    ],
    "raid": [
        stealth.one_soldiers_kit_for_another,
        stealth.a_suppressed_shot_out_of_earshot,
    ],
    "barrage": [
        stealth.one_hidden_stance_for_another,
        stealth.a_sentry_killed_unawares_for_one_that_lives,
        stealth.a_minefield_for_clear_ground,
        stealth.a_minefield_safely_crossed_for_none,
        stealth.an_own_minefield_lifted_out_of_sight,
        stealth.one_launchers_load_for_another,
    ],
    "duel": [stealth.a_far_barrage_on_an_own_minefield_that_a_car_trips],  # it needs the room
    "blockade": cloaks.IN_SPACE,
    "landing": cloaks.OVERHEAD,
}

# Every change is tried in these two. The rest take those that their forces or their light bear on.
THOROUGH = ("first-battle", "blockade")
EVERYWHERE = [changes.change_what_no_sensor_reads, shuffle_the_enemys_roster]
ALSO = {
    "barrage": [changes.add_a_hidden_unit, changes.scar_hidden_ground],
    "convoy": [changes.move_a_hidden_unit, changes.fly_a_hidden_missile],
    "counter-battery": [changes.add_a_hidden_unit, changes.lay_hidden_gas],
    "duel": [changes.move_a_hidden_unit, changes.remove_a_hidden_unit],
    "landing": [
        changes.add_a_hidden_unit,
        changes.move_a_hidden_unit,
        changes.remove_a_hidden_unit,
        changes.afflict_a_hidden_unit,
        changes.reorder_the_traces,
    ],
    "night-strike": [changes.move_a_hidden_unit, changes.fly_a_hidden_missile],
    "raid": [changes.remove_a_hidden_unit, changes.afflict_a_hidden_unit],
    "reference": [changes.reorder_the_traces, changes.afflict_a_hidden_unit],
}


def assert_hidden(scenario, change):
    # A turn costs more in the scenarios whose windows are short.
    turns = (
        TURNS_AFTER
        if scenario in ("convoy", "night-strike", "raid", "barrage", "blockade", "landing")
        else 2 * TURNS_AFTER
    )
    compared = 0
    for seed in range(30):
        compared += compare(scenario, change, seed)
        if compared >= turns:
            return
    pytest.fail(f"the change stayed hidden for only {compared} turns in all")


@pytest.mark.parametrize(
    ("scenario", "change"),
    [
        (scenario, change)
        for scenario in tables("scenarios")
        for change in (CHANGES if scenario in THOROUGH else EVERYWHERE + ALSO.get(scenario, []))
    ],
    ids=lambda value: getattr(value, "__name__", value),
)
def test_a_side_cannot_tell_worlds_apart_by_what_it_has_not_sensed(scenario, change):
    assert_hidden(scenario, change)


@pytest.mark.parametrize(
    ("scenario", "trick"),
    [(scenario, trick) for scenario, staged in STAGINGS.items() for trick in staged],
    ids=lambda value: getattr(value, "__name__", value),
)
def test_a_side_cannot_tell_a_deception_from_the_real_thing(scenario, trick):
    assert_hidden(scenario, trick)


@pytest.mark.interpreted
@pytest.mark.parametrize(
    "plant", LEAKS + QUIET_LEAKS + SHIP_LEAKS, ids=lambda plant: plant.__name__
)
def test_a_planted_leak_is_caught(plant, monkeypatch):
    battles = []
    real = Battle.__init__
    monkeypatch.setattr(Battle, "__init__", lambda b, *args: (battles.append(b), real(b, *args))[1])
    change = plant(monkeypatch.setattr, battles)
    scenarios = ["first-battle", "duel", "convoy"]
    if change is shuffle_the_enemys_roster:
        scenarios = ["reference"]  # where many contacts are found at once
    elif is_trick(change):
        scenarios = [next(name for name, staged in STAGINGS.items() if change in staged)]

    with pytest.raises(LeakError):
        sum(compare(name, change, seed) for seed in range(20) for name in scenarios)


@pytest.mark.interpreted
def test_markers_numbered_across_the_sides_are_caught(monkeypatch):
    monkeypatch.setattr(Minutes, "next_marker", lambda minutes, _: 1 + len(minutes.markers))
    with pytest.raises(LeakError):
        assert_hidden("first-battle", changes.make_the_enemy_fidget)
