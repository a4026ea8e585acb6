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
    seats = [Seat(s.number, s.side, s.role) for s in old.seats if s.role != "spectator"]
    moved = {number: seats[to] for number, to in _moves(old).items()}
    for number, seat in moved.items():
        seat.bot = seat.name = old.seats[number].bot
    # Worked out now, because the new match takes the seats over.
    invites = {number: seat.invite(key) for number, seat in moved.items() if not seat.bot}
    if not await lobby.founder.exists(match_id):
        lobby.addresses.count_creation(address)
        terms = replace(old.terms, invite_key=key, rules=RULES, open=False)
        await lobby.founder.found_once(match_id, terms, old.content, seats)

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
