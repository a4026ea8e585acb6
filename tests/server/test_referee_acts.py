"""What a referee's acts do, what each side learns of them, and how they are kept."""

import io
from functools import cache

import pytest

from counterfire import orders, read_replay
from counterfire_engine.sensing.illusions import phantom_id
from counterfire_protocol.codec import pack
from counterfire_protocol.longhand import read_reply
from counterfire_protocol.records import COMMAND, deflate, inflate
from counterfire_server.matches.replay import verify
from counterfire_server.matches.terms import Content
from support.battles import m, patch, pinned, unit
from support.hosts import resolve, until
from support.referees import Sitting, refereed
from support.replays import parts_of

FAR = {"x": m(7000), "y": m(7000)}
NEAR = {"x": m(700), "y": m(500)}


@cache
def field():
    """The sides are out of each other's sight and hearing."""
    west = [unit("howitzer", 500, 500), unit("tractor", 505, 500), unit("radar", 500, 450)]
    east = [unit("infantry", 7500, 7500), unit("infantry", 7500, 7400)]
    return Content(pinned(west, east, chart={"width": 80, "height": 80, "cell": 100}))


def begun():
    sitting = Sitting(field())
    sitting.resolve()
    return sitting


def test_a_placed_unit_arrives_with_its_forms_and_takes_orders():
    sitting = begun()
    west = sitting.players[0]
    assert sitting.act("place", side=0, type="infantry", **NEAR)["type"] == "ack"
    sitting.act("place", side=0, type="drone", **NEAR)
    assert len(west.units) == 3
    assert [(f.kind, f.unit) for f in sitting.resolve()] == [("placed", 4), ("placed", 5)]
    (frame,) = read_reply(west.received[-1])["frames"]
    assert frame["types"]["drone"]["forms"] and ("reinforced", 5) in frame["events"]
    sitting.restart()
    sitting.resolve([orders.move(west.units[5], m(900, 500))])
    assert west.units[5].x > NEAR["x"]


def test_a_removed_tractor_leaves_its_gun_and_no_wreck():
    sitting = begun()
    west = sitting.players[0]
    sitting.resolve([orders.tow(west.units[2], west.units[1])])
    assert west.units[1].towed_by == 2
    sitting.act("remove", side=0, unit=2)
    assert [(fact.unit, fact.cause) for fact in sitting.resolve()] == [(2, "referee")]
    assert list(west.units) == [1, 3] and west.units[1].towed_by is None
    assert west.view.scars == []


def test_passengers_over_water_go_with_their_carrier_and_shells_outlive_their_gun():
    aboard = [unit("hover-transport", 500, 500), unit("spotter", 505, 500)]
    west = [*aboard, unit("howitzer", 100, 100), unit("radar", 100, 200, vital=True)]
    chart = {"strips": [patch("water", (900, 500), radius=200)]}
    sitting = Sitting(Content(pinned(west, [unit("infantry", 19000, 7000)], chart=chart)))
    units, world = sitting.players[0].units, sitting.match.battle.world
    sitting.resolve([orders.carry(units[1], units[2]), orders.move(units[1], m(900, 500))])
    for _ in range(12):
        sitting.resolve()
    sitting.resolve([orders.fire(units[3], m(8000, 100))])
    (shell,) = world.shells
    for number in (1, 3):
        sitting.act("remove", side=0, unit=number)
    assert [fact.unit for fact in sitting.resolve()] == [1, 2, 3]
    sitting.restart()
    for _ in range(shell.impact_turn - world.turn):
        sitting.resolve()
    assert len(sitting.match.battle.world.scars) == 1
    sitting.act("place", side=0, type="howitzer", x=m(100), y=m(100))
    sitting.act("remove", side=0, unit=4)
    sitting.resolve()
    assert sitting.match.result["winner"] == 1


