"""Guns share out the targets, and those that share one land their rounds together."""

from functools import partial
from typing import Final

from counterfire import orders
from counterfire.bots.veteran import shells
from counterfire.bots.veteran.situation import TRIES, Situation
from counterfire.geometry import gap, nearest
from counterfire_protocol import METRE
from counterfire_protocol.briefing import WeaponBrief
from counterfire_protocol.orders import Fire, Order
from counterfire_protocol.views import Contact, Unit

_LEAST_CHANCE: Final = 15
_FAIR_CHANCE: Final = 30
_OPEN_SIGHTS: Final = 1500 * METRE
_PINPRICK: Final = 10 * METRE  # a smaller burst is lost in the error of any but a close sighting
_VOLLEY: Final = 2  # guns on anything but a gun; the rest stay ready to answer
_ROUNDS: Final = 2


async def over_open_sights(now: Situation, unit: Unit) -> Fire | None:
    """A hit strikes the unit itself, however it moves and whatever the error of the contact."""
    seen = [c for c in now.held if c.quality in ("seen", "identified") or c.z > 0]
    shots = [
        orders.fire(
            unit,
            target,
            mount=index,
            rounds=min(mount.stock[0], _ROUNDS),
            direct=True,
            danger_close=True,
        )
        for index, (weapon, mount) in enumerate(
            zip(now.kind(unit)["weapons"], unit.mounts, strict=True)
        )
        if mount.stock[0]
        for target in nearest(seen, unit)[:TRIES]
        if 2 * weapon["blast"] < gap(unit, target) < _reach(weapon, target)
    ]
    return await now.game.best_shot(shots, _FAIR_CHANCE)


def _reach(weapon: WeaponBrief, target: Contact) -> int:
    if target.z:
        return weapon["max_range"] if weapon["anti_air"] else 0
    return min(weapon["direct_range"], _OPEN_SIGHTS)


async def choose(now: Situation, gun: Unit, mount: int | None) -> list[Order]:
    kind = now.kind(gun)
    if not kind["engages"] and (shot := await over_open_sights(now, gun)):
        return [shot]
    if mount is None:
        return []
    weapon = kind["weapons"][mount]
    ranked = [
        (worth / (1 + now.engaged[c.id] // _VOLLEY * _VOLLEY), now.engaged[c.id], c.id)
        for c in now.known
        if weapon["min_range"] < gap(gun, c) < weapon["max_range"]
        and (weapon["blast"] >= _PINPRICK or c.quality == "identified")
        and (now.engaged[c.id] < _VOLLEY or _is_gun(now, c))
        and (worth := shells.worth(now, c))
    ]
    for *_, key in sorted(ranked, reverse=True)[:TRIES]:
        if mission := await _lay(now, gun, mount, now.view.contacts[key]):
            now.engaged[key] += 1
            return [mission]
    return []


async def _lay(now: Situation, gun: Unit, mount: int, target: Contact) -> Fire | None:
    """Timed rounds register while they wait. A lone gun registers with the first of two."""
    quick = now.kind(gun)["weapons"][mount]["reload_turns"] * _ROUNDS <= _window(now)
    fleeting = target.nature == "firing-position"
    coming = any(shells.arriving(now, target, place) for place in now.briefing["objectives"])
    shared = target.id in now.volleys or _joined(now, gun, target)
    massed = gun.stance == "emplaced" and not fleeting and (coming or shared)
    rounds = min(gun.mounts[mount].stock[0], _ROUNDS if quick or not (massed or fleeting) else 1)
    munition = shells.munition(now, gun, mount, target, rounds)
    fire = partial(
        orders.fire, gun, target, rounds=rounds, mount=mount, munition=munition, danger_close=True
    )
    options = [fire()]
    if massed or target.nature == "person":  # people lie down after the first burst
        # Late in the window, when whatever moved at its start has halted.
        turn = now.volleys.get(target.id, now.view.turn + _window(now))
        options = [fire(impact_turn=turn), fire(together=True), *options]
    for option, told in zip(options, await now.game.preview(options), strict=True):
        if "fire" in told and told["fire"]["chance"] >= _LEAST_CHANCE:
            turn = told["fire"]["impact_turn"]
            if option is not options[-1] and turn <= now.briefing["turn_limit"]:
                option["impact_turn"] = turn
                now.volleys.setdefault(target.id, turn)
            return option
    return None


def _is_gun(now: Situation, contact: Contact) -> bool:
    return contact.nature == "firing-position" or now.role(contact) == "artillery"


def _window(now: Situation) -> int:
    return now.briefing["window_turns"]


def _joined(now: Situation, gun: Unit, target: Contact) -> bool:
    """Whether a gun that has yet to be given its orders is ready to fire at the same target."""
    return any(
        other.stance == "emplaced"
        and not other.plan
        and now.kind(other)["role"] in ("artillery", "rockets", "mortar")
        and any(gap(other, target) < weapon["max_range"] for weapon in now.kind(other)["weapons"])
        for other in now.units[now.units.index(gun) + 1 :]
    )
