"""Works out one round of a mission. Orders, previews and real shots all come through here."""

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.command.lines import require_line
from counterfire_engine.command.mounts import require_working, sightless
from counterfire_engine.command.refusal import RefusalError, metres, unknown_contact
from counterfire_engine.knowledge.contact import BLIP, HELD, STILL, UNIDENTIFIED, WALKING, Contact
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.weapons.crews import thirds_short
from counterfire_engine.weapons.direct import HARD, Exposure, cover_at, direct_odds
from counterfire_engine.weapons.indirect import guide, indirect_odds
from counterfire_engine.weapons.odds import Odds
from counterfire_engine.weapons.ordnance import footprint
from counterfire_engine.weapons.together import check_together, flight_turns
from counterfire_engine.weapons.twenties import ship_odds
from counterfire_engine.world.area import Area
from counterfire_engine.world.drill import AUTO
from counterfire_engine.world.geometry import (
    bearing,
    distance,
    nearest_on_line,
    square,
    turns_later,
    within,
)
from counterfire_engine.world.gunshot import Gunshot
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import (
    BOMB,
    CHARGE,
    D20,
    GUN,
    MISSILE,
    PERCENTILE,
    POOL,
    WILD,
    Band,
    UnitType,
    Weapon,
)
from counterfire_engine.world.unit import IN_TURN, NO_CONTACT, Mission, Target, Unit


@mypyc_attr(acyclic=True, free_list_len=1)
class Aim:
    def __init__(
        self, weapon: Weapon, mission: Mission, at: Target, band: Band, odds: Odds
    ) -> None:
        self.weapon = weapon
        self.mission = mission
        self.munition = mission.munition
        self.direct = mission.direct
        self.contact = at.contact
        self.x = at.x
        self.y = at.y
        self.band = band
        self.odds = odds
        self.length: i64 = 0
        self.impact_turn: i64 = 0
        self.airborne = False
        self.handicaps: list[tuple[str, i64]] = []  # the gunner's own, whatever the target does
        self.rounds: i64 = 1
        self.power: i64 = 0  # a laser's setting
        self.draw: i64 = 0  # the power that the shot uses in all
        self.known = True  # the side knows all that its roll depends on
        self.sequence: i64 = 0  # among its mount's shots this turn
        self.actions: i64 = 0  # that a soldier needs for each such shot
        self.actions_left: i64 = 0  # in its turn, after this one
        self.gunshot: Gunshot | None = None
        self.area: Area | None = None

    def handicap(self, name: str, value: i64) -> None:
        """In percentage points, so it means nothing to the other families."""
        if value and self.weapon.family == PERCENTILE and not self.weapon.self_guided:
            self.modify(name, value)

    def modify(self, name: str, value: i64) -> None:
        if value:
            self.handicaps.append((name, value))
            self.odds.add(name, value)


def take_aim(side: Knowledge, gun: Unit, mission: Mission, turn: i64) -> Aim:
    figures = side.setup.figures
    weapon = gun.mounts[mission.mount].weapon
    require_working(side, gun, mission, turn)
    x = gun.x
    y = gun.y
    if weapon.visits:
        x, y = _release_point(side, gun, weapon, mission.target)
    at = check_target(side, gun, mission, mission.next_target(), x, y)
    contact = side.contact(at.contact)
    height = i64(0) if contact is None else contact.z
    length = _range(side.setup, gun, mission, at.x - x, at.y - y, height)
    airborne = height > 0
    band = weapon.band(length, mission.direct and not airborne)
    if weapon.family == POOL:  # a shell's scatter would send a bullet behind its shooter
        stray: i64 = length * side.setup.rules.firearms.stray_percent // 100
        band = Band(band.name, band.edge, stray)
    impact_turn = turn
    odds: Odds
    if weapon.family == D20:
        return _broadside(side, gun, mission, at, length, turn)
    if mission.direct:
        if weapon.delivery == GUN or weapon.steered:
            require_line(side, gun, x, y, at)
        odds = direct_odds(side.setup, gun, weapon, band, _exposure(side, at, contact))
    else:
        guidance = guide(side, side.units, gun, at, contact)
        odds = indirect_odds(figures, gun.kind.logic, gun.force.level, guidance)
        impact_turn += turns_later(length, figures.shell_speed)
    if mission.impact_turn != IN_TURN:
        planned = mission.next_target()  # so that a contact's drift does not spoil the timing
        soonest = turn + flight_turns(side.setup, gun, planned.x, planned.y)
        if mission.next_turn < 0 or mission.impact_turn < soonest:
            raise _too_late(gun, mission)
        impact_turn = mission.impact_turn
    aim = Aim(weapon, mission, at, band, odds)
    aim.length = length
    aim.impact_turn = impact_turn
    aim.airborne = airborne
    if weapon.delivery == CHARGE:
        aim.contact = NO_CONTACT
        aim.impact_turn += weapon.spec.fuse_turns
        return aim
    if weapon.family == WILD:
        aim.area = area_of(side.setup, gun, mission, bearing(at.x - x, at.y - y))
        if aim.area is not None:
            aim.contact = NO_CONTACT
    aim.handicap("short crew", thirds_short(gun, weapon) * figures.short_crew)
    if mission.direct and contact is not None and (sightless(gun, turn) or not contact.in_sight()):
        if weapon.delivery == BOMB:
            aim.contact = NO_CONTACT  # it is dropped on the place
        else:
            aim.handicap("radar", figures.radar_spotting)
    return aim


