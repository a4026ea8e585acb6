"""Who you are on a server."""

from dataclasses import dataclass, field
from typing import Self

from counterfire.asking import ask
from counterfire.channel import Message


@dataclass
class Account:
    """`session` is a secret: it resumes the account's seats. Keep it to come back with `restore`.

    Only a `member` has a password, and owns the name. `games` counts those that made the `rating`.
    """

    server: str
    session: str = field(repr=False)
    name: str = ""
    member: bool = False
    rating: int = 0
    games: int = 0
    proxy: bool = field(default=False, repr=False)

    @classmethod
    async def guest(cls, server: str, name: str, *, proxy: bool = False) -> Self:
        return await cls._open(server, {"type": "guest", "name": name}, proxy)

    @classmethod
    async def register(cls, server: str, name: str, password: str, *, proxy: bool = False) -> Self:
        """A new member. A guest keeps their rating and matches with `add_password` instead."""
        request = {"type": "register", "name": name, "password": password}
        return await cls._open(server, request, proxy)

    @classmethod
    async def log_in(cls, server: str, name: str, password: str, *, proxy: bool = False) -> Self:
        request = {"type": "log_in", "name": name, "password": password}
        return await cls._open(server, request, proxy)

    @classmethod
    async def restore(cls, server: str, session: str, *, proxy: bool = False) -> Self:
        return await cls._open(server, {"type": "account", "session": session}, proxy)

    async def refresh(self) -> None:
        """Bring the rating up to date."""
        self._take(await self.ask({"type": "account"}))

    async def add_password(self, password: str, name: str | None = None) -> None:
        """Make a guest a member, under their own name or another."""
        request = {"type": "register", "name": name or self.name, "password": password}
        self._take(await self.ask(request))

    async def change_password(self, old: str, new: str) -> None:
        """It ends the account's other sessions."""
        await self.ask({"type": "password", "old": old, "new": new})

    async def log_out(self, *, everywhere: bool = False) -> None:
        await self.ask({"type": "log_out", "everywhere": everywhere})

    async def ask(self, request: Message, match: str | None = None) -> Message:
        """Send one request, with the session, to the lobby or to a match's door."""
        return await ask(self.server, {**request, "session": self.session}, self.proxy, match)

    @classmethod
    async def _open(cls, server: str, request: Message, proxy: bool) -> Self:
        reply = await ask(server, request, proxy)
        account = cls(server, reply["session"], proxy=proxy)
        account._take(reply)
        return account

    def _take(self, reply: Message) -> None:
        self.name, self.member = reply["name"], reply["member"]
        self.rating, self.games = reply["rating"], reply["games"]
