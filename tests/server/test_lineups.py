from collections import Counter

import pytest

from counterfire_engine.battle import open_battle
from counterfire_engine.content.library import builtin_rules, open_pinned, pin_builtin, tables
from counterfire_engine.content.lineup import lined_up, most_team
from counterfire_engine.content.scenario_spec import ScenarioSpec
from counterfire_protocol.codec import unpack
from support.hosts import resolve


def strength(side):
    return Counter(force["type"] for force in side["forces"] for _ in range(force.get("count", 1)))


@pytest.mark.parametrize("name", tables("scenarios"))
def test_a_team_has_the_sides_whole_force_and_every_seat_has_some(name):
    table = tables("scenarios")[name]
    team = most_team(ScenarioSpec.model_validate(table), builtin_rules())

    dealt = unpack(lined_up(pin_builtin(name), None, team))["scenario"]

    assert team >= 2
    for side, whole in zip(dealt["sides"], table["sides"], strict=True):
        assert strength(side) == strength(whole)
        starting = {force["seat"] for force in side["forces"] if "arrives_turn" not in force}
        assert starting == set(range(team))


def test_line_ups_share_their_map_and_its_routes():
    alone, teams = (open_pinned(lined_up(pin_builtin("duel"), None, team)) for team in (1, 2))

    assert teams.seat_sides != alone.seat_sides
    assert teams.goings is alone.goings


def test_a_towed_gun_stays_with_its_tractor():
    setup = open_pinned(lined_up(pin_builtin("counter-battery"), None, 2))
    units = open_battle(setup, bytes(32)).sides[0].units

    assert len({u.force.seat for u in units if u.kind.name in ("field-gun", "tractor")}) == 1
    assert len({unit.name() for unit in units}) == len(units)


async def test_eight_sides_of_two_play_a_window_and_survive_a_restart(host):
    clients = await host.duel(sides=8, team=2)
    assert [client.welcome["side"] for client in clients] == [n // 2 for n in range(16)]
    mate = next(u for u in clients[0].welcome["snapshot"]["units"] if u["seat"] == 1)

    ack = await clients[0].ask("orders", window=0, orders=[{"kind": "hold", "unit": mate["id"]}])
    windows = await resolve(clients, 0)
    await host.restart()

    assert ack["refused"][0]["code"] == "not_yours"
    assert windows[14]["frames"] == windows[15]["frames"] != windows[13]["frames"]
    assert (await host.resume(clients[15].welcome)).welcome["mark"] == windows[15]["mark"]


@pytest.mark.parametrize(
    ("scenario", "lineup", "words"),
    [("convoy", {"sides": 3}, "for 2 sides"), ("first-battle", {"team": 4}, "2 at most")],
)
async def test_a_lineup_that_the_scenario_cannot_take_is_refused(host, scenario, lineup, words):
    refusal = await host.create(scenario, **lineup)
    assert refusal["code"] == "bad_setting" and words in refusal["text"]