@pytest.mark.parametrize("start", [lambda: Sitting(field()), begun])
def test_removing_a_sides_last_unit_defeats_it(start):
    sitting = start()
    for number in (1, 2):
        sitting.act("remove", side=1, unit=number)
    sitting.resolve()
    assert (sitting.match.result["winner"], sitting.match.result["ending"]) == (0, "destruction")


@pytest.mark.parametrize(
    ("act", "why"),
    [
        ({"kind": "remove", "side": 2, "unit": 1}, "no side 2"),
        ({"kind": "remove", "side": 0, "unit": 9}, "no unit 9"),
        ({"kind": "place", "side": 0, "type": "dragon", **NEAR}, "no type 'dragon'"),
        ({"kind": "place", "side": 0, "type": "freighter", "x": m(9000), "y": 0}, "off the map"),
        ({"kind": "place", "side": 0, "type": "infantry", "seat": 1, **NEAR}, "not Side 0's"),
        ({"kind": "plant", "side": 0, "type": "radar", "turns": 1, "seems": 0, **NEAR}, "enemy"),
        ({"kind": "plant", "side": 0, "type": "radar", "turns": 1, "seems": 5, **NEAR}, "side 5"),
    ],
)
def test_a_bad_act_is_refused_with_its_reason(act, why):
    sitting = begun()
    refusal = sitting.act(**act)
    assert refusal["code"] == "bad_act" and why in refusal["text"]
    assert sitting.resolve() == []


def test_acts_are_bounded_but_no_limit_stops_a_ruling():
    sitting = begun()
    for _ in range(2):
        replies = [sitting.act("place", side=1, type="infantry", **FAR) for _ in range(33)]
        assert [reply["type"] for reply in replies] == ["ack"] * 32 + ["error"]
        sitting.resolve()
    assert "64 placed units" in sitting.act("place", side=1, type="infantry", **FAR)["text"]
    for stopped in [True, False] * 249 + [True]:
        sitting.referee.ask("recess", stopped=stopped)
    sitting.act("remove", side=0, unit=1)
    assert sitting.act("remove", side=0, unit=2)["code"] == "forbidden"
    sitting.referee.ask("recess", stopped=False)
    assert sitting.match.recess is None
    assert sitting.send("rule", winner=1)["type"] == "ack"


def wests_bytes(sitting, windows):
    west = sitting.players[0]
    west.received.clear()
    for _ in range(windows):
        shots = [orders.fire(west.units[1], c, danger_close=True) for c in west.contacts]
        west.ask("preview", orders=shots)
        sitting.resolve()
    west.resume()
    return west.received


def test_acts_that_a_side_has_not_sensed_change_none_of_its_bytes():
    plain, changed = sittings = begun(), begun()
    changed.act("place", side=1, type="howitzer", **FAR)
    changed.act("remove", side=1, unit=1)
    changed.act("plant", side=1, type="infantry", turns=5, x=m(7450), y=m(7450))
    changed.act("plant", side=0, type="infantry", turns=5, **FAR)
    changed.send("retract", act=changed.act("remove", side=0, unit=1)["id"])
    for sitting in sittings:
        sitting.act("plant", side=0, type="tractor", turns=20, **NEAR)
    assert plain.players[0].received[1:] == changed.players[0].received[1:]
    assert wests_bytes(plain, 8) == wests_bytes(changed, 8)
    assert plain.players[0].contacts and changed.players[1].contacts
    assert not plain.players[1].contacts


@pytest.mark.parametrize(
    ("kind", "east", "quality"), [("infantry", 560, "identified"), ("tractor", 4200, "blip")]
)
def test_a_false_contact_has_the_very_bytes_of_a_true_one(kind, east, quality):
    real, false = begun(), begun()
    act = {"type": kind, "x": m(east), "y": m(500)}
    # Errors are keyed by a unit's id, so the real unit is given the false one's.
    real_id = phantom_id(field().setup.named_types[kind], act["x"], act["y"], 1)
    real.match.sides[1].units_raised = real_id - 1
    real.act("place", side=1, **act)
    false.act("plant", side=0, turns=6, **act)
    assert wests_bytes(real, 3) == wests_bytes(false, 3)
    assert [contact.quality for contact in false.players[0].view.enemies] == [quality]
    false.restart()
    assert wests_bytes(real, 3) == wests_bytes(false, 3)
    real.act("remove", side=1, unit=real_id)
    assert wests_bytes(real, 3) == wests_bytes(false, 3)
    assert false.players[0].view.enemies == []


