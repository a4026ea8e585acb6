"""Twin worlds: two matches that differ only in what West has not sensed send West the same bytes.

Both are played through the server's own messages. The oracle in `exposure` says how long the
difference stays hidden.
"""

import math
import random
from copy import copy
from functools import cache
from types import SimpleNamespace

from counterfire import View
from counterfire.orders import fire, move
from counterfire_engine.content.library import builtin_catalogue, pin, pin_builtin, tables
from counterfire_engine.saving.battles import save_battle
from counterfire_protocol import VERSION
from counterfire_protocol.codec import pack
from counterfire_protocol.longhand import read_reply
from counterfire_server.matches.offline import Table
from counterfire_server.matches.seats import fingerprint
from counterfire_server.matches.terms import Content
from support.battles import m, merged, random_orders, secret_of
from support.changes import INERT, NowhereToHideError
from support.exposure import Oracle, Turn, exposed
from support.tricks import STAGE_RULES, STAGED

TURNS_BEFORE = 10
TURNS_AFTER = 25


class LeakError(AssertionError):
    pass


@cache
def content(scenario, staged=False):
    if not staged:
        return Content(pin_builtin(scenario))
    table = tables("scenarios")[scenario]
    catalogue = merged(builtin_catalogue(), STAGE_RULES)
    return Content(pin(scenario, table, tables("maps")[table["map"]], catalogue))


class Client:
    def __init__(self, table, seat):
        self.table = table
        self.knowledge = table.match.sides[table.match.seats[seat].side]
        self.received = []
        self.view = View()
        self.turns = []
        self.marks = []
        self.last_id = 0
        self.ask("join", v=VERSION, invite=table.invites[seat], name="twin", nonce="n" * 16)
        table.match.seats[seat].token_hash = fingerprint(f"token {seat}")
        self.seat = seat

    @property
    def units(self):
        return self.view.units

    @property
    def contacts(self):
        return list(self.view.contacts.values())

    def ask(self, kind, /, **fields):
        self.last_id += 1
        self.table.deliver(self, pack({"type": kind, "id": self.last_id, **fields}))

    def order(self, orders, **fields):
        self.ask("orders", window=self.table.match.window, orders=orders, **fields)

    def resume(self, **fields):
        self.ask("resume", v=VERSION, token=f"token {self.seat}", **fields)

    def send(self, messages):
        for data in messages:
            self.received.append(data)
            message = read_reply(data)
            if message["type"] == "welcome":
                self.view.reset(message["snapshot"])
            elif message["type"] == "window":
                self.marks.append({"window": message["window"], "mark": message["mark"]})
                for frame in message["frames"]:
                    events = self.view.apply(frame)
                    units = [copy(unit) for unit in self.units.values()]
                    held = {c.id: c.quality for c in self.contacts if c.last_turn is None}
                    moved = {step[0] for step in frame.get("moves", ())}
                    moved |= {event.unit for event in events if event.kind == "reinforced"}
                    self.turns.append(Turn(frame["turn"], units, moved, events, held))

    def dismiss(self, reason):
        assert reason.code == "replaced"


class World:
    def __init__(self, scenario, seed, staged=False):
        self.table = Table(content(scenario, staged), secret_of(seed))
        self.match = self.table.match
        self.battle = self.match.battle
        self.terrain = self.match.content.setup.terrain
        self.west, self.east = Client(self.table, 0), Client(self.table, 1)
        self.oracle = Oracle(self, illusions_work=staged)
        self.chatty = self.conferring = False


def around(client, spot):
    return [c for c in client.contacts if math.dist((c.x, c.y), (spot.x, spot.y)) < m(150)]


def shoot_at_the_spot(west, rng, spot):
    """The stage's gunners fire at what they see there, or through the place."""
    near = around(west, spot)
    missiles = rng.random() < 0.3
    orders = []
    for own in [west.units[number] for number in spot.gunners if number in west.units]:
        beyond = spot.x + (spot.x - own.x) // 4, spot.y + (spot.y - own.y) // 4
        guessing = west.knowledge.unit(own.id).kind.ship is not None and rng.random() < 0.3
        if guessing:
            beyond = spot.x, spot.y
        target = near[0] if near and rng.random() < 0.6 else beyond
        if near or guessing or rng.random() < 0.1:
            weapons = enumerate(west.knowledge.unit(own.id).kind.weapons)
            mount = rng.choice([i for i, w in weapons if w.direct and (missiles or not w.steered)])
            orders.append(fire(own, target, mount=mount, direct=True, danger_close=True))
    return orders


def warm_up(worlds, rng):
    """While the worlds are still the same, there is nothing to ask them."""
    first = worlds[0]
    west, east = random_orders(first.west, rng), random_orders(first.east, rng)
    for world in worlds:
        world.west.order(west, ready=True)
        world.east.order(east, ready=True)


def confer(client):
    client.table.match.minutes.voice(client.seat).pace = None  # no time passes at this table
    client.ask("say", to="side", text=f"Plan {client.last_id}")
    client.ask("mark", kind="attack", x=100, y=100)
    client.ask("mute", seat=1 - client.seat, muted=client.last_id % 2 == 0)
    client.ask("unmark", marker=client.table.match.minutes.next_marker(client.seat) - 2)


