"""One match, taken from its lobby to its end, and heckled from every role at each stage."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, Final

from websockets.exceptions import ConnectionClosed

from heckling.heckler import Heckler, Score
from heckling.line import Line
from heckling.messages import Author
from heckling.wire import bad_request, status_of

ROLES: Final = "lobby", "no seat", "player", "spectator", "referee", "watcher"
_TURNS: Final = (*ROLES, "player", "player", "referee")  # those who can do most are heard most
_STAGES: Final = "waiting", "deploying", "fighting", "fighting", "over"
ROUNDS: Final = len(_TURNS) * len(_STAGES)
_MESSAGES_A_REQUEST: Final = 100  # of HTTP, which takes a connection each
_LONG_MS: Final = 3600 * 1000


class Table:
    def __init__(self, url: str, seed: str, others: list[str], score: Score) -> None:
        self._url = url
        self._dice = Random(seed)
        self._author = Author(self._dice)
        self._others = others  # matches in which it has no part
        self._score = score
        self._address = self._dice.choice((None, f"192.0.2.{self._dice.randrange(256)}"))
        self._lines: list[Line] = []
        self._tokens: dict[int, str] = {}
        self._spectator: str | None = None

    async def heckle(self, scenario: str, each_round: int) -> None:
        try:
            await self._create(scenario)
            for stage in _STAGES:
                with suppress(ConnectionClosed):
                    await self._reach(stage)
                for role in _TURNS:
                    if line := await self._enter(role):
                        await Heckler(line, role, self._author, self._score).heckle(each_round)
                for request in self._requests(each_round):
                    self._score.count("HTTP", await status_of(self._url, request))
                self._hang_up()
        finally:
            self._hang_up()

    def _requests(self, each_round: int) -> Iterator[bytes]:
        for _ in range(1 + each_round * len(_TURNS) // _MESSAGES_A_REQUEST):
            yield bad_request(self._dice, [self._match, *self._others, "0" * 16])

    async def _create(self, scenario: str) -> None:
        lobby, words = await self._open(None), self._author.words
        offered = {each["name"]: each for each in (await lobby.ask("scenarios"))["scenarios"]}
        terms = {"budget": offered[scenario]["budget"]} if self._dice.random() < 0.5 else {}
        created = await lobby.ask(
            "create", scenario=scenario, clock_ms=_LONG_MS, referee=True, broadcast=2, **terms
        )
        self._match, self._invites = created["match"], [*created["invites"], created["referee"]]
        self._author.learn("", (await lobby.ask("workshop"))["wares"])
        words["session"] = [(await lobby.ask("guest", name="Heckler"))["session"]]
        words.update(scenario=[scenario], invite=self._invites, token=[*words["session"], "t"])
        words.update(name=["Ann", f"Bob {self._dice.random()}"], clock_ms=[100, _LONG_MS])
        words["type"] = list(words["stock"])
        for seat in -1, 0:
            await self._join(seat)
        briefing = (await self._lines[-1].ask("briefing"))["briefing"]
        self._author.learn("", briefing)
        words["type"] += [*briefing["types"]] * 5

    async def _reach(self, stage: str) -> None:
        """As far as it can: a heckler may have resigned, left or used up its ids."""
        players = range(len(self._invites) - 1)
        if stage == "deploying":
            for seat in players[1:]:
                await self._join(seat)
        elif stage == "fighting":
            referee, _ = await self._resume(self._tokens[-1])
            if referee:
                await referee.ask("recess", stopped=False)
            for seat in players:
                line, welcome = await self._resume(self._tokens.get(seat))
                if line:
                    await line.ask("ready", window=welcome["window"], ready=True)
        elif stage == "over":
            for seat in players:
                line, _ = await self._resume(self._tokens.get(seat))
                if line:
                    await line.ask("resign")

    async def _enter(self, role: str) -> Line | None:
        if role == "lobby":
            return await self._open(None)
        if role == "no seat":
            return await self._open(self._dice.choice([self._match, *self._others]))
        if role == "watcher":
            line = await self._open(self._match)
            return line if (await line.ask("watch"))["type"] == "overview" else None
        if role == "spectator":
            return (await self._resume(self._spectator))[0] or await self._spectate()
        seat = -1 if role == "referee" else self._dice.choice([s for s in self._tokens if s >= 0])
        return (await self._resume(self._tokens[seat]))[0]

    async def _spectate(self) -> Line | None:
        player, _ = await self._resume(self._tokens[0])
        if player and (invite := (await player.ask("invite")).get("invite")):
            self._spectator = await self._token_for(invite)
        return (await self._resume(self._spectator))[0]

    async def _join(self, seat: int) -> None:
        if token := await self._token_for(self._invites[seat]):
            self._tokens[seat] = token

    async def _token_for(self, invite: str) -> str | None:
        line = await self._open(self._match)
        welcome = await line.ask("join", invite=invite, name="Ann", nonce="n" * 16, accept=True)
        return welcome.get("token")

    async def _resume(self, token: str | None) -> tuple[Line | None, dict[str, Any]]:
        line = await self._open(self._match)
        welcome = await line.ask("resume", token=token)
        if welcome["type"] == "error":
            return None, welcome
        line.last_id = welcome["last_id"]
        if "snapshot" in welcome:
            self._author.see(welcome["snapshot"])
            self._author.words["window"] = [welcome["window"]]
        if "purse" in welcome:
            self._author.models["force"] = welcome["purse"]["bought"]
        return line, welcome

    async def _open(self, match: str | None) -> Line:
        self._lines.append(await Line.open(self._url, match, self._address))
        return self._lines[-1]

    def _hang_up(self) -> None:
        while self._lines:
            self._lines.pop().drop()
