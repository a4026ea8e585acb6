"""The same match again, with the sides moved along one.

A finished match cannot be written, so nothing records its rematch. The new id and invites are
derived from the old match's key, and so everyone who asks, on any node, arrives at the same one.
"""

import hmac
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Final

from counterfire_engine import RULES
from counterfire_protocol.codec import pack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.lobby import Rematch, Rematched
from counterfire_server.matches.match import Match
from counterfire_server.matches.node import Node
from counterfire_server.matches.seats import Seat
from counterfire_server.store.notices import notice

if TYPE_CHECKING:
    from counterfire_server.lobby.lobby import Lobby

REMATCH: Final = "rematch"  # the notice that one has been made


async def rematch(
    lobby: "Lobby", old: Match, asker: Seat, request: Rematch, address: str | None
) -> Rematched:
    if asker.role == "spectator":
        raise RequestError("forbidden", "A spectator cannot ask for a rematch.")
    if not old.over:
        raise RequestError("not_over", "A rematch comes after the end.")
    node = lobby.node
    match_id, key = _next(old)
    if not await lobby.founder.exists(match_id):
        await lobby.founder.require_room()
        await lobby.creations.count(match_id, address, asker.account)
        seats = [Seat(s.number, s.side, s.role) for s in old.seats if s.role != "spectator"]
        for number, to in _moves(old).items():
            seats[to].bot = seats[to].name = old.seats[number].bot
        terms = replace(old.terms, invite_key=key, rules=RULES, open=False)
        await lobby.founder.found_once(match_id, terms, old.content, seats)
        # A finished match has no owner, so those who are not here may be at it on another node.
        if any(not (s.link or s.bot) for s in old.seats if s.role != "spectator"):
            await node.store.ledger.swap({}, notice(REMATCH, f"{old.id} {asker.number} {node.id}"))
    offers = await _offer(node, old, asker.number)
    return {**offers[asker.number], "id": request["id"]}


async def heed_rematch(node: Node, subject: str) -> None:
    match, asker, poster = subject.split()
    old = node.matches.get(match)
    if old is not None and old.over and poster != node.id:
        with suppress(RequestError):  # it has been deleted
            await _offer(node, old, int(asker))


def _next(old: Match) -> tuple[str, bytes]:
    """The rematch's id, and the key to its invites."""
    key = old.terms.invite_key
    match_id = hmac.digest(key, b"rematch id", "sha256")[:8].hex()
    return match_id, hmac.digest(key, b"rematch key", "sha256")


async def _offer(node: Node, old: Match, asker: int) -> dict[int, Rematched]:
    """Each seat's offer. All but the asker are told theirs."""
    match_id, key = _next(old)
    _, seats = await node.roster(match_id)  # a seat that was given up has a new invite
    offers: dict[int, Rematched] = {
        number: {
            "type": "rematch",
            "id": None,
            "by": asker,
            "match": match_id,
            "invite": seats[to].invite(key),
            "account": old.seats[number].account is not None,
        }
        for number, to in _moves(old).items()
        if not seats[to].bot
    }
    for number in offers.keys() - {asker}:
        old.tell(old.seats[number], pack(offers[number]))
    return offers


def _moves(match: Match) -> dict[int, int]:
    """Each seat's next. A team moves on together, to the next side that has as many seats."""
    teams = [[s.number for s in match.players if s.side == side.side] for side in match.sides]
    moves = {match.referee.number: match.referee.number} if match.referee else {}
    for at, team in enumerate(teams):
        following = teams[at + 1 :] + teams[: at + 1]
        moves |= zip(team, next(t for t in following if len(t) == len(team)), strict=True)
    return moves
