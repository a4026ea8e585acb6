"""Links, which name a server and a match: to take a seat at it, or to watch it."""

import re
from typing import Final, NamedTuple

MATCH_ID: Final = r"[0-9a-f]{16}"

# The invite rides in the fragment, which a browser never sends and so no access log holds.
_LINK: Final = re.compile(rf"(https?://[^#\s]+?)/?#join/({MATCH_ID})/([\w-]{{1,64}})", re.ASCII)
_WATCH_LINK: Final = re.compile(
    rf"(https?://[^#\s]+?)/?#watch/({MATCH_ID})(?:/([\w-]{{1,64}}))?", re.ASCII
)


class Invitation(NamedTuple):
    """A server's address, a match on it, and the invite to one seat."""

    server: str
    match: str
    invite: str

    @property
    def link(self) -> str:
        return f"{self.server.rstrip('/')}/#join/{self.match}/{self.invite}"

    @classmethod
    def from_link(cls, link: str) -> "Invitation":
        found = _LINK.fullmatch(link.strip())
        if not found:
            raise ValueError(
                "That is not an invite link. One looks like http://HOST:PORT/#join/MATCH/INVITE; "
                "quote it in a shell."
            )
        return cls(*found.groups())


class Showing(NamedTuple):
    """A server's address and a match to watch there. Only a broadcast needs no key."""

    server: str
    match: str
    key: str | None = None

    @property
    def link(self) -> str:
        return f"{self.server.rstrip('/')}/#watch/{self.match}/{self.key or ''}".rstrip("/")

    @classmethod
    def from_link(cls, link: str) -> "Showing":
        found = _WATCH_LINK.fullmatch(link.strip())
        if not found:
            raise ValueError(
                "That is not a link to watch. One looks like http://HOST:PORT/#watch/MATCH/KEY, "
                "or for a broadcast has no key; quote it in a shell."
            )
        return cls(*found.groups())

    @classmethod
    def at_socket(cls, url: str, key: str) -> "Showing":
        """The reverse of `socket_url`."""
        server, _, match = re.sub(r"^ws", "http", url).rpartition("/ws/")
        return cls(server, match, key)


def socket_url(server: str, match: str | None = None) -> str:
    """The websocket address of a server's lobby, or of one of its matches."""
    base = re.sub(r"^http", "ws", server.rstrip("/"))
    return f"{base}/ws/{match}" if match else f"{base}/ws"
