"""A sample of `make fuzz`, and planted faults that it must find."""

from itertools import count

import pytest

from counterfire_arena import Fixture
from counterfire_engine.world.unit import PLACE, POWER
from counterfire_protocol.codec import pack, unpack
from counterfire_protocol.facts import Loss, Shell
from fuzzing import Broken
from fuzzing.bouts import OFFERED, Bout, bouts, fight
from fuzzing.promises import Promises
from fuzzing.sanity import Graveyard

SCENARIOS = sorted(OFFERED)


@pytest.mark.parametrize(("seed", "scenario"), list(enumerate(SCENARIOS)))
def test_a_short_random_game_breaks_nothing(seed, scenario):
    report = fight(Bout(scenario, seed, budgets=seed % 2, average_damage=True, windows=3))

    assert report.fault is None, report.fault
    assert {"order move", "order deploy"} & report.seen
    assert ("command muster" in report.seen) == seed % 2


def test_a_longer_game_survives_restarts_and_plays_again_alike():
    report = fight(Bout("convoy", 1, thorough=True, windows=20))

    assert report.fault is None, report.fault
    assert {"order move", "event found"} <= report.seen


def test_a_seed_alone_gives_the_game_that_it_gave_in_a_run():
    run = list(bouts(SCENARIOS, range(100)))

    assert all(bout in bouts([bout.scenario], range(bout.seed, bout.seed + 1)) for bout in run)
    assert {bout.scenario for bout in run} == set(SCENARIOS)


def first(match):
    return match.sides[0].units[0]


def overdraw(match):
    first(match).power = -1
    first(match).news |= POWER


def leave_the_map(match):
    first(match).z = first(match).climbing_to = -5
    first(match).news |= PLACE


def hurt_untold(match):
    first(match).structure -= 1


def score_from_nowhere(match):
    match.sides[0].score += 1


def misspeak(match):
    match.tell(match.seats[0], pack({"type": "paused", "paused": "perhaps", "due": None}))


def crash(match):
    raise ZeroDivisionError


# A thorough game's tables are the one that is played, its twin, and the one that is played again.
@pytest.mark.parametrize(
    ("plant", "in_tables", "found"),
    [
        (crash, [0], "ZeroDivisionError"),
        (misspeak, [0, 1], "validation error"),
        (overdraw, [0, 1], "is below 0"),
        (leave_the_map, [0, 1], "off the map"),
        (hurt_untold, [0, 1], "differ from a fresh snapshot"),
        (score_from_nowhere, [1], "changed what follows"),
        (score_from_nowhere, [0, 1, 2], "replay does not verify"),
        (score_from_nowhere, [2], "gave another game"),
    ],
)
def test_a_planted_fault_is_found(monkeypatch, plant, in_tables, found):
    honest, numbers = Fixture.table, count()

    def table(fixture, seed):
        made = honest(fixture, seed)
        deliver, unplanted = made.deliver, [plant] if next(numbers) in in_tables else []

        def tampered(link, data):
            # Just before the window closes, when no undo can take it back.
            closing = unpack(data).get("ready") and any(seat.ready for seat in made.match.seats)
            if closing and made.match.window == 1 and unplanted:
                unplanted.pop()(made.match)
            return deliver(link, data)

        made.deliver = tampered
        return made

    monkeypatch.setattr(Fixture, "table", table)
    monkeypatch.setattr("fuzzing.twin._RESTARTS", 0)  # which would mend what was planted

    fault = fight(Bout("convoy", 7, thorough=True, windows=2)).fault

    assert fault.startswith("convoy, seed 7 (random against random), window ")
    assert found in fault


def test_a_refusal_after_a_preview_is_excused_only_by_an_earlier_order():
    hold, other = ({"kind": "hold", "unit": unit} for unit in (1, 2))

    def refuse_after(earlier):
        promises = Promises()
        promises.note({"orders": [hold]}, [{}])
        promises.check([earlier, hold], {1: {"code": "disabled"}})

    refuse_after(hold)
    with pytest.raises(Broken, match="preview allowed"):
        refuse_after(other)


def test_a_shot_from_the_dead_is_found():
    graveyard = Graveyard()
    shot = Shell("shell", 3, 0, 1, 0, 0, 5, None, "gun")
    graveyard.check([Loss("loss", 3, 0, 1, "fire", None), shot])

    with pytest.raises(Broken, match="dead unit fired"):
        graveyard.check([shot._replace(turn=4)])
