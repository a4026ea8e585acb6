"""Accounts at matches, and the lobby's lists once its clerk has caught up."""

from msgspec.structs import replace

from support.hosts import until


async def settled(host):
    await until(lambda: all(match.journal.settled for match in host.node.matches.values()))
    await host.gateway.lobby.clerk.drain()


async def cards(host, listing, session=None, **fields):
    await settled(host)
    fields |= {"session": session} if session else {}
    return (await host.ask("matches", list=listing, **fields))["cards"]


async def listed(host, listing, session=None):
    return [card["match"] for card in await cards(host, listing, session)]


async def about(host, match, **fields):
    return await (await host.connect(match)).ask("about", **fields)


async def seated(host, sessions, **settings):
    """A new match, with these accounts in its first seats."""
    created = await host.create(session=sessions[0], **settings)
    pairs = zip(created["invites"], sessions, strict=False)
    return [await host.join(created["match"], i, session=s, accept=True) for i, s in pairs]


async def member(host, name, **fields):
    """A member's session, without the cost of hashing a password."""
    session = await host.guest(name)
    book = host.gateway.lobby.book
    account = await book.holder(session)
    await book.change(account.id, lambda old: replace(old, password="unusable", **fields))
    return session


async def standing(host, session):
    await settled(host)
    account = await host.ask("account", session=session)
    return account["rating"], account["games"]
