import json

import pytest

from measuring.command import publish
from measuring.comparison import LOADS, compare, judge
from measuring.runs import RunError, figures_of

THEIRS = {
    "version": "1",
    "matches": 200,
    "units_per_side": 24,
    "server_cpu_us_per_turn": 400,
    "redis_cpu_us_per_turn": 20,
    "rss_kb_per_match": 800,
    "bytes_down_per_client_turn": 330,
    "p50_ms": 1,
    "p99_ms": 2,
    "turns_per_s": 1000,
    "avg_visible_enemies": 8,
    "shots_per_turn": 4,
    "missed_orders": 0,
}
OURS = THEIRS | {
    "server_cpu_us_per_turn": 200,
    "redis_cpu_us_per_turn": 31,
    "rss_kb_per_match": 200,
    "bytes_down_per_client_turn": 499,
    "detour_share": 0.2,
    "errors": 0,
    "lost_orders": 0,
}


def judged(ours=None, theirs=None):
    return judge("tick", LOADS["tick"], [OURS | (ours or {})], [THEIRS | (theirs or {})])


@pytest.mark.parametrize(
    ("change", "missed"),
    [
        ({}, []),
        ({"server_cpu_us_per_turn": 201, "redis_cpu_us_per_turn": 10}, ["Server CPU"]),
        ({"redis_cpu_us_per_turn": 32}, ["Server and Redis CPU"]),
        ({"rss_kb_per_match": 201}, ["Memory a match"]),
        ({"rss_kb_per_match": 0}, ["Memory a match"]),
        ({"bytes_down_per_client_turn": 500}, ["Bytes a client turn"]),
    ],
)
def test_each_target_is_met_up_to_its_limit(change, missed):
    finding = judged(change)
    assert [target.name for target in finding.targets if not target.met] == missed
    assert finding.sound == (not missed)


@pytest.mark.parametrize(
    ("ours", "theirs", "words"),
    [
        ({"avg_visible_enemies": 7.9}, {}, "lighter load. Enemies in sight: 7.9 against 8"),
        ({"shots_per_turn": 3}, {}, "lighter load. Shots"),
        ({"matches": 199}, {}, "lighter load. Matches"),
        ({"errors": 2}, {}, "Counterfire, round 1, had errors: 2"),
        ({"lost_orders": 1}, {}, "lost orders"),
        ({}, {"missed_orders": 3}, "Colyseus 1, round 1, had missed orders: 3"),
    ],
)
def test_an_unfair_or_faulty_run_is_flagged(ours, theirs, words):
    finding = judged(ours, theirs)
    assert words in finding.markdown()
    assert len(finding.flags) == 1 and not finding.sound


def test_one_odd_round_shows_in_the_spread_and_not_in_the_ratio():
    ours = [OURS | {"server_cpu_us_per_turn": cost} for cost in (900, 100, 120)]
    text = judge("tick", LOADS["tick"], ours, [THEIRS] * 3).markdown()
    assert "| Server CPU | 120 (100–900) | 400 | 0.300 | ≤ 0.5 | yes |" in text


def test_the_two_take_turns_to_go_first_and_the_report_has_both_forms(
    tmp_path, capsys, monkeypatch
):
    log, file = tmp_path / "log", tmp_path / "report.json"
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def stand_in(name, figures):
        return ["sh", "-c", f"echo $0 $* >> '{log}'; echo '{json.dumps(figures)}'; exit 1", name]

    ours, theirs = stand_in("ours", OURS | {"errors": 1}), stand_in("theirs", THEIRS)
    finding = compare("tick", LOADS["tick"], ours, theirs, 2)
    options = "--matches 1000 --tick 1 --turns 10"
    pair = [f"ours loadtest --json {options}", f"theirs {options} --slots 50"]
    assert log.read_text().splitlines() == pair + pair[::-1]
    with pytest.raises(SystemExit, match="1"):
        publish(lambda: {"Counterfire": "compiled engine"}, [finding], file)
    assert "Targets met: 4 of 4. Flags: 2." in capsys.readouterr().out
    (saved,) = json.loads(file.read_text())["findings"]
    assert (saved["targets"][0]["ratio"], saved["targets"][0]["met"]) == (0.5, True)
    assert [run["errors"] for run in saved["runs"]["Counterfire"]] == [1, 1]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["/no/such/program"], "Cannot run /no/such/program"),
        (["sh", "-c", "echo out of ports >&2"], "failed: out of ports"),
        (["echo", "hello"], "printed no figures"),
    ],
)
def test_a_run_without_figures_names_its_cause(command, words):
    with pytest.raises(RunError, match=words):
        figures_of(command)
