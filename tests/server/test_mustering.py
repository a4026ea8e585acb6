"""Matches with a budget, in which each seat buys its own secret force."""

import io

import pytest

import counterfire
from counterfire import RequestError, buy, orders
from counterfire_engine.content.library import builtin_rules, pin_builtin
from counterfire_engine.content.lineup import lined_up
from counterfire_engine.knowledge.frames import snapshot
from counterfire_engine.saving.battles import load_battle, save_battle
from counterfire_protocol.codec import pack
from counterfire_protocol.longhand import read_reply
from counterfire_server.matches.mustering import MUSTERS_A_SEAT
from counterfire_server.matches.offline import Table
from counterfire_server.matches.replay import verify
from counterfire_server.matches.terms import Content
from support.battles import m, patch, pinned, ridge, secret_of, unit
from support.commands import refusal
from support.hosts import resolve, until
from support.twins import Client

PRICE = {name: spec.price for name, spec in builtin_rules().units.items()}
ROOF_GUN = {
    "name": "Roof gun",
    "chassis": "groundcar",
    "mounts": [{"kind": "universal-turret", "weapons": ["vehicle-mg"]}],
}
BUDGET = 200_000


def zone(west, east):
    return {"south_west": [west, 0], "north_east": [east, 400]}


# West is two seats and a vital gun; a ridge hides it from East.
FIELD = Content(
    pinned(
        {
            "seats": 2,
            "zones": {"All": zone(0, 400), "Lake": zone(2000, 2200), "Rear": zone(600, 800)},
            "forces": [
                unit("howitzer", 100, 100, vital=True),
                unit("scout-car", 100, 200, count=3),
                unit("spotter", 100, 300, seat=1),
                unit("drone", 2100, 100, seat=1, zone="Lake"),
                unit("spotter", 700, 100, seat=1, zone="Rear", arrives_turn=50),
            ],
        },
        {"zones": {"All": zone(19_000, 19_400)}, "forces": [unit("spotter", 19_100, 100)]},
        chart={"ridges": [ridge(10_000, 400)], "strips": [patch("water", (2100, 200), radius=500)]},
    )
)


class Buyer(Client):
    def send(self, messages):
        super().send(messages)
        for message in map(read_reply, messages):
            if message["type"] == "mustered":
                self.view.reset(message["snapshot"])

    def last(self, kind):
        return next(m for m in map(read_reply, reversed(self.received)) if m["type"] == kind)

    def muster(self, *force):
        self.ask("muster", window=self.table.match.window, force=list(force))
        return read_reply(self.received[-1])

    def names(self):
        return [own.name() for own in self.knowledge.units if own.force.seat == self.seat]


def seated(budget=BUDGET, content=FIELD):
    table = Table(content, secret_of(0), budget=budget)
    return [Buyer(table, seat) for seat in range(len(table.invites))]


def play(clients, windows):
    for _ in range(windows):
        for client in clients:
            client.order([], ready=True)


def test_a_seat_that_never_musters_has_the_scenarios_force_as_far_as_its_share_goes():
    share = 2 * PRICE["scout-car"] + 1
    first, second, _ = seated(2 * share)

    assert (first.names(), second.names()) == (
        ["Howitzer 1", "Scout-Car 1", "Scout-Car 2"],
        ["Spotter 1"],
    )
    assert first.last("welcome")["purse"] == {
        "budget": share,
        "max_units": 48,
        "zones": [0, 1],
        "kept": [{"type": "howitzer", "count": 1}],
        "bought": [{"type": "scout-car", "count": 2, "zone": 0}],
        "spent": share - 1,
        "mustered": False,
    }
    assert second.last("welcome")["purse"]["kept"] == [{"type": "spotter", "count": 1}]


