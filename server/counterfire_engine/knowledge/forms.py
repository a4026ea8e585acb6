"""The orders that each type of unit takes, as forms that any client can show."""

from typing import Final

from counterfire_engine.world.drill import POSTURES
from counterfire_engine.world.setup import Setup
from counterfire_engine.world.traits import SIZES, UnitType, device_names
from counterfire_protocol import METRE
from counterfire_protocol.briefing import Blank, Choice, Form, Input, ReactionBrief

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
    "fire_at_will": {
        "title": "Fire at will",
        "text": "Each idle gun fires at the nearest enemy that it has a fair chance of hitting.",
        "report": "Opening fire",
    },
    "bail_out": {
        "title": "Bail out",
        "text": "The crew eject when it is falling, or about to burn out.",
        "report": "Bailing out",
    },
}

_DEVICES: Final = {
    "infrared": ("Infrared", "y", "Sees warm shapes through darkness, paint and camouflage."),
    "jammer": ("Jammer", "j", "Hides it from infrared, and spoils the aim of steered missiles."),
    "searchlight": ("Searchlight", "w", "It sees nearby as if by day, and shows from far off."),
    "headlights": (
        "Headlights",
        "",
        "At night it crawls without them, and shows far off with them.",
    ),
    "dodging": ("Dodging", "q", "It weaves as it goes: slower, but harder to hit."),
    "sights": (
        "Sights",
        "q",
        "It keeps its weapon up: surer shots, but it notices less to the side.",
    ),
    "cloak": (
        "Cloak",
        "k",
        "No sensor finds it, but for its radar and its shots. It uses much power.",
    ),
    "stealth": ("Stealth screen", "q", "Radar finds it only nearer, and one hit in five misses."),
    "one-handed": ("One hand", "", "It fires with one hand, and less well."),
    "low-gas": ("Low gas", "", "Its suppressor slows ordinary rounds: quiet, but weaker."),
    "repeater": ("By hand", "", "It cocks its weapon for each single shot: slower, and quieter."),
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
        blanks = [place, patrol]
        if kind.faces:
            blanks.append(_range("speed", "Speed", "length", METRE, kind.speed))
            blanks[-1]["optional"] = True
        found.append(_form("move", "m", text, blanks, queues=True))
    if any(not weapon.drops for weapon in kind.weapons):
        mission = _blank("mission", "Mission", "mission")
        found.append(_form("fire", "f", "Fire at a contact or a place.", [mission], queues=True))
    if kind.emplaces:
        text = "Set the gun up now, so that it can fire as soon as it has a target."
        found.append(_form("emplace", "e", text, [], queues=True))
    if kind.speed > 0 or kind.weapons:
        found.append(_form("hold", "h", "Clear its plan.", []))
    if kind.can_duck:
        found.append(_form("cover", "c", "Drop its plan, and lie prone until it acts.", []))
    if kind.ship is not None and kind.minefield:
        found.append(_form("fuse", "", "Set what it waits for before it bursts.", _conditions()))
    if kind.soldier:
        found += _drill(kind)
    return found + _mounts(setup, kind) + _switches(setup, kind) + _screens(setup, kind)


def _conditions() -> list[Blank]:
    sizes: list[Choice] = [
        {"value": size, "title": f"{size.capitalize()} or more"} for size in SIZES
    ]
    ships = _range("ships", "Enemy ships at once", "count", 1, 4)
    ships["optional"] = True
    return [_choice("size", "", sizes), ships]


def _drill(kind: UnitType) -> list[Form]:
    postures: list[Choice] = [{"value": name, "title": name.capitalize()} for name in POSTURES]
    text = "Lower is steadier and harder to see, but slower. Each step takes an action."
    found = [_form("posture", "o", text, [_choice("posture", "posture", postures)])]
    text = "Turn towards a place. It matters while its sights are up."
    found.append(_form("face", "", text, [_blank("place", "Towards", "place")]))
    if kind.insert:
        found.append(_form("refit", "", "Put a fresh insert in its suppressor.", []))
    return found


def _mounts(setup: Setup, kind: UnitType) -> list[Form]:
    found: list[Form] = []
    for index, weapon in enumerate(kind.weapons):
        for dropped in weapon.rounds if weapon.drops else []:
            turns = _range("rounds", "Turns", "count", 1, 99)
            turns["optional"] = True
            blanks = [turns, *_conditions()] if dropped.spec.lays else [turns]
            form = _form("drop", "", dropped.spec.text, blanks, queues=True)
            form["title"] = f"Lay {dropped.spec.title.lower()}"
            form["fixed"] = {"mount": index, "munition": dropped.name}
            found.append(form)
    if kind.engages:
        found.append(_form("cease", "z", "Call off every mount's task. Its plan stands.", []))
    if any(mount.concealed for mount in kind.spec.mounts):
        text = "Bring out its concealed mounts, or stow them. They come out by themselves to fire."
        found.append(_form("unmask", "k", text, [_blank("on", "Unmasked", "switch", "unmasked")]))
    return found


def _screens(setup: Setup, kind: UnitType) -> list[Form]:
    if not kind.has_screen:
        return []
    screens = setup.rules.screens
    names = kind.spec.protection.screens
    text = screens[names[0]].text if len(names) == 1 else "Raise or lower the chosen screen."
    found = [_form("screen", "s", text, [_blank("on", "Screen", "switch", "screen")])]
    if len(names) > 1:
        choices: list[Choice] = [{"value": name, "title": screens[name].title} for name in names]
        text = " ".join([f"{screens[name].title}: {screens[name].text}" for name in names])
        found.append(_raising("Change screen", text, _choice("screen", "screen_name", choices)))
    images: list[Choice] = [{"value": i.name, "title": i.spec.title} for i in kind.images]
    loop: list[Choice] = [{"value": "camouflage", "title": "Camouflage"}] if kind.camouflage else []
    if "holo" in names and loop + images:
        text = screens["holo"].text
        found.append(_raising("Disguise", text, _choice("image", "image", loop + images)))
    if kind.projects and images:
        text = "Throw a decoy a short way towards a place. It moves with the unit."
        blanks = [_choice("image", "", images), _blank("place", "Towards", "place")]
        found.append(_form("project", "p", text, blanks))
        found[-1]["title"] = "Decoy"
        found.append(_form("project", "", "Switch the projector off.", []))
        found[-1]["title"] = "Decoy off"
    return found


def _raising(title: str, text: str, blank: Blank) -> Form:
    form = _form("screen", "", text, [blank])
    form["title"] = title
    form["fixed"] = {"on": True}
    return form


def _switches(setup: Setup, kind: UnitType) -> list[Form]:
    found: list[Form] = []
    if kind.has_radar:
        text = "A running radar finds vehicles and shells, and gives the enemy a bearing on itself."
        found.append(_form("radar", "r", text, [_blank("on", "Radar", "switch", "radar")]))
    for device in device_names(kind.devices):
        if device != "headlights" or setup.night:
            title, key, text = _DEVICES[device]
            on = _blank("on", title, "switch", "running")
            on["matches"] = device
            found.append(_form("switch", key, text, [on]))
            found[-1]["title"] = title
            found[-1]["fixed"] = {"device": device}
    if kind.spec.movement.carries:
        passenger = _blank("passenger", "Passenger", "unit")
        passenger["optional"] = True
        passenger["types"] = [t.name for t in setup.types if not t.vehicle and t.speed > 0]
        text = "Take aboard people who stand close by, or set all down by naming none."
        found.append(_form("carry", "b", text, [passenger]))
    if kind.ejects:
        found.append(_form("eject", "", "The crew escape on foot, and the vehicle is lost.", []))
    if kind.spec.movement.tows:
        gun = _blank("gun", "Gun", "unit")
        gun["optional"] = True
        gun["types"] = [other.name for other in setup.types if other.spec.carriage]
        text = "Hitch a gun carriage that stands close by, or unhitch by naming none."
        found.append(_form("tow", "t", text, [gun]))
    flight = kind.spec.movement.flight
    if flight is not None and flight.climb > 0:
        height = _range("z", "Height", "length", flight.lowest, flight.ceiling)
        height["shows"] = "climbing_to"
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


def _range(name: str, title: str, takes: Input, least: int, most: int) -> Blank:
    return {"name": name, "title": title, "input": takes, "least": least, "most": most}


def _choice(name: str, shows: str, choices: list[Choice]) -> Blank:
    blank = _blank(name, name.capitalize(), "choice", shows)
    blank["choices"] = choices
    return blank


def _blank(name: str, title: str, takes: Input, shows: str = "") -> Blank:
    blank: Blank = {"name": name, "title": title, "input": takes}
    if shows:
        blank["shows"] = shows
    return blank
