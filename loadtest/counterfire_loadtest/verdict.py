"""Whether the figures are the server's, or the load test's own."""

from typing import Final

from counterfire_loadtest.stretch import Figures

_FULL: Final = 0.9  # of a core
_BUSY: Final = 0.5
_STARVED: Final = 0.2  # of the time spent waiting for one
_LAG_MS: Final = 20  # less is nobody's limit
_LAG_SHARE: Final = 0.5  # of p99
_STALL_MS: Final = 1000
_STALL_MEDIANS: Final = 10


def limit_of(figures: Figures, *, held: bool) -> tuple[str | None, str]:
    """`generator` or `cores`, with the evidence, if the server was not left to show its best."""
    if not figures["match_turns"]:
        return None, ""
    cpu, starved = figures["generator_cpu"], figures["generator_starved"]
    lag, p99 = figures["generator_lag_p99_ms"] or 0, figures["p99_ms"] or 0
    lagging = lag > max(_LAG_MS, _LAG_SHARE * p99)
    behind = lagging or cpu + starved >= _FULL
    # A server that keeps its tick has not been held back, however long it waited for a core.
    waited = 0 if held and figures["tick_s"] else figures["server_starved"]
    held_back = waited >= _STARVED and (figures["server_cpu"] or 0) + waited >= _BUSY
    if held_back or (behind and starved >= _STARVED):
        waits = [
            f"the {who} waited for a core {figures[f'{who}_starved']:.0%} of the time"
            for who in ("generator", "server")
            if figures[f"{who}_starved"]
        ]
        return "cores", (
            f"This machine's cores were the limit: {', and '.join(waits)}. "
            "Stop other work, or run the clients on another machine with --url."
        )
    if behind:
        return "generator", (
            f"The generator was the limit, not the server: it used {cpu:.0%} of a core, and its "
            f"loop lagged by {lag:g} ms at p99. Try --lean, or more --generators."
        )
    return None, f"The generator kept up, on {cpu:.0%} of a core."


def faults_of(figures: Figures, p99_ms: float | None) -> list[str]:
    """Each way in which the load was not held."""
    faults = [figures["first_error"].rstrip(".")] if figures["errors"] else []
    if p99_ms is not None and (figures["p99_ms"] or 0) > p99_ms:
        faults.append(f"p99 was {figures['p99_ms']:g} ms, over {p99_ms:g}")
    # With no tick, a stall costs each client one sample however long it lasts, so p99 misses it.
    worst, usual = figures["max_ms"] or 0, figures["p50_ms"] or 0
    if not figures["tick_s"] and worst > max(_STALL_MS, _STALL_MEDIANS * usual):
        faults.append(f"play stalled for {worst:,.0f} ms")
    for name, words in (
        ("lost_orders", "acknowledged orders were lost"),
        ("skipped_turns", "clients' ticks were skipped"),
        ("overdue_turns", "clients' turns had not come by the end"),
        ("missed_orders", "clients' orders missed their window"),
    ):
        if figures[name]:
            faults.append(f"{figures[name]:,} {words}")
    return faults


def outcome_of(figures: Figures, faults: list[str]) -> str:
    battles = "1 battle" if figures["matches"] == 1 else f"{figures['matches']:,} battles"
    if faults:
        return f"{battles} did not hold: {'; '.join(faults)}."
    return f"{battles} held, with p99 at {figures['p99_ms']:g} ms."


def judge(figures: Figures, p99_ms: float | None) -> Figures:
    faults = faults_of(figures, p99_ms)
    limit, evidence = limit_of(figures, held=not faults)
    outcome = outcome_of(figures, faults)
    return {"held": not faults, "limited_by": limit, "verdict": f"{outcome} {evidence}".strip()}
