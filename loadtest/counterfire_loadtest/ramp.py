"""Adds matches to a running server, step by step, until it no longer holds them."""

import math
import time
from dataclasses import dataclass
from typing import Final

from counterfire_loadtest.meter import Meter
from counterfire_loadtest.run import Steady
from counterfire_loadtest.stretch import Figures
from counterfire_loadtest.verdict import outcome_of

_LEAST_STEP: Final = 100
_GROWTH: Final = 0.25
_WARM_TURNS: Final = 5


@dataclass(frozen=True)
class Ramp:
    """Up to the plan's matches. No step begins after `seconds`."""

    each: Steady
    step: int | None
    seconds: float

    async def __call__(self, meter: Meter) -> Figures:
        give_up = time.monotonic() + self.seconds
        steps: list[Figures] = []
        matches = 0
        while True:
            matches += self.step or max(_LEAST_STEP, math.ceil(matches * _GROWTH))
            matches = min(matches, meter.plan.matches)
            steps.append(await self._try(meter, matches))
            meter.progress.say(steps[-1]["verdict"])
            if not steps[-1]["held"]:
                return _outcome(steps, None)
            if matches == meter.plan.matches:
                return _outcome(steps, "--matches")
            if time.monotonic() > give_up:
                return _outcome(steps, "--seconds")

    async def _try(self, meter: Meter, matches: int) -> Figures:
        """One hiccup does not end the ramp: a step that is only late is measured again."""
        await meter.seat(matches)
        await meter.warm(1 + math.ceil(_WARM_TURNS / meter.survey.window_turns))
        figures = await self.each.measure(meter)
        if figures["held"] or figures["errors"] or figures["lost_orders"]:
            return figures
        return await self.each.measure(meter)


def _outcome(steps: list[Figures], bound: str | None) -> Figures:
    """The figures are those of the last step that held, if any did."""
    held = [step for step in steps if step["held"]]
    best, last = (held or steps)[-1], steps[-1]
    gave_way, ending = None, f"Nothing gave way before {bound} ended the ramp."
    if not bound:
        gave_way = "server" if last["errors"] else last["limited_by"] or "server"
        ending = last["verdict"]
    return {
        **best,
        **{name: last[name] for name in ("errors", "lost_orders", "first_error", "limited_by")},
        "held": best["held"] and not last["lost_orders"],
        "most_matches": best["matches"] if held else 0,
        "gave_way": gave_way,
        "verdict": f"{outcome_of(best, [])} {ending}" if held else ending,
        "steps": steps,
    }
