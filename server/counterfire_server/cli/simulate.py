"""`counterfire simulate`."""

import asyncio
import hashlib
from collections import Counter
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import track

from counterfire import Bot, Game, play
from counterfire_engine.battle import is_compiled
from counterfire_protocol.codec import unpack
from counterfire_protocol.errors import RequestError
from counterfire_server.cli.output import CommandError
from counterfire_server.cli.players import load_bot
from counterfire_server.content.folder import Folder
from counterfire_server.content.offer import Offer
from counterfire_server.matches.mustering import require_enough
from counterfire_server.matches.offline import Table
from counterfire_server.matches.terms import Content


class Chair:
    """The SDK's transport at one end and a match's link at the other. It notes what passes."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._inbox: asyncio.Queue[bytes] = asyncio.Queue()
        self.link = _Link(self._inbox)
        self.events: Counter[str] = Counter()
        self.digest = hashlib.sha256()

    async def dial(self) -> "Chair":
        return self

    async def send(self, data: bytes) -> None:
        self._table.deliver(self.link, data)

    async def receive(self) -> bytes:
        data = await self._inbox.get()
        message = unpack(data)
        if message["type"] == "window":
            self.digest.update(data)
            for frame in message["frames"]:
                self.events.update(event[0] for event in frame.get("events", ()))
        return data

    async def close(self) -> None:
        """There is no socket to close."""


class _Link:
    def __init__(self, inbox: asyncio.Queue[bytes]) -> None:
        self._inbox = inbox

    def send(self, messages: list[bytes]) -> None:
        for message in messages:
            self._inbox.put_nowait(message)

    def dismiss(self, reason: RequestError) -> None:
        raise reason


async def play_table(table: Table, bots: list[type[Bot]]) -> list[Chair]:
    chairs = [Chair(table) for _ in bots]

    async def sit(chair: Chair, invite: str, bot: type[Bot]) -> None:
        async with await Game.join(chair.dial, invite, bot.__name__[:32]) as game:
            await play(bot(), game)

    await asyncio.gather(*map(sit, chairs, table.invites, bots))
    return chairs


def simulate_games(
    scenario: str,
    seed: int,
    games: int,
    names: list[str],
    replay: Path | None,
    folder: Path | None,
    budget: int | None = None,
    average_damage: bool = False,
) -> dict[str, Any]:
    bots = [load_bot(name) for name in names]
    content = Content(_pinned(scenario, folder))
    seats = len(content.setup.seat_sides)
    if len(bots) not in (1, seats):
        raise CommandError(f"{scenario} has {seats} seats. Give --bots one name, or {seats}.")
    if budget is not None:
        try:
            require_enough(content.setup, budget)
        except RequestError as error:
            raise CommandError(error.text) from None
    winners: Counter[int | None] = Counter()
    endings: Counter[str] = Counter()
    events: Counter[str] = Counter()
    digest = hashlib.sha256()
    errors = Console(stderr=True)
    quiet = not errors.is_terminal
    for game in track(range(games), "Playing", console=errors, transient=True, disable=quiet):
        secret = hashlib.sha256(f"{seed} {game}".encode()).digest()
        table = Table(content, secret, budget=budget, average_damage=average_damage)
        try:
            chairs = asyncio.run(play_table(table, bots * (seats // len(bots))))
        except RequestError as error:
            raise CommandError(f"A bot's message was turned down: {error.text}") from None
        for chair in chairs:
            events += chair.events
            digest.update(chair.digest.digest())
        assert table.match.result is not None
        winners[table.match.result["winner"]] += 1
        endings[table.match.result["ending"]] += 1
        if replay and game == 0:
            _save(replay, table.replay())
    return {
        "games": games,
        "wins": [winners[side] for side in range(len(content.setup.forces))],
        "draws": winners[None],
        "endings": dict(sorted(endings.items())),
        "events": dict(sorted(events.items())),
        "digest": digest.hexdigest(),
        "compiled": is_compiled(),
    }


def _pinned(scenario: str, folder: Path | None) -> bytes:
    file = Path(scenario)
    if file.suffix.lower() == ".toml":
        return Folder.around(file, folder).pin(file)
    offer = Offer(folder)
    try:
        offer.require(scenario.lower())
    except RequestError as error:
        raise CommandError(error.text) from None
    return offer.pinned(scenario.lower())


def _save(file: Path, replay: bytes) -> None:
    try:
        file.write_bytes(replay)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
