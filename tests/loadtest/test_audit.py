"""The chaos run's audit passes a real match, and fails each way of spoiling it."""

import asyncio
from copy import deepcopy

import pytest

from counterfire_loadtest.balancer import Balancer
from counterfire_loadtest.chaos.audit import Findings, audit, read_history
from counterfire_loadtest.chaos.seat import Seat, Venue
from counterfire_loadtest.plan import Plan
from support.hosts import until


@pytest.fixture
async def spoilt(start_host):
    """Plays a match through cut connections. Gives the findings once `spoil` has had its way."""
    host = await start_host(work_per_second=100_000)
    plan = Plan("reference", 1, None, 12)
    workloads = (await plan.survey(host.url)).workloads
    venue = Venue(Balancer([host.url]), think_s=0)
    invitations = await plan.create(host.url)
    seats = [Seat(venue, *pair, "") for pair in zip(invitations, workloads, strict=True)]
    for seat in seats:
        await seat.join()
    playing = asyncio.gather(*(seat.play() for seat in seats))
    for cuts, kind in enumerate(["drop", "half_sent"], 1):
        seats[0].cut(kind, idle=False)
        await until(lambda cuts=cuts: sum(o.reconnected for o in venue.outages) == cuts)
    await until(lambda: venue.windows > 4)
    venue.closing = True
    for seat in seats:
        seat.hurry()
    await playing
    await seats[1].resign()
    await seats[0].see_out()
    original = seats[0].told, read_history(await seats[0].replay())
    for seat in seats:
        await seat.close()

    def findings_after(spoil):
        told, history = deepcopy(original)
        spoil(told, history)
        findings = Findings()
        audit("m", told, history, findings)
        return " ".join(findings.errors), findings.lost_orders

    assert findings_after(lambda *_: None) == ("", 0)
    return findings_after


def command_in(past):
    return next(record for record in past.commands if record.seat == 0 and record.orders)


def test_an_order_must_take_effect_once_in_its_window(spoilt):
    def lose(_, history):
        history[2].commands.remove(command_in(history[2]))

    def delay(_, history):
        history[3].commands.append(command_in(history[2]))
        lose(_, history)

    def ignore(_, history):
        del history[2].frames[0][0]["units"]

    for spoil, sign in [
        (lose, "acknowledged in window 2, and then lost"),
        (delay, "acknowledged in window 2, and then lost"),
        (lambda _, history: command_in(history[2]).orders.pop(), "not as acknowledged"),
        (ignore, "stored in window 2 had no effect"),
    ]:
        errors, lost = spoilt(spoil)
        assert sign in errors and lost
    assert "twice" in spoilt(lambda _, h: h[2].commands.append(command_in(h[2])))[0]
    assert "never acknowledged" in spoilt(lambda told, _: told.acknowledged.popitem())[0]


def test_every_turn_must_arrive_once_and_in_order(spoilt):
    assert "3 in place of 2" in spoilt(lambda told, _: told.turns.pop(2))[0]
    assert "2 in place of 3" in spoilt(lambda told, _: told.turns.insert(2, told.turns[2]))[0]
    assert "in place of 0" in spoilt(lambda told, _: told.turns.reverse())[0]
    assert "the end in place of" in spoilt(lambda told, _: told.turns.pop())[0]


def test_no_turn_that_was_shown_may_be_rewritten(spoilt):
    def remark(_, history):
        history[2].marks[0] += 1

    errors, _ = spoilt(lambda _, history: history[2].frames[0][0].update(score=-1))
    assert "turn 2 was shown, and then rewritten" in errors
    assert "window 3 was opened on a history that was then rewritten" in spoilt(remark)[0]
