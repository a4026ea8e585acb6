"""Tiny battles for tests, in metres, played through the engine's real orders and frames."""

import copy
import hashlib
import math
from functools import cache, partial

from pydantic import TypeAdapter

from counterfire import View
from counterfire.orders import (
    carry,
    cease,
    climb,
    cover,
    deploy,
    drop,
    eject,
    emplace,
    face,
    fire,
    hold,
    move,
    posture,
    project,
    radar,
    react,
    refit,
    screen,
    switch,
    tow,
    unmask,
)
from counterfire_engine.battle import open_battle
from counterfire_engine.command.desk import NODES_A_MESSAGE, forecasts, take_orders
from counterfire_engine.command.viewsheds import look
from counterfire_engine.content.library import builtin_catalogue, open_pinned, pin
from counterfire_engine.knowledge.frames import snapshot
from counterfire_engine.movement.routing import Budget
from counterfire_engine.saving.battles import load_battle, save_battle
from counterfire_engine.world.drill import POSTURES
from counterfire_engine.world.traits import device_names, reaction_names
from counterfire_protocol import METRE
from counterfire_protocol.codec import pack, unpack
from counterfire_protocol.longhand import read_frames
from counterfire_protocol.orders import TaggedOrder
from counterfire_protocol.replies import Forecast
from counterfire_protocol.views import Frame, Snapshot

ORDERS = TypeAdapter(list[TaggedOrder])
FRAME = TypeAdapter(Frame)
SNAPSHOT = TypeAdapter(Snapshot)
FORECAST = TypeAdapter(Forecast)

PLAIN = {"width": 100, "height": 40, "cell": 200}  # 20 km by 8, flat and open
FINE = {"width": 40, "height": 20, "cell": 50}  # 2 km by 1

# Changes to the catalogue that take the luck out of a test.
SURE = {"percentile": {"always_hits": 100, "always_misses": 101}}
WILD = {"percentile": {"always_hits": 0, "always_misses": 1}}
DUDS = {"weapons": {"howitzer": {"blast": 0, "damage": "0d10", "table_dice": 1}}}


def m(*metres):
    """Metres in the engine's units: a number, or a point."""
    scaled = tuple(round(value * METRE) for value in metres)
    return scaled if len(scaled) > 1 else scaled[0]


def unit(kind, x, y, **force):
    """A line of a side's forces. Units get ids from 1 in the order given."""
    return {
        "type": kind,
        "callsign": kind.title(),
        "zone": "All",
        "at": [x, y],
        "reactions": [],
        **force,
    }


def scattered(kind, count, south_west, north_east):
    """A side whose units stand at random places in a rectangle."""
    return {
        "zones": {"All": {"south_west": list(south_west), "north_east": list(north_east)}},
        "forces": [
            {"type": kind, "callsign": kind.title(), "zone": "All", "count": count, "reactions": []}
        ],
    }


def ridge(x, height=100, radius=400):
    """A wall of hills from south to north."""
    return {"start": [x, 0], "end": [x, 99_000], "radius": radius, "height": height}


def patch(ground, *points, radius):
    return {"ground": ground, "points": [list(point) for point in points], "radius": radius}


def metres_between(a, b):
    return math.hypot(a.x - b.x, a.y - b.y) / METRE


def share(outcomes):
    """The fraction that are true."""
    outcomes = list(outcomes)
    return sum(outcomes) / len(outcomes)


def merged(table, changes):
    result = copy.deepcopy(table)
    for key, value in changes.items():
        nested = isinstance(value, dict) and isinstance(result.get(key), dict)
        result[key] = merged(result[key], value) if nested else value
    return result


def pinned(*sides, chart=None, catalogue=None, **scenario):
    """A side is a list of units, or a table with `forces` and anything else that a side takes."""
    chart = PLAIN | (chart or {})
    corner = [chart["width"] * chart["cell"], chart["height"] * chart["cell"]]
    zones = {"All": {"south_west": [0, 0], "north_east": corner}}
    tables = [side if isinstance(side, dict) else {"forces": side} for side in sides]
    scenario = {
        "title": "Test",
        "text": "",
        "map": "test",
        "window_turns": 1,
        "turn_limit": 1000,
        "sides": [{"name": f"Side {i}", "zones": zones, **t} for i, t in enumerate(tables)],
        **scenario,
    }
    return _pin(pack([scenario, chart, merged(builtin_catalogue(), catalogue or {})]))