def _broadside(
    side: Knowledge, gun: Unit, mission: Mission, at: Target, length: i64, turn: i64
) -> Aim:
    """A ship fires at what the side holds. Anything else is a place, and in space a guess."""
    setup = side.setup
    rules = setup.rules.starships
    mount = gun.mounts[mission.mount]
    weapon = mount.weapon
    assert gun.kind.ship is not None and weapon.spec.ship is not None
    contact = side.contact(at.contact)
    area = area_of(setup, gun, mission, bearing(at.x - gun.x, at.y - gun.y))
    if area is not None or contact is None or contact.last_turn != HELD or contact.quality < BLIP:
        contact = None
        at = Target(NO_CONTACT, at.x, at.y)
    if weapon.delivery == GUN:
        require_line(side, gun, gun.x, gun.y, at)
    defense: i64 = rules.assumed_defense
    known = True
    if area is not None:
        defense = rules.area_defense
    elif contact is not None and contact.type != UNIDENTIFIED:
        defense = defense_of(setup, setup.types[contact.type])
    elif contact is None and not setup.space:
        defense = rules.place_defense
    else:
        known = False
    array = mount.fitting.spec.array
    odds = ship_odds(
        rules, gun.kind.ship, weapon.spec.ship, array, length, defense, mission.mode == AUTO
    )
    aim = Aim(weapon, mission, at, weapon.band(length, True), odds)
    aim.length = length
    aim.impact_turn = turn
    aim.airborne = contact is not None and contact.z > 0
    aim.area = area
    aim.known = known
    return aim


def defense_of(setup: Setup, kind: UnitType) -> i64:
    return setup.rules.starships.ground_defense if kind.ship is None else kind.ship.defense


def area_of(setup: Setup, gun: Unit, mission: Mission, towards: i64) -> Area | None:
    """What a barrage or autofire covers. Bombs with a blast need not fall in adjoining spaces."""
    mount = gun.mounts[mission.mount]
    autofire = mount.weapon.family == D20 and mission.mode == AUTO
    if mount.fitting.spec.launcher.volley != "barrage" and not autofire:
        return None
    rules = setup.rules.ordnance
    space: i64 = rules.vehicle_space if gun.kind.vehicle else rules.person_space
    if setup.space:
        space = setup.rules.starships.square
        towards = 0
    if autofire:
        return footprint(setup.rules.starships.autofire_spaces**2, False, space, space, towards)
    if mount.weapon.delivery != BOMB:
        return footprint(mission.rounds, False, space, space, towards)
    spacing = max(space, 2 * mount.weapon.rounds[mission.munition].blast)
    course = gun.heading if gun.kind.faces else bearing(gun.x - gun.last_x, gun.y - gun.last_y)
    return footprint(mission.rounds, mission.line, space, spacing, course)


def _range(setup: Setup, gun: Unit, mission: Mission, dx: i64, dy: i64, height: i64) -> i64:
    """Artillery's tables go by the map; vehicles' weapons and fire at a ship, by line of sight."""
    length = distance(dx, dy)
    slant = mission.engaged or (height > 0 and height >= setup.rules.starships.orbit)
    return distance(length, height - gun.z) if slant else length


def _release_point(
    side: Knowledge, bomber: Unit, weapon: Weapon, target: Target
) -> tuple[i64, i64]:
    """Where on this turn's way it came nearest."""
    at = locate(side, target)
    x = at.x
    y = at.y
    trail = bomber.trail()
    best_x, best_y = trail[0]
    for i in range(1, len(trail)):
        at_x, at_y = nearest_on_line(
            trail[i - 1][0], trail[i - 1][1], trail[i][0], trail[i][1], x, y
        )
        if square(at_x - x, at_y - y) < square(best_x - x, best_y - y):
            best_x = at_x
            best_y = at_y
    near = within(best_x - x, best_y - y, side.setup.rules.gunnery.release)
    if weapon.delivery == BOMB and not near:
        raise RefusalError("out_of_range", f"{bomber.name()} does not fly over that target.")
    return best_x, best_y


