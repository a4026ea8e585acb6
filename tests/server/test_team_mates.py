"""Two seats on one side."""

from counterfire_protocol.longhand import read_reply
from counterfire_server.matches.offline import Table
from counterfire_server.matches.terms import Content
from support.battles import pinned, secret_of, unit
from support.twins import Client


class Seated(Client):
    def news(self):
        messages, self.received = [read_reply(data) for data in self.received], []
        return messages


def seated():
    team = {"seats": 2, "forces": [unit("spotter", 100, 100), unit("spotter", 100, 200, seat=1)]}
    table = Table(Content(pinned(team, [unit("spotter", 19_000, 7000)])), secret_of(0))
    clients = [Seated(table, seat) for seat in range(3)]
    for client in clients:
        client.news()
    return clients


def readiness(message):
    return [seat.get("ready") for seat in message["seats"]]


def test_a_side_hears_of_its_own_readiness_and_the_enemy_hears_nothing():
    first, second, enemy = seated()

    first.ask("ready", window=0, ready=True)
    first.order([])
    enemy.resume()
    first.ask("ready", window=0, ready=False)

    assert [readiness(m) for m in second.news()] == [[True, False, None]] * 2 + [
        [False, False, None]
    ]
    assert [readiness(m) for m in enemy.news()] == [[None, None, False]]


def test_a_side_sees_its_mates_orders_at_once_and_the_enemy_hears_nothing():
    first, second, enemy = seated()
    cover = [{"kind": "cover", "unit": 1}]

    first.order(cover)
    first.ask("undo", window=0)
    first.order(cover, ready=True)

    told = [m["units"] for m in second.news() if m["type"] == "ordered"]
    assert [(own["id"], own["prone"]) for (own,) in told] == [(1, True), (1, False), (1, True)]
    assert [(m["type"], "units" in m) for m in first.news()] == [("ack", True)] * 2 + [
        ("ack", False)
    ]
    assert enemy.news() == []


def test_an_undo_leaves_a_team_mates_orders_alone():
    first, second, _ = seated()
    first.order([{"kind": "cover", "unit": 1}])
    second.order([{"kind": "cover", "unit": 2}])

    first.ask("undo", window=0)

    assert [own.prone for own in first.knowledge.units] == [False, True]
