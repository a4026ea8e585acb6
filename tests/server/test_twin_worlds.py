import pytest

from counterfire_engine.battle import Battle
from counterfire_engine.content.library import tables
from support import tricks
from support.changes import CHANGES
from support.leaks import LEAKS
from support.tricks import TRICKS
from support.twins import TURNS_AFTER, LeakError, compare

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
}


def assert_hidden(scenario, change):
    # A turn costs more in the scenarios whose windows are short.
    turns = TURNS_AFTER if scenario in ("convoy", "night-strike") else 2 * TURNS_AFTER
    compared = 0
    for seed in range(30):
        compared += compare(scenario, change, seed)
        if compared >= turns:
            return
    pytest.fail(f"the change stayed hidden for only {compared} turns in all")


@pytest.mark.parametrize("scenario", tables("scenarios"))
@pytest.mark.parametrize("change", CHANGES, ids=lambda change: change.__name__)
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
@pytest.mark.parametrize("plant", LEAKS, ids=lambda plant: plant.__name__)
def test_a_planted_leak_is_caught(plant, monkeypatch):
    battles = []
    real = Battle.__init__
    monkeypatch.setattr(Battle, "__init__", lambda b, *args: (battles.append(b), real(b, *args))[1])
    change = plant(monkeypatch.setattr, battles)
    scenarios = ["first-battle", "duel", "convoy"]
    if change in TRICKS:
        scenarios = ["night-strike" if change in DARK_ONLY else "first-battle"]

    with pytest.raises(LeakError):
        sum(compare(name, change, seed) for seed in range(20) for name in scenarios)