@cache
def _pin(tables):
    return pin("test", *unpack(tables))


setup_of = cache(open_pinned)


def secret_of(seed):
    return hashlib.sha256(str(seed).encode()).digest()


def over_the_wire(value, shape):
    """Every frame that a test sees is checked against the protocol."""
    received = unpack(pack(value))
    shape.validate_python(received, extra="forbid")
    return received


class Side:
    """One side as its player has it: `view` is the SDK's, and `log` holds (turn, event)."""

    def __init__(self, field, number):
        self.field = field
        self.number = number
        self.seat = field.setup.seat_sides.index(number)
        self.log = []
        self.frames = []
        self.view = self.fresh_view()

    @property
    def knowledge(self):
        return self.field.battle.sides[self.number]

    @property
    def units(self):
        return self.view.units

    @property
    def contacts(self):
        return list(self.view.contacts.values())

    def fresh_view(self):
        view = View()
        view.reset(over_the_wire(snapshot(self.knowledge), SNAPSHOT))
        return view

    def try_orders(self, *orders, seat=None):
        """Returns the refusals."""
        seat = self.seat if seat is None else seat
        checked = ORDERS.validate_python(list(orders))
        return take_orders(self.knowledge, seat, checked, {}, Budget(NODES_A_MESSAGE))[1]

    def order(self, *orders):
        assert self.try_orders(*orders) == []

    def preview(self, order):
        checked = ORDERS.validate_python([order])
        (forecast,) = forecasts(self.knowledge, self.seat, checked, {}, Budget(NODES_A_MESSAGE))
        return over_the_wire(forecast, FORECAST)

    def look(self, own, at):
        return look(self.knowledge, self.knowledge.unit(own.id), *at, Budget(NODES_A_MESSAGE))

    def modifiers(self, order):
        return dict(self.preview(order)["fire"]["modifiers"])

    def heard(self, sound):
        """Each report of one kind of sound, as (turn, event)."""
        return [(t, e) for t, e in self.log if e.kind == "heard" and e.sound == sound]

    def events(self, kind):
        return [event for _, event in self.log if event.kind == kind]

    def turns_of(self, kind):
        return [turn for turn, event in self.log if event.kind == kind]


class Field:
    """`Field([unit("howitzer", 1000, 1000)], [...])`. It opens after deployment, at turn 0."""

    def __init__(self, *sides, seed=0, deploying=False, content=None, **scenario):
        self.content = content or pinned(*sides, **scenario)
        self.setup = setup_of(self.content)
        self.secret = secret_of(seed)
        self.battle = open_battle(self.setup, self.secret)
        self.sides = [Side(self, number) for number in range(len(self.battle.sides))]
        self.west, self.east = self.sides[:2]
        self.shells = []  # the truth: turn, side, gun, x, y, impact turn
        self.facts = []
        self.saves = [save_battle(self.battle)]
        if not deploying:
            self.play()

    @property
    def turn(self):
        return self.battle.world.turn

    @property
    def result(self):
        """The winner and the ending, once there is one."""
        outcome = self.battle.outcome
        return outcome and (outcome.winner, outcome.ending)

    def play(self, windows=1):
        for _ in range(windows):
            if self.battle.outcome is not None:
                return
            resolved = self.battle.resolve_window()
            self.facts += unpack(pack(resolved.truth))
            self.shells += [row[1:7] for row in resolved.truth if row[0] == "shell"]
            self.saves.append(save_battle(self.battle, whole=False))
            for side, frames in zip(self.sides, map(read_frames, resolved.frames()), strict=True):
                for frame in frames:
                    side.frames.append(over_the_wire(frame, FRAME))
                    events = side.view.apply(frame)
                    side.log += [(frame["turn"], event) for event in events]

    def restart(self):
        """Load the battle as a server restart does: from a whole save and the changes since."""
        self.saves.append(save_battle(self.battle, whole=False))
        self.battle = load_battle(self.setup, self.secret, *self.saves)
        if len(self.saves) > 8:
            self.saves = [save_battle(self.battle)]


