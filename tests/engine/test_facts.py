"""The truth that is kept for the review: who found whom, and what killed it."""

import random

import pytest

from counterfire.orders import fire, move
from counterfire_protocol.facts import Fact
from counterfire_protocol.rows import by_kind, read_rows
from support.battles import SURE, Field, m, melee, random_orders, ridge, unit

FAR = unit("spotter", 19_000, 7000)


def facts(field, kind):
    return [fact for fact in read_rows(by_kind(Fact), field.facts) if fact.kind == kind]


def findings(field, side=1):
    return [(f.means, f.by, f.unit, f.doing) for f in facts(field, "finding") if f.side == side]


@pytest.mark.parametrize(
    ("listeners", "means", "by"),
    [
        ([FAR, unit("radar", 9000, 4000)], "shell-track", 2),
        ([unit("sound-post", 6000, 7000), unit("sound-post", 4000, 2000)], "sound", 1),
    ],
)
def test_a_firing_position_names_the_gun_and_the_sensor_that_placed_it(listeners, means, by):
    west = [unit("spotter", 100, 100), unit("howitzer", 1000, 4000)]
    field = Field(west, listeners, chart={"ridges": [ridge(2000)]})

    field.west.order(fire(field.west.units[2], m(1000, 7900), rounds=2))
    field.play(12)

    assert findings(field) == [(means, by, 2, "firing")]
    assert facts(field, "finding")[0].contact == field.east.contacts[0].id


def test_crossed_bearings_on_a_radar_name_it():
    scouts = [unit("scout-car", 7000, 1000), unit("scout-car", 7000, 7000)]

    field = Field([unit("radar", 1000, 4000)], scouts)

    assert findings(field) == [("emission", 2, 1, "emitting")]


def test_a_contact_is_found_again_as_it_goes_from_blip_to_sight_but_not_while_it_is_held():
    field = Field([unit("tractor", 5000, 1000)], [FAR, unit("radar", 1000, 1000)])

    field.west.order(move(field.west.units[1], m(2000, 1000)))
    field.play(60)

    assert findings(field) == [("radar", 2, 1, "still"), ("sight", 2, 1, "moving")]
    assert {f.contact for f in facts(field, "finding") if f.side == 1} == {1}


def test_a_seismic_post_is_credited_with_what_it_feels():
    field = Field([unit("tractor", 5200, 1000)], [FAR, unit("seismic-post", 5000, 1000)])

    field.west.order(move(field.west.units[1], m(5100, 1000)))
    field.play(3)

    assert findings(field) == [("seismic", 2, 1, "moving")]


def test_a_loss_names_the_shell_and_the_shell_names_its_target():
    west = [unit("spotter", 6000, 1000), unit("howitzer", 1000, 1000)]
    field = Field(west, [FAR, unit("tractor", 7000, 1000)], catalogue=SURE)

    field.west.order(fire(field.west.units[2], field.west.contacts[0], rounds=9))
    field.play(40)

    (loss,) = facts(field, "loss")
    (shell,) = [s for s in facts(field, "shell") if s.impact_turn == loss.turn]
    assert loss[2:] == (1, 2, "shell", [0, 2, shell.x, shell.y])
    assert shell.contact == field.west.contacts[0].id
    assert [(mark.turn, mark.what) for mark in facts(field, "marked")] == [(loss.turn, "wreck")]


@pytest.mark.parametrize(("munition", "cause"), [("incendiary", "fire"), ("gas", "gas")])
def test_a_loss_to_what_a_shell_leaves_behind_names_that(munition, cause):
    slow = {
        "munitions": {"incendiary": {"damage": "0d10"}},
        "damage": {"burning": "30d10", "gas": "30d10"},
    }
    gun = unit("howitzer", 1000, 1000, stock={munition: 1})
    field = Field([gun], [FAR, unit("spotter", 6000, 1000)], catalogue=SURE | slow)

    field.west.order(fire(field.west.units[1], m(6000, 1000), munition=munition))
    field.play(4)

    assert [loss[3:] for loss in facts(field, "loss")] == [(2, cause, None)]


def test_every_loss_and_every_contact_of_a_melee_is_accounted_for():
    field, rng = melee(0), random.Random(0)
    mines = set()
    for _ in range(70):
        for side in field.sides:
            mines |= {(side.number, u.id) for u in side.knowledge.units if u.kind.minefield}
            side.try_orders(*random_orders(side, rng))
        field.play()

    def logged(kind):
        return sorted((t, s.number, e[1]) for s in field.sides for t, e in s.log if e.kind == kind)

    # A side may learn late, or never, that a mine of its own has gone.
    losses, told = sorted(loss[1:4] for loss in facts(field, "loss")), logged("lost")
    assert [row for row in losses if row[1:] not in mines] == [
        row for row in told if row[1:] not in mines
    ]
    assert {row[1:] for row in told} <= {row[1:] for row in losses}
    assert {(f.turn, f.side, f.contact) for f in facts(field, "finding")} >= set(logged("found"))
    assert len(facts(field, "downed")) == len(logged("intercepted")) > 0
