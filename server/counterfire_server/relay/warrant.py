"""The header by which a node vouches for a socket that it relays."""

import hmac
from dataclasses import dataclass
from typing import Final

from websockets.datastructures import Headers

from counterfire_server.relay.directory import Peer

HEADER: Final = "Counterfire-Relay"
_NO_ADDRESS: Final = "-"


@dataclass(frozen=True, slots=True)
class Warrant:
    owner: str
    address: str | None  # the client's, under which the relay has counted it
    offers_room: bool  # the relay would take the match itself
    seal: str

    def sealed_with(self, key: bytes, match: str) -> bool:
        expected = _seal(key, match, self.address, self.offers_room)
        return self.seal.isascii() and hmac.compare_digest(self.seal, expected)


def vouch(request: bytes, owner: Peer, match: str, address: str | None, offers_room: bool) -> bytes:
    seal = _seal(owner.key, match, address, offers_room)
    line = f"\r\n{HEADER}: {owner.id} {address or _NO_ADDRESS} {offers_room:d} {seal}\r\n"
    return request.replace(b"\r\n", line.encode(), 1)


def read_warrant(headers: Headers) -> Warrant | None:
    """Any client can send the header, so nothing in it is known until its seal is checked."""
    if HEADER not in headers:
        return None
    owner, address, room, seal, *_ = headers.get_all(HEADER)[0].split(" ") + [""] * 3
    return Warrant(owner, None if address == _NO_ADDRESS else address, room == "1", seal)


def _seal(key: bytes, match: str, address: str | None, offers_room: bool) -> str:
    return hmac.digest(key, ascii((match, address, offers_room)).encode(), "sha256").hex()
