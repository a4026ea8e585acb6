from counterfire_loadtest.generator import timing
from counterfire_loadtest.generator.timing import Readiness, ServerClock, Ticks
from counterfire_loadtest.tally import Tally, Waits

AHEAD = 5000  # the server's clock


def ticking():
    """The first tick is due at 1,000 by our clock."""
    clock = ServerClock()
    clock.compare(0, AHEAD + 39, 50)  # a slow answer says little
    clock.compare(100, AHEAD + 99, 101)
    ticks = Ticks(clock, 1000)
    ticks.begin(None)
    ticks.begin(AHEAD + 1000)
    return ticks, Tally()


def test_a_tick_is_timed_from_the_deadline_known_beforehand_on_our_own_clock():
    ticks, tally = ticking()
    ticks.begin(AHEAD + 1020)  # a later word changes nothing
    ticks.served(0, 1030, AHEAD + 2000, tally)
    ticks.served(1, 2007, AHEAD + 3000, tally)
    assert (sorted(tally.latencies), tally.skipped) == ([7, 30], 0)


def test_ticks_that_a_late_server_skips_count_against_it():
    ticks, tally = ticking()
    ticks.served(0, 2700, AHEAD + 4000, tally)
    ticks.served(1, 4005, AHEAD + 5000, tally)
    ticks.served(2, 5006, AHEAD + 6000, tally)
    assert (sorted(tally.latencies), tally.skipped) == ([5, 6, 1005, 1700, 2005], 2)


def test_ticks_that_never_come_count_against_it():
    ticks, tally = ticking()
    ticks.count_overdue(0, 1050, tally)  # merely on its way
    ticks.count_overdue(0, 3500, tally)
    assert (sorted(tally.latencies), tally.overdue) == ([1500, 2500], 2)


def test_a_clock_that_is_set_forward_is_followed():
    clock = ServerClock()
    clock.compare(0, 0, 2)
    clock.compare(100, AHEAD + 99, 102)
    assert clock.ahead_ms == AHEAD


def test_with_no_tick_a_window_is_due_at_the_last_ready(monkeypatch):
    monkeypatch.setattr(timing, "now_ms", iter([100, 140, 151]).__next__)
    readiness, tally = Readiness(), Tally()
    readiness.readied(4)
    readiness.readied(4)
    readiness.served(4, 150, 0, tally)
    readiness.readied(5)  # before the other seat has had its window
    readiness.served(4, 160, 0, tally)
    readiness.count_overdue(5, 2151, tally)
    assert (sorted(tally.latencies), tally.overdue) == ([10, 20, 2000], 1)


def test_generators_waits_are_pooled_before_a_percentile_is_taken():
    whole = Tally()
    for waits in ({1: 98}, {1: 1, 900: 1}):
        whole.add(Tally(Waits(waits), errors=1, first_error=f"After {len(waits)}"))
    assert [whole.latencies.percentile(p) for p in (50, 98, 99, 100)] == [1, 1, 900, 900]
    assert (whole.errors, whole.first_error) == (2, "After 1")
