"""What each contact is worth to the side's errand, from the little that is known of it."""

import math
from typing import Final

from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, gap, inside
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Objective
from counterfire_protocol.views import Contact

SUSPECT: Final = 4  # the least that a strike spends a missile or a salvo on
_SAME_PLACE: Final = 130 * METRE
_MOVING: Final = 25 * METRE  # a turn
_STRUCTURE_A_POINT: Final = 15


def worth(now: Situation, contact: Contact) -> int:
    role = now.role(contact)
    if now.errand == "intercept" and role == "transport":
        return 3 if contact.signs else 6
    if now.errand == "strike" and now.goal and contact.nature != "person":
        return _to_a_strike(now, contact, now.goal)
    if intrudes(now, contact) or (now.errand == "deliver" and "surface mount" in contact.signs):
        return 4
    return 1 if contact.nature == "person" else 2 + (contact.z > 0 or role == "artillery")


def intrudes(now: Situation, contact: Contact) -> bool:
    """On the ground where the side must stand, and so stopping the score."""
    goal = now.goal if now.errand in ("defend", "deliver") else None
    return goal is not None and contact.z == 0 and inside(at(contact), goal)


def _to_a_strike(now: Situation, contact: Contact, goal: Objective) -> int:
    """What scores stands still in the goal. It may have hidden in a wood, or been seen before."""
    if contact.nature == "emitter":
        return SUSPECT
    here = [c for c in now.view.contacts.values() if gap(c, contact) < _SAME_PLACE]
    scoring = inside(at(contact), goal)
    if name := contact.type or next((c.type for c in here if c.type), None):
        kind = now.types[name]
        if kind["role"] == "artillery" and scoring:
            return max(SUSPECT, kind["structure"] // _STRUCTURE_A_POINT)
        if kind["role"] == "radar":
            return SUSPECT
        return 2 if kind["role"] == "anti-air" or contact.signs else 1
    if not scoring or math.hypot(*now.memory.velocities.get(contact.id, (0, 0))) > _MOVING:
        return 1
    return SUSPECT + 3 * (now.roads.look(now.on_map(at(contact))) == "woods")
