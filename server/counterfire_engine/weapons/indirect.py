"""Indirect fire: who guides it, and its chance of landing on the aim point."""

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.knowledge.contact import BLIP, FIRING_POSITION, HEARD, HELD, Contact
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.weapons.odds import Odds, Percentile
from counterfire_engine.world.figures import Figures
from counterfire_engine.world.geometry import clamp
from counterfire_engine.world.lookout import light_at, sees_point
from counterfire_engine.world.unit import EMPLACED, LAYING, NO_CONTACT, Target, Unit


@mypyc_attr(acyclic=True, free_list_len=1)
class Guidance:
    """What a gun has to go on."""

    def __init__(self) -> None:
        self.spotted_turns: i64 = 0
        self.tracked_rounds: i64 = 0
        self.sensor: i64 = 0
        self.blind = False


def indirect_odds(rules: Figures, logic: i64, level: i64, guidance: Guidance) -> Odds:
    odds = Percentile(rules, "logic", logic, level)
    odds.add("heavy weapon", rules.heavy_weapon)
    odds.add("indirect fire", rules.indirect)
    if guidance.blind:
        odds.leave_to_luck("blind fire")
        return odds
    odds.add("remote sensor", guidance.sensor)
    step = rules.registering_step
    cap = rules.registering_cap
    tracked = clamp(guidance.tracked_rounds * step, 0, cap)
    odds.add("tracked rounds", tracked)
    odds.add("registering", clamp(guidance.spotted_turns * step, 0, cap - tracked))
    return odds


def guide(
    side: Knowledge, units: list[Unit], gun: Unit, target: Target, contact: Contact | None
) -> Guidance:
    """The best that these units can do for a round at this target."""
    guidance = Guidance()
    if gun.laid_on is not None and gun.laid_on.same_as(target):
        guidance.spotted_turns = gun.spotted
    if contact is not None and contact.rounds > 0 and _tracking(units):
        guidance.tracked_rounds = contact.rounds
        return guidance
    x = target.x if contact is None else contact.x
    y = target.y if contact is None else contact.y
    if _surveyed(side, x, y):
        return guidance
    if (contact is not None and contact.in_sight()) or _watched(side, units, x, y):
        if side.has_remote_sensors:
            guidance.sensor = _best_grade(side, units, x, y)
        return guidance
    if contact is not None and contact.last_turn == HELD and contact.quality == BLIP:
        guidance.sensor = side.setup.figures.radar_spotting
    elif contact is not None and contact.quality == HEARD and _still_guides(contact):
        guidance.sensor = side.setup.rules.artillery.sound_spotting
    else:
        guidance.blind = True
    return guidance


def lay(gun: Unit, target: Target) -> None:
    if gun.laid_on is None or not gun.laid_on.same_as(target):
        gun.laid_on = target
        gun.spotted = 0
        gun.news |= LAYING


def register(side: Knowledge, gun: Unit) -> None:
    """Count one more turn of reports, if the gun is laid on a target that the side is watching."""
    target = gun.laid_on
    if target is None or gun.stance != EMPLACED or gun.spotted >= side.setup.registering_turns:
        return
    contact = side.contact(target.contact)
    if contact is None:
        reported = target.contact == NO_CONTACT and _watched(side, side.units, target.x, target.y)
    elif contact.nature >= FIRING_POSITION:
        reported = _watched(side, side.units, contact.x, contact.y)
    else:
        reported = contact.last_turn == HELD
    if reported:
        gun.spotted += 1
        gun.news |= LAYING


def _still_guides(contact: Contact) -> bool:
    """A fix on a place holds good; one on a unit, only while it is felt."""
    return contact.nature >= FIRING_POSITION or contact.last_turn == HELD


def _tracking(units: list[Unit]) -> bool:
    return any(unit.radar_on and unit.kind.shell_range > 0 for unit in units)


def _surveyed(side: Knowledge, x: i64, y: i64) -> bool:
    return any(place.holds(x, y) for place in side.setup.surveyed[side.side])


def _best_grade(side: Knowledge, units: list[Unit], x: i64, y: i64) -> i64:
    """The penalty of the best spotter for a place, if only remote sensors are known to watch it."""
    for grade in sorted({unit.kind.grade for unit in units}, reverse=True):
        if _watched(side, [unit for unit in units if unit.kind.grade == grade], x, y):
            return grade
    return 0


def _watched(side: Knowledge, watchers: list[Unit], x: i64, y: i64) -> bool:
    """Whether one of these can see a point, on the map as the side knows it."""
    setup = side.setup
    reach = setup.figures.spotting_range * light_at(setup, side.clouds, x, y) // 100
    return sees_point(setup, side.razed, side.clouds, watchers, x, y, setup.spotting_height, reach)
