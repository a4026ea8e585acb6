"""A match with starships: the average-damage option, and what its budget buys."""

import io

import msgpack

import counterfire
from counterfire import buy
from counterfire_protocol.codec import pack
from counterfire_server.matches.offline import Table
from counterfire_server.matches.replay import verify
from counterfire_server.matches.terms import Content
from support.battles import pinned, secret_of, unit
from support.ships import SPACE, VOID
from support.twins import Client

FLEETS = [unit("interceptor", 1000, 1000)], [unit("battleship", 1600, 1000)]
IN_SPACE = Content(pinned(*FLEETS, chart=VOID, turn_limit=12, **SPACE))
ON_GROUND = Content(pinned([unit("spotter", 100, 100)], [unit("spotter", 19_000, 100)]))
UNDER_A_SHIP = Content(pinned([unit("spotter", 100, 100)], [unit("interceptor", 19_000, 100)]))
CAR = {"name": "Car", "chassis": "groundcar"}


def fought(average_damage):
    """The table, and the hit points that its battleship lost in each window."""
    table = Table(IN_SPACE, secret_of(0), average_damage=average_damage)
    clients = [Client(table, seat) for seat in (0, 1)]
    target, losses = clients[1].knowledge.units[0], []
    while table.match.result is None:
        before = target.structure
        clients[0].order([{"kind": "fire", "unit": 1, "contact": 1}], ready=True)
        clients[1].order([], ready=True)
        losses.append(before - target.structure)
    return table, losses


def test_average_damage_is_dealt_and_is_part_of_the_replay():
    table, losses = fought(True)
    # In each of two attacks, 9d12 does 58, or twice that, less hardness 30.
    sums = {first + second for first in (0, 28, 86) for second in (0, 28, 86)}
    assert any(losses) and set(losses) <= sums
    assert not set(fought(False)[1]) <= sums

    assert verify(io.BytesIO(table.replay())).ok
    header, *chunks = msgpack.Unpacker(io.BytesIO(table.replay()))
    forged = b"".join(map(pack, [header | {"average_damage": False}, *chunks]))
    assert not verify(io.BytesIO(forged)).ok


async def test_the_option_goes_from_create_to_welcome(host):
    for average in (True, False):
        invitation, _ = await counterfire.create(host.url, "duel", average_damage=average)
        async with await counterfire.join(invitation, "Ann") as game:
            assert game.average_damage is average


def buyer(content):
    return Client(Table(content, secret_of(0), budget=5_000_000), 0)


def reply(client, kind, **fields):
    client.ask(kind, **fields)
    return msgpack.unpackb(client.received[-1], strict_map_key=False)


def test_a_battle_in_space_sells_only_ships_and_their_mines():
    client = buyer(IN_SPACE)
    wares = reply(client, "workshop")["wares"]
    roles = {ware["role"] for ware in wares["stock"].values()}
    assert roles == {"fighter", "escort", "capital", "space-mine"}
    assert "groundcar" not in wares["chassis"] and wares["designs"].keys() <= wares["stock"].keys()

    (appraisal,) = reply(client, "appraise", designs=[CAR])["appraisals"]
    assert "only ships" in appraisal["breaches"][0]["text"]
    for force in ([buy("howitzer")], [buy(CAR)]):
        assert "only ships" in reply(client, "muster", window=0, force=force)["text"]
    own = wares["designs"]["line-cruiser"] | {"name": "Mine"}
    reply(client, "muster", window=0, force=[buy(own), buy("cloaked-mine")])
    assert [u.kind.spec.title for u in client.knowledge.units] == ["Mine", "Cloaked mine"]


def test_a_ground_battle_with_no_ship_overhead_sells_none():
    client = buyer(ON_GROUND)
    assert "interceptor" not in reply(client, "workshop")["wares"]["stock"]
    assert "one overhead" in reply(client, "muster", window=0, force=[buy("interceptor")])["text"]


def test_one_under_a_ship_sells_ships_but_not_their_mines():
    client = buyer(UNDER_A_SHIP)
    assert "fusion-mine" not in reply(client, "workshop")["wares"]["stock"]
    assert (
        "only lie in space" in reply(client, "muster", window=0, force=[buy("fusion-mine")])["text"]
    )
    reply(client, "muster", window=0, force=[buy("bombardment-destroyer")])
    (ship,) = client.knowledge.units
    assert ship.z == ON_GROUND.setup.rules.starships.orbit
