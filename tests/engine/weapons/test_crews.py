from itertools import pairwise

import pytest

from counterfire.orders import fire
from counterfire_engine.content.library import builtin_catalogue, tables
from support.battles import SURE, Field, m, unit

FAR = unit("spotter", 19_000, 7000)
TARGET = m(2500, 1000)
CARRIERS = {
    mount["weapon"]: kind
    for kind, spec in builtin_catalogue()["units"].items()
    for mount in spec.get("mounts", [])
}


def gaps_and_penalty(kind, rounds=2, catalogue=None, **force):
    field = Field([unit(kind, 1000, 1000, **force)], [FAR], catalogue=catalogue)
    mission = fire(field.west.units[1], TARGET, rounds=rounds)
    penalty = field.west.modifiers(mission).get("short crew", 0)
    field.west.order(mission)
    field.play(17 * rounds)
    return {b - a for a, b in pairwise(field.west.turns_of("shot"))}, penalty


@pytest.mark.parametrize("weapon", tables("catalogue")["weapons"]["weapons"])
def test_every_artillery_piece_fires_spends_a_round_and_hurts(weapon):
    east = [unit("scout-car", 2500, 1000), FAR]
    field = Field([unit(CARRIERS[weapon], 1000, 1000)], east, catalogue=SURE)
    gun = field.west.units[1]
    rounds = gun.mounts[0].ammo

    field.west.order(fire(gun, TARGET))
    field.play()

    assert gun.mounts[0].ammo == rounds - 1
    assert field.east.events("hit")[0].stamina > 0


@pytest.mark.parametrize(
    ("kind", "crew", "gap", "penalty"),
    [
        ("rifle-car", 2, 2, 0),
        ("rifle-car", 1, 3, -10),
        ("howitzer", 4, 4, 0),
        ("howitzer", 3, 5, -5),
        ("howitzer", 1, 7, -15),
    ],
)
def test_a_short_crew_is_slower_and_less_sure(kind, crew, gap, penalty):
    assert gaps_and_penalty(kind, crew=crew) == ({gap}, penalty)


def test_an_autoloader_makes_up_for_missing_hands():
    by_hand = {"units": {"railgun": {"carriage": {"autoloader": False}}}}

    assert gaps_and_penalty("railgun") == ({1}, 0)
    assert gaps_and_penalty("railgun", catalogue=by_hand) == ({2}, -10)


def test_without_a_recoil_mechanism_each_shot_costs_1d10_plus_5_more_turns():
    gaps, _ = gaps_and_penalty("pack-gun", rounds=50, ammo=50)

    assert gaps == {2 + extra for extra in range(6, 16)}
