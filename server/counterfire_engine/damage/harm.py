"""The one damage path: screen, then armour, then effect."""

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.content.catalogue_spec import Catalogue
from counterfire_engine.content.ship_spec import DamageType, Ship, ShipWeapon
from counterfire_engine.damage.effects import suffer
from counterfire_engine.damage.screens import soak
from counterfire_engine.damage.table import overload, result_of, table_modifier
from counterfire_engine.damage.wounds import stamina_lost
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.world.dice import Dice
from counterfire_engine.world.geometry import clamp
from counterfire_engine.world.gunshot import Gunshot
from counterfire_engine.world.traits import SCREENS
from counterfire_engine.world.unit import HEALTH, PAINT_RUINED, POWER, STATE, Unit


@mypyc_attr(acyclic=True)
class Blow:
    """What any weapon delivers: points, their worth in d10, and turns of stun.

    A Reaction check lets people escape `dodged` percent of the points, and escaping them all
    escapes the stun too.
    """

    def __init__(self, harm: str, points: i64, dice: i64, stun: i64, dodged: i64) -> None:
        self.harm = harm
        self.points = points
        self.dice = dice
        self.stun = stun
        self.dodged = dodged
        self.heavy = False  # enough to roll on the vehicle table
        self.automatic = False
        self.gunshot: Gunshot | None = None  # which wounds people by its own dice
        self.from_ship: ShipWeapon | None = None  # whose points are on a ship's scale already
        self.on_people: i64 = 100  # percent of the points
        self.armour: i64 = 100  # percent of armour that counts against it


def harm(side: Knowledge, unit: Unit, blow: Blow, dice: Dice) -> bool:
    """Returns whether any of it got past the screen."""
    whole = blow.dice
    if not through_screen(side, unit, blow):
        return False
    structure = clamp(_through_armour(side, unit, blow, dice), 0, unit.structure)
    stamina: i64 = 0
    stunned: i64 = 0
    exposed = _exposed(unit)
    if exposed:
        stamina = blow.points * blow.on_people * exposed // 10_000
        shot = blow.gunshot
        if shot is not None:
            power = shot.power * blow.dice // whole if blow.dice < whole else shot.power
            body: i64 = unit.kind.spec.crew.body
            stamina = stamina_lost(
                side.setup.rules.firearms, unit, unit.stamina, shot, power, body, dice
            )
        elif not unit.kind.robot and dice.check(unit.kind.reaction):
            stamina -= stamina * blow.dodged // 100
        if exposed < 100:  # one hit can take only the gunner, and not those under armour
            stamina = min(stamina, unit.kind.stamina * exposed // 100)
        elif stamina > 0 and not unit.kind.robot:
            stunned = blow.stun
    stamina = clamp(stamina, 0, unit.stamina)
    wound(unit, structure, stamina)
    stun(unit, side.turn, stunned)
    side.events.hit(unit.id, structure, stamina, stunned)
    return True


def wound(unit: Unit, structure: i64, stamina: i64) -> None:
    if structure or stamina:
        unit.structure -= structure
        unit.stamina -= stamina
        unit.destroyed = unit.stamina == 0 or (unit.kind.vehicle and unit.structure == 0)
        unit.news |= HEALTH


def stun(unit: Unit, turn: i64, turns: i64) -> None:
    if turns and turn + turns + 1 > unit.recovers_turn:
        unit.recovers_turn = turn + turns + 1
        unit.news |= HEALTH


def through_screen(side: Knowledge, unit: Unit, blow: Blow) -> bool:
    """Weakens the blow, and says whether anything is left of it."""
    if not unit.screen_on or blow.dice == 0:
        return True
    rules = side.setup.rules
    name = SCREENS[unit.screen]
    screen = rules.screens[name]
    if screen.gaps and blow.automatic:
        return True
    soaked = soak(screen, blow.harm, blow.dice, unit.power)
    if soaked.power == 0:
        return True
    unit.power -= soaked.power
    unit.screen_on = unit.power > 0
    unit.news |= POWER if unit.screen_on else POWER | STATE
    side.events.rare(("screened", unit.id, name, soaked.stopped, soaked.power))
    overloading = overload(rules.damage_table, blow.points * soaked.unpaid // blow.dice)
    left = blow.dice - soaked.stopped
    blow.points = blow.points * left // blow.dice
    blow.dice = left - soaked.unpaid + overloading if blow.heavy else left
    return left > 0


def through_hull(rules: Catalogue, ship: Ship, blow: Blow) -> i64:
    """The hit points that it costs a ship."""
    points = blow.points
    kind: DamageType = "fire" if blow.harm in ("laser", "flame") else "ballistic"
    if blow.from_ship is None:
        points //= rules.ordnance.d10_a_die
    else:
        kind = blow.from_ship.type
    resisted: i64 = 0 if kind == "energy" else ship.resists.get(kind, 0)
    return max(points - ship.hardness - resisted, 0)


def _exposed(unit: Unit) -> i64:
    """The percentage of the crew that armour does not shelter."""
    if not unit.kind.closed:
        return 100
    for mount in unit.mounts:
        if mount.fitting.spec.exposed and (unit.fired or mount.mission is not None):
            return 100 // unit.force.crew
    return 0


def _through_armour(side: Knowledge, unit: Unit, blow: Blow, dice: Dice) -> i64:
    """The structure points that the blow costs a vehicle."""
    if not unit.kind.vehicle or not blow.heavy:
        return 0
    if unit.kind.ship is not None:
        return through_hull(side.setup.rules, unit.kind.ship, blow)
    table = side.setup.rules.damage_table
    armour = unit.kind.spec.protection
    reflected = blow.harm == "laser" and armour.reflective and not unit.faults & PAINT_RUINED
    modifier = table_modifier(table, blow.dice, armour.coats, reflected, armour.table, blow.armour)
    result = result_of(table, dice.roll(table.roll) + modifier, unit.z > 0)
    if result is None:
        return 0
    if not unit.destroyed and (blow.points < unit.structure or result.effect == "rolled"):
        suffer(side, unit, result, dice)
    return unit.structure if result.effect == "rolled" else blow.points
