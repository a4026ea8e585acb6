"""Checks a fire order, and makes a mission of it."""

from librt.vecs import append
from mypy_extensions import i64

from counterfire_engine.command.aiming import check_target, locate
from counterfire_engine.command.lines import require_line
from counterfire_engine.command.loading import fuse_for, is_trained, load
from counterfire_engine.command.mounts import require_working
from counterfire_engine.command.refusal import (
    RefusalError,
    require_mount,
    require_on_map,
    unknown_contact,
)
from counterfire_engine.knowledge.contact import HELD, Contact
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.world.traits import BOMB, D20, GUN, MISSILE, SURFACE_MOUNT, Weapon
from counterfire_engine.world.unit import EARLIEST, IN_TURN, NO_CONTACT, Mission, Target, Task, Unit
from counterfire_protocol.orders import Drop, Fire


def mission_for(
    side: Knowledge, gun: Unit, plan: list[Task], order: Fire, x: i64, y: i64
) -> Mission:
    """It is to be fired from `x`, `y`, once the plan is done."""
    mount: i64 = order.get("mount", 0)
    weapon = require_mount(gun, mount).weapon
    if weapon.drops:
        title = weapon.title
        raise RefusalError("not_equipped", f"The {title} is not aimed. Give it a drop order.")
    target = _target(side, order)
    mission = Mission(target, order.get("rounds", 1), mount, order.get("danger_close", False))
    contact = side.contact(target.contact)
    in_the_air = gun.kind.cruise > 0 or (contact is not None and contact.z > 0)
    mission.direct = weapon.max_range == 0 or in_the_air
    if "munition" in order:
        mission.munition = _munition(gun, weapon, order["munition"])
    if order.get("direct") and not mission.direct:
        if weapon.direct_range == 0:
            raise RefusalError("not_equipped", f"{gun.name()} can only fire indirectly.")
        mission.direct = True
    if not is_trained(gun, weapon, mission.direct):
        skill = "artillery skill" if weapon.max_range else "skill with that weapon"
        raise RefusalError(
            "untrained", f"The crew of {gun.name()} has no {skill}. Use another gun."
        )
    load(side.setup, gun.mounts[mount], mission, order, contact)
    mission.engaged = mission.direct and gun.kind.engages
    if mission.engaged or "power" in order or "at_mount" in order:
        _set_sights(gun, weapon, mission, order, contact)
    _require_rounds(gun, plan, mission)
    if gun.screen_on or gun.kind.engages:
        require_working(side, gun, mission, side.turn + 1)
    if order.get("together") or "impact_turn" in order or "spread" in order:
        _time(side, gun, mission, order, x, y)
    if mission.engaged:  # whether it will ever get its chance is for a preview to find
        at = locate(side, target)
        lost = contact is not None and contact.last_turn != HELD
        guess = lost and weapon.family == D20 and weapon.delivery == GUN
        mission.target = Target(NO_CONTACT, at.x, at.y) if guess else at
        return mission
    mission.target = check_target(side, gun, mission, target, x, y)
    if mission.direct:
        require_line(side, gun, x, y, mission.target)
    return mission


def drop_for(side: Knowledge, unit: Unit, plan: list[Task], order: Drop) -> Mission:
    droppers = [i for i, mount in enumerate(list(unit.mounts)) if mount.weapon.drops]
    if not droppers:
        raise RefusalError("not_equipped", f"{unit.name()} has no minedropper or sprayer.")
    holding = [i for i in droppers if order.get("munition") in unit.mounts[i].weapon.spec.munitions]
    index: i64 = order.get("mount", (holding or droppers)[0])
    mount = require_mount(unit, index)
    if not mount.weapon.drops:
        raise RefusalError("not_equipped", f"Mount {index} drops nothing. Use {droppers[0]}.")
    mission = Mission(Target(NO_CONTACT, unit.x, unit.y), order.get("rounds", 1), index, False)
    mission.direct = mission.engaged = True
    if "munition" in order:
        mission.munition = _munition(unit, mount.weapon, order["munition"])
    else:
        mission.munition = next((i for i, left in enumerate(list(mount.stock)) if left), 0)
    if mount.weapon.rounds[mission.munition].lays is None:
        if "size" in order or "ships" in order:
            raise RefusalError("not_equipped", "Only a ship's mines take conditions.")
    elif not side.setup.space:
        raise RefusalError("not_equipped", "A ship's mines can be laid only in space.")
    mission.fuse = fuse_for(order)
    _require_rounds(unit, plan, mission)
    require_working(side, unit, mission, side.turn + 1)
    return mission


