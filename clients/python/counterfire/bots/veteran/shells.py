"""What is worth a shell, and which shell."""

from typing import Final

from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, gap, inside
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.views import Contact, Unit

SAFE_FROM_OWN_FIRE: Final = 120 * METRE
_VAGUEST: Final = 150 * METRE
_PACKING_TURNS: Final = 2  # a gun that fired longer ago has left, unless it is one that stays
_STAYING_TURNS: Final = 5
_WIDE: Final = ("high-explosive",)
_PINNING: Final = ("sonic", "tangler")


def worth(now: Situation, contact: Contact) -> int:
    if contact.error.major > _VAGUEST or (contact.z > 0 and now.errand in ("defend", "contest")):
        return 0
    if any(gap(contact, unit) < SAFE_FROM_OWN_FIRE for unit in now.units if unit.z == 0):
        return 0
    if contact.nature == "firing-position":
        fresh = now.age(contact) < (_STAYING_TURNS if contact.rounds > 1 else _PACKING_TURNS)
        return min(4, max(1, 2 * contact.rounds)) if fresh else 0
    if contact.last_turn is not None:
        return 0
    scoring = any(
        inside(at(contact), place) or arriving(now, contact, place)
        for place in now.briefing["objectives"]
    )
    gun = now.role(contact) == "artillery"
    if not (now.briefing["objectives"] or gun) and (now.guns_active() or not now.still(contact)):
        return 0  # a hunt is won by the gun that is ready when the other is found
    if now.errand == "contest" and not (scoring or gun):
        if contact.id in now.memory.velocities and not now.still(contact):
            return 0
        if contact.quality == "blip":
            return int(now.still(contact))
    return 1 + 3 * scoring + 2 * (contact.quality != "blip") + 5 * gun


def arriving(now: Situation, contact: Contact, objective: Objective) -> bool:
    """Whether it is outside, and on course to be inside before the window ends."""
    east, north = now.memory.velocities.get(contact.id, (0, 0))
    turns = range(1, now.briefing["window_turns"])
    course = ((contact.x + east * turn, contact.y + north * turn) for turn in turns)
    return not inside(at(contact), objective) and any(inside(p, objective) for p in course)


def munition(now: Situation, gun: Unit, mount: int, target: Contact, rounds: int) -> str | None:
    """None for standard shells. A wider burst makes up for a vague fix, and is worse for people."""
    wanted: tuple[str, ...] = ()
    if target.nature == "person":
        wanted = (*_WIDE, "gas")
    elif target.nature == "firing-position":  # the first gun holds it there for the rest
        wanted = _WIDE if now.engaged[target.id] else (*_PINNING, *_WIDE)
    elif target.quality != "identified":
        wanted = _WIDE
    return next((name for name in wanted if stock(now, gun, mount, name) >= rounds), None)


def stock(now: Situation, gun: Unit, mount: int, name: str) -> int:
    names = now.kind(gun)["weapons"][mount]["munitions"]
    return gun.mounts[mount].stock[names.index(name)] if name in names else 0
