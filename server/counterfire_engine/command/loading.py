"""Checks the parts of a fire order that belong to firearms, launchers and minefields."""

from mypy_extensions import i64

from counterfire_engine.command.refusal import RefusalError
from counterfire_engine.knowledge.contact import MINEFIELD, Contact
from counterfire_engine.weapons.direct import launching_skill
from counterfire_engine.weapons.twenties import links_of
from counterfire_engine.world.drill import AUTO, BURST, MODES
from counterfire_engine.world.geometry import square_root
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import BOMB, CHARGE, D20, POOL, SIZES, WILD, Weapon
from counterfire_engine.world.unit import Mission, Mount, Unit
from counterfire_protocol.orders import Drop, Fire, Fuse


def is_trained(gun: Unit, weapon: Weapon, direct: bool) -> bool:
    if weapon.family == WILD:
        return launching_skill(gun)[1] > 0
    if weapon.family or weapon.delivery == CHARGE or gun.force.level > 0:
        return True
    return direct and gun.kind.spec.crew.projectile > 0


def load(setup: Setup, mount: Mount, mission: Mission, order: Fire, at: Contact | None) -> None:
    weapon = mount.weapon
    title = weapon.title
    if weapon.family and "munition" not in order:
        mission.munition = next((i for i, left in enumerate(list(mount.stock)) if left), 0)
    if weapon.family == POOL:
        _select_fire(setup, weapon, mission, order)
    elif weapon.family == D20 and "bullets" not in order and "aim" not in order:
        _select_array(mount, mission, order, at)
    elif "mode" in order or "bullets" in order or "aim" in order:
        raise RefusalError(
            "not_equipped", f"The {title} is no firearm. Leave out its mode and aim."
        )
    if "link" in order and weapon.family != D20:
        raise RefusalError("not_equipped", f"The {title} is not fire-linked. Leave `link` out.")
    if weapon.launched:
        _size_volley(mount, mission, order, at)
    elif "pattern" in order:
        raise RefusalError("not_equipped", f"The {title} lays no pattern. Leave that out.")
    munition = weapon.rounds[mission.munition]
    mined = at is not None and at.nature == MINEFIELD
    if munition.disarms and not mined:
        raise RefusalError("no_target", f"Use the {title} on a minefield that has been found.")
    if mined and not (munition.explosive or munition.disarms or munition.cloud >= 0):
        raise RefusalError("wrong_munition", "Only explosives and mine tools clear a minefield.")


def _select_fire(setup: Setup, weapon: Weapon, mission: Mission, order: Fire) -> None:
    rules = setup.rules.firearms
    firearm = weapon.spec.firearm
    assert firearm is not None
    mode = order.get("mode", firearm.modes[0])
    if mode not in firearm.modes:
        title = weapon.title
        raise RefusalError("not_equipped", f"The {title} fires: {', '.join(firearm.modes)}.")
    mission.mode = MODES.index(mode)
    mission.aim = order.get("aim", 0)
    if mission.mode == AUTO:
        mission.bullets = order.get("bullets", rules.most_bullets)
        if not rules.burst <= mission.bullets <= rules.most_bullets:
            text = f"Automatic fire takes from {rules.burst} to {rules.most_bullets} bullets."
            raise RefusalError("not_equipped", text)
    elif "bullets" in order:
        raise RefusalError("not_equipped", "Give `bullets` only for automatic fire.")
    elif mission.mode == BURST:
        mission.bullets = rules.burst


def _select_array(mount: Mount, mission: Mission, order: Fire, at: Contact | None) -> None:
    weapon = mount.weapon
    title = weapon.title
    array = mount.fitting.spec.array
    link = order.get("link", "whole")
    if link != "whole" and link not in links_of(array):
        choices = ", ".join(links_of(array)) or "whole"
        raise RefusalError("not_equipped", f"That {title} fires: {choices}.")
    mission.group = array.barrels if link == "whole" else 2 if link == "pairs" else 1
    mission.bullets = array.barrels // mission.group * mission.group
    mode = order.get("mode", "single")
    assert weapon.spec.ship is not None
    if mode == "burst" or (mode == "auto" and weapon.spec.ship.rate != "auto"):
        raise RefusalError("not_equipped", f"The {title} cannot be set to {mode}.")
    if mode == "auto" and at is not None and at.z > 0:
        raise RefusalError("too_high", "Autofire sweeps the ground. Fire single shots at that.")
    mission.mode = MODES.index(mode)


def fuse_for(order: Drop | Fuse) -> i64:
    return SIZES.index(order.get("size", SIZES[0])) << 3 | order.get("ships", 1)


def _size_volley(mount: Mount, mission: Mission, order: Fire, at: Contact | None) -> None:
    launcher = mount.fitting.spec.launcher
    title = mount.weapon.title
    barrage = launcher.volley == "barrage"
    racked = barrage and mount.weapon.delivery == BOMB
    if "pattern" in order and not racked:
        raise RefusalError("not_equipped", "Only a rack that bombs in barrage lays a pattern.")
    mission.line = racked and order.get("pattern", "line") == "line"
    if (barrage or launcher.volley == "committed") and mission.rounds > launcher.rate:
        text = f"The {title} sends at most {launcher.rate} at once. Ask for fewer."
        raise RefusalError("no_ammunition", text)
    side: i64 = square_root(mission.rounds)
    if barrage and not mission.line and side * side != mission.rounds:
        text = f"A barrage covers a square, at a round for each space. Ask for {side * side}."
        raise RefusalError("no_ammunition", text)
    if barrage and at is not None and at.z > 0:
        raise RefusalError("too_high", "A barrage falls on the ground. Use another launcher.")
