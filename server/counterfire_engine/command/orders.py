"""Checks an order against the side's knowledge, and writes it into the unit's plan."""

from typing import Final, cast

from mypy_extensions import i64

from counterfire_engine.command.aiming import check_target
from counterfire_engine.command.refusal import (
    RefusalError,
    metres,
    too_much_routing,
    unknown_contact,
)
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.movement.routing import Budget, connected, find_route
from counterfire_engine.world.terrain import Terrain
from counterfire_engine.world.unit import (
    NO_CONTACT,
    PLAN,
    RADAR,
    Emplacing,
    Journey,
    Mission,
    Target,
    Task,
    Unit,
)
from counterfire_protocol.orders import Deploy, Fire, Move, Order, Radar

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


def give(side: Knowledge, unit: Unit, order: Order, budget: Budget) -> None:
    """A refused order changes nothing."""
    # The casts are free when compiled, where narrowing on the tag is not.
    kind: str = order["kind"]
    if kind == "deploy":
        _deploy(side, unit, cast(Deploy, order))
        return
    if kind == "radar":
        _switch_radar(unit, cast(Radar, order))
        return
    kept = _plan_to_extend(unit) if order.get("then") else _NOTHING
    task: Task | None = None
    if kind == "move":
        task = _journey(unit, kept, cast(Move, order), budget)
    elif kind == "fire":
        task = _mission(side, unit, kept, cast(Fire, order))
    elif kind == "emplace":
        _require_gun(unit)
        task = Emplacing()
    if kept is _NOTHING:
        unit.plan.clear()
    if task is not None:
        unit.plan.append(task)
    unit.news |= PLAN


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
    unit.put(side.setup.terrain, x, y)
    unit.plan = []
    unit.news |= PLAN


def _switch_radar(unit: Unit, order: Radar) -> None:
    if not unit.kind.has_radar:
        raise RefusalError("not_equipped", f"{unit.name()} has no radar. Pick a unit that has one.")
    if order["on"] and unit.power < unit.kind.radar_draw:
        raise RefusalError("no_power", f"{unit.name()} has no power left. Use another radar.")
    unit.radar_on = order["on"]
    unit.news |= RADAR


def _journey(unit: Unit, plan: list[Task], order: Move, budget: Budget) -> Journey:
    x: i64 = order["x"]
    y: i64 = order["y"]
    _require_footing(unit, x, y)
    from_x, from_y = _end_of(unit, plan)
    going = unit.kind.going
    route = find_route(going, from_x, from_y, x, y, unit.lane, budget)
    if len(route) == 0 and not connected(going, from_x, from_y, x, y):
        raise RefusalError(
            "unreachable",
            f"Ground that {unit.name()} cannot cross cuts that place off. Pick another.",
        )
    if len(route) == 0:
        raise too_much_routing()
    return Journey(route, order.get("patrol", False))


def _mission(side: Knowledge, unit: Unit, plan: list[Task], order: Fire) -> Mission:
    _require_gun(unit)
    mount: i64 = order.get("mount", 0)
    if mount >= len(unit.mounts):
        raise RefusalError(
            "not_equipped",
            f"{unit.name()} has no mount {mount}. Its last is {len(unit.mounts) - 1}.",
        )
    if unit.force.level == 0:
        raise RefusalError(
            "untrained", f"The crew of {unit.name()} has no artillery skill. Use another gun."
        )
    rounds: i64 = order.get("rounds", 1)
    spare = unit.mounts[mount].ammo
    for task in plan:
        if isinstance(task, Mission) and task.mount == mount:
            spare -= task.rounds
    if rounds > spare:
        advice = f"Ask for {spare} or fewer." if spare else "Use another gun."
        raise RefusalError(
            "no_ammunition", f"{unit.name()} has too few rounds to spare for that. {advice}"
        )
    mission = Mission(_target(side, order), rounds, mount, order.get("danger_close", False))
    x, y = _end_of(unit, plan)
    mission.target = check_target(side, unit, mission, x, y)
    return mission


def _target(side: Knowledge, order: Fire) -> Target:
    if "contact" in order and "x" not in order and "y" not in order:
        if order["contact"] == NO_CONTACT:
            raise unknown_contact(NO_CONTACT)
        return Target(order["contact"], 0, 0)
    if "contact" in order or "x" not in order or "y" not in order:
        raise RefusalError("no_target", "Give either a contact, or both x and y.")
    _require_on_map(side.setup.terrain, order["x"], order["y"])
    return Target(NO_CONTACT, order["x"], order["y"])


def _require_gun(unit: Unit) -> None:
    if not unit.mounts:
        raise RefusalError("not_equipped", f"{unit.name()} has no gun. Pick a unit that has one.")


def _require_on_map(terrain: Terrain, x: i64, y: i64) -> None:
    if not terrain.holds(x, y):
        raise RefusalError(
            "off_map",
            f"That is off the map. Stay within {metres(terrain.width * terrain.cell)} east and "
            f"{metres(terrain.height * terrain.cell)} north of its south-west corner.",
        )


def _require_footing(unit: Unit, x: i64, y: i64) -> None:
    going = unit.kind.going
    terrain = going.terrain
    _require_on_map(terrain, x, y)
    if not going.allows(x, y):
        ground = terrain.names[terrain.ground[terrain.cell_at(x, y)]]
        obstacle = "climb a slope that steep" if ground in going.grounds else f"enter {ground}"
        raise RefusalError(
            "impassable", f"{unit.name()} cannot {obstacle}. Pick a place beside it."
        )
