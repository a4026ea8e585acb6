"""Standing reactions. They act at the end of a turn, on what the side sensed in it."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from counterfire_engine.command.aiming import take_aim
from counterfire_engine.command.missions import mission_for
from counterfire_engine.command.mounts import backdraught, bears
from counterfire_engine.command.refusal import RefusalError
from counterfire_engine.command.switches import eject
from counterfire_engine.knowledge.contact import BLIP, HELD, MINEFIELD, Contact
from counterfire_engine.knowledge.picture import Knowledge
from counterfire_engine.movement.routing import Budget, find_route
from counterfire_engine.world.geometry import CIRCLE, bearing, distance, onward, scramble, within
from counterfire_engine.world.traits import (
    ANSWER_GUNS,
    BAIL_OUT,
    DISPLACE,
    FIRE_AT_WILL,
    GUN,
    HOLO,
    POOL,
    RAISE_SCREENS,
    RETURN_FIRE,
    TAKE_COVER,
    reaction_names,
)
from counterfire_engine.world.unit import (
    BURNING,
    DUCKING,
    EJECTING,
    EMPLACED,
    FALLING,
    LAYING,
    MOUNTS,
    PLAN,
    SHORTED,
    STATE,
    Emplacing,
    Journey,
    Mission,
    Unit,
)
from counterfire_protocol.orders import Fire

_TARGETS_TRIED: Final = 3
_WAYS_TRIED: Final = 8
_DISPLACE_NODES: Final = 200


def react(side: Knowledge, unit: Unit) -> None:
    reactions = unit.reactions
    if side.turn + 1 < unit.recovers_turn:
        return
    shelled = _shelled(side, unit)
    threatened = shelled or _warned(side, unit)
    if threatened and reactions & RAISE_SCREENS:
        _raise_screen(side, unit)
    if reactions & BAIL_OUT and unit.afflicted:
        _bail_out(side, unit)
    if unit.kind.engages and (reactions & FIRE_AT_WILL or (reactions & RETURN_FIRE and shelled)):
        _fire_at_will(side, unit, FIRE_AT_WILL if reactions & FIRE_AT_WILL else RETURN_FIRE)
    if not unit.plan and not unit.towed_by:
        _find_work(side, unit, shelled)
    if threatened and reactions & TAKE_COVER:
        _take_cover(side, unit)


def _find_work(side: Knowledge, unit: Unit, shelled: bool) -> None:
    reactions = unit.reactions
    if reactions & DISPLACE and unit.exposed:
        _displace(side, unit)
    elif reactions & RETURN_FIRE and (shelled or unit.kind.guards_sky) and not unit.kind.engages:
        targets = [c for c in side.contacts if _overhead(c) or (shelled and c.in_sight())]
        _fire(side, unit, targets, RETURN_FIRE)
    if reactions & ANSWER_GUNS and side.tracks and not unit.plan and unit.stance == EMPLACED:
        origins = [side.contact(track.source) for track in side.tracks]
        _fire(side, unit, [origin for origin in origins if origin is not None], ANSWER_GUNS)


def _overhead(contact: Contact) -> bool:
    return contact.z > 0 and contact.last_turn == HELD


def _bail_out(side: Knowledge, unit: Unit) -> None:
    """When it is falling, or when the next turn's fire could finish it."""
    turn = side.turn + 1
    fire = side.setup.rules.damage.burning
    doomed = unit.has(BURNING, turn) and unit.structure <= fire.dice * fire.sides * fire.times
    if (doomed or unit.has(FALLING, turn)) and not unit.has(EJECTING, turn):
        try:
            eject(side, unit)
        except RefusalError:
            return
        _tell(side, unit, BAIL_OUT)


def _fire_at_will(side: Knowledge, unit: Unit, reaction: i64) -> None:
    """Each idle gun takes one shot at the nearest that it has a fair chance of hitting."""
    nearest: list[Contact] | None = None
    opened = False
    for index in range(len(unit.mounts)):
        mount = unit.mounts[index]
        weapon = mount.weapon
        if mount.mission is not None or weapon.delivery != GUN or mount.loaded_turn > side.turn + 1:
            continue
        if nearest is None:
            nearest = _nearest(unit, [contact for contact in side.contacts if _fair_game(contact)])
        for contact in nearest:
            length = distance(contact.x - unit.x, contact.y - unit.y)
            if length <= max(weapon.direct_range, weapon.max_range):
                mount.mission = _snap_shot(side, unit, index, contact.id)
            if mount.mission is not None:
                unit.news |= MOUNTS
                opened = True
                break
    if opened and not unit.fired:
        _tell(side, unit, reaction)


def _fair_game(contact: Contact) -> bool:
    return contact.last_turn == HELD and contact.quality >= BLIP and contact.nature != MINEFIELD


