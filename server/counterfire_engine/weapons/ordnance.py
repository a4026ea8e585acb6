"""The arithmetic of volleys, barrages and blasts. Damage is in pips, three to a D."""

from mypy_extensions import i64

from counterfire_engine.content.ordnance_spec import Launcher, OrdnanceRules
from counterfire_engine.weapons.twenties import linked_dice
from counterfire_engine.world.area import Area
from counterfire_engine.world.geometry import clamp, square_root
from counterfire_engine.world.unit import Mission, Mount


def volley_damage(pips: i64, missiles: i64, step: i64 = 1) -> i64:
    return pips + (missiles - 1) * step


def warhead_damage(mount: Mount, mission: Mission, missiles: i64) -> i64:
    """For one attack from this mount, with its upgrade and whatever its volley adds."""
    warhead = mount.weapon.rounds[mission.munition].spec.warhead
    assert warhead is not None
    launcher = mount.fitting.spec.launcher
    dice = linked_dice(mount.weapon.spec.damage.dice, mount.fitting.spec.array, mission.group)
    return volley_damage(
        warhead.damage + 3 * dice + launcher.damage, missiles, volley_step(launcher)
    )


def volley_step(launcher: Launcher) -> i64:
    """The pips that each missile after the first adds."""
    if launcher.volley == "autofire":
        return launcher.step
    return 1 if launcher.volley == "committed" else 0


def autofire_missiles(margin: i64, most: i64) -> i64:
    """Each point by which the roll beats its difficulty sends one more."""
    return clamp(1 + margin, 1, most)


def volley_dodge(rules: OrdnanceRules, missiles: i64) -> tuple[i64, i64]:
    """A committed volley's modifier to the dodge, and a difficulty that it must also meet."""
    if missiles <= rules.great_volley:
        return 1 - missiles, 0
    very_easy: i64 = rules.easy - rules.level
    return 0, very_easy + missiles // rules.missiles_a_level * rules.level


def dodge_needed(rules: OrdnanceRules, rolled: i64, missiles: i64) -> i64:
    """A dodge must beat the launch roll, and whatever a committed volley adds."""
    modifier, difficulty = volley_dodge(rules, missiles)
    return max(rolled + 1, difficulty) - modifier


def barrage_difficulty(rules: OrdnanceRules, depth: i64) -> i64:
    return rules.easy + depth * rules.level


def barrage_damage(pips: i64, depth: i64, blasts: bool) -> i64:
    return pips + 3 * depth if blasts else pips


def blast_damage(pips: i64, increments: i64) -> i64:
    return max(pips - 3 * increments, 0)


def in_d10(rules: OrdnanceRules, pips: i64) -> i64:
    return pips * rules.d10_a_die // 3


def footprint(rounds: i64, line: bool, space: i64, spacing: i64, heading: i64) -> Area:
    """Each round covers a square of side `spacing`."""
    if line:
        return Area(heading, spacing, rounds * spacing, space)
    side = square_root(rounds) * spacing
    return Area(heading, side, side, space)