def test_a_muster_replaces_only_what_the_seat_had_bought_and_tells_its_side():
    first, second, _ = seated()
    second.muster(buy(ROOF_GUN))
    second.order([{"kind": "deploy", "unit": first.knowledge.units[-1].id, "x": 1234, "y": 567}])
    first.muster(buy("raider"))

    first.muster(buy(ROOF_GUN | {"armor_coats": 1}, 2), buy("hovercar", zone=1))

    assert first.names() == ["Howitzer 1", "Roof gun 2", "Roof gun 3", "Hovercar 1"]
    news = second.last("mustered")
    assert (news["seat"], news["purse"]["spent"]) == (0, 2 * (13_875 + 4500) + 8000)
    _, mates, *own, boat = news["snapshot"]["units"]
    assert (mates["x"], mates["y"], boat["zone"]) == (1234, 567, 1)
    assert [news["snapshot"]["types"][u["type"]]["coats"] for u in (mates, *own)] == [0, 1, 1]
    second.ask("undo", window=0)
    assert second.last("error")["code"] == "nothing_to_undo"


def test_more_than_eight_seats_share_the_units_and_designs_of_eight():
    first, *_ = seated(10**9, content=Content(lined_up(pin_builtin("duel"), 8, 2)))
    designs = [buy(ROOF_GUN | {"name": f"Gun {n}"}) for n in range(9)]

    first.muster(buy("hovercar", 25))
    assert "can buy 24" in first.last("error")["text"]
    first.muster(*designs)
    assert "can bring 8" in first.last("error")["text"]
    first.muster(*designs[:8], buy("hovercar", 16))
    assert first.last("mustered")["purse"]["max_units"] == 24


def test_a_kept_gun_is_unhitched_from_a_tractor_that_is_sold():
    forces = [unit("towed-howitzer", 100, 100, vital=True), unit("tractor", 110, 100)]
    west, east = seated(content=Content(pinned(forces, [unit("spotter", 19_000, 100)])))
    west.order([{"kind": "tow", "unit": 2, "gun": 1}])
    assert west.knowledge.units[0].towed_by == 2

    west.muster()
    play([west, east], 2)

    assert [(own.id, own.towed_by) for own in west.units.values()] == [(1, None)]


BRISTLING = {
    "name": "Hedgehog",
    "chassis": "ground-transport",
    "mounts": [{"kind": "surface", "weapons": ["machine-gun"] * 20}],
}


@pytest.mark.parametrize(
    ("force", "words"),
    [
        ([buy("raider", 2)], "costs 138,650 credits, and this seat has 100,000"),
        ([buy("camera", 40), buy("camera", 9)], "49 units"),
        ([buy("spotter"), buy("satellite")], "Purchase 2: There is no 'satellite' for sale"),
        ([buy("Design-1-1")], "for sale"),
        ([{"count": 1, "zone": 0}], "either"),
        ([buy("spotter") | buy(ROOF_GUN)], "either"),
        ([buy("spotter", zone=2)], "Choose from 0 (All), 1 (Lake)"),
        ([buy("spotter", zone=9)], "zone 9"),
        ([buy(ROOF_GUN, zone=1)], "Lake has no ground on which Roof gun can stand"),
        ([buy(ROOF_GUN | {"armor_coats": 9})], "Roof gun cannot be built. The groundcar takes 8"),
        ([buy(ROOF_GUN | {"name": str(n)}) for n in range(17)], "16 designs"),
        ([buy(BRISTLING | {"name": str(n)}) for n in range(7)], "128 weapons"),
    ],
)
def test_a_refused_muster_says_why_and_changes_nothing(force, words):
    first, second, _ = seated()
    second.muster(buy(ROOF_GUN))
    before, heard = save_battle(first.table.match.battle), len(second.received)

    error = first.muster(*force)

    assert error["code"] == "bad_force" and words in error["text"]
    assert (save_battle(first.table.match.battle), len(second.received)) == (before, heard)


