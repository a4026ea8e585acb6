"""Keeps one match going. Each that ends is audited, and another takes its place."""

import asyncio
from contextlib import AsyncExitStack

from counterfire import Invitation
from counterfire_loadtest.chaos.audit import audit, read_history
from counterfire_loadtest.chaos.seat import PATIENCE_S, Seat, Venue
from counterfire_loadtest.plan import Plan, Survey
from counterfire_loadtest.refusals import persist


class Table:
    """`seats` are those that are playing. A few tables at a time pass the `turnstile`."""

    def __init__(
        self, venue: Venue, plan: Plan, survey: Survey, turnstile: asyncio.Semaphore, seed: str
    ) -> None:
        self._venue = venue
        self._plan = plan
        self._survey = survey
        self._turnstile = turnstile
        self._seed = seed
        self.match = ""
        self.seats: list[Seat] = []
        self.audited = 0

    async def keep(self) -> None:
        try:
            while not self._venue.closing:
                async with AsyncExitStack() as stack:
                    await self._play(stack)
        except Exception as error:
            cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
            why = "it did not go on" if isinstance(cause, TimeoutError) else repr(cause)
            self._venue.findings.errors.append(f"Match {self.match} failed: {why}.")
            self.seats = []

    async def _play(self, stack: AsyncExitStack) -> None:
        seats = []
        async with self._turnstile:
            invitations = await persist(self._create, PATIENCE_S)
            self.match = invitations[0].match
            for number, invitation in enumerate(invitations):
                seed = f"{self._seed} {self.audited} {number}"
                seats.append(Seat(self._venue, invitation, self._survey.workloads[number], seed))
                stack.push_async_callback(seats[-1].close)
                await persist(seats[-1].join, PATIENCE_S)
        self.seats = seats
        async with asyncio.TaskGroup() as group:
            for seat in seats:
                group.create_task(seat.play())
        for seat in seats[1:]:
            await seat.resign()
        async with self._turnstile, asyncio.timeout(PATIENCE_S):
            for seat in seats:
                await seat.see_out()
            history = read_history(await seats[0].replay())
            for seat in seats:
                audit(self.match, seat.told, history, self._venue.findings)
        self.audited += 1

    async def _create(self) -> list[Invitation]:
        return await self._plan.create(self._venue.balancer.pick())
