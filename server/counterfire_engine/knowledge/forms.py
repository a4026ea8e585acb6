"""The orders that each type of unit takes, as forms that any client can show."""

from typing import Final

from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import UnitType
from counterfire_protocol.briefing import Blank, Form, Input, ReactionBrief

REACTION_BRIEFS: Final[dict[str, ReactionBrief]] = {
    "return_fire": {
        "title": "Return fire",
        "text": "When shelled and idle, it fires a round at the nearest enemy in sight.",
        "report": "Returning fire",
    },
    "take_cover": {
        "title": "Take cover",
        "text": "It lies prone on an alarm or a near burst. A crew with orders keeps working.",
        "report": "Taking cover",
    },
    "raise_screens": {
        "title": "Raise screen",
        "text": "It raises its screen on an alarm or a near burst.",
        "report": "Raising screens",
    },
    "answer_guns": {
        "title": "Answer guns",
        "text": "When emplaced and idle, it fires a round at guns that radar tracks.",
        "report": "Answering enemy guns",
    },
    "displace": {
        "title": "Displace",
        "text": "When its plan ends after firing, it moves off by itself, and emplaces if it can.",
        "report": "Displacing",
    },
}


def forms(setup: Setup, kind: UnitType) -> list[Form]:
    place = _blank("place", "Place", "place")
    deploy = _form("deploy", "d", "Place it inside its zone. This clears its plan.", [place])
    deploy["deployment"] = True
    found = [deploy]
    if kind.speed > 0:
        patrol = _blank("patrol", "Patrol there and back", "switch")
        patrol["optional"] = True
        text = "Go to a place, around whatever it cannot cross."
        found.append(_form("move", "m", text, [place, patrol], queues=True))
    if kind.weapons:
        mission = _blank("mission", "Mission", "mission")
        found.append(_form("fire", "f", "Fire at a contact or a place.", [mission], queues=True))
    if kind.emplaces:
        text = "Set the gun up now, so that it can fire as soon as it has a target."
        found.append(_form("emplace", "e", text, [], queues=True))
    if kind.speed > 0 or kind.weapons:
        found.append(_form("hold", "h", "Clear its plan.", []))
    if kind.can_duck:
        found.append(_form("cover", "c", "Drop its plan, and lie prone until it acts.", []))
    return found + _switches(setup, kind)


def _switches(setup: Setup, kind: UnitType) -> list[Form]:
    found: list[Form] = []
    if kind.has_radar:
        text = "A running radar finds vehicles and shells, and gives the enemy a bearing on itself."
        found.append(_form("radar", "r", text, [_blank("on", "Radar", "switch", "radar")]))
    if kind.has_screen:
        text = "A raised screen soaks up damage, and runs on the unit's power."
        found.append(_form("screen", "s", text, [_blank("on", "Screen", "switch", "screen")]))
    if kind.spec.movement.tows:
        gun = _blank("gun", "Gun", "unit")
        gun["optional"] = True
        gun["types"] = [other.name for other in setup.types if other.towed]
        text = "Hitch a towed gun that stands close by, or unhitch by naming none."
        found.append(_form("tow", "t", text, [gun]))
    flight = kind.spec.movement.flight
    if flight is not None and flight.climb > 0:
        height = _blank("z", "Height", "length", "climbing_to")
        height["least"] = flight.lowest
        height["most"] = flight.ceiling
        found.append(_form("climb", "a", "Climb or sink to a height above the ground.", [height]))
    if kind.reactions:
        reactions = _blank("reactions", "Reactions", "reactions", "reactions")
        found.append(_form("react", "", "What it does by itself between orders.", [reactions]))
    return found


def _form(kind: str, key: str, text: str, blanks: list[Blank], queues: bool = False) -> Form:
    return {
        "kind": kind,
        "title": kind.capitalize(),
        "text": text,
        "key": key,
        "fixed": {},
        "blanks": blanks,
        "queues": queues,
        "deployment": False,
    }


def _blank(name: str, title: str, takes: Input, shows: str = "") -> Blank:
    blank: Blank = {"name": name, "title": title, "input": takes}
    if shows:
        blank["shows"] = shows
    return blank
