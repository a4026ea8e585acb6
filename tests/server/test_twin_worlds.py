import itertools

import pytest

from counterfire_engine import victory
from counterfire_engine.battle import Battle
from counterfire_engine.command import orders
from counterfire_engine.command.refusal import RefusalError
from counterfire_engine.content.library import tables
from counterfire_engine.knowledge import picture
from counterfire_engine.knowledge.contact import SEEN
from counterfire_engine.sensing import aftermath, sight
from counterfire_engine.world.dice import Secret
from counterfire_server.matches import admission
from counterfire_server.matches.seats import Seat
from support import twins
from support.twins import CHANGES, TURNS_AFTER, LeakError, compare

# The first battle is too small for the oracle to call much hidden, and adds no kind of sensor.
SCENARIOS = [name for name in tables("scenarios") if name != "first-battle"]


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize("change", CHANGES, ids=lambda change: change.__name__)
def test_a_side_cannot_tell_worlds_apart_by_what_it_has_not_sensed(scenario, change):
    compared = 0
    for seed in range(30):
        compared += compare(scenario, change, seed)
        if compared >= 2 * TURNS_AFTER:
            return
    pytest.fail(f"the change stayed hidden for only {compared} turns in all")


def enemies(battles, side):
    """The truth about the enemy, for a planted leak that has only one side's knowledge."""
    battle = next(battle for battle in reversed(battles) if side in battle.sides)
    return battle.sides[1 - side.side].units


def a_resume_counts_the_enemy(patch, battles):
    real = admission.snapshot
    patch(admission, "snapshot", lambda side: real(side) | {"of": len(enemies(battles, side))})
    return twins.add_a_hidden_unit


def a_refusal_betrays_an_occupied_spot(patch, battles):
    def give(side, unit, order, budget):
        if any((e.x, e.y) == (order.get("x"), order.get("y")) for e in enemies(battles, side)):
            raise RefusalError("impassable", "Something is in the way.")
        orders.give(side, unit, order, budget)

    patch("counterfire_engine.command.preview.give", give)
    return twins.add_a_hidden_unit


def dice_come_from_one_stream(patch, battles):
    real = Secret.digest

    def digest(secret, *label):
        secret.stream = getattr(secret, "stream", None) or itertools.count()
        return real(secret, next(secret.stream), 0, 0, 0, 0)

    patch(Secret, "digest", digest)
    return twins.reorder_the_traces


def contacts_are_numbered_in_roster_order(patch, battles):
    patch(picture, "_by_place", lambda contact: 0)
    return twins.shuffle_the_enemys_roster


def craters_are_known_unseen(patch, battles):
    patch(aftermath, "_sees", lambda *_: True)
    return twins.scar_hidden_ground


def sight_goes_through_hills(patch, battles):
    real = sight._sight
    patch(
        sight,
        "_sight",
        lambda w, o, target, *r: SEEN if target.id == 900 else real(w, o, target, *r),
    )
    return twins.add_a_hidden_unit


def the_enemys_readiness_is_shown(patch, battles):
    real = Seat.info
    patch(Seat, "info", lambda seat, _: real(seat, seat.side))
    return twins.make_the_enemy_fidget


def the_score_counts_unseen_losses(patch, battles):
    def score(side):
        victory.score_objectives(side)
        side.score = len(enemies(battles, side))

    patch("counterfire_engine.battle.score_objectives", score)
    return twins.remove_a_hidden_unit


@pytest.mark.interpreted
@pytest.mark.parametrize(
    "plant",
    [
        a_resume_counts_the_enemy,
        a_refusal_betrays_an_occupied_spot,
        dice_come_from_one_stream,
        contacts_are_numbered_in_roster_order,
        craters_are_known_unseen,
        sight_goes_through_hills,
        the_enemys_readiness_is_shown,
        the_score_counts_unseen_losses,
    ],
    ids=lambda plant: plant.__name__,
)
def test_a_planted_leak_is_caught(plant, monkeypatch):
    battles = []
    real = Battle.__init__
    monkeypatch.setattr(Battle, "__init__", lambda b, *args: (battles.append(b), real(b, *args))[1])
    change = plant(monkeypatch.setattr, battles)

    with pytest.raises(LeakError):
        sum(compare(name, change, seed) for seed in range(8) for name in tables("scenarios"))
