"""Units that go where another does: towed guns, and passengers."""

from mypy_extensions import i64

from counterfire_engine.command.plans import begin_stance
from counterfire_engine.command.refusal import RefusalError, metres
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.movement.travel import shift
from counterfire_engine.world.geometry import within
from counterfire_engine.world.unit import MOBILE, PACKING, PLAN, STATE, Unit
from counterfire_protocol.orders import Carry, Tow


def tow(side: Knowledge, tractor: Unit, order: Tow) -> None:
    if not tractor.kind.spec.movement.tows:
        raise RefusalError("not_equipped", f"{tractor.name()} cannot tow. Pick a tractor.")
    gun = _towable(side, tractor, order["gun"]) if "gun" in order else None
    behind = [unit for unit in side.units if unit.towed_by == tractor.id and not unit.absent]
    for unit in behind:
        require_way_off(side, unit)
    if side.unit(tractor.id) is not tractor:
        return  # a preview's copy must not hitch the real gun
    for unit in behind:
        unhitch(unit)
    if gun is None:
        return
    gun.towed_by = tractor.id
    gun.tended = True
    gun.plan.clear()
    gun.speed = 0
    gun.news |= STATE | PLAN
    if gun.stance not in (MOBILE, PACKING):
        begin_stance(gun, PACKING, side.setup.figures.pack_turns)
    tractor.hitched_turn = side.turn + gun.busy + 1
    tractor.news |= STATE


def unhitch(gun: Unit) -> None:
    if gun.absent:
        gun.absent = False
        gun.z = 0
        gun.put(gun.kind.going.terrain, gun.x, gun.y)
    gun.towed_by = 0
    gun.news |= STATE


def _towable(side: Knowledge, tractor: Unit, gun_id: i64) -> Unit:
    gun = side.unit(gun_id)
    if gun is None or gun.force.seat != tractor.force.seat:
        raise RefusalError("unknown_unit", f"You command no unit {gun_id}. Pick one of your guns.")
    if gun.kind.spec.carriage is None:
        raise RefusalError(
            "cannot_tow", f"{tractor.name()} cannot tow {gun.name()}. Pick a gun carriage."
        )
    hitch: i64 = side.setup.rules.artillery.hitch
    if not within(gun.x - tractor.x, gun.y - tractor.y, hitch):
        raise RefusalError(
            "cannot_tow", f"Bring {tractor.name()} within {metres(hitch)} of {gun.name()} first."
        )
    return gun


def carry(side: Knowledge, carrier: Unit, order: Carry) -> None:
    if not carrier.kind.spec.movement.carries:
        raise RefusalError("not_equipped", f"{carrier.name()} has no room for passengers.")
    aboard = [unit for unit in side.units if unit.absent and unit.towed_by == carrier.id]
    real = side.unit(carrier.id) is carrier  # a preview's copy must not move real passengers
    if "passenger" not in order:
        for unit in aboard:
            require_way_off(side, unit)
        for unit in aboard if real else []:
            unhitch(unit)
        return
    passenger = _boarder(side, carrier, order["passenger"], aboard)
    if real:
        passenger.towed_by = carrier.id
        passenger.absent = passenger.tended = True
        passenger.prone = False
        passenger.plan.clear()
        passenger.news |= STATE | PLAN


def require_way_off(side: Knowledge, unit: Unit) -> None:
    """A passenger or a towed gun may have been brought to ground that it cannot cross."""
    carrier = side.unit(unit.towed_by)
    if carrier is not None and unit.absent:
        _require_halt(side, carrier)
    if not unit.kind.going.allows(unit.x, unit.y):
        raise RefusalError("impassable", f"{unit.name()} cannot be set down here. Move on first.")


def follow_tractor(side: Knowledge, gun: Unit) -> None:
    tractor = side.unit(gun.towed_by)
    if tractor is None:
        unhitch(gun)
    elif tractor.moved or (
        gun.absent and (gun.x, gun.y, gun.z) != (tractor.x, tractor.y, tractor.z)
    ):
        if gun.stance != MOBILE:
            begin_stance(gun, MOBILE, 0)
        gun.set_prone(False)
        gun.z = tractor.z
        shift(gun, tractor.x, tractor.y)


def _boarder(side: Knowledge, carrier: Unit, unit_id: i64, aboard: list[Unit]) -> Unit:
    unit = side.unit(unit_id)
    if unit is None or unit.force.seat != carrier.force.seat:
        raise RefusalError("unknown_unit", f"You command no unit {unit_id}. Pick one on foot.")
    if unit.kind.vehicle or unit.kind.speed == 0 or unit.absent:
        raise RefusalError("cannot_carry", f"{unit.name()} is not on foot. Pick a unit that is.")
    room: i64 = carrier.kind.spec.movement.carries - sum([other.force.crew for other in aboard])
    if unit.force.crew > room:
        raise RefusalError(
            "cannot_carry",
            f"{unit.name()} is {unit.force.crew} strong, and {carrier.name()} has room for {room}.",
        )
    hitch: i64 = side.setup.rules.artillery.hitch
    if not within(unit.x - carrier.x, unit.y - carrier.y, hitch):
        raise RefusalError(
            "cannot_carry", f"Bring {carrier.name()} within {metres(hitch)} of {unit.name()} first."
        )
    _require_halt(side, carrier)
    return unit


def _require_halt(side: Knowledge, carrier: Unit) -> None:
    landing: i64 = side.setup.rules.driving.landing
    if carrier.speed > carrier.kind.brake:
        raise RefusalError("cannot_carry", f"{carrier.name()} is going too fast. Halt it first.")
    if carrier.z > landing and not side.deploying:
        raise RefusalError(
            "cannot_carry", f"Bring {carrier.name()} down to {metres(landing)} first."
        )
