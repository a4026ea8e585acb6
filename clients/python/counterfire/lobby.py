"""Finding scenarios, creating matches and taking seats on a server."""

import secrets
from collections.abc import Sequence
from functools import partial
from typing import cast

from counterfire.asking import ask
from counterfire.channel import Message
from counterfire.game import PATIENCE_S, Game
from counterfire.transport import Socket
from counterfire_protocol.designs import Appraisal, Design, Wares
from counterfire_protocol.links import Invitation, socket_url
from counterfire_protocol.replies import Scenarios


async def scenarios(server: str, *, proxy: bool = False) -> Scenarios:
    """The scenarios and bots of the server at an address such as `http://127.0.0.1:8000`."""
    return cast(Scenarios, await ask(server, {"type": "scenarios"}, proxy))


async def workshop(server: str, *, session: str | None = None, proxy: bool = False) -> Wares:
    """What designs can be made of on this server, and what is for sale."""
    return cast(
        Wares, (await ask(server, {"type": "workshop", "session": session}, proxy))["wares"]
    )


async def appraise(
    server: str, design: Design, *, session: str | None = None, proxy: bool = False
) -> Appraisal:
    """A design's price, and every rule that it breaks."""
    reply = await ask(server, {"type": "appraise", "designs": [design], "session": session}, proxy)
    return cast(Appraisal, reply["appraisals"][0])


async def create(
    server: str,
    scenario: str,
    *,
    bots: Sequence[str | None] = (),
    clock_s: float | None = None,
    fixed_tick: bool = False,
    units: int | None = None,
    budget: int | None = None,
    average_damage: bool = False,
    sides: int | None = None,
    team: int | None = None,
    open: bool = False,
    rated: bool = False,
    referee: bool = False,
    broadcast: int | None = None,
    session: str | None = None,
    proxy: bool = False,
) -> list[Invitation]:
    """A new match's invitations, one for each seat in which `bots` names none of the server's.

    With a `budget`, each side has that many credits to muster a force of its own. With
    `average_damage`, ships' weapons do their average, with no roll. `sides` plays that many of
    the scenario's, each with a `team` of that many seats. Anyone can join an `open` match. A
    `rated` one needs a `session`. A `referee`'s invitation comes last. A `broadcast` shows anyone
    the truth, that many windows late.
    """
    request: Message = {"type": "create", "scenario": scenario, "bots": list(bots)}
    request |= {"fixed_tick": fixed_tick, "average_damage": average_damage, "session": session}
    request |= {"units": units, "budget": budget, "sides": sides, "team": team}
    request |= {"open": open, "rated": rated, "referee": referee, "broadcast": broadcast}
    request["nonce"] = secrets.token_hex(16)
    if clock_s is not None:
        request["clock_ms"] = round(clock_s * 1000)
    created = await ask(server, request, proxy)
    invites = [*created["invites"], created.get("referee")]
    return [Invitation(server, created["match"], invite) for invite in invites if invite]


async def join(
    invitation: Invitation | str,
    name: str,
    *,
    session: str | None = None,
    accept: bool = False,
    patience_s: float = PATIENCE_S,
    proxy: bool = False,
) -> Game:
    """Take the seat that an invitation, or an invite link, opens.

    With an account's `session`, the seat is that account's. A match with a referee or a broadcast
    raises `not_accepted`, which says what it has, unless you `accept` that.
    """
    if isinstance(invitation, str):
        invitation = Invitation.from_link(invitation)
    dial = partial(Socket.open, socket_url(invitation.server, invitation.match), proxy=proxy)
    return await Game.join(
        dial, invitation.invite, name, patience_s, session=session, accept=accept
    )


async def resume(
    server: str, match: str, token: str, *, patience_s: float = PATIENCE_S, proxy: bool = False
) -> Game:
    """Return to a seat with the `match` and `token` of an earlier `Game`."""
    dial = partial(Socket.open, socket_url(server, match), proxy=proxy)
    return await Game.resume(dial, token, patience_s)
