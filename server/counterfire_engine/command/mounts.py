"""Whether a mount can be used at all, and whether it bears on a target."""

from mypy_extensions import i64

from counterfire_engine.command.refusal import RefusalError
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.world.geometry import CIRCLE, bearing, magnitude, swerve
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import INFRARED, SCREENS
from counterfire_engine.world.unit import BLINDED, GEAR, MOUNTS, Mission, Mount, Unit


def require_working(side: Knowledge, gun: Unit, mission: Mission, turn: i64) -> None:
    mount = gun.mounts[mission.mount]
    if mount.wrecked:
        title = mount.weapon.title
        raise RefusalError("disabled", f"The {title} of {gun.name()} is wrecked. Use another.")
    if gun.screen_on and side.setup.figures.sealing_screens >> gun.screen & 1:
        title = side.setup.rules.screens[SCREENS[gun.screen]].title.lower()
        raise RefusalError("screened", f"Nothing can leave the {title}. Lower it first.")
    if mission.direct and sightless(gun, turn) and not (gun.radar_on or mount.weapon.drops):
        raise RefusalError("disabled", f"The crew of {gun.name()} cannot see to aim.")


def sightless(gun: Unit, turn: i64) -> bool:
    """Infrared sees through paint, but does not help a crew that is blinded."""
    if not gun.afflicted or gun.optics > 0:
        return False
    return gun.has(BLINDED, turn) or not gun.running & INFRARED


def bears(unit: Unit, mount: Mount, towards: i64) -> bool:
    """A unit that keeps no heading is turned to face whatever it fires at."""
    fitting = mount.fitting
    if fitting.arc >= CIRCLE or not unit.kind.driven:
        return True
    return 2 * magnitude(swerve(unit.heading + fitting.facing, towards)) <= fitting.arc


def backdraught(setup: Setup, unit: Unit, x: i64, y: i64) -> bool:
    """Whether the vehicle would drive into a flame that it threw at this point."""
    rules = setup.rules.gunnery
    off = magnitude(swerve(unit.heading, bearing(x - unit.x, y - unit.y)))
    return unit.speed > rules.backdraught_speed and 2 * off <= rules.backdraught_arc


def out_of_arc(unit: Unit, mount: Mount) -> RefusalError:
    return RefusalError(
        "out_of_arc",
        f"The {mount.weapon.title} of {unit.name()} does not point that way. "
        "Steer so that it does, or halt and let the vehicle turn.",
    )


def set_stowed(unit: Unit, mount: Mount, stowed: bool, turn: i64) -> None:
    """It takes the whole of this turn."""
    if mount.stowed != stowed:
        mount.stowed = stowed
        mount.loaded_turn = max(mount.loaded_turn, turn + 1)
        unit.news |= MOUNTS | GEAR


def cease(unit: Unit, mount: Mount) -> None:
    if mount.mission is not None:
        mount.mission = None
        unit.news |= MOUNTS
