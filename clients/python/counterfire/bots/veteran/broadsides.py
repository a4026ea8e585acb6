"""A target for each of a ship's weapons: what is held, or failing that a guess."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from counterfire import orders
from counterfire.bots.veteran.rockets import square
from counterfire.bots.veteran.situation import Situation
from counterfire.geometry import at, gap, inside
from counterfire.orders import Point
from counterfire_protocol import METRE
from counterfire_protocol.briefing import WeaponBrief
from counterfire_protocol.orders import Fire, Link, Mode, Order
from counterfire_protocol.replies import FireForecast
from counterfire_protocol.views import Contact, Unit

_TARGETS_TRIED: Final = 3
_LEAST_CHANCE: Final = {"gun": 10, "missile": 30}
_WORTH_A_FLASH: Final = 35  # for a ship that is cloaked
_ASSUMED: Final = 30, 300  # the hardness and hit points of what is not identified
# For how many turns, and to what error, a trace is worth a shot. Guns move less than ships do.
_WARM: Final = {"space": (4, 300 * METRE), "ground": (12, 80 * METRE)}
_OVERHEAD: Final = 3000 * METRE  # near enough to spend missiles on a guess
_CLEAR_OF_FRIENDS: Final = 200 * METRE
_VOLLEY: Final = 4


class _Option(NamedTuple):
    order: Fire
    target: Contact
    rolls: int


def weapons(now: Situation, ship: Unit) -> list[tuple[int, WeaponBrief]]:
    """Those of a ship's own kind that can still fire."""
    return [
        (index, weapon)
        for index, weapon in enumerate(now.kind(ship)["weapons"])
        if weapon["family"] == "d20"
        and weapon["delivery"] in _LEAST_CHANCE
        and not ship.mounts[index].wrecked
        and (ship.mounts[index].ammo or not weapon["counted"])
    ]


def worth(now: Situation, contact: Contact) -> int:
    if contact.nature == "minefield":
        return 2
    scoring = any(inside(at(contact), place) for place in now.briefing["objectives"])
    if now.briefing["space"]:
        return 1 + 3 * scoring + (now.errand == "intercept") * _like_cargo(now, contact)
    return 1 + scoring + 2 * (now.role(contact) in ("artillery", "anti-air"))


def _like_cargo(now: Situation, contact: Contact) -> int:
    """Cargo has the hull of whichever ship in the scenario is least armed for its size."""
    if contact.type is None:
        return 1
    if not now.memory.cargo_hull:
        fielded = [k for k in now.types.values() if k["ship"] and k["forms"] and k["speed"]]
        cargo = min(fielded, key=lambda k: sum(w["barrels"] for w in k["weapons"]) / k["structure"])
        now.memory.cargo_hull = cargo["looks_like"]
    return 4 * (contact.type == now.memory.cargo_hull)


async def fire(now: Situation, ship: Unit, suspect: Sequence[Point] = ()) -> list[Order]:
    """A barrage, or a gun with nothing better to do, sweeps one of the `suspect` places."""
    planned: list[Order] = []
    for index, weapon in weapons(now, ship):
        shot = await _best_shot(now, ship, index, weapon)
        if not shot and "cloak" not in ship.running:
            places = _guesses(now, ship, weapon)
            if suspect and (weapon["volley"] == "barrage" or not weapon["counted"]):
                places.append(now.dice.choice(suspect))
            guesses = [_guess(now, ship, index, weapon, place) for place in places]
            shot = (await now.game.allowed(guesses))[:1]
        planned += shot
    return planned


