"""A target for each mount of a designed vehicle, and something to drop for whoever follows it."""

import math
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import rockets
from counterfire.bots.veteran.situation import Situation
from counterfire.bots.veteran.targets import SUSPECT, intrudes, worth
from counterfire.geometry import at, gap, off_heading
from counterfire_protocol import METRE
from counterfire_protocol.briefing import WeaponBrief
from counterfire_protocol.orders import Fire, Order
from counterfire_protocol.views import Contact, Unit

_LEAST_CHANCE: Final = {"gun": 20, "missile": 45}
_WORTH_UNMASKING: Final = 45
_TARGETS_TRIED: Final = 2
_SALVO_CHANCES: Final = 140  # added up over its rockets
_LEAST_SALVO_CHANCE: Final = 10
_LONG_REACH: Final = 6000 * METRE  # a missile with more finds its own target
_FRESH_TURNS: Final = 10
_IN_COURSE: Final = 8  # degrees
_QUIET: Final = 1500 * METRE
_ON_THE_TAIL: Final = 800 * METRE
_CLOSE: Final = 350 * METRE
_ASTERN: Final = 120  # degrees off the heading


async def engage(now: Situation, unit: Unit) -> list[Order]:
    soldier = now.kind(unit)["soldier"]
    hushed = soldier and now.stealthy and now.errand == "strike"
    planned = [] if soldier else _orders_of_the_day(now, unit)
    shots: list[Fire] = []
    for index, weapon in enumerate(now.kind(unit)["weapons"]):
        if weapon["family"] == "d20":
            continue
        if weapon["volley"] and weapon["delivery"] == "missile" and not hushed:
            planned += await rockets.launch(now, unit, index, weapon)
        if weapon["family"] != "percentile" or weapon["disarms"] or hushed:
            continue
        mount = unit.mounts[index]
        armed = unit.power > 0 if weapon["powered"] else mount.stock[0] > 0
        busy = mount.task is not None and weapon["delivery"] == "missile"
        if weapon["delivery"] in _LEAST_CHANCE and armed and not (mount.wrecked or busy):
            shots += await _shoot(now, unit, index, weapon)
    if unit.z:
        shots = _one_gun(now, unit, shots)
    planned += shots
    return planned + _shake_off(now, unit)


def can_fight(now: Situation, unit: Unit) -> bool:
    return any(
        weapon["direct_range"] and (unit.power if weapon["powered"] else mount.ammo)
        for weapon, mount in zip(now.kind(unit)["weapons"], unit.mounts, strict=True)
    )


def drop(now: Situation, unit: Unit, *munitions: str) -> list[Order]:
    """The first of these that it has, for a window."""
    for munition in munitions:
        for index, weapon in enumerate(now.kind(unit)["weapons"]):
            mount = unit.mounts[index]
            if munition in weapon["munitions"] and not mount.wrecked:
                left = mount.stock[weapon["munitions"].index(munition)]
                if rounds := min(left, now.briefing["window_turns"]):
                    return [orders.drop(unit, munition, rounds=rounds, mount=index)]
    return []


def _lying_low(now: Situation, unit: Unit) -> bool:
    return now.errand == "defend" and any(w["max_range"] for w in now.kind(unit)["weapons"])


def _orders_of_the_day(now: Situation, unit: Unit) -> list[Order]:
    """Unmasked, it fires at will; once all is quiet, it hides its weapons again."""
    others = [reaction for reaction in unit.reactions if reaction != "fire_at_will"]
    at_will = len(others) < len(unit.reactions)
    if _lying_low(now, unit) or unit.z:  # stray shots would spoil a pilot's aim
        return [orders.react(unit, *others)] if at_will else []
    if not unit.unmasked or "fire_at_will" not in now.kind(unit)["reactions"]:
        return []
    if any(gap(unit, contact) < _QUIET for contact in now.held):
        return [] if at_will else [orders.react(unit, *others, "fire_at_will")]
    stow: list[Order] = [orders.unmask(unit, on=False)]
    return [*stow, orders.react(unit, *others)] if "return_fire" in others else stow


