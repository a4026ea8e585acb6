"""Matches with a referee."""

from itertools import zip_longest

from counterfire.review import read_facts
from counterfire_protocol.longhand import read_reply
from counterfire_server.matches.loading import load_match
from counterfire_server.matches.match import Match
from counterfire_server.matches.offline import Table
from counterfire_server.matches.seats import NO_SIDE, Seat
from fuzzing.twin import store_of
from support.battles import secret_of
from support.twins import Client


async def refereed(host, scenario="duel", **settings):
    """The referee's client, and then each player's."""
    created = await host.create(scenario, referee=True, **settings)
    referee = await host.join(created["match"], created["referee"], "Rae")
    invites = filter(None, created["invites"])
    return [referee, *[await host.join(created["match"], each, accept=True) for each in invites]]


class Sitting:
    """A refereed match at an offline table, which can be loaded again from what it stored."""

    def __init__(self, content, seed=0, **terms):
        self.table = table = Table(content, secret_of(seed), **terms)
        plain = table.match
        seats = [*plain.seats, Seat(len(plain.seats), NO_SIDE, "referee")]
        table.match = Match.create(plain.id, "", plain.terms, content, seats, plain.clock)
        table.invites.append(seats[-1].invite(plain.terms.invite_key))
        self.stored = store_of(table)
        self.referee = _Accepting(table, len(seats) - 1)
        self.players = [_Accepting(table, seat.number) for seat in plain.seats]

    @property
    def match(self):
        return self.table.match

    def send(self, kind, **fields):
        """A command of the referee's, and its reply."""
        self.referee.ask(kind, window=self.match.window, **fields)
        return read_reply(self.referee.received[-1])

    def act(self, kind, **fields):
        return self.send("act", act={"kind": kind, **fields})

    def resolve(self, *orders):
        """Each player's orders, if any. Returns the window's facts."""
        for player, given in zip_longest(self.players, orders, fillvalue=()):
            player.order(list(given), ready=True)
        return read_facts([read_reply(self.referee.received[-1])["past"]])

    def restart(self):
        old = self.match
        new = self.table.match = load_match(old.id, "", self.stored, old.content, old.clock)
        for seat, before in zip(new.seats, old.seats, strict=True):
            seat.link = before.link
        for player in self.players:
            player.knowledge = new.sides[player.knowledge.side]


class _Accepting(Client):
    def ask(self, kind, **fields):
        super().ask(kind, **fields, **({"accept": True} if kind == "join" else {}))
