"""`counterfire bot`, and finding the bots that a user names."""

import asyncio
import sys
from pathlib import Path
from typing import Any

from counterfire import Bot, Game, Invitation, RequestError, join, play
from counterfire.bot import describe_failure
from counterfire.bots import find_bot
from counterfire_server.cli.output import CommandError
from counterfire_server.cli.signing import ask_password, signed_in


def load_bot(name: str) -> type[Bot]:
    """A module in the working folder can be named, as with `python -m`."""
    sys.path.append(str(Path.cwd()))
    try:
        return find_bot(name)
    except ValueError as error:
        raise CommandError(str(error)) from None


def play_online(link: str, player: str, account: str | None) -> dict[str, Any]:
    bot = load_bot(player)
    try:
        invitation = Invitation.from_link(link)
    except ValueError as error:
        raise CommandError(str(error)) from None
    member = (account, ask_password(invitation.server, account)) if account else None
    try:
        return asyncio.run(_play(invitation, bot, member))
    except (RequestError, ConnectionError) as error:
        raise CommandError(str(error)) from None


async def _join(invitation: Invitation, name: str, session: str | None) -> Game:
    try:
        return await join(invitation, name, session=session)
    except RequestError as error:
        if error.code != "not_accepted":
            raise
        print(error.text, "The bot accepts.", file=sys.stderr)
        return await join(invitation, name, session=session, accept=True)


async def _play(
    invitation: Invitation, bot: type[Bot], member: tuple[str, str] | None
) -> dict[str, Any]:
    try:
        player = bot()  # before joining, since an invite works only once
    except Exception as error:
        raise CommandError(describe_failure(bot, error)) from None
    async with (
        signed_in(invitation.server, member) as session,
        await _join(invitation, bot.__name__[:32], session) as game,
    ):
        print(f"Playing seat {game.seat} of match {game.match}.", file=sys.stderr)
        try:
            result = await play(player, game)
        except Exception as error:
            lost = error is game.failure
            raise CommandError(error if lost else describe_failure(bot, error, game)) from None
        drawn = result["winner"] is None
        outcome = "drew" if drawn else "won" if result["winner"] == game.side else "lost"
        return {"outcome": outcome, "side": game.side, **result}
