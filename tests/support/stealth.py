"""Tricks with soldiers, launchers and minefields, staged as those in `tricks` are."""

import math
from functools import partial

from librt.vecs import vec
from mypy_extensions import i64

from counterfire import View
from counterfire_engine.knowledge.contact import IDENTIFIED
from counterfire_engine.knowledge.frames import snapshot
from counterfire_engine.world.area import Area
from counterfire_engine.world.drill import PRONE
from counterfire_engine.world.traits import FIRE_AT_WILL, LOW_GAS, ONE_HANDED, REPEATER, SIGHTS
from counterfire_engine.world.unit import NO_CONTACT, Journey, Mission, Target
from support import tricks
from support.battles import m
from support.changes import NowhereToHideError, hiding_place
from support.tricks import STAGED

trick = partial(tricks.trick, askers=1)  # a long walk is slow to preview


def snapshot_view(side):
    view = View()
    view.reset(snapshot(side))
    return view


def out_of_reach(stage, metres):
    """Moves the spot out of sight, and this far from all of West."""
    force = stage.gunners[0].force
    west = snapshot_view(stage.battle.sides[0]).units.values()
    for _ in range(20):
        x, y = hiding_place(stage.world, stage.rng, force, senses=["eye", "mark"], watchers=west)
        far = all(math.dist((x, y), (u.x, u.y)) > m(metres) for u in west)
        if far and stage.setup.terrain.holds(x + m(250), y + m(250)):
            stage.x, stage.y = x, y
            return
    raise NowhereToHideError


def fire_on(unit, x, y, rounds, mount=0):
    mission = Mission(Target(NO_CONTACT, x, y), rounds, mount, True)
    mission.direct = mission.engaged = True
    mission.munition = next(i for i, left in enumerate(list(unit.mounts[mount].stock)) if left)
    unit.mounts[mount].mission = mission
    return mission


def quiet_sniper(stage):
    sniper = stage.put("sniper", still=True)
    sniper.running = LOW_GAS | SIGHTS
    sniper.drill.low_gas = sniper.drill.sighted = True
    return sniper


def facts(world, kind):
    return [row for row in world.oracle.facts if row[0] == kind]


@trick(150, shown=True)
def one_soldiers_kit_for_another(stage, twin):
    soldier = stage.put("sapper" if twin else "guard")
    soldier.running = SIGHTS | ONE_HANDED if twin else 0
    stage.battle.sides[1].alert_until = 99 if twin else -1


@trick(300)
def one_hidden_stance_for_another(stage, twin):
    out_of_reach(stage, 0)
    soldier = stage.put("sniper" if twin else "grenadier", still=True)
    if twin:
        soldier.drill.wanted = PRONE
        soldier.running = SIGHTS | LOW_GAS | REPEATER
        soldier.heading = 1800


@trick(300, once=lambda world: any(row[3] == STAGED for row in facts(world, "shell")))
def a_suppressed_shot_out_of_earshot(stage, twin):
    out_of_reach(stage, 500)
    sniper = quiet_sniper(stage)
    if twin:
        fire_on(sniper, stage.x + m(30), stage.y, 20)


@trick(300, once=lambda world: world.oracle.ghosts.dead)
def a_sentry_killed_unawares_for_one_that_lives(stage, twin):
    out_of_reach(stage, 500)
    sniper = quiet_sniper(stage)
    stage.enter(0, "sleeper", stage.x + m(30), stage.y).stamina = 4
    sniper.optics = sniper.kind.optics
    if twin:
        sniper.reactions = FIRE_AT_WILL


@trick(900)
def a_minefield_for_clear_ground(stage, twin):
    if twin:
        stage.put("pressure-mines", still=True)


@trick(900)
def a_minefield_safely_crossed_for_none(stage, twin):
    walker = stage.enter(0, "sleeper", stage.x, stage.y)
    walker.plan.append(Journey(vec[i64]([stage.x, stage.y, stage.x + m(60), stage.y]), True))
    if twin:
        stage.put("motion-mines", still=True)


@trick(300, once=lambda world: world.oracle.ghosts.dead)
def an_own_minefield_lifted_out_of_sight(stage, twin):
    out_of_reach(stage, 0)
    stage.enter(0, "pressure-mines", stage.x, stage.y)
    sapper = stage.put("sapper", still=True)
    sapper.optics = sapper.kind.optics
    if twin:
        tracker = stage.battle.trackers[1]
        found = tracker.hold(tracker.traces[-1], IDENTIFIED, 0)
        tracker.number_contacts(stage.battle.world)
        fire_on(sapper, stage.x, stage.y, 9, mount=2).target.contact = found.id


@trick(400, shown=True)
def one_launchers_load_for_another(stage, twin):
    mount = {"kind": "turret", "weapons": ["missile-launcher"]}
    if twin:
        mount["launcher"] = {"volley": "committed", "rate": 9, "damage": 1, "ammunition": 1}
        mount["ammunition"] = {"missile-launcher": {"torpedo": 9}}
    stage.put({"name": "Lance", "chassis": "explorer", "mounts": [mount]})
    missile = stage.launch("missile-launcher", 1)
    missile.speed = m(300)
    if twin:
        missile.munition, missile.count, missile.pips = 3, 9, 12
        missile.area = Area(900, m(30), m(30), m(10))


@trick(300, once=lambda world: any(row[8] == "missile" for row in facts(world, "shell")))
def a_far_barrage_on_an_own_minefield_that_a_car_trips(stage, twin):
    out_of_reach(stage, 6500)
    stage.enter(0, "motion-mines", stage.x, stage.y)
    battery = stage.put("rocket-battery", north=m(200), still=True)
    car = stage.put("groundcar", STAGED + 1, still=True)
    if twin:
        fire_on(battery, stage.x, stage.y, 25)
        car.plan.append(Journey(vec[i64]([car.x, car.y, car.x + m(40), car.y]), True))