async def _best_shot(now: Situation, ship: Unit, index: int, weapon: WeaponBrief) -> list[Order]:
    mines = [] if weapon["counted"] else [c for c in now.fields if c.last_turn is None]
    targets = [
        contact
        for contact in now.held + (mines if now.briefing["space"] else [])
        if gap(ship, contact) <= weapon["direct_range"]
        and contact.quality != "heard"
        and not (weapon["counted"] and contact.nature == "person")
        and (weapon["volley"] != "barrage" or now.still(contact))  # or it will have left
        and _safe(now, contact)
    ]
    targets.sort(key=lambda contact: gap(ship, contact) / worth(now, contact))
    links: list[Link | None] = [*weapon["links"]] or [None]
    rounds = _rounds(now, ship, index, weapon)
    options = [
        _Option(
            orders.fire(ship, target, mount=index, rounds=rounds, link=link),
            target,
            {"singly": weapon["barrels"], "pairs": weapon["barrels"] // 2}.get(link or "", 1),
        )
        for target in targets[:_TARGETS_TRIED]
        for link in links
    ]
    least = _WORTH_A_FLASH if "cloak" in ship.running else _LEAST_CHANCE[weapon["delivery"]]
    forecasts = await now.game.preview([option.order for option in options])
    weighed = [
        (_harm(now, option, told["fire"]), -place)
        for place, (option, told) in enumerate(zip(options, forecasts, strict=True))
        if "fire" in told and told["fire"]["chance"] >= least
    ]
    return [options[-max(weighed)[1]].order] if weighed and max(weighed)[0] > 0 else []


def _harm(now: Situation, option: _Option, shot: FireForecast) -> float:
    """Roughly the share of the target that a turn of this would destroy, times its worth."""
    hardness, left = _ASSUMED
    if option.target.type is not None:
        kind = now.types[option.target.type]
        hardness = kind["ship"]["hardness"] if kind["ship"] else 0
        left = kind["structure"] or kind["stamina"]
    dice, sides = map(int, re.findall(r"\d+", shot["damage"])[:2])
    through = min(max(dice * (sides + 1) / 2 - hardness, 1), left) / left
    return worth(now, option.target) * option.rolls * shot["chance"] * through


def _rounds(now: Situation, ship: Unit, index: int, weapon: WeaponBrief) -> int:
    turns = now.briefing["window_turns"]
    if not weapon["counted"]:
        return turns
    left = ship.mounts[index].ammo // (weapon["barrels"] or 1)
    if weapon["volley"] == "barrage":
        return max(1, square(min(left, weapon["rate"])))
    return max(1, min(left, turns if weapon["rate"] <= 1 else min(weapon["rate"], _VOLLEY)))


def traces(now: Situation) -> list[Contact]:
    """Where something unseen has lately fired or shone from."""
    warm, vaguest = _WARM["space" if now.briefing["space"] else "ground"]
    return [
        contact
        for contact in now.known
        if contact.nature in ("firing-position", "emitter")
        and now.age(contact) < warm
        and contact.error.major <= vaguest
        and _safe(now, contact)
    ]


def _guesses(now: Situation, ship: Unit, weapon: WeaponBrief) -> list[Point]:
    """A ship moves before missiles land."""
    if weapon["counted"] and (weapon["volley"] != "barrage" or now.briefing["space"]):
        return []
    reach = _OVERHEAD if weapon["counted"] else weapon["direct_range"]
    near = [contact for contact in traces(now) if gap(ship, contact) <= reach]
    near.sort(key=lambda contact: (now.age(contact), gap(ship, contact)))
    return [now.on_map(now.somewhere(at(c), (0, c.error.major // 2))) for c in near[:2]]


def _guess(now: Situation, ship: Unit, index: int, weapon: WeaponBrief, place: Point) -> Fire:
    """Autofire covers more than the one square."""
    mode: Mode | None = "auto" if "auto" in weapon["modes"] else None
    rounds = _rounds(now, ship, index, weapon)
    return orders.fire(ship, place, mount=index, rounds=rounds, mode=mode)


def _safe(now: Situation, contact: Contact) -> bool:
    """A miss from orbit still lands somewhere."""
    return now.briefing["space"] or all(
        unit.z or gap(unit, contact) > _CLEAR_OF_FRIENDS for unit in now.units
    )
