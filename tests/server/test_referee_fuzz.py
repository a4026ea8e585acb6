"""Random acts across scenarios, beside a twin that keeps being loaded from its store."""

import random

import pytest

from support.battles import m, random_orders
from support.referees import Sitting
from support.twins import content

WINDOWS = 4


def random_act(match, rng):
    side = rng.randrange(len(match.sides))
    units = match.sides[side].units
    if rng.random() < 0.3:
        towing = {unit.towed_by for unit in units}
        firing = {shell.gun for shell in match.battle.world.shells if shell.side == side}
        awkward = [u for u in units if u.force.vital or u.towed_by or u.id in towing | firing]
        chosen = rng.choice(awkward if awkward and rng.random() < 0.5 else units)
        return {"kind": "remove", "side": side, "unit": chosen.id}
    near = rng.choice(rng.choice(match.sides).units)
    x, y = (max(at + m(rng.uniform(-150, 150)), 0) for at in (near.x, near.y))
    kind = rng.choice([near.kind, *rng.sample(match.content.setup.types, 2)]).name
    act = {"kind": "place", "side": side, "type": kind, "x": x, "y": y}
    return act | {"kind": "plant", "turns": rng.randint(1, 20)} if rng.random() < 0.5 else act


def play(scenario, seed):
    rng = random.Random(f"{scenario} {seed}")
    live, twin = sittings = [Sitting(content(scenario), seed) for _ in range(2)]
    facts = []
    while live.match.result is None and live.match.window < WINDOWS:
        for act in [random_act(live.match, rng) for _ in range(5)]:
            for sitting in sittings:
                reply = sitting.send("act", act=act)
                assert reply["type"] == "ack" or reply["code"] == "bad_act"
        twin.restart()
        orders = [random_orders(player, rng, 10) for player in live.players]
        facts += live.resolve(*orders)
        twin.resolve(*orders)
        assert twin.referee.received[-1] == live.referee.received[-1]
    return facts


@pytest.mark.parametrize("scenario", ["barrage", "blockade", "convoy", "duel", "landing", "raid"])
def test_random_acts_are_safe_and_saved(scenario):
    assert {"placed", "planted"} & {fact.kind for fact in play(scenario, 0)}
