"""A soldier's shot: previews weigh each weapon, load, mode and length of aim."""

import math
from typing import Final, NamedTuple

from counterfire import orders
from counterfire.bots.situation import Situation, at, centre, gap
from counterfire_protocol import METRE
from counterfire_protocol.orders import Fire, Mode
from counterfire_protocol.replies import FireForecast
from counterfire_protocol.views import Contact, Unit

SEEN_AT_NIGHT: Final = 140 * METRE

_MANNERS: Final[list[tuple[Mode, int]]] = [
    ("single", 0),
    ("single", 1),
    ("single", 3),
    ("burst", 0),
    ("burst", 2),
    ("auto", 0),
]
_AUTO_BULLETS: Final = 6
_PULLS: Final = 3
_TARGETS_TRIED: Final = 2
_HOPELESS: Final = 7  # a target number from which a hit is luck
_DEADLY: Final = 3
_LEAST_CHANCE: Final = 25
_SETTLED: Final = 4  # what halting and getting down may take off a target number
_HASTE: Final = 0.3  # the worth lost for each turn before a shot


class Shot(NamedTuple):
    """Without an `order`, the shot is worth getting into position for, but not yet taking."""

    target: Contact
    order: Fire | None


def reach(now: Situation, unit: Unit) -> int:
    weapons = zip(now.kind(unit)["weapons"], unit.mounts, strict=True)
    return max((w["direct_range"] for w, mount in weapons if w["modes"] and mount.ammo), default=0)


def threat_range(now: Situation) -> int:
    """Within which an enemy on foot is about to see a soldier."""
    return SEEN_AT_NIGHT if now.night else 4 * SEEN_AT_NIGHT


async def choose(now: Situation, unit: Unit) -> Shot | None:
    farthest = reach(now, unit)
    targets = [c for c in now.held if gap(unit, c) <= farthest and _soft(now, c)]
    for mount in unit.mounts:
        for target in targets:
            if mount.task and mount.task.contact == target.id and not unit.plan:
                return Shot(target, None)  # a new order would lose its aim
    targets.sort(key=lambda c: (c.nature != "person", c.id in now.claimed, gap(unit, c)))
    for target in targets[:_TARGETS_TRIED]:
        if shot := await _weigh(now, unit, target):
            return shot
    return None


def _soft(now: Situation, contact: Contact) -> bool:
    """Bullets are for people, and for vehicles not known to shelter their crews."""
    if contact.z or contact.quality not in ("seen", "identified"):
        return False
    if contact.type is None:
        return contact.nature == "person" or now.stealthy
    kind = now.types[contact.type]
    return not (kind["coats"] or kind["brake"])


async def _weigh(now: Situation, unit: Unit, target: Contact) -> Shot | None:
    options = _options(now, unit, target)
    soon = now.view.turn + now.briefing["window_turns"] + 1
    shots = [
        (option, told["fire"])
        for option, told in zip(options, await now.game.preview(options), strict=True)
        if "fire" in told and told["fire"]["fire_turn"] <= soon
    ]
    choosy = now.stealthy and not (
        target.nature == "person" and gap(unit, target) < threat_range(now)
    )
    if choosy:
        earshot = _earshot(now, unit, target)
        shots = [(option, fire) for option, fire in shots if fire["noise"] < earshot]
    if not shots:
        return None
    haste = 0 if choosy else _HASTE

    def worth(shot: tuple[Fire, FireForecast]) -> tuple[float, int, int]:
        fire = shot[1]
        wait = 1 + haste * (fire["fire_turn"] - now.view.turn - 1)
        loud = fire["noise"] if now.stealthy else 0
        return fire["chance"] * (1 + _harm(fire)) / wait, -loud, -fire["fire_turn"]

    option, fire = max(shots, key=worth)
    if _harm(fire) >= _DEADLY if choosy else fire["chance"] >= _LEAST_CHANCE:
        now.claimed.add(target.id)
        return Shot(target, option)
    unsettled = unit.plan or unit.posture == "standing"
    wanted = _DEADLY if choosy else 1
    return Shot(target, None) if unsettled and _harm(fire, _SETTLED + 2) >= wanted + 1 else None


def _harm(fire: FireForecast, gain: int = 0) -> float:
    """A rough level of wound, on which 0 is light and 3 deadly."""
    number = max(2, sum(modifier.value for modifier in fire["modifiers"]) - gain)
    return (
        0
        if number >= _HOPELESS + 2
        else "LMSD".index(fire["damage"][-1]) + (_HOPELESS - number) / 2
    )


def _earshot(now: Situation, unit: Unit, target: Contact) -> float:
    """How far off the nearest other listener is. There is always someone at the goal."""
    others = [at(contact) for contact in now.known if contact is not target]
    others.append(centre(now.goal) if now.goal else now.enemy_start)
    return min(math.dist(at(unit), place) for place in others)


def _options(now: Situation, unit: Unit, target: Contact) -> list[Fire]:
    options: list[Fire] = []
    for index, weapon in enumerate(now.kind(unit)["weapons"]):
        if not weapon["modes"] or gap(unit, target) > weapon["direct_range"]:
            continue
        for munition, left in zip(weapon["munitions"], unit.mounts[index].stock, strict=True):
            for mode, aim in _MANNERS:
                bullets = {"single": 1, "burst": weapon["bullets"][0], "auto": _AUTO_BULLETS}[mode]
                if mode in weapon["modes"] and left >= bullets:
                    options.append(
                        orders.fire(
                            unit,
                            target,
                            mount=index,
                            munition=munition,
                            rounds=min(_PULLS, left // bullets),
                            mode=mode,
                            bullets=bullets if mode == "auto" else None,
                            aim=aim,
                        )
                    )
    return options
