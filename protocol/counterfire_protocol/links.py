"""Invite links, which name a server, a match and a seat."""

import re
from typing import Final, NamedTuple

MATCH_ID: Final = r"[0-9a-f]{16}"

# The invite rides in the fragment, which a browser never sends and so no access log holds.
_LINK: Final = re.compile(rf"(https?://[^#\s]+?)/?#join/({MATCH_ID})/([\w-]{{1,64}})", re.ASCII)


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


def socket_url(server: str, match: str | None = None) -> str:
    """The websocket address of a server's lobby, or of one of its matches."""
    base = re.sub(r"^http", "ws", server.rstrip("/"))
    return f"{base}/ws/{match}" if match else f"{base}/ws"
