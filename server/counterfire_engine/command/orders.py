"""Checks an order against the side's knowledge, and writes it into the unit's plan."""

from typing import Final, cast

from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.command.hitches import require_way_off, unhitch
from counterfire_engine.command.mining import require_room
from counterfire_engine.command.missions import drop_for, mission_for
from counterfire_engine.command.mounts import cease
from counterfire_engine.command.refusal import (
    RefusalError,
    require_gun,
    require_on_map,
    too_much_routing,
)
from counterfire_engine.command.switches import switch
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.movement.routing import Budget, connected, find_route, nearest_reachable
from counterfire_engine.world.drill import PRONE
from counterfire_engine.world.geometry import bearing, clamp, onward
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import BOMB, CHARGE
from counterfire_engine.world.unit import (
    DRILL,
    MOUNTS,
    PLAN,
    Emplacing,
    Journey,
    Mission,
    Target,
    Task,
    Unit,
)
from counterfire_protocol.errors import RefusalCode
from counterfire_protocol.orders import Deploy, Drop, Fire, Move, Order

MAX_TASKS: Final = 12

_NOTHING: Final[list[Task]] = []


def commanded(side: Knowledge, seat: i64, unit_id: i64) -> Unit:
    unit = side.unit(unit_id)
    if unit is None or side.defeated:
        raise RefusalError(
            "unknown_unit", f"Your side has no unit {unit_id} in the fight. Pick one that it has."
        )
    if unit.force.seat != seat:
        raise RefusalError("not_yours", f"A team-mate commands {unit.name()}. Pick your own unit.")
    return unit


def give(side: Knowledge, unit: Unit, order: Order, budget: Budget) -> Task | None:
    """Returns the task that it makes, if any. A refused order changes nothing."""
    # The casts are free when compiled, where narrowing on the tag is not.
    kind: str = order["kind"]
    if kind == "deploy":
        _deploy(side, unit, cast(Deploy, order))
        return None
    if kind not in ("move", "fire", "drop", "emplace", "hold", "cover"):
        switch(side, unit, order)
        return None
    if unit.towed_by and kind != "hold":
        require_way_off(side, unit)
    kept = _plan_to_extend(unit) if order.get("then") else _NOTHING
    task: Task | None = None
    if kind == "move":
        task = _journey(unit, kept, cast(Move, order), budget)
    elif kind in ("fire", "drop"):
        x, y = _end_of(unit, kept)
        if kind == "fire":
            task = mission_for(side, unit, kept, cast(Fire, order), x, y)
        else:
            task = drop_for(side, unit, kept, cast(Drop, order))
        if task.engaged:
            _engage(side, unit, task, kept, x, y, budget)
            return task
    elif kind == "emplace":
        require_gun(unit)
        if not unit.kind.emplaces:
            raise RefusalError("not_equipped", f"{unit.name()} fires without emplacing.")
        task = Emplacing()
    elif kind == "cover":
        if not unit.kind.can_duck:
            raise RefusalError("not_equipped", f"Nobody in {unit.name()} can lie down. Move it.")
        if unit.absent:
            unhitch(unit)
        if unit.drill is None:
            unit.set_prone(True)
        else:  # it pays for getting down with its actions
            unit.drill.wanted = PRONE
            unit.news |= DRILL
    else:
        for mount in unit.mounts:
            cease(unit, mount)
    if task is None:
        if kept is _NOTHING:
            unit.plan.clear()
    else:
        _plan(unit, task, kept is _NOTHING)
    if kept is _NOTHING and not unit.kind.driven:
        unit.speed = 0
    unit.news |= PLAN
    return task


def _plan(unit: Unit, task: Task, instead: bool) -> None:
    if instead and len(unit.plan) == 1:
        unit.plan[0] = task  # clearing the list would give up its memory
    else:
        if instead:
            unit.plan.clear()
        unit.plan.append(task)
    if unit.towed_by:
        unhitch(unit)


def _engage(
    side: Knowledge, unit: Unit, mission: Mission, kept: list[Task], x: i64, y: i64, budget: Budget
) -> None:
    """The mount takes the mission now, or when the plan so far ends at `x`, `y`."""
    mount = unit.mounts[mission.mount]
    later = kept is not _NOTHING
    way: Journey | None = None
    if mount.weapon.delivery == BOMB:
        way = _bombing_run(side.setup, x, y, mission.target)
    elif mount.weapon.delivery == CHARGE:
        walk: Move = {"kind": "move", "unit": unit.id, "x": mission.target.x, "y": mission.target.y}
        way = _journey(unit, kept, walk, budget)
    if unit.absent:
        unhitch(unit)
    if later:
        unit.plan.append(mission)
    else:
        mount.mission = mission
        if unit.drill is not None and unit.drill.aimed:
            unit.drill.aimed = 0
            unit.news |= DRILL
    if way is not None:
        if not later:
            unit.plan.clear()
        unit.plan.append(way)
    unit.news |= MOUNTS | PLAN