def test_mustering_needs_a_budget_window_0_and_a_unit_and_is_limited():
    assert "no budget" in seated(None)[0].muster()["text"]
    first, _, east = clients = seated()
    assert "at least one" in east.muster()["text"]
    replies = [first.muster()["type"] for _ in range(MUSTERS_A_SEAT + 1)]
    assert replies == ["ack"] * MUSTERS_A_SEAT + ["error"]
    play(clients, 1)
    assert "has closed" in east.muster(buy("spotter"))["text"]
    east.resume()
    assert "purse" not in east.last("welcome")


def test_the_enemys_bytes_do_not_depend_on_what_was_bought():
    heard = []
    for force in (None, [buy(ROOF_GUN, 3)], [buy("laser-car"), buy("seismic-post"), buy("camera")]):
        first, _, east = clients = seated()
        if force:
            assert first.muster(*force)["type"] == "ack"
        east.resume()
        for question in ("briefing", "workshop"):
            east.ask(question)
        east.muster(buy(ROOF_GUN), buy("howitzer"))
        play(clients, 1)
        east.order([{"kind": "fire", "unit": max(east.units), "x": m(12_000), "y": m(200)}])
        play(clients, 4)
        assert any(event.kind == "shot" for turn in east.turns for event in turn.events)
        heard.append(east.received[1:])  # the first holds a random token
    assert heard[0] == heard[1] == heard[2]


def test_an_enemy_who_identifies_a_design_learns_only_its_chassis_and_signs():
    near = [{"zones": {"All": zone(0, 400)}, "forces": [unit("spotter", 100, 100)]}] * 2
    west, east = clients = seated(content=Content(pinned(*near)))
    west.muster(buy(ROOF_GUN))
    play(clients, 2)
    east.resume()

    assert [(c.type, c.signs) for c in east.contacts] == [("groundcar", ["turret"])]
    assert not any(b"Roof gun" in data or b"Design-" in data for data in east.received)


def test_an_enemy_who_identifies_a_designed_soldier_learns_only_that_it_is_one():
    near = [{"zones": {"All": zone(0, 400)}, "forces": [unit("spotter", 100, 100)]}] * 2
    west, east = clients = seated(content=Content(pinned(*near)))
    rifle = {"kind": "carried", "weapons": ["sniper-rifle"], "kit": ["gas-conversion"]}
    west.muster(buy({"name": "Ghost", "chassis": "soldier", "mounts": [rifle]}))
    play(clients, 2)
    east.resume()

    assert [(c.type, c.signs or []) for c in east.contacts] == [("soldier", [])]
    assert not any(b"Ghost" in data for data in east.received)


def test_a_bought_sensor_works_where_the_scenario_has_none():
    post = {"zones": {"All": zone(0, 200)}, "forces": [unit("spotter", 100, 100)]}
    field = Content(pinned(post, [unit("scout-car", 300, 100)]))
    west, east = clients = seated(content=field)
    west.muster(buy("seismic-post"))
    west.order([{"kind": "deploy", "unit": 2, "x": m(100), "y": m(100)}])
    play(clients, 1)
    battle = west.table.match.battle
    west.table.match.battle = again = load_battle(field.setup, secret_of(0), save_battle(battle))
    west.table.match.sides = again.sides
    east.order([{"kind": "move", "unit": 1, "x": m(300), "y": m(200)}])
    play(clients, 1)

    assert len(west.contacts) == 1


def test_a_replay_with_musters_verifies():
    first, _, east = clients = seated()
    first.muster(buy("lancer"))
    first.muster(buy(ROOF_GUN, 2))
    play(clients, 3)
    east.ask("resign")

    assert verify(io.BytesIO(first.table.replay())).ok