async def test_acts_are_stored_first_hold_nobody_else_and_survive_a_restart(start_host, make_store):
    host = await start_host(make_store)
    referee, *players = await refereed(host)
    gun = players[0].unit("howitzer")
    act = {"kind": "remove", "side": 0, "unit": gun["id"]}
    assert (await players[1].ask("act", window=0, act=act))["code"] == "forbidden"
    assert (await referee.ask("act", window=1, act=act))["code"] == "stale_window"
    await players[0].drain()
    host.store.held = True
    number = await referee.send("act", window=0, act=act)
    await until(lambda: host.match(referee).battle.docket)
    await players[0].ask("timetable", units=[])
    assert "ack" not in {message["type"] for message in await referee.drain()}
    assert await players[0].drain() == []
    host.store.held = False
    await referee.next(type="ack", id=number)
    await referee.ask("recess", stopped=True)
    assert (await players[1].next(type="seats", recess="referee"))["due"] is None

    await host.restart()
    referee, *players = [await host.resume(client.welcome) for client in [referee, *players]]
    assert referee.welcome["docket"] == [{"id": number, "act": act}]
    assert (await referee.ask("act", id=number, window=0, act=act))["type"] == "ack"
    await referee.ask("recess", stopped=False)
    last_id = referee.last_id
    window, _ = await resolve(players, 0)
    assert window["frames"][0]["lost"] == [gun["id"]]

    await host.restart()
    referee = await host.resume(referee.welcome)
    assert (referee.welcome["docket"], referee.welcome["last_id"]) == ([], last_id)


@cache
def ruled_replay():
    sitting = begun()
    sitting.act("place", side=1, type="howitzer", **FAR)
    sitting.act("plant", side=0, type="infantry", turns=5, **FAR)
    sitting.act("remove", side=1, unit=2)
    sitting.send("retract", act=sitting.act("remove", side=0, unit=1)["id"])
    sitting.resolve()
    sitting.referee.ask("recess", stopped=True)
    sitting.send("rule", winner=1)
    return sitting.table.replay()


def test_a_refereed_replay_verifies_and_lists_the_deeds():
    assert verify(io.BytesIO(ruled_replay())).ok
    replay = read_replay(ruled_replay())
    assert (replay.referee, replay.result["ending"]) == ("twin", "ruling")
    deeds = [(window, deed["type"]) for window, deed in replay.deeds]
    assert deeds == [(1, "act")] * 3 + [(2, "recess"), (2, "rule")]
    assert all(not window.commands for window in replay.windows(1))


@pytest.mark.parametrize(
    ("index", "change"),
    [
        (0, lambda deed: deed["act"].update(x=deed["act"]["x"] + 1)),
        (1, lambda deed: deed["act"].update(turns=6)),
        (2, lambda deed: deed["act"].update(unit=1)),
        (4, lambda deed: deed.update(act=deed["act"] - 1)),
        (6, lambda deed: deed.update(winner=0)),
        (6, lambda deed: deed.update(type="recess", stopped=False)),
    ],
)
def test_an_altered_deed_fails_verification(index, change):
    header, chunk = parts_of(ruled_replay())
    records = parts_of(inflate(chunk))
    change([record[-1] for record in records if record[1:3] == [COMMAND, 2]][index])
    altered = pack(header) + pack(deflate(b"".join(map(pack, records))))
    assert not verify(io.BytesIO(altered)).ok
