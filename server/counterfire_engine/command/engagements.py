"""Mounts that work by themselves: each fires when it can, while the unit goes on with its plan."""

from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.command.aiming import Aim, locate, take_aim
from counterfire_engine.command.drilling import shoot
from counterfire_engine.command.mining import require_room
from counterfire_engine.command.mounts import bears, cease, out_of_arc, require_working, set_stowed
from counterfire_engine.command.plans import spend_round
from counterfire_engine.command.refusal import RefusalError
from counterfire_engine.knowledge.contact import HELD
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.weapons.odds import Percentile
from counterfire_engine.world.geometry import CIRCLE, bearing, magnitude, swerve, within
from counterfire_engine.world.traits import (
    BOMB,
    CHARGE,
    D20,
    DRIVER,
    GUN,
    POOL,
    SEARCHLIGHT,
    WILD,
    Band,
)
from counterfire_engine.world.unit import (
    DRIVE,
    FOAMED,
    GEAR,
    MOUNTS,
    NO_CONTACT,
    PLAN,
    POWER,
    SHORTED,
    SKIDDING,
    TANGLED,
    Journey,
    Mission,
    Mount,
    Unit,
)


def engage(side: Knowledge, unit: Unit, turn: i64) -> list[Aim]:
    """The shots that leave this turn, once the unit has moved."""
    aims: list[Aim] = []
    if turn < unit.recovers_turn or unit.has(FOAMED, turn):
        return aims
    if unit.moved and unit.kind.has_carriage:
        return aims
    drill = unit.drill
    if drill is not None:
        aims = shoot(side, unit, drill, turn)
        if drill.actions < side.setup.rules.firearms.actions:  # any other weapon takes a whole turn
            return aims
    occupied: i64 = 0  # a bit for each gunner who is programming a missile
    hidden: list[Mount] = []  # those that would bear if the vehicle turned
    for mount in unit.mounts:
        mission = mount.mission
        if mission is None or turn < mount.loaded_turn or _laid_by_plan(unit, mission):
            continue
        if mount.weapon.family == POOL or (drill is not None and aims):
            continue
        if _short(mount, mission):
            continue  # its rounds were fired at will while the task waited in the plan
        try:
            aim = aim_mount(side, unit, mission, turn)
        except RefusalError as refusal:
            if refusal.code == "out_of_arc":
                hidden.append(mount)
            continue
        if mount.stowed:
            set_stowed(unit, mount, False, turn)
        elif _programming(unit, mount, mission, turn):
            occupied |= 1 << mount.fitting.gunner
        else:
            aims.append(aim)
    if hidden and not aims:
        _pivot(side, unit, hidden[0], turn)
    free = [a for a in aims if not occupied >> _mount(unit, a).fitting.gunner & 1]
    return _share_out(side, unit, _coaxial(side, unit, free), turn)


def aim_mount(side: Knowledge, unit: Unit, mission: Mission, turn: i64) -> Aim:
    mount = unit.mounts[mission.mount]
    weapon = mount.weapon
    if weapon.drops:
        require_working(side, unit, mission, turn)
        if weapon.rounds[mission.munition].lays is not None:
            require_room(side, unit, unit.cell)
        odds = Percentile(side.setup.figures, "", 0, 0)
        return Aim(weapon, mission, mission.target, Band("", 0, 0), odds)
    aim = take_aim(side, unit, mission, turn)
    if not bears(unit, mount, _towards(unit, aim)):
        raise out_of_arc(unit, mount)
    if weapon.powered and (unit.power < _least_power(mount) or unit.has(SHORTED, turn)):
        title = weapon.title
        raise RefusalError("no_power", f"{unit.name()} has no power for its {title}.")
    gunnery = side.setup.rules.gunnery
    if unit.moved and unit.speed:
        if unit.speed > gunnery.fast_speed:
            aim.handicap("firing at speed", gunnery.fast)
        else:
            aim.handicap("firing on the move", gunnery.moving)
    aim.handicap("aimed at a mount", gunnery.at_mount if mission.at_mount else 0)
    if weapon.launched:
        launcher = mount.fitting.spec.launcher
        aim.rounds = 1 if launcher.volley == "single" else min(mission.rounds, launcher.rate)
        if weapon.family == D20 and launcher.volley == "committed":  # Defense stands for the dodge
            aim.odds.add("volley", min(aim.rounds, side.setup.rules.ordnance.great_volley) - 1)
    elif mount.fitting.salvo or weapon.delivery == BOMB:
        aim.rounds = mission.rounds
    return aim


def spend_shot(unit: Unit, aim: Aim, turn: i64, relay_turns: i64) -> None:
    lit = unit.flashed
    for _ in range(aim.rounds):
        spend_round(unit, aim.mission, turn, relay_turns)
    if aim.gunshot is not None and aim.gunshot.silenced:
        unit.flashed = lit
    if aim.draw:
        unit.power -= aim.draw
        unit.news |= POWER
    if aim.weapon.rounds[aim.munition].dazzles:
        unit.running |= unit.kind.devices & SEARCHLIGHT
        unit.tended = True
        unit.news |= GEAR


def give_up_tasks(side: Knowledge, unit: Unit) -> None:
    """At the end of a turn, each mount drops a task that it will never carry out."""
    for mount in unit.mounts:
        mission = mount.mission
        if mission is None:
            continue
        reason = None if mission.snap else _hopeless(side, unit, mount, mission)
        if reason is not None:
            side.events.rare(("aborted", unit.id, reason.code, reason.text))
        just_out = mount.loaded_turn == side.turn + 1  # it spent this turn coming out of hiding
        if reason is not None or (mission.snap and not just_out):
            cease(unit, mount)
        elif mount.weapon.delivery == CHARGE and not unit.plan:
            _close_in(side, unit, mount, mission)


