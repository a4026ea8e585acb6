"""Twin worlds: two matches that differ only in what West has not sensed send West the same bytes.

Both are played through the server's own messages. An oracle that shares no code with sensing,
only the line of sight, says how long the difference stays hidden.
"""

import math
import random
from functools import cache
from types import SimpleNamespace

from counterfire import View
from counterfire.orders import fire, move
from counterfire_engine.content.library import pin_builtin
from counterfire_engine.saving.battles import save_battle
from counterfire_engine.sensing.tracker import Trace
from counterfire_engine.world.scar import CRATER, GAS
from counterfire_engine.world.terrain import Viewpoint
from counterfire_engine.world.unit import BURNING, FOAMED, TANGLED, Unit
from counterfire_protocol import VERSION
from counterfire_protocol.codec import pack, unpack
from counterfire_server.matches.offline import Table
from counterfire_server.matches.seats import fingerprint
from counterfire_server.matches.terms import Content
from support.battles import m, random_orders, secret_of

TURNS_BEFORE = 10
TURNS_AFTER = 25
FARTHEST_SIGHT = m(6000)
FROM_ORBIT = m(2500)
ENGINES = m(2000)
MAST = m(12)


class LeakError(AssertionError):
    pass


@cache
def content(scenario):
    return Content(pin_builtin(scenario))


class Client:
    def __init__(self, table, seat):
        self.table = table
        self.knowledge = table.match.sides[table.match.seats[seat].side]
        self.received = []
        self.view = View()
        self.turns = []  # after each frame: where its units stood, and the frame's events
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

    def ask(self, kind, **fields):
        self.last_id += 1
        self.table.deliver(self, pack({"type": kind, "id": self.last_id, **fields}))

    def order(self, orders, **fields):
        self.ask("orders", window=self.table.match.window, orders=orders, **fields)

    def resume(self, **fields):
        self.ask("resume", v=VERSION, token=f"token {self.seat}", **fields)

    def send(self, messages):
        for data in messages:
            self.received.append(data)
            message = unpack(data)
            if message["type"] == "welcome":
                self.view.reset(message["snapshot"])
            elif message["type"] == "window":
                self.marks.append({"window": message["window"], "mark": message["mark"]})
                for frame in message["frames"]:
                    events = self.view.apply(frame)
                    units = [
                        (u.id, u.z, u.x, u.y, (u.type, u.stance, u.prone), u.radar)
                        for u in self.units.values()
                    ]
                    moved = {step[0] for step in frame.get("moves", ())}
                    moved |= {event.unit for event in events if event.kind == "reinforced"}
                    self.turns.append((units, moved, events))

    def dismiss(self, reason):
        assert reason.code == "replaced"


class World:
    def __init__(self, scenario, seed):
        self.table = Table(content(scenario), secret_of(seed))
        self.match = self.table.match
        self.battle = self.match.battle
        self.terrain = self.match.content.setup.terrain
        self.west, self.east = Client(self.table, 0), Client(self.table, 1)
        self.marks_on_ground = []
        self.chatty = False

    def out_of_sight(self, watchers, x, y, z=0):
        target = Viewpoint().stand(self.terrain, x, y, z + MAST)
        return not any(
            math.dist((x, y), at) <= (FROM_ORBIT if height > m(10_000) else FARTHEST_SIGHT)
            and self.terrain.clear(
                Viewpoint().stand(self.terrain, *at, height + MAST), target, None
            )
            for *at, height in watchers
        )

    def hidden(self, x, y):
        return self.out_of_sight([(u.x, u.y, u.z) for u in self.west.units.values()], x, y)

    def exposure(self):
        """Everything that any of West's sensors might have reached since this was last called."""
        truth = self.match.journal.recent_windows()[-1].truth
        exposed = [self.match.result, [row[1:7] for row in truth if row[0] == "shell"]]
        for (own, _, _), (enemy, moved, events) in zip(
            self.west.turns, self.east.turns, strict=True
        ):
            watchers = [(x, y, z) for _, z, x, y, _, _ in own]
            self.marks_on_ground += [(e.x, e.y) for e in events if e.kind == "lost"]
            fired = {event.unit for event in events if event.kind == "shot"}
            for unit in sorted(enemy):
                unit_id, z, x, y, _, radar = unit
                heard = unit_id in moved and any(
                    math.dist((x, y), at[:2]) <= ENGINES for at in watchers
                )
                if radar or heard or unit_id in fired or not self.out_of_sight(watchers, x, y, z):
                    exposed.append((unit, unit_id in moved))
            exposed += [
                at for at in sorted(self.marks_on_ground) if not self.out_of_sight(watchers, *at)
            ]
        self.west.turns.clear()
        self.east.turns.clear()
        exposed[1] = sorted(exposed[1])
        return exposed


