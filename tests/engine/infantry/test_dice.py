"""The chance that a preview shows is exact, and is how often the roll succeeds."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from counterfire_engine.weapons.sixes import Pool, Wild
from support.battles import share
from support.skirmishes import battery, forecast, hulk, open_fire, rifleman, skirmish
from support.vehicles import rolls

# An open-ended die, as far as six sixes: each total, and its chance.
OPEN = {6 * n + face: Fraction(1, 6 ** (n + 1)) for n in range(6) for face in range(1, 6)}
OPEN[36] = 1 - sum(OPEN.values())


def percent(chance):
    return min(int(100 * chance + Fraction(1, 2)), 100 if chance == 1 else 99)


@pytest.mark.parametrize("size", [0, 1, 2, 6])
def test_a_pools_chance_is_that_of_any_die_reaching_the_target(size):
    for target in range(-2, 26):
        pool = Pool(size, 2)
        pool.add("target", target)
        fails = sum(chance for total, chance in OPEN.items() if total < max(target, 2))

        assert pool.chance() == percent(1 - fails**size), target


@pytest.mark.parametrize("pips", [3, 5, 7, 12, 16])
def test_a_wild_rolls_chance_is_that_of_counting_every_throw(pips):
    plain = Counter(map(sum, product(range(1, 7), repeat=pips // 3 - 1)))
    for difficulty in range(36):
        odds = Wild(difficulty)
        odds.add("skill", pips)
        ways = sum(
            count * chance
            for (total, count), (wild, chance) in product(plain.items(), OPEN.items())
            if total + wild + pips % 3 >= difficulty
        )

        assert odds.chance() == percent(ways / plain.total()), difficulty


def throws(*faces):
    left = list(faces)
    return lambda sides: left.pop(0)


def test_every_six_of_a_pool_rolls_again_but_only_the_wild_die_of_a_sum():
    pool, wild = Pool(2, 2), Wild(22)
    pool.add("target", 9)
    wild.add("skill", 7)

    assert pool.succeeds(throws(6, 2, 6, 6, 1)) and (pool.dice(), pool.successes()) == ([8, 13], 1)
    assert wild.succeeds(throws(6, 6, 3, 6)) and (wild.dice(), wild.rolled) == ([15, 6], 22)


@pytest.mark.parametrize(
    ("shooter", "metres", "how"),
    [
        (rifleman(), 30, {}),
        (rifleman(), 200, {}),
        (rifleman(crew={"firearms": 2}, sight="laser"), 90, {"mode": "burst"}),
        (battery(), 500, {}),
        (battery(crew={"vehicle_weapons": "1D+2"}), 400, {}),
    ],
)
def test_rolls_succeed_and_hit_as_often_as_the_preview_says(shooter, metres, how):
    fields = [skirmish([shooter], [hulk(100 + metres)], seed=seed) for seed in range(160)]
    told = forecast(fields[0], **how)

    made = [rolls(open_fire(field, **how).west)[0] for field in fields]

    shown = (told["chance"], told["modifiers"], told["family"], told["test"])
    assert all((r.chance, r.modifiers, r.family, r.test) == shown for r in made)
    assert share(r.success for r in made) == pytest.approx(told["chance"] / 100, abs=0.08)
    assert [bool(field.east.events("hit")) for field in fields] == [r.success for r in made]