def _close_in(side: Knowledge, unit: Unit, mount: Mount, mission: Mission) -> None:
    """The target may turn out to be some way from where the walk was planned to."""
    at = locate(side, mission.target)
    going = unit.kind.going
    far = not within(at.x - unit.x, at.y - unit.y, mount.weapon.direct_range)
    if far and going.allows(at.x, at.y) and going.straight(unit.x, unit.y, at.x, at.y):
        unit.plan.append(Journey(vec[i64]([unit.x, unit.y, at.x, at.y]), False))
        unit.news |= PLAN


def _short(mount: Mount, mission: Mission) -> bool:
    return mount.weapon.counted and mount.stock[mission.munition] < mission.rounds * mission.bullets


def _hopeless(side: Knowledge, unit: Unit, mount: Mount, mission: Mission) -> RefusalError | None:
    weapon = mount.weapon
    title = weapon.title
    if weapon.powered and unit.power < _least_power(mount):
        return RefusalError("no_power", f"{unit.name()} has no power left for its {title}.")
    if mount.wrecked or _short(mount, mission):
        return RefusalError("disabled", f"{unit.name()} can no longer use its {title}.")
    number = mission.target.contact
    if number == NO_CONTACT:
        return None
    contact = side.contact(number)
    if contact is not None and contact.wrecked:
        return RefusalError("target_wrecked", f"Contact {number} is destroyed.")
    if contact is None or (
        (weapon.delivery == GUN or weapon.steered)
        and contact.last_turn != HELD
        and side.turn - contact.last_turn >= side.setup.rules.gunnery.patience
    ):
        return RefusalError("no_line", f"The {title} of {unit.name()} has lost contact {number}.")
    return None


def _laid_by_plan(unit: Unit, mission: Mission) -> bool:
    """A gun finishes the indirect mission that it is on before it fires directly."""
    task = unit.plan[0] if unit.plan else None
    return isinstance(task, Mission) and not task.engaged and task.mount == mission.mount


def _programming(unit: Unit, mount: Mount, mission: Mission, turn: i64) -> bool:
    seeker = mount.weapon.spec.seeker
    if seeker is not None and mission.next_turn == 0:
        mission.next_turn = turn + seeker.program_turns
        unit.news |= MOUNTS
    return turn < mission.next_turn


def _pivot(side: Knowledge, unit: Unit, mount: Mount, turn: i64) -> None:
    """A vehicle with nowhere to go spends the turn bringing a weapon to bear."""
    stuck = unit.has(TANGLED, turn) or unit.has(SKIDDING, turn) or unit.top_speed == 0
    if mount.mission is not None and not (unit.plan or unit.speed or stuck):
        aim = take_aim(side, unit, mount.mission, turn)
        unit.heading = (_towards(unit, aim) - mount.fitting.facing) % CIRCLE
        unit.news |= DRIVE


def _coaxial(side: Knowledge, unit: Unit, aims: list[Aim]) -> list[Aim]:
    """A turret points where its first weapon does, and the rest wait if that is no use to them."""
    pointing: dict[int, int] = {}
    kept: list[Aim] = []
    for aim in aims:
        turret = _mount(unit, aim).fitting.spec.turret
        if turret and not aim.weapon.drops:
            off = swerve(pointing.setdefault(turret, _towards(unit, aim)), _towards(unit, aim))
            if 2 * magnitude(off) > side.setup.rules.gunnery.coaxial:
                continue
        kept.append(aim)
    return kept


def _share_out(side: Knowledge, unit: Unit, aims: list[Aim], turn: i64) -> list[Aim]:
    """Power goes to the mounts in order. Each gunner's attention is split among the unlinked."""
    gunnery = side.setup.rules.gunnery
    power = 0 if unit.has(SHORTED, turn) else unit.power
    firing: list[Aim] = []
    by_hand: list[Aim] = []
    for aim in aims:
        mount = _mount(unit, aim)
        if aim.weapon.spec.settings is not None:
            if power < _least_power(mount):
                continue
            aim.power = aim.draw = min(aim.mission.power, power)
        if mount.fitting.spec.cyberlink and power - aim.draw >= gunnery.cyberlink_draw:
            aim.draw += gunnery.cyberlink_draw
        else:
            by_hand.append(aim)
        power -= aim.draw
        firing.append(aim)
    for aim in by_hand:
        gunner = _mount(unit, aim).fitting.gunner
        weapons = sum([_weapons(a) for a in by_hand if _mount(unit, a).fitting.gunner == gunner])
        aim.handicap("several weapons", gunnery.extra_weapon * (weapons - 1))
        if gunner == DRIVER and (unit.moved or unit.z > 0):
            aim.handicap("also driving", gunnery.driving)
    return firing


def _weapons(aim: Aim) -> int:
    """A salvo from tubes or a rack counts as one weapon, but each bomb is its own."""
    return aim.rounds if aim.weapon.delivery == BOMB and aim.weapon.family != WILD else 1


def _least_power(mount: Mount) -> i64:
    settings = mount.weapon.spec.settings
    return 1 if settings is None else settings[0]


def _mount(unit: Unit, aim: Aim) -> Mount:
    return unit.mounts[aim.mission.mount]


def _towards(unit: Unit, aim: Aim) -> i64:
    return bearing(aim.x - unit.x, aim.y - unit.y)
