"""What a gun really has before it when it fires directly."""

from mypy_extensions import i64

from counterfire_engine.command.lines import in_the_way
from counterfire_engine.sensing.tracker import Tracker
from counterfire_engine.world.geometry import square
from counterfire_engine.world.lookout import smoked
from counterfire_engine.world.truth import World
from counterfire_engine.world.unit import Unit


def sighted(world: World, tracker: Tracker, gun: Unit, contact_id: i64) -> Unit | None:
    """The unit behind a contact, if the gun has a clear line to where it now is."""
    for trace in tracker.traces:
        if trace.contact is not None and trace.contact.id == contact_id:
            unit = trace.unit
            clear = world.setup.terrain.clear(gun, unit, world.razed)
            hidden = smoked(world.setup, world.clouds, gun.x, gun.y, unit.x, unit.y)
            return unit if clear and not hidden else None
    return None


def first_in_line(world: World, gun: Unit, x: i64, y: i64) -> Unit | None:
    """The nearest unit of any side, known or not, that stands between a gun and a point."""
    width: i64 = world.setup.rules.direct.width
    first: Unit | None = None
    least: i64 = 0
    for force in world.forces:
        for unit in force:
            if unit.z == 0 and in_the_way(gun.x, gun.y, x, y, unit.x, unit.y, width):
                apart = square(unit.x - gun.x, unit.y - gun.y)
                if first is None or apart < least:
                    first = unit
                    least = apart
    return first