async def _shoot(now: Situation, unit: Unit, index: int, weapon: WeaponBrief) -> list[Fire]:
    mount = unit.mounts[index]
    missile = weapon["delivery"] == "missile"
    turns = now.briefing["window_turns"]
    rounds = math.ceil(turns / weapon["reload_turns"])
    rounds = 1 if missile else rounds if weapon["powered"] else min(rounds, mount.stock[0])
    options: list[Fire] = [
        orders.fire(unit, target, mount=index, rounds=rounds, direct=True)
        for target in _targets(now, unit, weapon)[:_TARGETS_TRIED]
    ]
    salvo = weapon["salvo"] and not missile
    least = _LEAST_SALVO_CHANCE if salvo else _LEAST_CHANCE[weapon["delivery"]]
    pressed = now.under_fire(unit) or any(intrudes(now, contact) for contact in now.held)
    if (mount.stowed or _lying_low(now, unit)) and not pressed:
        least = max(least, _WORTH_UNMASKING)
    for option, forecast in zip(options, await now.game.preview(options), strict=True):
        shot = forecast.get("fire")
        if shot and shot["chance"] >= least:
            if salvo:
                option["rounds"] = min(mount.stock[0], math.ceil(_SALVO_CHANCES / shot["chance"]))
            if missile:
                now.claimed.add(option["contact"])
            if missile or shot["fire_turn"] <= now.view.turn + turns + 1:
                return [option]
    return []


def _one_gun(now: Situation, unit: Unit, shots: list[Fire]) -> list[Fire]:
    """Each further weapon spoils the aim of all, so an aircraft fires its missiles and one gun."""
    weapons = now.kind(unit)["weapons"]
    guns = [shot for shot in shots if weapons[shot.get("mount", 0)]["delivery"] == "gun"]
    contacts = now.view.contacts
    guns.sort(key=lambda shot: (worth(now, contacts[shot["contact"]]), shot.get("rounds", 1)))
    return [shot for shot in shots if shot not in guns[:-1]]


def _targets(now: Situation, unit: Unit, weapon: WeaponBrief) -> list[Contact]:
    """The best first."""
    targets = now.held
    if weapon["delivery"] == "missile":
        if weapon["direct_range"] > _LONG_REACH:
            radars = [c for c in now.known if c.nature == "emitter" and now.age(c) < _FRESH_TURNS]
            targets = targets + radars
        taken = _spoken_for(now)
        targets = [c for c in targets if c.nature != "person" and c.id not in taken]
        if now.errand == "intercept" and not now.under_fire(unit):
            targets = [c for c in targets if now.role(c) == "transport"]
    if now.errand == "strike" and (weapon["salvo"] or weapon["delivery"] == "missile"):
        targets = [c for c in targets if worth(now, c) >= SUSPECT]
    near = [
        contact
        for contact in targets
        if gap(unit, contact) <= weapon["direct_range"] and (weapon["anti_air"] or contact.z == 0)
    ]
    return sorted(near, key=lambda contact: (gap(unit, contact) + _CLOSE) / worth(now, contact))


def _spoken_for(now: Situation) -> set[int]:
    """Contacts that a missile is being readied for, or is flying straight at."""
    taken = set(now.claimed)
    for unit in now.units:
        for weapon, mount in zip(now.kind(unit)["weapons"], unit.mounts, strict=True):
            if weapon["delivery"] == "missile" and mount.task and mount.task.contact:
                taken.add(mount.task.contact)
    for missile in now.view.missiles:
        if missile.missile is not None and now.known:
            here = missile.x, missile.y
            off, target = min((off_heading(missile.heading, here, at(c)), c.id) for c in now.known)
            if off < _IN_COURSE:
                taken.add(target)
    return taken


def _shake_off(now: Situation, unit: Unit) -> list[Order]:
    """Traps know no sides, so only the last in a column lays them."""
    if unit.z or not unit.speed or "drop" not in now.kind(unit)["orders"]:
        return []

    def behind(thing: Unit | Contact) -> bool:
        astern = off_heading(unit.heading, at(unit), at(thing)) > _ASTERN
        return astern and thing.z == 0 and 0 < gap(unit, thing) < _ON_THE_TAIL

    pursuers = [gap(unit, c) for c in now.held if c.nature != "person" and behind(c)]
    if not pursuers or any(behind(friend) for friend in now.view.units.values()):
        return []
    sprays = ["paint", "oil"] if min(pursuers) < _CLOSE else ["oil"]
    if now.hit or any(missile.alarm for missile in now.view.missiles):
        sprays.insert(0, "smokescreen")
    return drop(now, unit, "mines") + drop(now, unit, *sprays)
