import json
import signal
import subprocess
import sys

import psutil
import pytest

from counterfire_loadtest.chaos.recovery import Recovery, figures
from counterfire_loadtest.chaos.schedule import KINDS, Episode, Fault, schedule
from counterfire_loadtest.chaos.seat import Outage
from support.commands import counterfire, refusal
from support.hosts import until
from support.services import free_port


def test_every_kind_of_fault_loses_nothing():
    flags = ["--matches", 6, "--units", 12, "--nodes", 2, "--lease-ms", 800]
    done = counterfire("loadtest", "--chaos", "--faults", len(KINDS), "--json", *flags)
    assert done.returncode == 0, f"{done.stdout}\n{done.stderr}"
    found = json.loads(done.stdout)
    assert (found["errors"], found["lost_orders"]) == (0, 0)
    assert found["faults_by_kind"] == dict.fromkeys(KINDS, 1)
    assert found["audited_matches"] == 6 and found["audited_orders"] > 0
    assert all(row["matches"] for row in found["recoveries"] if "drop" in row["fault"])


async def test_ctrl_c_ends_every_process_even_a_stalled_one():
    seed = next(s for s in range(99) if schedule(s, 1, 1)[0].faults[0].kind == "long_stall")
    flags = f"loadtest --chaos --matches 1 --faults 1 --lease-ms 10000 --seed {seed}".split()
    with subprocess.Popen([sys.executable, "-m", "counterfire_server", *flags]) as run:
        family = psutil.Process(run.pid).children
        try:
            await until(lambda: any(child.status() == "stopped" for child in family()))
            children = family(recursive=True)
        finally:
            run.send_signal(signal.SIGINT)
    assert len(children) == 2
    assert not any(child.is_running() for child in children)


def test_a_seed_gives_the_same_faults_and_leaves_a_node_to_adopt():
    episodes = schedule(7, 500, 2)
    assert episodes == schedule(7, 500, 2) != schedule(8, 500, 2)
    assert {len(episode.faults) for episode in episodes} == {1, 2}
    assert all(sum(f.node is not None for f in episode.faults) < 2 for episode in episodes)


def test_recovery_is_the_last_match_to_come_back_and_redis_is_reported_apart():
    def recovery(kinds, *outages):
        episode = Episode(0, [Fault(kind, None, 0) for kind in kinds])
        return Recovery.of(episode, [*outages], since=10, noticed_by=11, missed=1)

    unrelated = Outage("c", 16, 17, reconnected=False)
    found = figures(
        [
            recovery(["kill"], Outage("a", 10, 13, False), Outage("b", 12, 14, True), unrelated),
            recovery(["kill", "redis_kill"], Outage("a", 8, 19, True)),
            recovery(["terminate"], Outage("a", 10, 10.5, True)),
        ]
    )
    assert [row["matches"] for row in found["recoveries"]] == [2, 1, 1]
    assert (found["max_recovery_s"], found["max_redis_recovery_s"]) == (4, 9)
    assert (found["max_handover_s"], found["handover_missed_turns"]) == (0.5, 1)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--chaos", "--url", f"http://127.0.0.1:{free_port()}"], "--url"),
        (["--faults", 3], "only with --chaos"),
    ],
)
def test_flags_that_do_not_go_together_are_refused(flags, cause):
    assert cause in refusal("loadtest", *flags)
