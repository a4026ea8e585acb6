"""Works out one round of a mission. Orders, previews and real shots all come through here."""

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.command.refusal import RefusalError, metres, unknown_contact
from counterfire_engine.knowledge.contact import Contact
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.weapons.indirect import guide, indirect_odds
from counterfire_engine.weapons.odds import Odds
from counterfire_engine.world.geometry import distance, turns_later, within
from counterfire_engine.world.traits import Weapon
from counterfire_engine.world.unit import NO_CONTACT, Mission, Target, Unit


@mypyc_attr(acyclic=True)
class Aim:
    def __init__(
        self, weapon: Weapon, at: Target, length: i64, flight_turns: i64, odds: Odds
    ) -> None:
        self.weapon = weapon
        self.contact = at.contact
        self.x = at.x
        self.y = at.y
        self.length = length
        self.band = weapon.band(length)
        self.flight_turns = flight_turns
        self.odds = odds


def take_aim(side: Knowledge, gun: Unit, mission: Mission) -> Aim:
    contact = _contact_of(side, mission.target)
    at = check_target(side, gun, mission, gun.x, gun.y)
    rules = side.setup.rules
    guidance = guide(side, gun, at, contact)
    odds = indirect_odds(rules, gun.kind.spec.crew.logic, gun.force.level, guidance)
    length = distance(at.x - gun.x, at.y - gun.y)
    flight_turns = turns_later(length, rules.artillery.shell_speed)
    return Aim(gun.mounts[mission.mount].weapon, at, length, flight_turns, odds)


def check_target(side: Knowledge, gun: Unit, mission: Mission, x: i64, y: i64) -> Target:
    """Where a round fired from `x`, `y` would be aimed, unless there is a reason not to fire it."""
    at = mission.target
    contact = _contact_of(side, at)
    if contact is not None:
        at = Target(contact.id, contact.x, contact.y)
    weapon = gun.mounts[mission.mount].weapon
    length = distance(at.x - x, at.y - y)
    if length > weapon.max_range:
        raise RefusalError(
            "out_of_range",
            f"That target is {metres(length)} away and {gun.name()} reaches "
            f"{metres(weapon.max_range)}. Move closer or pick a nearer target.",
        )
    if length < weapon.min_range:
        raise RefusalError(
            "too_close",
            f"That target is {metres(length)} away. {gun.name()} needs at least "
            f"{metres(weapon.min_range)}: pick a farther one.",
        )
    if not mission.danger_close:
        danger: i64 = side.setup.rules.artillery.danger_close
        for unit in side.units:
            own_x = x if unit.id == gun.id else unit.x
            own_y = y if unit.id == gun.id else unit.y
            if within(at.x - own_x, at.y - own_y, danger):
                raise RefusalError(
                    "danger_close",
                    f"{unit.name()} is within {metres(danger)} of that target. "
                    "Mark the order as danger close to fire anyway.",
                )
    return at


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
