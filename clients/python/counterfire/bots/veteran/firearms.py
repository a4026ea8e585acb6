"""A soldier's shot: previews weigh each weapon, load, mode and length of aim."""

import math
from typing import Final, NamedTuple

from counterfire import orders
from counterfire.bots.veteran import sapping
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, centre, gap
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
_TARGETS_TRIED: Final = 3
_TRIES_AT_A_SHAPE: Final = 2
_HOPELESS: Final = 7  # a target number from which a hit is luck
_DEADLY: Final = 4
_WORTH_A_HALT: Final = 3
_WORTH_A_ROUND: Final = 1
_UNSETTLED: Final = ("running", "walking", "unsighted", "kneeling", "prone", "aiming")
_SETTLED: Final = -5  # what lying down and a long aim put in their place
_PATIENCE: Final = 3  # more turns, for a shot that must kill
_STRIKING: Final = 350 * METRE
_TOO_LATE: Final = 0.7  # of the time between checks
_DETOUR: Final = METRE // 2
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
                # A new order would lose its aim. If it is overdue, something is in the way.
                overdue = now.view.turn > now.memory.shots_due.get(unit.id, 0)
                return None if overdue else Shot(target, None)
    targets.sort(key=lambda c: (c.nature != "person", c.id in now.claimed, gap(unit, c)))
    for target in targets[:_TARGETS_TRIED]:
        if shot := await _weigh(now, unit, target):
            return shot
    return None


def _soft(now: Situation, contact: Contact) -> bool:
    """Bullets are for people, and for vehicles not known to shelter their crews."""
    if contact.z or contact.quality not in ("seen", "identified"):
        return False
    if contact.nature == "person":
        return True
    if contact.type is None:
        return now.errand == "strike" and now.memory.tried[contact.id] < _TRIES_AT_A_SHAPE
    kind = now.types[contact.type]
    return not (kind["coats"] or kind["brake"])


async def _weigh(now: Situation, unit: Unit, target: Contact) -> Shot | None:
    near = target.nature == "person" and gap(unit, target) < threat_range(now)
    choosy = now.stealthy and now.errand == "strike" and not near
    if choosy and (biding(now) or not _clear_of_friends(now, unit, target)):
        return None
    options = _options(now, unit, target)
    start = max(now.view.turn, unit.recovers_turn - 1)
    soon = start + now.briefing["window_turns"] + 1 + choosy * _PATIENCE
    shots = [
        (option, told["fire"])
        for option, told in zip(options, await now.game.preview(options), strict=True)
        if "fire" in told and told["fire"]["fire_turn"] <= soon
    ]
    if choosy:
        earshot = _earshot(now, unit, target)
        unheard = [(option, fire) for option, fire in shots if fire["noise"] < earshot]
        # With a sentry in the way, it is better to be heard than to wait for good.
        shots = unheard or (shots if gap(unit, target) < 1.5 * threat_range(now) else [])
    if not shots:
        return None

    def worth(shot: tuple[Fire, FireForecast]) -> tuple[float, int, int]:
        fire = shot[1]
        wait = 1 if choosy else 1 + _HASTE * (fire["fire_turn"] - start - 1)
        loud = fire["noise"] if now.stealthy else 0
        return _harm(fire) / wait, -loud, -fire["fire_turn"]

    option, fire = max(shots, key=worth)
    wanted = _DEADLY if choosy else _WORTH_A_ROUND
    if _harm(fire) >= wanted:
        now.claimed.add(target.id)
        now.memory.tried[target.id] += 1
        now.memory.last_shot = now.view.turn
        now.memory.shots_due[unit.id] = fire["last_fire_turn"]
        return Shot(target, option)
    unsettled = unit.plan or unit.posture != "prone"
    if unsettled and _harm(fire, _UNSETTLED, _SETTLED) >= max(wanted, _WORTH_A_HALT):
        return Shot(target, None)
    return None


def biding(now: Situation) -> bool:
    """The dead are missed at the next radio check, so the first shot waits for the charges to be
    near, and for time enough to use them."""
    sappers = [unit for unit in now.units if sapping.charges(now, unit)]
    if now.goal is None or not sappers:
        return False
    every = now.briefing["check_turns"]
    begun = now.memory.last_shot // every == now.view.turn // every
    if not begun and now.view.turn % every > every * _TOO_LATE:
        return now.view.turn + 2 * every < now.briefing["turn_limit"]
    places = [centre(now.goal), *(at(c) for c in now.held if c.nature == "person")]
    return all(math.dist(at(unit), place) > _STRIKING for unit in sappers for place in places)


def _clear_of_friends(now: Situation, unit: Unit, target: Contact) -> bool:
    """A friend near the line of fire adds next to nothing to the distance."""
    return all(
        other is unit or gap(unit, other) + gap(other, target) > gap(unit, target) + _DETOUR
        for other in now.units
    )


def _harm(fire: FireForecast, ignored: tuple[str, ...] = (), plus: int = 0) -> float:
    """A rough level of wound, on which 1 is light and 4 deadly."""
    number = plus + sum(value for name, value in fire["modifiers"] if name not in ignored)
    level = 1 + "LMSD".index(fire["damage"][-1])
    margin = _HOPELESS - max(2, number)
    return level + margin / 2 if margin > 0 else level / (3 - margin)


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
