import random

import pytest
from librt.strings import BytesWriter

from counterfire_engine.content.library import pin_builtin, tables
from counterfire_engine.knowledge.frames import snapshot
from counterfire_engine.saving.battles import load_battle, save_battle
from counterfire_engine.saving.numbers import Reader, put, put_wide
from counterfire_protocol.codec import pack
from support.battles import Field, brawl, melee, random_orders, unit
from support.infantry import firefight
from support.ships import fleet_action


def check_restarts(steady, restarted, seed, windows, orders_each=6):
    """A loaded battle also has none of sight's short cuts, so this holds them to a full look."""
    rng = random.Random(seed)
    for _ in range(windows):
        if rng.random() < 0.5:
            restarted.restart()
        for side, twin in zip(steady.sides, restarted.sides, strict=True):
            orders = random_orders(side, rng, orders_each)
            assert twin.try_orders(*orders) == side.try_orders(*orders)
        if rng.random() < 0.7:
            restarted.restart()
        steady.play()
        restarted.play()
        for side, twin in zip(steady.sides, restarted.sides, strict=True):
            assert twin.frames[-10:] == side.frames[-10:]
            assert pack(snapshot(twin.knowledge)) == pack(snapshot(side.knowledge))
        assert save_battle(restarted.battle) == save_battle(steady.battle)
    for side, twin in zip(steady.sides, restarted.sides, strict=True):
        assert pack(twin.frames) == pack(side.frames)
    assert restarted.shells == steady.shells != []
    assert restarted.facts == steady.facts


def restarted(battle, **how):
    """The sides of two such battles: what one leaves out by luck, the other shows."""
    fields = [battle(seed) for seed in range(2)]
    for seed, field in enumerate(fields):
        check_restarts(field, battle(seed), seed, **how)
    return [side for field in fields for side in field.sides]


def test_saving_and_loading_changes_no_byte_of_what_follows():
    sides = restarted(melee, windows=70)

    kinds = {event.kind for side in sides for _, event in side.log}
    assert kinds >= {"track", "heard", "emission", "hit", "lost", "reinforced", "aborted"}
    assert kinds >= {"roll", "intercepted", "reacted", "afflicted"}
    frames = [frame for side in sides for frame in side.frames]
    scars = {scar[0] for frame in frames for scar in frame.get("scars", ())}
    assert scars == {"crater", "wreck", "rubble", "smoke", "gas", "flare"}
    assert any(own.get("towed_by") for frame in frames for own in frame.get("units", ()))


def test_the_same_holds_among_vehicles():
    sides = restarted(brawl, windows=50, orders_each=10)

    kinds = {event.kind for side in sides for _, event in side.log}
    assert kinds >= {"launched", "missile", "spent", "dropped", "cleared", "screened", "damaged"}
    assert all(side.view.scars == side.fresh_view().scars for side in sides)


def test_the_same_holds_among_soldiers_and_launchers():
    sides = restarted(firefight, windows=50, orders_each=10)

    kinds = {event.kind for side in sides for _, event in side.log}
    assert kinds >= {"launched", "barrage", "dodged", "silent"}
    assert all(side.view.units == side.fresh_view().units for side in sides)


@pytest.mark.parametrize("seed", range(2))
def test_the_same_holds_among_ships(seed):
    field = fleet_action(seed)

    check_restarts(field, fleet_action(seed), seed, windows=40)

    assert {roll.family for roll in field.west.events("roll")} >= {"d20"}
    assert all(side.view.units == side.fresh_view().units for side in field.sides)


@pytest.mark.parametrize("name", tables("scenarios"))
def test_the_same_holds_in_the_built_in_scenarios(name):
    fields = (Field(content=pin_builtin(name), deploying=True) for _ in range(2))

    check_restarts(*fields, 0, windows=20)


def test_a_resignation_survives_a_restart_and_is_still_told():
    field = Field(*[[unit("spotter", 1000, 1000)]] * 3)

    field.battle.resign(0)
    field.restart()
    field.play()
    assert (field.west.view.defeated, field.result) == (True, None)

    field.battle.resign(1)
    field.restart()
    assert field.result == (2, "resignation")


def test_a_draw_survives_a_restart():
    field = Field(*[[unit("spotter", 1000, 1000)]] * 2, turn_limit=1)

    field.play()
    field.restart()

    assert field.result == (None, "turn_limit")


@pytest.mark.parametrize("damage", [lambda saved: saved + b"\0", lambda saved: saved[:-9]])
def test_a_save_of_the_wrong_length_is_refused_as_damaged(damage):
    field = melee(0)

    with pytest.raises(ValueError, match="damaged"):
        load_battle(field.setup, field.secret, damage(save_battle(field.battle)))


def test_numbers_of_every_size_and_sign_come_back():
    numbers = [sign * (2**bits + n) for bits in range(62) for n in (-1, 0) for sign in (1, -1)]
    out = BytesWriter()
    for number in numbers:
        put(out, number)
        put_wide(out, number)

    read = Reader(out.getvalue())

    assert [(read.number(), read.wide()) for _ in numbers] == [(n, n) for n in numbers]
    assert read.finished()