def _bombing_run(setup: Setup, x: i64, y: i64, target: Target) -> Journey:
    """Over the target and some way on, so that the bomber does not slow to a hover above it."""
    terrain = setup.terrain
    east = terrain.width * terrain.cell - 1
    north = terrain.height * terrain.cell - 1
    over_x = clamp(target.x, 0, east)
    over_y = clamp(target.y, 0, north)
    heading = bearing(over_x - x, over_y - y)
    on_x, on_y = onward(over_x, over_y, heading, setup.rules.gunnery.run_on)
    route = [x, y, over_x, over_y, clamp(on_x, 0, east), clamp(on_y, 0, north)]
    return Journey(vec[i64](route), False)


def _plan_to_extend(unit: Unit) -> list[Task]:
    if len(unit.plan) >= MAX_TASKS:
        raise RefusalError(
            "plan_full",
            f"{unit.name()} already has {MAX_TASKS} steps planned. Replace its plan, or wait.",
        )
    last = unit.plan[-1] if unit.plan else None
    if isinstance(last, Journey) and last.patrol:
        raise RefusalError(
            "endless_plan", f"{unit.name()} is on a patrol, which never ends. Replace its plan."
        )
    return unit.plan


def _end_of(unit: Unit, plan: list[Task]) -> tuple[i64, i64]:
    x = unit.x
    y = unit.y
    for task in plan:
        if isinstance(task, Journey):
            x = task.route[-2]
            y = task.route[-1]
    return x, y


def _deploy(side: Knowledge, unit: Unit, order: Deploy) -> None:
    if not side.deploying:
        raise RefusalError("deployment_over", "Deployment is over. Give a move order instead.")
    x: i64 = order["x"]
    y: i64 = order["y"]
    zone = unit.force.zone
    if not zone.holds(x, y):
        raise RefusalError("outside_zone", f"Place {unit.name()} inside its zone, {zone.name}.")
    _require_footing(unit, x, y)
    if unit.kind.minefield and unit.kind.ship is not None:
        require_room(side, unit, side.setup.terrain.cell_at(x, y))
    unit.take_post(side.setup.terrain, x, y)
    unit.plan = []
    for gun in side.units:
        if unit.id in (gun.id, gun.towed_by) and gun.towed_by and side.unit(unit.id) is unit:
            unhitch(gun)
    unit.news |= PLAN


def _journey(unit: Unit, plan: list[Task], order: Move, budget: Budget) -> Journey:
    x: i64 = order["x"]
    y: i64 = order["y"]
    if unit.top_speed == 0:
        code: RefusalCode = "disabled" if unit.kind.speed else "not_equipped"
        raise RefusalError(code, f"{unit.name()} cannot move. Pick a unit that can.")
    if "speed" in order and not unit.kind.faces:
        raise RefusalError("not_equipped", f"{unit.name()} has only one pace. Leave `speed` out.")
    from_x, from_y = _end_of(unit, plan)
    going = unit.kind.going
    if order.get("near"):
        if budget.nodes <= 0:
            raise too_much_routing()
        x, y = nearest_reachable(going, from_x, from_y, x, y, budget)
    _require_footing(unit, x, y)
    if unit.kind.has_carriage and not plan and not going.allows(from_x, from_y):
        raise RefusalError("impassable", f"{unit.name()} cannot move on this ground. Tow it out.")
    route = find_route(going, from_x, from_y, x, y, unit.lane, budget)
    if len(route) == 0 and not connected(going, from_x, from_y, x, y):
        raise RefusalError(
            "unreachable",
            f"Ground that {unit.name()} cannot cross cuts that place off. Pick another.",
        )
    if len(route) == 0:
        raise too_much_routing()
    journey = Journey(route, order.get("patrol", False))
    if unit.kind.faces:
        journey.speed = order.get("speed", 0)
    return journey


def _require_footing(unit: Unit, x: i64, y: i64) -> None:
    going = unit.kind.going
    terrain = going.terrain
    require_on_map(terrain, x, y)
    if not going.allows(x, y):
        ground = terrain.names[terrain.ground[terrain.cell_at(x, y)]]
        obstacle = "climb a slope that steep" if ground in going.grounds else f"enter {ground}"
        raise RefusalError(
            "impassable", f"{unit.name()} cannot {obstacle}. Pick a place beside it."
        )