def check_target(
    side: Knowledge, gun: Unit, mission: Mission, at: Target, x: i64, y: i64
) -> Target:
    """Where a round fired from `x`, `y` would be aimed, unless there is a reason not to fire it."""
    contact = _contact_of(side, at)
    height: i64 = 0
    if contact is not None:
        at = Target(contact.id, contact.x, contact.y)
        height = contact.z
    weapon = gun.mounts[mission.mount].weapon
    length = _range(side.setup, gun, mission, at.x - x, at.y - y, height)
    if height > 0:
        _check_aircraft(side.setup, gun, mission, height)
    reach = weapon.max_range
    if mission.direct and (height == 0 or reach == 0):
        reach = weapon.direct_range
    if length > reach:
        raise RefusalError(
            "out_of_range",
            f"That target is {metres(length)} away and {gun.name()} reaches {metres(reach)}"
            f"{' with direct fire' if mission.direct else ''}. Move closer or pick another.",
        )
    # A gun that fires directly has no least range of its own, and can be caught in its own burst.
    least = weapon.min_range
    if mission.direct and weapon.delivery == GUN:
        least = gun.mounts[mission.mount].fitting.spec.min_range
    if length < least:
        raise RefusalError(
            "too_close",
            f"That target is {metres(length)} away. {gun.name()} needs at least "
            f"{metres(least)}: pick a farther one.",
        )
    if mission.impact_turn != IN_TURN:
        check_together(weapon, mission.rounds, length)
    load = weapon.rounds[mission.munition]
    if not (mission.danger_close or height != 0 or load.harmless or weapon.delivery == CHARGE):
        own_burst = load.secondary if mission.direct else i64(0)
        area = area_of(side.setup, gun, mission, 0) if weapon.launched else None
        if side.setup.space:
            own_burst = 0
        if area is not None:
            own_burst += area.reach()
        danger = own_burst if mission.engaged else side.setup.figures.danger_close
        if danger:
            _check_safety(side, gun, at, x, y, danger, own_burst)
    return at


def _check_safety(
    side: Knowledge, gun: Unit, at: Target, x: i64, y: i64, danger: i64, own_burst: i64
) -> None:
    """A gun that fires directly need only be clear of its own burst."""
    for unit in side.units:
        own_x = x if unit.id == gun.id else unit.x
        own_y = y if unit.id == gun.id else unit.y
        least = own_burst if own_burst and unit.id == gun.id else danger
        if unit.z == 0 and within(at.x - own_x, at.y - own_y, least) and not unit.kind.minefield:
            raise RefusalError(
                "danger_close",
                f"{unit.name()} is within {metres(least)} of that target. "
                "Mark the order as danger close to fire anyway.",
            )


def _check_aircraft(setup: Setup, gun: Unit, mission: Mission, height: i64) -> None:
    weapon = gun.mounts[mission.mount].weapon
    rules = setup.rules.anti_air
    if not weapon.spec.anti_air or not mission.direct:
        raise RefusalError(
            "not_equipped", f"{gun.name()} cannot fire at aircraft. Use another gun."
        )
    if weapon.delivery == MISSILE or weapon.family == D20:
        return
    if not weapon.rounds[mission.munition].proximity:
        usable = " or ".join([r.name for r in weapon.rounds if r.proximity])
        raise RefusalError("wrong_munition", f"That shell has no proximity fuse. Use {usable}.")
    ceiling: i64 = weapon.max_range * rules.ceiling_percent // 100 or weapon.direct_range
    if not gun.kind.spec.mounts[mission.mount].universal:
        ceiling = min(ceiling, rules.low)
    ceiling += gun.z
    if height > ceiling:
        raise RefusalError(
            "too_high",
            f"That target is {metres(height)} up and {gun.name()} reaches {metres(ceiling)}. "
            "Use a gun with a universal mount, or wait for it to come lower.",
        )


def _exposure(side: Knowledge, at: Target, contact: Contact | None) -> Exposure:
    cover = cover_at(side.setup.terrain, side.razed, at.x, at.y)
    if contact is None:
        return Exposure(False, 0, False)
    if contact.type != UNIDENTIFIED and side.setup.types[contact.type].shield:
        cover = HARD
    exposure = Exposure(contact.pace != STILL, cover, contact.z > 0)
    exposure.walking = contact.pace == WALKING
    return exposure


def _too_late(gun: Unit, mission: Mission) -> RefusalError:
    advice = (
        f"The earliest is turn {-mission.next_turn}."
        if mission.next_turn < 0
        else "Order it again."
    )
    return RefusalError(
        "too_late", f"{gun.name()} cannot land its rounds on turn {mission.impact_turn}. {advice}"
    )


def locate(side: Knowledge, target: Target) -> Target:
    contact = _contact_of(side, target)
    return target if contact is None else Target(contact.id, contact.x, contact.y)


def _contact_of(side: Knowledge, target: Target) -> Contact | None:
    if target.contact == NO_CONTACT:
        return None
    contact = side.contact(target.contact)
    if contact is None:
        raise unknown_contact(target.contact)
    if contact.wrecked:
        raise RefusalError(
            "target_wrecked", f"Contact {contact.id} is already destroyed. Pick another target."
        )
    return contact
