"""Matches with a referee."""


async def refereed(host, scenario="duel", **settings):
    """The referee's client, and then each player's."""
    created = await host.create(scenario, referee=True, **settings)
    referee = await host.join(created["match"], created["referee"], "Rae")
    invites = filter(None, created["invites"])
    return [referee, *[await host.join(created["match"], each, accept=True) for each in invites]]