def unusual_orders(own, kind, units, rng):
    usable = reaction_names(kind.reactions)
    return [
        screen(own, on=not own.screen),
        cover(own),
        react(own, *rng.sample(usable, rng.randint(0, len(usable)))),
        tow(own, rng.choice([None, *(unit for unit in units if "gun" in unit.type)])),
        climb(own, m(rng.uniform(0, 600))),
    ]


def vehicle_order(side, own, kind, near, rng):
    """Mostly a shot or a drop from one of its mounts."""
    then = rng.random() < 0.15
    if kind.weapons and rng.random() < 0.55:
        mount = rng.randrange(len(kind.weapons))
        weapon, rounds = kind.weapons[mount].spec, rng.randint(1, 2)
        if kind.weapons[mount].drops:
            return drop(own, rng.choice(weapon.munitions), rounds=rounds, mount=mount, then=then)
        held = sorted(
            (c for c in side.contacts if c.last_turn is None), key=partial(metres_between, own)
        )
        target = rng.choice(held[:3]) if held and rng.random() < 0.9 else near(own, 500)
        flags = {"direct": True, "danger_close": True, "then": then}
        if weapon.firearm:
            flags |= {"mode": rng.choice(weapon.firearm.modes), "aim": rng.randint(0, 2)}
            stocked = zip(weapon.munitions, own.mounts[mount].stock, strict=True)
            flags["munition"] = rng.choice([name for name, left in stocked if left] or [None])
        if weapon.ordnance:
            rounds = rng.choice([1, 4, 9])
            flags["pattern"] = rng.choice([None, "area"]) if weapon.delivery == "bomb" else None
        if weapon.ship:
            flags["link"] = rng.choice([None, None, "pairs", "singly"])
            flags["mode"] = rng.choice([None, "auto"]) if weapon.ship.rate == "auto" else None
        flags["power"] = weapon.settings and rng.randint(*weapon.settings)
        flags["at_mount"] = "surface mount" in getattr(target, "signs", ())
        return fire(own, target, rounds=rounds, mount=mount, **flags)
    armour = kind.spec.protection
    on = rng.random() < 0.7
    chased = rng.choice([own, *side.contacts, *side.units.values()])
    choices = [move(own, near(chased, 200), speed=rng.choice([None, None, m(60)]), then=then)] * 3
    choices += [switch(own, device, on=on) for device in device_names(kind.devices)]
    choices += [screen(own, name, on=on) for name in armour.screens]
    if armour.images:
        choices.append(screen(own, on=True, image=rng.choice([*armour.images, "camouflage"])))
        choices.append(project(own, rng.choice(armour.images) if on else None, near(own, 50)))
    if kind.spec.movement.carries:
        people = [u for u in side.units.values() if not side.knowledge.unit(u.id).kind.vehicle]
        nearest = min(people, key=partial(metres_between, own), default=None)
        choices.append(carry(own, nearest if on else None))
    if kind.soldier:
        choices += [posture(own, rng.choice(POSTURES)), face(own, near(own, 50)), refit(own)]
    if kind.cruise:
        choices.append(climb(own, m(rng.choice([3, 40, 200]))))
    choices.append(rng.choice([cease(own), unmask(own, on=on), unmask(own, on=on), eject(own)]))
    return rng.choice(choices)


