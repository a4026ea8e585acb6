"""Who is at a match, how they prove it, and what is waiting to be sent to them."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass, field
from typing import Any, Final, Protocol

from counterfire_engine.saving.units import Keepsake
from counterfire_protocol.designs import Purchase
from counterfire_protocol.errors import RequestError
from counterfire_protocol.replies import Role, SeatInfo
from counterfire_server.bucket import Bucket
from counterfire_server.matches.acks import Acks

_FORMERS_KEPT: Final = 32
NO_SIDE: Final = -1  # a referee's. As an index it would be the last side, so never use it as one


class Link(Protocol):
    """The way to one client."""

    def send(self, messages: list[bytes]) -> None: ...

    def dismiss(self, reason: RequestError) -> None:
        """Say why, and hang up."""


@dataclass(slots=True, frozen=True)
class Identity:
    """An account, as a session has just proved it."""

    account: str
    name: str
    member: bool
    rating: int | None
    session: str = field(repr=False)


@dataclass(slots=True, eq=False)
class Seat:
    """`side` is the audience whose frames it gets. Only hashes of its secrets are kept."""

    number: int
    side: int
    role: Role
    bot: str | None = None
    name: str | None = None
    token_hash: bytes = b""
    claim_hash: bytes = b""
    account: str | None = None
    member: bool = False
    rating: int | None = None
    generation: int = 0  # how often it has been given up, which kills its invite
    formers: list[str] = field(default_factory=list)  # the accounts that gave it up

    last_id: int = -1
    resigned: bool = False
    ready: bool = False
    commands: int = 0  # in the open window
    spent: int = 0  # likewise: bytes stored and nodes searched
    musters: int = 0
    bought: list[Purchase] | None = None  # its last muster, while window 0 is open
    keepsakes: list[Keepsake] = field(default_factory=list)  # for `undo`, the latest last
    acks: Acks = field(default_factory=Acks)
    work: Bucket | None = None

    link: Link | None = None
    declared: bool = False  # its client has said that it is a bot
    needs: int = 0  # the writes that must be stored before it is told anything more
    held: list[tuple[int, bytes]] = field(default_factory=list)
    parting: tuple[int, RequestError] | None = None  # the write that dismisses `link`, and why

    @property
    def automatic(self) -> bool:
        """Whether a bot plays it: the server's, or anyone's."""
        return self.bot is not None or self.declared

    def stored(self) -> tuple[Any, ...]:
        """The fields that the roster keeps, in the constructor's order."""
        proofs = self.token_hash, self.claim_hash
        holder = self.account, self.member, self.rating, self.generation, self.formers
        return self.number, self.side, self.role, self.bot, self.name, *proofs, *holder

    def info(self, audience: int, absent: bool = False) -> SeatInfo:
        info: SeatInfo = {
            "seat": self.number,
            "side": None if self.side == NO_SIDE else self.side,
            "role": self.role,
            "name": self.name,
            "bot": self.automatic,
            "connected": self.link is not None and self.parting is None,
            "member": self.member,
            "rating": self.rating,
        }
        if (self.side == audience or audience < 0) and self.role == "player":  # a referee has none
            info["ready"] = self.ready
        if absent:
            info["absent"] = True
        return info

    def give_to(self, who: Identity) -> None:
        self.account, self.member, self.rating = who.account, who.member, who.rating
        self.name = who.name

    def vacate(self) -> None:
        """Nothing that opened the seat opens it any more."""
        if self.account is not None:
            self.formers = [*self.formers, self.account][-_FORMERS_KEPT:]
        self.generation += 1
        self.name = self.account = self.rating = None
        self.token_hash = self.claim_hash = b""
        self.member = self.declared = self.ready = False

    def new_token(self, prefix: str = "") -> str:
        token = prefix + secrets.token_urlsafe(24)
        self.token_hash = fingerprint(token)
        return token

    def invite(self, key: bytes) -> str:
        later = b"/%d" % self.generation if self.generation else b""
        return hmac.digest(key, b"%d" % self.number + later, "sha256")[:12].hex()

    def tell(self, message: bytes, committed: int) -> None:
        """Only what concerns this seat holds its messages back, so no delay betrays the enemy."""
        if self.link is None or self.parting is not None:
            return
        if self.needs > committed:
            self.held.append((self.needs, message))
        else:
            self.link.send([message])

    def release(self, committed: int) -> None:
        held = self.held
        if held and self.link is not None and held[0][0] <= committed:
            messages = [message for needs, message in held if needs <= committed]
            self.held = held[len(messages) :]  # `needs` only ever rises
            self.link.send(messages)
        parting = self.parting
        if parting is not None and parting[0] <= committed:
            link, self.link, self.parting = self.link, None, None
            if link is not None:
                link.dismiss(parting[1])


def fingerprint(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()
