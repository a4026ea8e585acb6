"""Changes to what West has not sensed, for the second of two twin worlds."""

from counterfire_engine.world.scar import CRATER, GAS
from counterfire_engine.world.truth import Missile
from counterfire_engine.world.unit import BURNING, FOAMED, TANGLED, Unit
from support.battles import m
from support.exposure import Clue
from support.ship_clues import shows_within


class NowhereToHideError(Exception):
    pass


def hiding_place(world, rng, force, z=0, senses=("eye", "heat", "radar"), watchers=None):
    """Somewhere on the map that a unit of this force could stand unseen."""
    width, height = (n * world.terrain.cell for n in (world.terrain.width, world.terrain.height))
    reach = 0 if watchers else shows_within(force.kind.spec)
    senses = [sense for sense in senses if sense != "radar" or force.kind.vehicle]
    for _ in range(300):
        x, y = rng.randrange(width // 2, width), rng.randrange(height // 4, height * 3 // 4)
        clues = [Clue(sense, x, y, z, detail=("", None), reach=reach) for sense in senses]
        if force.kind.going.allows(x, y) and not any(
            world.oracle.senses(watchers or world.west.units.values(), clue) for clue in clues
        ):
            return x, y
    raise NowhereToHideError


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
    force = rng.choice([f for f in east.setup.forces[1] if not (f.kind.has_radar or f.reserve)])
    unit = Unit(1, 900, force, 900)
    unit.put(world.terrain, *hiding_place(world, rng, force))
    east.units.append(unit)
    world.battle.trackers[0].follow(unit)
    return unit


def remove_a_hidden_unit(world, rng):
    if unit := hidden_unit(world, rng):
        world.battle.sides[1].units.remove(unit)
        if not unit.kind.orbits:
            world.battle.trackers[0].drop(unit)
        del world.east.units[unit.id]
    return unit


def change_what_no_sensor_reads(world, rng):
    east = world.battle.sides[1]
    east.score += -1 if east.score else 1  # some sides start a point from winning
    for unit in east.units:
        unit.power += 50
        unit.stamina += 1
        for mount in unit.mounts:
            mount.stock[0] += (
                7 if mount.stock[0] else 0
            )  # or it would be loaded in place of another


def scar(world, rng, what, name):
    x, y = hiding_place(world, rng, world.battle.sides[1].setup.forces[1][0], senses=["mark"])
    world.battle.world.scar(what, x, y)
    world.oracle.mark(name, x, y)


def scar_hidden_ground(world, rng):
    scar(world, rng, CRATER, "crater")


def lay_hidden_gas(world, rng):
    scar(world, rng, GAS, "gas")


def fly_a_hidden_missile(world, rng):
    """It runs out of range on its third turn."""
    setup = world.battle.world.setup
    missile = Missile(1, 90, 900, setup.named_weapons["guided-missile"], 0)
    missile.z = setup.rules.missiles.height
    missile.x, missile.y = hiding_place(world, rng, setup.forces[1][0], missile.z, ["missile"])
    missile.to_x, missile.to_y = missile.x, missile.y + m(1000)
    missile.range = m(500)
    world.battle.world.missiles.append(missile)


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
    fly_a_hidden_missile,
    afflict_a_hidden_unit,
    shuffle_the_enemys_roster,
    reorder_the_traces,
    make_the_enemy_fidget,
]

# These alter nothing that the enemy does, so even the dice must fall the same.
INERT = {reorder_the_traces, make_the_enemy_fidget, scar_hidden_ground}
