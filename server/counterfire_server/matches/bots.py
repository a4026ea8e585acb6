"""What the server needs of whatever runs its bots."""

from typing import Protocol


class BotHost(Protocol):
    names: list[str]

    def seat(self, match: str, bot: str, token: str) -> None:
        """Have a bot resume its seat, as any client would. This must not block."""

    def release(self, match: str) -> None:
        """This node no longer runs the match."""
