"""Keeps one match going, and puts another in its place when it ends."""

import asyncio
import math
import random
from contextlib import suppress
from functools import partial
from typing import Final

from counterfire import Invitation, RequestError
from counterfire_loadtest.generator.hall import Hall
from counterfire_loadtest.generator.minds import Auditor, Chooser, Skimmer
from counterfire_loadtest.generator.player import Player
from counterfire_loadtest.generator.script import Posts, Script
from counterfire_loadtest.generator.timing import Readiness, Ticks
from counterfire_loadtest.refusals import is_crowded, persist
from counterfire_loadtest.workload import Workload

_AUDIT_ONE_IN: Final = 41  # a prime, so that every generator has its share
_SEATING_S: Final = 60
_LEAVING_S: Final = 40


class Table:
    def __init__(self, hall: Hall, number: int) -> None:
        self._hall = hall
        self._dice = random.Random(number)
        self._mind = Skimmer if hall.plan.lean and number % _AUDIT_ONE_IN else Auditor
        self._earlier_windows = 0
        self.players: list[Player] = []
        self.seated = False
        self.task = asyncio.create_task(self._keep())

    @property
    def windows(self) -> int:
        return self._earlier_windows + min((player.window for player in self.players), default=0)

    def stop(self) -> None:
        """One that is being seated stops by itself, so that no match is made and not known of."""
        for player in self.players:
            player.done.set()

    async def resign(self) -> bool:
        """Whether the match is known to be over."""
        with suppress(RequestError, OSError):
            for player in sorted(self.players, key=lambda player: not player.connected):
                if not any(each.over for each in self.players):
                    await persist(player.resign, _LEAVING_S, redial=is_crowded)
                player.close()
            return True
        return False

    async def _keep(self) -> None:
        hall = self._hall
        try:
            while await self._seat():
                self.seated = True
                await hall.playing.wait()
                await self._play()
        except Exception as error:
            hall.fail(error)

    async def _seat(self) -> bool:
        hall = self._hall
        async with hall.turnstile, asyncio.timeout(_SEATING_S):
            if hall.closing or hall.failure:
                return False
            self._lay(await hall.plan.create(hall.balancer.pick()))
            for player in self.players:
                await persist(player.join, _SEATING_S, redial=lambda _: False)
        return not hall.closing

    def _lay(self, invitations: list[Invitation]) -> None:
        hall, plan = self._hall, self._hall.plan
        last_window = math.inf
        if plan.match_turns:
            last_window = 1 + math.ceil(plan.match_turns / hall.survey.window_turns)
            if not self.seated:  # so that they do not all end together
                last_window = self._dice.randint(2, last_window)
        readiness = Readiness()
        posts: Posts = {}
        self.players = [
            Player(
                hall,
                invitation,
                Ticks(hall.clock, round(plan.tick * 1000)) if plan.tick else readiness,
                partial(self._mind, self._chooser(workload, posts)),
                last_window,
            )
            for invitation, workload in zip(invitations, hall.survey.workloads, strict=True)
        ]

    def _chooser(self, workload: Workload, posts: Posts) -> Chooser:
        if self._hall.plan.lean:  # also where it is audited, so that the sample is a fair one
            return Script(workload, posts, self._dice).choose
        return partial(workload.choose, dice=self._dice)

    async def _play(self) -> None:
        if self._hall.closing:
            return
        for player in self.players:
            player.order()
        for player in self.players:
            await player.done.wait()
        if not self._hall.closing:
            self._earlier_windows = self.windows
            self._hall.tally.matches_ended += 1
            for player in self.players:
                player.close()
            self.players = []