def play_window(worlds, rng, spared=None):
    """The same messages go to each world. They are drawn from the first."""
    first = worlds[0]
    gunners = getattr(spared, "gunners", [])
    orders = [o for o in random_orders(first.west, rng) if o["unit"] not in gunners]
    east_orders = [
        o
        for o in random_orders(first.east, rng)
        if not spared or (o["unit"] != spared.id and max(o["unit"], o.get("passenger", 0)) < STAGED)
    ]
    quiet = getattr(spared, "quiet", False)  # a shell on the spot would soon end the secret
    if quiet:
        there = [contact.id for contact in around(first.east, spared)]
        east_orders = [order for order in east_orders if order.get("contact") not in there]
    probes = random_orders(first.west, rng, 2) + [{"kind": "hold", "unit": 900}, {"kind": "march"}]
    if spared:  # ask about the very spot, go there, and shell it
        west = list(first.west.units.values())
        for own in west[: getattr(spared, "askers", 7)] + [
            own for own in west if own.type == "sleeper"
        ]:
            probes += [move(own, (spared.x, spared.y)), fire(own, (spared.x, spared.y))]
        orders += [o for o in rng.sample(probes, 3) if not (quiet and o["kind"] == "fire")]
    if gunners:
        orders += shoot_at_the_spot(first.west, rng, spared)
        probes += [
            move(own, (spared.x, spared.y))
            for own in first.west.units.values()
            if own.id in gunners
        ]
    looker = rng.choice(list(first.west.units.values()))
    look = {"unit": looker.id, "x": (spared or looker).x, "y": (spared or looker).y}
    resume = rng.choice([{}, *first.west.marks[-3:]]) if rng.random() < 0.5 else None
    timed = [*list(first.west.units)[:8], 900]
    # These two are slow, so they are asked no more often where windows are short.
    pace = min(first.match.content.setup.scenario.window_turns / 5, 1)
    looking = rng.random() < pace
    survey = spared is not None and rng.random() < 0.05 * pace
    for world in worlds:
        if world.chatty:
            confer(world.east)
            world.east.ask("preview", orders=east_orders)
            world.east.order([{"kind": "hold", "unit": 901}] * 50)
            world.east.order(east_orders, ready=True)
        if world.conferring:
            confer(world.west)
            world.west.ask("say", to="all", text="Anyone there?")
        world.west.ask("preview", orders=probes)
        if resume == {} and looking:
            world.west.ask("look", **look)
        if survey:
            world.west.ask("coverage")
        world.west.order(probes)
        world.west.ask("undo", window=world.match.window)
        world.west.order(orders)
        world.west.ask("timetable", units=timed)
        world.west.ask("orders", window=10**6, orders=[])
        if resume is not None:
            world.west.resume(**resume)
        world.west.order([], ready=True)
        if not world.chatty:
            world.east.order(east_orders, ready=True)


def difference(a, b):
    """The first place at which two messages part."""
    if isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys():
        return next((k, difference(a[k], b[k])) for k in reversed(a) if a[k] != b[k])
    if isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        return next(difference(x, y) for x, y in zip(a, b, strict=True) if x != y)
    return a, b


def is_trick(change):
    return hasattr(change, "metres")


def alter(worlds, change, rng):
    """Returns the place and the enemy unit that the change concerns, if any."""
    if not is_trick(change):
        unit = change(worlds[1], rng)
        for world in worlds:
            world.conferring = worlds[1].chatty  # so that West has talk of its own to compare
        return unit and SimpleNamespace(id=unit.id, x=unit.x, y=unit.y)
    seed = rng.random()
    for twin, world in enumerate(worlds):
        stage = change.stage(world, random.Random(seed), change.metres)
        change(stage, twin)
    gunners = [unit.id for unit in stage.gunners]
    manner = {"askers": change.askers, "quiet": change.once is not None}
    return SimpleNamespace(id=STAGED, x=stage.x, y=stage.y, gunners=gunners, **manner)


def compare(scenario, change, seed):
    """Returns how many turns were compared. Raises `LeakError` if West can tell them apart."""
    rng = random.Random(f"{scenario} {change.__name__} {seed}")
    staged = is_trick(change)
    worlds = plain, changed = World(scenario, seed, staged), World(scenario, seed, staged)
    warm = False
    while not warm:
        warm_up(worlds, rng)
        assert not exposed(plain, changed)
        if plain.match.result is not None:
            return 0
        warm = staged or (plain.west.view.turn >= TURNS_BEFORE and plain.west.contacts)
    try:
        spared = alter(worlds, change, rng)
    except NowhereToHideError:
        return 0
    if save_battle(plain.battle) == save_battle(changed.battle):
        assert not staged, "the trick changed nothing"
        return 0  # nothing was hidden to change
    assert staged or plain.west.contacts
    began = compared = plain.west.view.turn
    counted = 0
    while compared < began + TURNS_AFTER and plain.match.result is None:
        for world in worlds:
            world.west.received.clear()
        play_window(worlds, rng, spared)
        if clues := exposed(plain, changed):
            if change in INERT and any(clue.sense != "mark" for clue in clues):
                raise LeakError(f"{change.__name__}, seed {seed}: the battle itself changed")
            break
        if plain.west.received != changed.west.received:
            pairs = zip(plain.west.received, changed.west.received, strict=False)
            differing = [difference(read_reply(a), read_reply(b)) for a, b in pairs if a != b]
            raise LeakError(f"{change.__name__}, seed {seed}, turn {compared}: {differing[:1]}")
        if compared == began and staged:
            assert plain.west.contacts
            if change.shown and not any(c.type for c in around(plain.west, spared)):
                return 0  # something has come between the gunners and the spot
        if not (staged and change.once) or change.once(changed):
            counted += plain.west.view.turn - compared
        compared = plain.west.view.turn
    return counted