def hiding_place(world, rng, force):
    """Somewhere on the map that a unit of this force could stand unseen."""
    size = world.terrain.width * world.terrain.cell
    while True:
        x, y = rng.randrange(size // 2, size), rng.randrange(size // 4, size * 3 // 4)
        if force.kind.going.allows(x, y) and world.hidden(x, y):
            return x, y


def hidden_unit(world, rng):
    traced = {t.unit.id for t in world.battle.trackers[0].traces if t.contact is not None}
    quiet = [u for u in world.battle.sides[1].units if not u.radar_on and u.id not in traced]
    return rng.choice(quiet) if quiet else None


# Each change alters the second world, and returns the enemy unit that it concerns, if any.


def move_a_hidden_unit(world, rng):
    if unit := hidden_unit(world, rng):
        unit.plan.clear()
        unit.put(world.terrain, *hiding_place(world, rng, unit.force))
    return unit


def add_a_hidden_unit(world, rng):
    east = world.battle.sides[1]
    force = rng.choice([f for f in east.setup.forces[1] if not f.kind.has_radar])
    unit = Unit(1, 900, force, 900)
    unit.put(world.terrain, *hiding_place(world, rng, force))
    east.units.append(unit)
    world.battle.trackers[0].traces.append(Trace(unit))
    return unit


def remove_a_hidden_unit(world, rng):
    if unit := hidden_unit(world, rng):
        world.battle.sides[1].units.remove(unit)
        tracker = world.battle.trackers[0]
        tracker.traces = [trace for trace in tracker.traces if trace.unit is not unit]
        del world.east.units[unit.id]
    return unit


def change_what_no_sensor_reads(world, rng):
    east = world.battle.sides[1]
    east.score += 1
    for unit in east.units:
        unit.power += 50
        unit.stamina += 1
        for mount in unit.mounts:
            mount.stock[0] += 7


def scar_hidden_ground(world, rng):
    x, y = hiding_place(world, rng, world.battle.sides[1].setup.forces[1][0])
    world.battle.world.scar(CRATER, x, y)
    world.marks_on_ground.append((x, y))


def lay_hidden_gas(world, rng):
    x, y = hiding_place(world, rng, world.battle.sides[1].setup.forces[1][0])
    world.battle.world.scar(GAS, x, y)
    world.marks_on_ground.append((x, y))


def afflict_a_hidden_unit(world, rng):
    if unit := hidden_unit(world, rng):
        unit.afflict(rng.choice([TANGLED, FOAMED, BURNING]), world.battle.world.turn + 9)
        unit.set_prone(unit.kind.can_duck)
    return unit


def shuffle_the_enemys_roster(world, rng):
    world.battle.sides[1].units.reverse()
    world.battle.trackers[0].traces.reverse()


def reorder_the_traces(world, rng):
    world.battle.trackers[0].traces.reverse()


def make_the_enemy_fidget(world, rng):
    world.chatty = True
    world.battle.sides[1].units[0].power += 1


CHANGES = [
    move_a_hidden_unit,
    add_a_hidden_unit,
    remove_a_hidden_unit,
    change_what_no_sensor_reads,
    scar_hidden_ground,
    lay_hidden_gas,
    afflict_a_hidden_unit,
    shuffle_the_enemys_roster,
    reorder_the_traces,
    make_the_enemy_fidget,
]

# These alter nothing that the enemy does, so even the dice must fall the same.
INERT = {reorder_the_traces, make_the_enemy_fidget, scar_hidden_ground}


def play_window(worlds, rng, spared=None):
    """The same messages go to each world. They are drawn from the first."""
    first = worlds[0]
    orders = random_orders(first.west, rng)
    east_orders = [
        o for o in random_orders(first.east, rng) if not spared or o["unit"] != spared.id
    ]
    probes = random_orders(first.west, rng, 2) + [{"kind": "hold", "unit": 900}, {"kind": "march"}]
    if spared:  # ask about the very spot, go there, and shell it
        for own in list(first.west.units.values())[:7]:
            probes += [move(own, (spared.x, spared.y)), fire(own, (spared.x, spared.y))]
        orders += rng.sample(probes, 3)
    looker = rng.choice(list(first.west.units.values()))
    look = {"unit": looker.id, "x": (spared or looker).x, "y": (spared or looker).y}
    resume = rng.choice([{}, *first.west.marks[-3:]]) if rng.random() < 0.5 else None
    timed = [*list(first.west.units)[:8], 900]
    survey = spared is not None and rng.random() < 0.05
    for world in worlds:
        if world.chatty:
            world.east.ask("preview", orders=east_orders)
            world.east.order([{"kind": "hold", "unit": 901}] * 50)
            world.east.order(east_orders, ready=True)
        world.west.ask("preview", orders=probes)
        if resume == {}:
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


def compare(scenario, change, seed):
    """Returns how many turns were compared. Raises `LeakError` if West can tell them apart."""
    rng = random.Random(f"{scenario} {change.__name__} {seed}")
    worlds = plain, changed = World(scenario, seed), World(scenario, seed)
    while plain.west.view.turn < TURNS_BEFORE or not plain.west.contacts:
        play_window(worlds, rng)
        assert plain.exposure() == changed.exposure()
    unit = change(changed, rng)
    if save_battle(plain.battle) == save_battle(changed.battle):
        return 0  # nothing was hidden to change
    assert plain.west.contacts
    spared = unit and SimpleNamespace(id=unit.id, x=unit.x, y=unit.y)
    began = compared = plain.west.view.turn
    while compared < began + TURNS_AFTER and plain.match.result is None:
        for world in worlds:
            world.west.received.clear()
        play_window(worlds, rng, spared)
        if plain.exposure() != changed.exposure():
            if change in INERT:
                raise LeakError(f"{change.__name__}, seed {seed}: the battle itself changed")
            break
        if plain.west.received != changed.west.received:
            pairs = zip(plain.west.received, changed.west.received, strict=False)
            differing = [difference(unpack(a), unpack(b)) for a, b in pairs if a != b]
            raise LeakError(f"{change.__name__}, seed {seed}, turn {compared}: {differing[:1]}")
        compared = plain.west.view.turn
    return compared - began
