"""The members who have a rating, best first. `Account.entries` keeps the index."""

import msgspec

from counterfire_protocol.bounds import DEFAULT_PAGE
from counterfire_protocol.lobby import GetLadder, Ladder, Rung
from counterfire_server.accounts.account import LADDER, Account
from counterfire_server.store.interface import Ledger


async def ladder(ledger: Ledger, request: GetLadder, asker: Account | None) -> Ladder:
    after, limit = request.get("after"), request.get("limit", DEFAULT_PAGE)
    found = await ledger.scan(LADDER, after, limit + 1)
    above = await ledger.count(LADDER, found[0][0]) if after and found else 0
    rungs = {key: _rung(place, row) for place, (key, row) in enumerate(found[:limit], above + 1)}
    yours = None
    if asker and (own := asker.rung()):
        key, row = own
        yours = rungs.get(key) or _rung(await ledger.count(LADDER, key) + 1, row)
    return {
        "type": "ladder",
        "id": request["id"],
        "rungs": list(rungs.values()),
        "next": found[limit - 1][0] if len(found) > limit else None,
        "yours": yours,
    }


def _rung(place: int, row: bytes) -> Rung:
    name, rating, games, wins = msgspec.msgpack.decode(row)
    return {"place": place, "name": name, "rating": rating, "games": games, "wins": wins}
