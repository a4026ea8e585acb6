import random
import tomllib
from types import SimpleNamespace

import pytest

from counterfire_engine.content.library import pin_builtin, tables
from counterfire_loadtest.workload import Workload
from counterfire_protocol.codec import unpack
from counterfire_protocol.views import MoveTask
from counterfire_server.content.folder import Folder
from measuring import growth
from measuring.figures import ROWS
from measuring.long_front import NAME, write_long_front
from measuring.runs import RunError
from measuring.soak import judge_soak

RUN = dict.fromkeys([*ROWS, "moves_per_turn", "units_per_side", "matches"], 100)
TENFOLD = dict.fromkeys(RUN, 1000) | {"detour_share": 100}


def met(finding):
    return [target.met for target in finding.targets]


@pytest.mark.parametrize(("cost", "within"), [(120, True), (121, False)])
def test_ten_times_the_matches_are_judged_by_what_they_cost_in_all(cost, within):
    many = RUN | {"matches": 1000, "server_cpu_us_per_turn": cost}
    assert met(growth.judge_matches({"few": [RUN], "many": [many]})) == [within, True]


@pytest.mark.parametrize(
    ("change", "verdict", "flags"),
    [
        ({}, [True, True], 0),
        ({"server_cpu_us_per_turn": 1201}, [False, True], 0),
        ({"avg_visible_enemies": 100}, [True, True], 1),
        ({"detour_share": 50, "shots_per_turn": 100}, [True, True], 2),
    ],
)
def test_ten_times_the_ground_must_carry_ten_times_the_load(change, verdict, flags):
    finding = growth.judge_ground({"small": [RUN], "large": [TENFOLD | change]})
    assert (met(finding), len(finding.flags)) == (verdict, flags)


def soaked(memory, ended=100):
    rest = {"phase": "measuring", "matches_ended": ended, "turns_per_s": 1, "server_cpu": 1}
    samples = [{"phase": "seating"}, *(rest | {"rss_mb": mb} for mb in memory)]
    return judge_soak({"samples": samples, "matches": 10, "seconds": 60, "first_error": ""})


def test_the_soak_forgives_filling_up_and_a_spike_but_not_a_creep():
    assert soaked([60, 80, 95, *[100] * 7, 130, 100]).sound
    assert met(soaked([100 + n / 2 for n in range(12)])) == [False]
    assert "too few" in soaked([100] * 12, ended=1).flags[0]
    with pytest.raises(RunError, match="too short"):
        soaked([100])


def test_matches_are_played_to_each_age_and_resumed_from_redis():
    finding = growth.age(1, (1, 4), 1)
    young, old = finding.figures["KB read to resume"].values()
    assert 0 < young.median < old.median
    assert all(target.ratio for target in finding.targets)


def test_each_sector_of_the_long_front_has_the_references_forces_and_ground(tmp_path):
    write_long_front(tmp_path)
    folder = Folder(tmp_path)
    chart = folder.chart(folder.maps[NAME])
    width, height, _, heights, ground = unpack(pin_builtin("reference"))["terrain"]
    assert 10 <= chart.spec.width * chart.spec.height / (width * height) < 10.1

    def under(zone, layer, across):
        (west, south), (east, north) = zone["south_west"], zone["north_east"]
        rows = range(south // 50, north // 50)
        return [list(layer[r * across + west // 50 : r * across + east // 50]) for r in rows]

    sides = tomllib.loads(folder.scenarios[NAME].read_text())["sides"]
    for side, model in zip(sides, tables("scenarios")["reference"]["sides"], strict=True):
        assert len(side["zones"]) == 10
        for number, (name, zone) in enumerate(side["zones"].items()):
            forces = [f | {"zone": "Front"} for f in side["forces"] if f["zone"] == name]
            assert forces == model["forces"]
            for drawn, layer in (
                (chart.ground, ground),
                (chart.levels, memoryview(heights).cast("H")),
            ):
                rows = under(zone, drawn, chart.spec.width)[:: -1 if number % 2 else 1]
                assert rows == under(model["zones"]["Front"], layer, width)


def test_each_zone_gets_its_own_moves_to_its_own_places():
    plan = [MoveTask("move", [], True)]
    patrol = {"seat": 0, "type": "car", "stance": None, "top_speed": 1, "plan": plan}
    units = {n: SimpleNamespace(id=n, zone=n % 2, **patrol) for n in range(20)}
    places = {(0, "car"): [(0, 0)], (1, "car"): [(1, 1)]}
    workload = Workload({"types": {}, "objectives": [], "sides": []}, 0, 0, places)
    moves = workload.choose(SimpleNamespace(units=units, contacts={}, turn=1), random.Random(0))
    assert [(move["unit"] % 2, move["x"]) for move in moves] == [(0, 0)] * 4 + [(1, 1)] * 4