def random_orders(side, rng, count=6):
    """Orders of every kind, drawn from the side's view. Some will be refused."""
    units = list(side.units.values())

    def near(thing, metres):
        return tuple(max(0, at + m(rng.uniform(-metres, metres))) for at in (thing.x, thing.y))

    orders = []
    for own in rng.choices(units, k=count) if units else ():
        then = rng.random() < 0.3
        roll = rng.random()
        kind = side.knowledge.unit(own.id).kind
        if (kind.driven or kind.engages) and rng.random() < 0.7:
            orders.append(vehicle_order(side, own, kind, near, rng))
        elif rng.random() < 0.15:
            orders.append(rng.choice(unusual_orders(own, kind, units, rng)))
        elif own.type == "tractor" and roll < 0.5:
            towed = [gun for gun in units if side.knowledge.unit(gun.id).kind.towed]
            orders.append(tow(own, min(towed, key=partial(metres_between, own), default=None)))
        elif own.type == "drone" and roll < 0.4:
            orders.append(climb(own, m(rng.uniform(30, 400))))
        elif side.knowledge.deploying and roll < 0.3:
            orders.append(deploy(own, near(own, 100)))
        elif own.mounts and roll < 0.7:
            target = near(own, 3000)
            if side.contacts and rng.random() < 0.8:
                target = rng.choice(side.contacts)
            rounds = rng.randint(1, 3)
            stocked = zip(kind.weapons[0].spec.munitions, own.mounts[0].stock, strict=True)
            manner = rng.choice(
                [{}] * 4
                + [{"direct": True}, {"together": True}]
                + [{"impact_turn": side.view.turn + rng.randint(1, 16)}]
                + [{"together": True, "spread": [near(own, 3000) for _ in range(rounds - 1)]}]
            )
            munition = rng.choice([name for name, left in stocked if left] or [None])
            flags = {"munition": munition, "danger_close": roll < 0.5, "then": then}
            orders.append(fire(own, target, rounds=rounds, **flags, **manner))
        elif own.type == "radar" and roll < 0.4:
            orders.append(radar(own, on=not own.radar))
        elif roll < 0.9:
            orders.append(move(own, near(own, 600), patrol=rng.random() < 0.2, then=then))
        else:
            orders.append(rng.choice([hold, emplace])(own))
    return orders


def melee(seed):
    """Three sides with every kind of unit and munition, crowded on rough ground."""
    town = patch("buildings", (2000, 2000), radius=2000) | {"density": 8}
    park = patch("road", (2050, 550), radius=400)
    chart = {"width": 40, "height": 40, "cell": 100, "relief": 50, "hill_cells": 16}
    chart |= {"woods_percent": 8, "water_percent": 3, "strips": [town, park]}
    stock = builtin_catalogue()

    def line(kind):
        force = {"type": kind, "callsign": kind, "zone": "All", "replaced_after": 3, "power": 120}
        for mount in stock["units"][kind].get("mounts", ()):
            force["stock"] = dict.fromkeys(stock["weapons"][mount["weapon"]]["munitions"][1:], 3)
        return force

    def side(number):
        x = 1820 + 200 * number
        zones = {
            "All": {"south_west": [0, 0], "north_east": [4000, 4000]},
            "Park": {"south_west": [x, 520], "north_east": [x + 60, 580]},
        }
        parked = [line(kind) | {"zone": "Park"} for kind in ("tractor", "field-gun")]
        others = [kind for kind in stock["units"] if kind not in ("tractor", "field-gun")]
        return {"zones": zones, "forces": parked + [line(kind) for kind in ("howitzer", *others)]}

    # Wide blasts, slow shells, quick orbits and short memories fit it all into a short battle.
    catalogue = {
        "weapons": {"howitzer": {"blast": 90}, "cannon": {"blast": 60}},
        "artillery": {"shell_speed": 1200},
        "tracking": {"forget_turns": 15, "drift_turns": 7},
        "units": {"satellite": {"sensors": {"passes": {"every": 9, "turns": 3}}}},
    }
    return Field(
        *map(side, range(3)),
        chart=chart,
        catalogue=catalogue,
        light=("day", "dusk", "night")[seed % 3],
        objectives=[{"name": "Middle", "at": [2000, 2000], "radius": 900}],
        seed=seed,
        deploying=True,
    )


def brawl(seed):
    """Two sides with every stock design, at close quarters among woods."""
    chart = {"width": 30, "height": 30, "cell": 40, "relief": 8, "woods_percent": 10}
    kinds = [*builtin_catalogue()["designs"], "spotter", "infantry", "radar"]
    lines = [{"type": k, "callsign": k, "zone": "All", "replaced_after": 2} for k in kinds]
    light = ("day", "night")[seed % 2]
    # Thick armour and poor shots make the fights last.
    sturdy = {"damage_table": {"per_coat": 3}, "percentile": {"heavy_weapon": -25}}
    return Field(
        lines, lines, chart=chart, catalogue=sturdy, light=light, seed=seed, deploying=True
    )
