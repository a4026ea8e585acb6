"""The same match again, with the sides moved along one.

A finished match cannot be written, so nothing records its rematch. The new id and invites are
derived from the old match's key, and so everyone who asks, on any node, arrives at the same one.
"""

import hmac
from dataclasses import replace

from counterfire_engine import RULES
from counterfire_protocol.codec import pack
from counterfire_protocol.errors import RequestError
from counterfire_protocol.lobby import Rematch, Rematched
from counterfire_server.lobby.lobby import Lobby
from counterfire_server.matches.match import Match
from counterfire_server.matches.seats import Seat


async def rematch(
    lobby: Lobby, old: Match, asker: Seat, request: Rematch, address: str | None
) -> Rematched:
    if asker.role == "spectator":
        raise RequestError("forbidden", "A spectator cannot ask for a rematch.")
    if not old.over:
        raise RequestError("not_over", "A rematch comes after the end.")
    match_id = hmac.digest(old.terms.invite_key, b"rematch id", "sha256")[:8].hex()
    key = hmac.digest(old.terms.invite_key, b"rematch key", "sha256")
    moves = _moves(old)
    if not await lobby.founder.exists(match_id):
        await lobby.founder.require_room()
        await lobby.creations.count(match_id, address, asker.account)
        seats = [Seat(s.number, s.side, s.role) for s in old.seats if s.role != "spectator"]
        for number, to in moves.items():
            seats[to].bot = seats[to].name = old.seats[number].bot
        terms = replace(old.terms, invite_key=key, rules=RULES, open=False)
        await lobby.founder.found_once(match_id, terms, old.content, seats)
    _, seats = await lobby.node.roster(match_id)  # a seat that was given up has a new invite
    invites = {number: seats[to].invite(key) for number, to in moves.items() if not seats[to].bot}

    def offer(seat: int) -> Rematched:
        return {
            "type": "rematch",
            "id": request["id"] if seat == asker.number else None,
            "by": asker.number,
            "match": match_id,
            "invite": invites[seat],
            "account": old.seats[seat].account is not None,
        }

    for number in invites.keys() - {asker.number}:
        old.tell(old.seats[number], pack(offer(number)))
    return offer(asker.number)


def _moves(match: Match) -> dict[int, int]:
    """Each seat's next. A team moves on together, to the next side that has as many seats."""
    teams = [[s.number for s in match.players if s.side == side.side] for side in match.sides]
    moves = {match.referee.number: match.referee.number} if match.referee else {}
    for at, team in enumerate(teams):
        following = teams[at + 1 :] + teams[: at + 1]
        moves |= zip(team, next(t for t in following if len(t) == len(team)), strict=True)
    return moves