def _set_sights(
    gun: Unit, weapon: Weapon, mission: Mission, order: Fire, contact: Contact | None
) -> None:
    title = weapon.title
    settings = weapon.spec.settings
    if settings is not None:
        mission.power = order.get("power", settings[1])
        if not settings[0] <= mission.power <= settings[1]:
            text = f"Set the {title} to a power from {settings[0]} to {settings[1]}."
            raise RefusalError("no_power", text)
    elif "power" in order:
        raise RefusalError("not_equipped", f"The {title} has no power setting. Leave it out.")
    if weapon.delivery == MISSILE and not weapon.launched and mission.target.contact == NO_CONTACT:
        raise RefusalError("no_target", f"The {title} needs a contact to fly at.")
    if weapon.delivery == BOMB and gun.z == 0:
        raise RefusalError("not_equipped", f"{gun.name()} cannot drop bombs from the ground.")
    if not weapon.spec.anti_air and contact is not None and contact.z > 0:
        raise RefusalError("not_equipped", f"The {title} cannot be used against aircraft.")
    mission.at_mount = order.get("at_mount", False)
    if mission.at_mount and (not mission.engaged or weapon.delivery != GUN or weapon.family):
        raise RefusalError("not_equipped", "Only a vehicle's gun, fired directly, aims so finely.")
    if mission.at_mount and (contact is None or not contact.signs & SURFACE_MOUNT):
        raise RefusalError("no_target", "No surface mount has been seen on that target.")


def _time(side: Knowledge, gun: Unit, mission: Mission, order: Fire, x: i64, y: i64) -> None:
    limit = side.setup.turn_limit
    if order.get("impact_turn", 0) > limit:
        raise RefusalError("too_late", f"The battle ends on turn {limit}. Pick an earlier one.")
    if order.get("together") or "impact_turn" in order:
        mission.impact_turn = max(order["impact_turn"], 1) if "impact_turn" in order else EARLIEST
        if mission.direct or not gun.kind.recoils:
            why = "Direct fire" if mission.direct else f"With no recoil mechanism, {gun.name()}"
            raise RefusalError("cannot_together", f"{why} cannot time its rounds. Fire in turn.")
    spread = order.get("spread", [])
    if spread and (mission.impact_turn == IN_TURN or len(spread) != mission.rounds - 1):
        raise RefusalError(
            "cannot_together",
            "`spread` is for rounds that land together: give a point for each after the first.",
        )
    for point in reversed(spread):
        require_on_map(side.setup.terrain, point["x"], point["y"])
        check_target(side, gun, mission, Target(NO_CONTACT, point["x"], point["y"]), x, y)
        mission.spread = append(append(mission.spread, point["x"]), point["y"])


def _munition(gun: Unit, weapon: Weapon, name: str) -> i64:
    names = weapon.spec.munitions
    if name not in names:
        raise RefusalError(
            "wrong_munition", f"{gun.name()} cannot fire that. Choose from {', '.join(names)}."
        )
    return names.index(name)


def _require_rounds(gun: Unit, plan: list[Task], mission: Mission) -> None:
    mount = gun.mounts[mission.mount]
    if not mount.weapon.counted:
        return
    spare = mount.stock[mission.munition]
    # A mount's task leaves the plan standing, and a new plan leaves the mount's task.
    if not mission.engaged and mount.mission is not None and not mount.mission.snap:
        plan = [*plan, mount.mission]
    for task in gun.plan if mission.engaged else plan:
        if isinstance(task, Mission) and (task.mount, task.munition) == (
            mission.mount,
            mission.munition,
        ):
            spare -= task.rounds * task.bullets
    spare = max(spare, 0) // mission.bullets
    if mission.rounds > spare:
        advice = f"Ask for {spare} or fewer." if spare else "Use another gun or munition."
        raise RefusalError(
            "no_ammunition", f"{gun.name()} has too few rounds to spare for that. {advice}"
        )


def _target(side: Knowledge, order: Fire) -> Target:
    if "contact" in order and "x" not in order and "y" not in order:
        if order["contact"] == NO_CONTACT:
            raise unknown_contact(NO_CONTACT)
        return Target(order["contact"], 0, 0)
    if "contact" in order or "x" not in order or "y" not in order:
        raise RefusalError("no_target", "Give either a contact, or both x and y.")
    require_on_map(side.setup.terrain, order["x"], order["y"])
    return Target(NO_CONTACT, order["x"], order["y"])