async def test_a_muster_acts_once_and_survives_restarts_in_window_0_and_later(host):
    west, east = await host.duel(budget=BUDGET)
    force = [buy(ROOF_GUN, 2), buy("escort")]
    await west.ask("muster", id=5, window=0, force=force)
    told = await west.next(type="mustered")

    await host.restart()
    west, east = await host.resume(west.welcome), await host.resume(east.welcome)

    assert (await west.ask("muster", id=5, window=0, force=force))["type"] == "ack"
    assert (west.welcome["snapshot"], west.welcome["purse"]) == (told["snapshot"], told["purse"])
    assert not [message for message in await west.drain() if message["type"] == "mustered"]
    west.last_id = 10
    opened, _ = await resolve([west, east], 0)
    assert opened["frames"][0]["types"] == told["snapshot"]["types"]
    for windows in (range(1, 2), range(2, 17)):  # saved as changes, and then whole
        for window in windows:
            assert "types" not in (await resolve([west, east], window))[0]["frames"][0]
        before = snapshot(host.match(west).sides[0])
        await host.restart()
        west, east = await host.resume(west.welcome), await host.resume(east.welcome)
        assert pack(west.welcome["snapshot"]) == pack(before) and before["types"]


async def test_the_sdk_prices_buys_commands_and_reviews_a_design(host):
    assert "groundcar" in (await counterfire.workshop(host.url))["chassis"]
    assert (await counterfire.appraise(host.url, ROOF_GUN))["fit_cost"] == 8750
    west, east = await host.games(budget=BUDGET)
    watcher = await host.join(west.match, await west.invite())
    assert (await west.workshop())["stock"]["escort"]["price"] == PRICE["escort"]
    price = (await west.appraise(ROOF_GUN))["price"]
    with pytest.raises(RequestError, match="credits"):
        await west.muster([buy(ROOF_GUN, 20)])

    await west.muster([buy(ROOF_GUN)])

    car = west.view.units[max(west.view.units)]
    assert (west.purse["spent"], (await west.types())[car.type]["title"]) == (price, "Roof gun")
    assert "purse" not in watcher.welcome and await watcher.next(type="mustered")
    assert (await watcher.ask("muster", window=0, force=[]))["code"] == "forbidden"
    assert await west.order([orders.hold(car)], ready=True) == []
    await east.ready()
    await until(lambda: west.window == 1)
    assert west.purse is None
    await east.resign()
    await until(lambda: west.result)
    (view,) = (await west.review()).views(0)
    assert view.units[car.id].name == "Roof gun 1"


async def test_the_budget_on_offer_buys_the_whole_force_and_a_bad_one_is_refused(host):
    offered = (await (await host.connect()).ask("scenarios"))["scenarios"]
    budget = next(scenario["budget"] for scenario in offered if scenario["name"] == "duel")
    matches = [await host.duel(budget=budget), await host.duel(), await host.duel(budget=0)]
    whole, fixed, least = ([len(c.welcome["snapshot"]["units"]) for c in cs] for cs in matches)
    assert whole == fixed != least
    assert "not both" in (await host.create("reference", budget=BUDGET, units=5))["text"]
    assert "Give at least" in (await host.create("reference", budget=1))["text"]


async def test_the_shops_work_is_bounded_and_charged_to_the_rate_limit(host):
    heavy = BRISTLING | {"mounts": BRISTLING["mounts"] * 3}
    refused = await (await host.connect()).ask("appraise", designs=[heavy] * 11)
    assert refused["code"] == "too_large" and "640 weapons" in refused["text"]
    lobby = await host.connect()
    replies = [await lobby.ask("workshop") for _ in range(8)]
    assert replies[0]["type"] == "workshop" and "too_fast" in [r.get("code") for r in replies]


def test_simulate_takes_a_budget():
    assert "Give at least" in refusal("simulate", "reference", "--budget", 1)


@pytest.mark.parametrize(("fixed_tick", "minutes"), [(False, 15), (True, 1)])
async def test_buying_gets_a_longer_clock_unless_the_tick_is_fixed(host, fixed_tick, minutes):
    lobby = await host.connect()
    terms = {"budget": BUDGET, "clock_ms": 60_000, "fixed_tick": fixed_tick}
    created = await lobby.ask("create", scenario="duel", **terms)
    _, east = [await host.join(created["match"], invite) for invite in created["invites"]]

    assert abs(east.welcome["due"] - east.welcome["now"] - minutes * 60_000) <= 31_000