def _nearest(unit: Unit, contacts: list[Contact]) -> list[Contact]:
    """The few that are worth a try. Of two that are as near, the older comes first."""
    nearest: list[Contact] = []
    ranks = vec[i64]([0] * (_TARGETS_TRIED + 1))
    for contact in contacts:
        rank = distance(contact.x - unit.x, contact.y - unit.y) << 32 | contact.id
        at: i64 = len(nearest)
        while at > 0 and rank < ranks[at - 1]:
            ranks[at] = ranks[at - 1]
            at -= 1
        if at < _TARGETS_TRIED:
            ranks[at] = rank
            nearest.insert(at, contact)
            del nearest[_TARGETS_TRIED:]
    return nearest


def _snap_shot(side: Knowledge, unit: Unit, index: i64, contact: i64) -> Mission | None:
    order: Fire = {"kind": "fire", "unit": unit.id, "contact": contact, "direct": True}
    order["mount"] = index
    try:
        mission = mission_for(side, unit, unit.plan, order, unit.x, unit.y)
        aim = take_aim(side, unit, mission, side.turn + 1)
    except RefusalError:
        return None
    mount = unit.mounts[index]
    turns = not (unit.plan or unit.speed)
    if not (turns or bears(unit, mount, bearing(aim.x - unit.x, aim.y - unit.y))):
        return None
    # A flame thrown ahead at speed would burn the vehicle itself.
    if mount.weapon.flames and backdraught(side.setup, unit, aim.x, aim.y):
        return None
    if mount.weapon.family == POOL:
        mission.rounds = min(
            side.setup.rules.firearms.actions, mount.stock[mission.munition] // mission.bullets
        )
    mission.snap = True
    return mission if aim.odds.chance() >= side.setup.rules.gunnery.least_chance else None


def _shelled(side: Knowledge, unit: Unit) -> bool:
    bursts = side.bursts
    for i in range(0, len(bursts), 2):
        if within(bursts[i] - unit.x, bursts[i + 1] - unit.y, side.setup.near_burst):
            return True
    return False


def _warned(side: Knowledge, unit: Unit) -> bool:
    """Whether an alarm says that a shell lands near it on the next turn, or a missile may."""
    if side.hunted and unit.id in side.hunted:
        return True
    for flight in side.flying:
        if flight.alarm and flight.impact_turn == side.turn + 1:
            if within(flight.x - unit.x, flight.y - unit.y, flight.error + side.setup.widest_blast):
                return True
    return False


def _raise_screen(side: Knowledge, unit: Unit) -> None:
    if (
        not unit.screen_on
        and unit.screen != HOLO
        and unit.power > 0
        and not unit.has(SHORTED, side.turn + 1)
    ):
        unit.screen_on = unit.tended = True
        unit.news |= STATE
        _tell(side, unit, RAISE_SCREENS)


def _take_cover(side: Knowledge, unit: Unit) -> None:
    """People on foot drop whatever they are doing. A gun's crew with work in hand keeps at it."""
    if unit.towed_by or (unit.kind.vehicle and unit.plan):
        return
    if not unit.kind.vehicle:
        unit.afflict(DUCKING, side.turn + 1 + side.setup.rules.reactions.duck_turns)
    if not unit.prone:
        unit.set_prone(True)
        _tell(side, unit, TAKE_COVER)


def _fire(side: Knowledge, gun: Unit, contacts: list[Contact], reaction: i64) -> None:
    """One round at the nearest that it can reach, directly if it can, and never danger close."""
    for contact in [contact.id for contact in _nearest(gun, contacts)]:
        for direct in [True, False] if reaction == RETURN_FIRE else [False]:
            order: Fire = {"kind": "fire", "unit": gun.id, "contact": contact, "direct": direct}
            try:
                mission = mission_for(side, gun, gun.plan, order, gun.x, gun.y)
            except RefusalError:
                continue
            if mission.engaged:
                return
            gun.plan.append(mission)
            gun.news |= PLAN
            _tell(side, gun, reaction)
            return


def _displace(side: Knowledge, gun: Unit) -> None:
    """Which way comes from the unit's secret lane, so the enemy cannot foresee it."""
    gun.exposed = False
    gun.news |= LAYING
    if gun.top_speed == 0:
        return
    going = gun.kind.going
    length: i64 = side.setup.rules.reactions.displace
    first = scramble(gun.lane, gun.cell, side.turn)
    for way in range(_WAYS_TRIED):
        angle = first + way * CIRCLE // _WAYS_TRIED
        x, y = onward(gun.x, gun.y, angle, length)
        if not going.allows(x, y):
            continue
        route = find_route(going, gun.x, gun.y, x, y, gun.lane, Budget(_DISPLACE_NODES))
        if len(route) > 0:
            gun.plan.append(Journey(route, False))
            if gun.kind.emplaces:
                gun.plan.append(Emplacing())
            gun.news |= PLAN
            _tell(side, gun, DISPLACE)
            return


def _tell(side: Knowledge, unit: Unit, reaction: i64) -> None:
    side.events.rare(("reacted", unit.id, reaction_names(reaction)[0]))
